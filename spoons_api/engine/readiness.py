"""Games that start without a host: when people are ready, or a match is full or has waited (G3, G8)."""

from . import lifecycle
from .events import CountdownSet
from .game import Game
from .messages import Events
from .table import Table

COUNTDOWN_MS = 15_000


def _wait_ms(table: Table, game: Game) -> int | None:
    """How long a countdown begun now would be, or None if no game is to start."""
    staying = [player for player in table.players.values() if not player.left]
    people = [player for player in staying if player.kind == "human"]
    ready, enough = sum(player.ready for player in people), len(staying) >= game.min_players
    if not (table.room.auto_start and people):
        return None
    if table.match and table.status == "lobby":
        is_full = len(staying) >= table.match.players
        return 0 if is_full or (enough and ready == len(people)) else table.match.wait_ms
    if not (enough or table.match) or 2 * ready <= len(people):  # A match makes up its numbers with computers.
        return None
    return 0 if ready == len(people) else COUNTDOWN_MS


def review(table: Table, game: Game) -> Events:
    """After any change between games: starts the next, or begins or calls off the countdown to it."""
    wait_ms = _wait_ms(table, game)
    if wait_ms == 0:
        yield from start(table, game)
    elif (wait_ms is None) != (table.starts_at is None):
        yield CountdownSet(wait_ms)


def start(table: Table, game: Game) -> Events:
    if table.status != "lobby":
        yield from lifecycle.back_to_lobby(table, game)
    yield from lifecycle.begin(table, game, table.match.players if table.match else 0, "standard")
