"""The shapes of views and records, as far as all games share them. A game adds its own fields in subclasses."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from ..declare.logged import ShownEvent
from ..declare.units import GameName, Level, Moment, PausedBy, PlayerId, PlayerKind, Status
from .cards import Card
from .commands import Deal
from .options import SharedOptions
from .room import Data, Room
from .state import Result

InGame = Annotated[int, "Counts from 1 in each game."]


class PlayerView(TypedDict):
    id: PlayerId
    name: Annotated[str, "Users' text: never put it in a page as HTML."]
    kind: PlayerKind
    level: Annotated[Level | None, "A computer's."]
    out: bool
    away: Annotated[bool, "A computer is standing in."]
    left: bool
    ready: bool
    program: Annotated[bool, "A script plays this seat, by its own account."]
    data: Annotated[Data, "The app's own."]


class You(TypedDict):
    """The part of a view that is for this caller alone."""

    player: Annotated[PlayerId | None, "Null for the host."]
    host: bool
    can: Annotated[list[str], "The moves that would now be accepted and do no harm."]
    host_can: NotRequired[
        Annotated[
            list[str],
            "For the host: which of `start`, `deal`, `pause`, `resume`, `rematch`, `report`, `correct`, "
            "`add_bot`, `add_guest`, `move_seat`, `set_score` and `return` would now do something.",
        ]
    ]


class RoundView(TypedDict):
    number: Annotated[int, "Counts on through the table's games. Commands name a round by it."]
    in_game: InGame
    next_round_at: Moment | None


class LastingView(TypedDict):
    """The part of a view that is the same for every viewer, and that no card changes."""

    id: Annotated[str, "The room code."]
    game: GameName
    game_number: Annotated[int, "Goes up with each rematch."]
    status: Status
    paused_by: PausedBy | None
    join_url: str
    sandbox: Annotated[bool, "The deals or the clock may be rigged."]
    room: Room
    starts_at: Annotated[Moment | None, "When the next game will start by itself."]
    options: SharedOptions
    players: Annotated[list[PlayerView], "In passing order."]
    winner: PlayerId | None


class View(LastingView):
    """A table, as one caller may see it."""

    now: Annotated[Moment, "The table's clock."]
    round: Annotated[RoundView | None, "Null in the lobby."]
    seq: Annotated[int, "The last event that this view includes."]
    you: Annotated[You | None, "Null for a spectator."]


ScorecardRound = Annotated[Result, "A round's result, with whatever else its game puts on a scorecard."]


class FinalScore(TypedDict):
    game: GameName
    players: list[PlayerView]
    winner: PlayerId | None


class Scorecard(FinalScore):
    game_number: int
    sandbox: Annotated[bool, "The deals or the clock may be rigged."]
    rounds: Sequence[ScorecardRound]
    adjustments: Annotated[list[ShownEvent], "The game's `score_set` events."]


class Replay(TypedDict):
    """A finished round with every card shown. Its events are numbered from 1."""

    number: int
    deal: Deal
    events: list[ShownEvent]
    result: Annotated[Result, "As the scorecard now has it."]
    corrections: Annotated[list[ShownEvent], "The `result_corrected` events about this round."]


class Step(TypedDict):
    """An event of a replay, and the state after it."""

    event: ShownEvent
    round: Annotated[RoundView, "As in a view, with nothing covered."]
    cards: Annotated[dict[PlayerId, list[Card]], "Every player's."]


class StepPage(TypedDict):
    steps: list[Step]
    next: Annotated[int | None, "The next page's `from`, or null at the end."]


class FinishedGame(TypedDict):
    number: int
    game: GameName
    winner: Annotated[PlayerId | None, "Null for a draw."]
    started_at: Moment
    ended_at: Moment
    places: Annotated[dict[PlayerId, int], "From 1. Those who did equally well share a place."]


class PlayerStanding(TypedDict):
    id: PlayerId
    name: Annotated[str, "Their latest. Users' text: never put it in a page as HTML."]
    games: int
    wins: int


class Standings(TypedDict):
    games: Annotated[list[FinishedGame], "Without any that a rematch cut short."]
    players: Annotated[list[PlayerStanding], "Most wins first."]
