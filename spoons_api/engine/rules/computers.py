"""Works out when computer players move, and what they may know when they choose a move.

Both depend only on the table's state, so a computer plays the same after a reload or on another node.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from ..declare.messages import Move
from ..declare.units import Level, PlayTime
from ..game import Game
from ..parts.computer import Cue, Situation, Tempo
from ..table.chance import Chance
from ..table.state import Player, Table
from .lag import paced_until

DELAYS_MS: Mapping[Level, Mapping[Tempo, tuple[int, int]]] = {
    "easy": {"pace": (1100, 1700), "notice": (650, 1000)},
    "standard": {"pace": (700, 1100), "notice": (450, 700)},
    "expert": {"pace": (350, 600), "notice": (300, 480)},
}
LEVELS = tuple(DELAYS_MS)

Pace = Callable[[Player], Level]
"""A function that picks the level whose `DELAYS_MS` a computer uses when it plays a given seat."""


def own_pace(player: Player) -> Level:
    return player.computer_level


def delay_ms(level: Level, tempo: Tempo, chance: Chance) -> int:
    return 0 if tempo == "instant" else chance.between(*DELAYS_MS[level][tempo])


@lru_cache(maxsize=4096)
def _delay(secret: str, purpose: str, level: Level, tempo: Tempo) -> int:
    """Returns the ms that a computer waits to move. Cached, since every seat's next move is rechecked at each event."""
    return delay_ms(level, tempo, Chance(secret, purpose))


def due(table: Table, player: Player, cue: Cue, pace: Level) -> PlayTime:
    purpose = f"delay {table.rounds_dealt} {player.id} {cue.move} {cue.nth}"
    return PlayTime(max(cue.since, player.computer_since) + _delay(table.secret, purpose, pace, cue.tempo))


def next_cue(table: Table, game: Game, player: Player, pace: Level) -> tuple[PlayTime, Cue] | None:
    soonest: tuple[PlayTime, Cue] | None = None
    for cue in game.computer.cues(table, player):
        when = due(table, player, cue, pace)
        if table.options.min_move_ms and cue.move in game.paced_moves and not table.manual_clock:
            when = max(when, table.play_time(paced_until(table, player)))
        if soonest is None or when < soonest[0]:
            soonest = when, cue
    return soonest


def overdue_cue(table: Table, game: Game, player: Player) -> Cue | None:
    """Returns the kind of move that a computer makes at once for a player who is wasting time (rule T11).

    A move with a card, such as a pass, is preferred to any other.
    """
    return max(game.computer.cues(table, player), key=lambda cue: cue.move in game.card_moves, default=None)


def choose(table: Table, game: Game, player: Player, cue: Cue) -> Move:
    seat = f"{table.rounds_dealt} {player.id}"
    situation = Situation(
        cue.move,
        table.options,
        game.round_view(table, game.covered(table, player.id)),
        {"player": player.id, **game.own_view(table, player)},
        game.computer.memory(table, player),
        player.computer_level,
        table.chance(f"choice {seat} {cue.move} {cue.nth}"),
        table.chance(f"mood {seat}"),
    )
    return game.computer.choose(situation)
