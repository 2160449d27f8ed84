"""When computer players act, and what they are handed to decide with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from ..engine.chance import Chance
from ..engine.game import AnyGame, Cue
from ..engine.messages import Command, Json
from ..engine.referee import Plan
from ..engine.table import AnyTable, Player
from ..engine.views import view

DELAYS_MS = {
    "easy": {"pace": (1100, 1700), "notice": (650, 1000)},
    "standard": {"pace": (700, 1100), "notice": (450, 700)},
    "expert": {"pace": (350, 600), "notice": (300, 480)},
}
LEVELS = tuple(DELAYS_MS)


class Situation(NamedTuple):
    """All that a computer has to go on: never the table itself (T4)."""

    cue: str
    """The kind of move that is due."""
    view: Json
    memory: Json
    level: str
    chance: Chance
    """Fresh for each move."""
    mood: Chance
    """The same all through a round."""


Bot = Callable[[Situation], Json]
"""Returns a move as a socket frame has it: `type` and the move's fields."""


class Senses(NamedTuple):
    """For a computer that sits at a table over the API: the game's `cues` and `memory`, from what it is sent."""

    cues: Callable[[Json], dict[str, str]]
    """From a view, the tempo of each kind of move that a computer would make."""
    recall: Callable[[list[Json], str], Json] = lambda events, player: {}
    """From the round's events so far, and the seat's player id."""


def delay_ms(level: str, tempo: str, chance: Chance) -> int:
    return 0 if tempo == "instant" else chance.between(*DELAYS_MS[level][tempo])


@lru_cache(maxsize=4096)
def _delay(secret: str, purpose: str, level: str, tempo: str) -> int:
    """Every seat is planned afresh after every event, and would hash the same delay each time."""
    return delay_ms(level, tempo, Chance(secret, purpose))


@dataclass(frozen=True)
class ComputerPlayers:
    bots: Mapping[str, Bot]

    def plan(self, table: AnyTable, game: AnyGame, player: Player) -> Plan | None:
        soonest: tuple[int, Cue] | None = None
        for cue in game.cues(table, player):
            due = self.due(table, player, cue)
            if soonest is None or due < soonest[0]:
                soonest = due, cue
        return soonest and (soonest[0], partial(self.move, table, game, player, soonest[1]))

    def due(self, table: AnyTable, player: Player, cue: Cue) -> int:
        purpose = f"delay {table.rounds_dealt} {player.id} {cue.move} {cue.nth}"
        return max(cue.since, player.computer_since) + _delay(table.secret, purpose, self.pace(player), cue.tempo)

    def pace(self, player: Player) -> str:
        """The level whose delays this seat has."""
        return player.computer_level or ""

    def move(self, table: AnyTable, game: AnyGame, player: Player, cue: Cue) -> Command:
        seat = f"{table.rounds_dealt} {player.id}"
        situation = Situation(
            cue.move,
            view(table, game, player.id, table.time),
            game.memory(table, player),
            player.computer_level or "",
            table.chance(f"choice {seat} {cue.move} {cue.nth}"),
            table.chance(f"mood {seat}"),
        )
        move = self.bots[game.name](situation)
        return Command(move.pop("type"), {"round": table.rounds_dealt, **move}, player.id)
