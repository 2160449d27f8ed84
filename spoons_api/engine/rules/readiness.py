"""Starts a game when people are ready, or when a match is full or has waited long enough (rules G3, G8)."""

from ..declare.messages import Connections, Events
from ..declare.units import MOST_SITTING_OUT, Moment
from ..game import Game
from ..table.events import CountdownChanged, CountdownSet, PlayerLeft
from ..table.state import Player, Table
from . import lifecycle, presence
from .players import changed
from .seats import sitting_out

COUNTDOWN_MS = 15_000


def _absent(table: Table, connections: Connections, now: Moment) -> list[Player]:
    """Returns the people who would be in the next game, but are offline and not ready."""
    return [one for one in table.entrants() if not one.ready and presence.is_offline(table, one, connections, now)]


def _wait_ms(table: Table, game: Game, connections: Connections, now: Moment) -> int | None:
    """Returns how many ms to count down before the next game: 0 to start at once, or None if no game should start."""
    if not table.room.auto_start:
        return None
    absent = _absent(table, connections, now)
    entrants = [player for player in table.entrants() if player not in absent]
    people = [player for player in entrants if player.kind == "human"]
    ready, enough = sum(player.ready for player in people), len(entrants) >= game.min_players
    if not people:
        return None
    if table.match and table.status == "lobby":
        is_settled = len(entrants) >= table.match.players or (enough and ready == len(people))
        return max(0 if is_settled else table.match.wait_ms, presence.reconnect_ms(table, connections, now))
    if not (enough or table.match) or 2 * ready <= len(people):  # A match fills its empty seats with computers.
        return None
    return 0 if ready == len(people) and not absent else COUNTDOWN_MS


def review(table: Table, game: Game, connections: Connections, now: Moment, announced: bool) -> Events:
    """Starts the next game, or begins or cancels the countdown to it. Runs after each change between games.

    `announced` is True if viewers are being sent another event, which will bring them the new `starts_at`.
    """
    wait_ms = _wait_ms(table, game, connections, now)
    if wait_ms == 0:
        yield from _start(table, game, [])
    elif (wait_ms is None) != (table.starts_at is None):
        yield from _set_countdown(table, wait_ms, announced)


def end_countdown(table: Table, game: Game, connections: Connections, now: Moment) -> Events:
    """Starts the game when the countdown ends, unless too few are now ready or people are still reconnecting."""
    yield from presence.drop_ghosts(table, connections, now)
    if _wait_ms(table, game, connections, now) is None:
        yield from _set_countdown(table, None)
    elif wait_ms := presence.reconnect_ms(table, connections, now):
        yield from _set_countdown(table, wait_ms)
    else:
        yield from _start(table, game, _absent(table, connections, now))


def _set_countdown(table: Table, wait_ms: int | None, announced: bool = False) -> Events:
    yield CountdownSet(wait_ms)
    if not announced:
        yield CountdownChanged(table.moment_if(table.starts_at))


def _start(table: Table, game: Game, absent: list[Player]) -> Events:
    for player in absent:
        yield from (
            changed(player, sitting_out=True) if sitting_out(table) < MOST_SITTING_OUT else [PlayerLeft(player.id)]
        )
    if table.status != "lobby":
        yield from lifecycle.back_to_lobby(table, game)
    if table.match:  # Remove any computers whose seats are now needed by people.
        people = sum(player.kind == "human" for player in table.entrants())
        computers = [player for player in table.entrants() if player.kind == "bot"]
        yield from [PlayerLeft(computer.id) for computer in computers[max(table.match.players - people, 0) :]]
    yield from lifecycle.begin(table, game, table.match.players if table.match else 0, "standard")
