"""Who was quicker: the one way in which every game decides it (R1 to R5)."""

from typing import Annotated, Literal, NewType

from .declarations import Between
from .events import Fumbled, FumbleOver, PressEvent
from .game import Mover
from .guards import require_game_on, require_not_held
from .messages import Access, Events, Move, Route
from .refusals import NotAllowed, NotPlaying, Paused, Refusal, TooSoon
from .table import Player, Race, Table
from .units import PlayerId

CREDIT_MS = 150
HUMAN_LIMIT_MS = 100
WINDOW_MS = 250
FUMBLE_MS = 1000

Reaction = NewType("Reaction", int)
"""Any number will do on input: the race rules bound it, and a refusal would cost the player the race."""
Standing = Literal["queued", "taken"]


class PressMove(Move, kw_only=True):
    """A move that enters a race."""

    round: Annotated[int, Between(0), "The round that the press is meant for, so that a delayed one does no harm."]
    reaction_ms: Annotated[
        Reaction | None, "Your own measure, from showing the start of the race to the press. Fractions are rounded."
    ] = None


def press_route(name: str, results: tuple[str, ...], *refusals: type[Refusal]) -> Route:
    refusals = (NotAllowed, NotPlaying, Paused, TooSoon, *refusals)
    example = {"round": 1, "reaction_ms": 312}
    return Route(name, Access.PLAYER, "POST", f"/{name}", name, refusals, example, results=results)


def stamp(elapsed: int, reaction_ms: int | None) -> int:
    claimed = elapsed if reaction_ms is None else min(max(reaction_ms, elapsed - CREDIT_MS), elapsed)
    return max(claimed, HUMAN_LIMIT_MS)


def names_another_round(table: Table, press: PressMove) -> bool:
    """Whether a press is merely late (R4). Refuses one that no round could have prompted."""
    if table.rounds_dealt == 0:
        require_game_on(table)
    require_not_held(table)
    return table.round is None or press.round != table.round.number


def require_steady(player: Player) -> None:
    if player.fumbled_until is not None:
        raise TooSoon("You fumbled less than a second ago. Wait for `fumble_over`.")


def standing(race: Race | None, player: PlayerId) -> Standing | None:
    press = race.press_of(player) if race else None
    if press is None:
        return None
    return "taken" if press.won else "queued"


def queue_press(table: Table, mover: Mover, press: PressMove, queued: type[PressEvent]) -> Events:
    race = table.current.race
    assert race is not None
    arrived = table.play_time(mover.arrived)
    elapsed = arrived - race.started_at
    claimed = elapsed if press.reaction_ms is None else press.reaction_ms
    yield queued(
        mover.player.id,
        stamp(elapsed, press.reaction_ms),
        arrived,
        window_ms=WINDOW_MS if race.window_closes_at is None else None,
        claimed=claimed if race.interrupted else 0,
    )


def fumble(player: Player) -> Events:
    yield Fumbled(player.id, FUMBLE_MS)


def recover(player: Player) -> Events:
    yield FumbleOver(player.id)
