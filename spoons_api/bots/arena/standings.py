"""Computes win rates with confidence intervals, and formats them as a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

_Z_95 = 1.959964


@dataclass
class Standing:
    name: str
    pace: str
    games: int = 0
    wins: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval of the win rate. It is accurate even near 0% and 100%."""
        if not self.games:
            return 0.0, 1.0
        rate, pull = self.win_rate, _Z_95**2 / self.games
        centre, spread = rate + pull / 2, sqrt(pull * rate * (1 - rate) + pull**2 / 4)
        return max((centre - spread) / (1 + pull), 0.0), min((centre + spread) / (1 + pull), 1.0)

    def as_json(self) -> dict[str, object]:
        return {
            "strategy": self.name,
            "pace": self.pace,
            "games": self.games,
            "wins": self.wins,
            "win_rate": round(self.win_rate, 4),
            "interval_95": [round(bound, 4) for bound in self.interval],
        }


def best_first(standings: Iterable[Standing]) -> list[Standing]:
    return sorted(standings, key=lambda standing: -standing.win_rate)


def as_table(standings: list[Standing]) -> str:
    width = max(len("strategy"), *(len(standing.name) for standing in standings))
    lines = [f"{'strategy':<{width}}  pace       games    wins  win rate      95% interval"]
    for each in standings:
        low, high = each.interval
        lines.append(
            f"{each.name:<{width}}  {each.pace:<8}  {each.games:>6}  {each.wins:>6}  {each.win_rate:>8.1%}"
            f"  {low:>6.1%} to {high:>6.1%}"
        )
    return "\n".join(lines)
