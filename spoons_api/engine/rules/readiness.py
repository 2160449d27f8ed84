"""Games that start without a host: when people are ready, or a match is full or has waited (G3, G8)."""

from functools import partial

from ..declare.messages import Caller, Decision, Events
from ..game import Game
from ..table.commands import AddPlayer
from ..table.events import CountdownSet
from ..table.state import Player, Table
from . import lifecycle, seating

COUNTDOWN_MS = 15_000


def _staying(table: Table) -> list[Player]:
    return [player for player in table.players.values() if not player.left]


def _wait_ms(table: Table, game: Game) -> int | None:
    """How long a countdown begun now would be, or None if no game is to start."""
    staying = _staying(table)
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


def join(table: Table, game: Game, caller: Caller, command: AddPlayer) -> Decision:
    """Games that start by themselves skip the lobby. So a person who comes after one takes the table back there."""
    name, is_between_games = command.name, table.status == "finished" and table.room.auto_start
    if not (is_between_games and name) or command.bot or command.guest or table.match:
        return seating.join(table, game, caller, command)
    seating.require_unlocked(table)
    seating.require_room(table, game, len(_staying(table)) + 1)
    seating.require_free_name(_staying(table), name)
    admit = partial(seating.admit, table, game, caller, name, command.program, command.data)

    def events() -> Events:
        yield from lifecycle.back_to_lobby(table, game)
        yield from admit().events  # Only now, or they would start with the finished game's score.

    return Decision(events(), admit().outcome)
