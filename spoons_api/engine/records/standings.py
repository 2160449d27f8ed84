"""Works out a table's standings: the places in each finished game, and each player's wins."""

from collections.abc import Iterable, Mapping

from ..declare.units import PlayerId
from ..table.shapes import FinishedGame, PlayerStanding, RecordHeading, Standings
from ..table.state import GameSummary


def standings(summaries: Iterable[GameSummary], names: Mapping[PlayerId, str], heading: RecordHeading) -> Standings:
    """Adds up the summaries of all a table's games, given in order. `names` has people's latest names."""
    games: list[FinishedGame] = []
    players: dict[PlayerId, PlayerStanding] = {}
    for summary in summaries:
        if summary.ended_at is None:
            continue
        games.append(
            {
                "number": summary.number,
                "game": summary.game,
                "winner": summary.winner,
                "started_at": summary.started_at,
                "ended_at": summary.ended_at,
                "places": {result.player: result.place for result in summary.results},
                "results": summary.results,
            }
        )
        seat_order = [player["id"] for player in summary.players]
        for result in sorted(summary.results, key=lambda result: seat_order.index(result.player)):
            row = players.setdefault(result.player, _empty_row(result.player))
            row["name"] = names.get(result.player, result.name)
            row["games"] += 1
            row["wins"] += result.won
            row["forfeits"] += result.forfeit
            row["wins_with_rounds_away"] += result.won and result.rounds_away > 0
    return {"games": games, "players": sorted(players.values(), key=lambda row: -row["wins"]), **heading}


def _empty_row(player: PlayerId) -> PlayerStanding:
    return {"id": player, "name": "", "games": 0, "wins": 0, "forfeits": 0, "wins_with_rounds_away": 0}
