"""Decides who pressed first in a race, such as for the spoons, whatever the players' network delay (rules R1 to R5).

Theory of operation
-------------------
A press is a grab or a slap. Each gets a stamp, which is the reaction time that the server accepts for it. The stamp is
the time that the player's client measured, but no less than the server's own measure minus the player's credit. The
credit is an allowance for network delay, worked out from the measured round trip.

The first press opens a window, which is long enough for a quicker press to arrive over the slowest rival's connection.
When the window closes, the game's `award` gives one prize to the lowest stamp. If another press is waiting, a further
window opens for the next prize.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, NewType

from msgspec import UnsetType

from ..declare.fields import Between
from ..declare.messages import Access, Connections, Events, Move, Route
from ..declare.refusals import NotAllowed, NotPlaying, Paused, PlayerOut, Refusal, TooSoon
from ..declare.units import LEAST_CREDIT_MS, PlayerId, PlayTime
from ..game import Mover
from ..table.events import Fumbled, FumbleOver, PressEvent
from ..table.state import Player, Race, Table
from .guards import require_game_on, require_not_held
from .lag import credit

TO_THE_LOG_MS = 100
"""Extra time that a race waits, beyond the network delay, for a press that is held up inside the server."""
SHORTEST_WINDOW_MS = LEAST_CREDIT_MS + TO_THE_LOG_MS
FUMBLE_MS = 1000
BACKLOG_MS = 50
NO_CLAIM = 2**31
"""Used in place of a missing `reaction_ms`. It sorts after every real one."""

Reaction = NewType("Reaction", int)
"""A client's `reaction_ms`. Any number is accepted: `stamp` bounds it, and a refusal would cost the player the race."""
Standing = Literal["queued", "taken"]
Credit = Annotated[
    int | UnsetType, "The most network delay that this press could be forgiven. Absent from rounds played on version 1."
]


class PressMove(Move, kw_only=True):
    """The base of the moves that race against other players', such as a grab or a slap."""

    round: Annotated[int, Between(0), "The round that the press is meant for, so that a delayed one does no harm."]
    reaction_ms: Annotated[
        Reaction | None,
        "The time that your client measured, from showing the race's start to the press. Fractions are rounded.",
    ] = None


def press_route(name: str, results: tuple[str, ...], *refusals: type[Refusal]) -> Route:
    refusals = (NotAllowed, NotPlaying, Paused, PlayerOut, TooSoon, *refusals)
    example = {"round": 1, "reaction_ms": 312}
    return Route(name, Access.PLAYER, "POST", f"/{name}", name, refusals, example, results=results)


def stamp(elapsed: int, reaction_ms: int | None, credit_ms: int, least: int, stalled_ms: int = 0) -> int:
    """Returns the reaction time that the server accepts: `reaction_ms`, but at most `credit_ms` below `elapsed`.

    `elapsed` is the server's measure, and leaves out server stalls, which `reaction_ms` includes. So the upper bound
    adds `stalled_ms`. Otherwise a slow press's time could be lowered until it beat quicker ones.
    """
    claimed = elapsed if reaction_ms is None else min(max(reaction_ms, elapsed - credit_ms), elapsed + stalled_ms)
    return max(claimed, least)


def _window(table: Table, race: Race, racers: Iterable[PlayerId], connections: Connections) -> int:
    """Returns how long to wait for a quicker press by any of these racers to arrive."""
    credits = (credit(table, player, connections) for player in racers if not race.press_of(player))
    return max(credits, default=LEAST_CREDIT_MS) + TO_THE_LOG_MS


def next_window(table: Table, racers: Iterable[PlayerId], connections: Connections) -> int | None:
    """Returns how long to wait before giving the prize after this one, or None if no other press is waiting.

    The time that the next press has already waited is taken off. So a player with a slow connection who never presses
    delays a race once, and not at each prize.
    """
    race = table.current.race
    assert race is not None and race.window_closes_at is not None
    if len(waiting := race.waiting()) < 2:
        return None
    waited = max(race.window_closes_at - waiting[1].arrived, 0)
    return max(_window(table, race, racers, connections) - waited, SHORTEST_WINDOW_MS)


def names_another_round(table: Table, press: PressMove) -> bool:
    """Whether a press is for another round, and so is late (rule R4).

    Refuses the press before the first deal, and while the host has paused the game.
    """
    if table.rounds_dealt == 0:
        require_game_on(table)
    require_not_held(table)
    return table.round is None or press.round != table.round.number


def require_steady(player: Player) -> None:
    """Refuses a press by a player who is still locked out for pressing too early (rule R5)."""
    if player.fumbled_until is not None:
        raise TooSoon("You fumbled less than a second ago. Wait for `fumble_over`.")


def standing(race: Race | None, player: PlayerId) -> Standing | None:
    """Returns "queued" if the player's press is waiting, "taken" if it won a prize, or None if there is no press."""
    press = race.press_of(player) if race else None
    if press is None:
        return None
    return "taken" if press.won else "queued"


def _arrival(table: Table, race: Race, mover: Mover) -> PlayTime:
    """Returns when a press arrived.

    People's presses that queued up during a server stall all get the same time (rule R6).
    """
    arrived, player = table.play_time(mover.arrived), mover.player
    if race.interrupted_at is None or player.has_computer:
        return arrived
    return race.interrupted_at if 0 <= arrived - race.interrupted_at <= BACKLOG_MS else arrived


def queue_press(
    table: Table, mover: Mover, press: PressMove, queued: type[PressEvent], racers: Iterable[PlayerId]
) -> Events:
    race, player = table.current.race, mover.player.id
    assert race is not None
    arrived = _arrival(table, race, mover)
    elapsed = arrived - race.started_at
    claimed = NO_CLAIM if press.reaction_ms is None else press.reaction_ms
    credit_ms, rivals = credit(table, player, mover.connections), (one for one in racers if one != player)
    yield queued(
        player,
        stamp(elapsed, press.reaction_ms, credit_ms, table.options.min_reaction_ms, race.stalled_ms),
        arrived,
        window_ms=_window(table, race, rivals, mover.connections) if race.window_closes_at is None else None,
        credit=credit_ms,
        claimed=0 if race.interrupted_at is None else claimed,
    )


def fumble(player: Player) -> Events:
    yield Fumbled(player.id, FUMBLE_MS)


def recover(player: Player) -> Events:
    yield FumbleOver(player.id)
