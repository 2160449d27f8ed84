"""The fields of views and records that all games share. A game adds its own fields in subclasses."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from ..declare.logged import ShownEvent
from ..declare.units import GameName, Level, Moment, PausedBy, PlayerId, PlayerKind, Status
from .cards import Card
from .commands import Deal
from .options import SharedOptions
from .room import Data, Room
from .state import PlayerResult, Result

IsSandbox = Annotated[bool, "The table is for testing, so whoever opened it may control its deals or its clock."]
InGame = Annotated[int, "The round's number within its game, counting from 1."]


class PlayerView(TypedDict):
    id: PlayerId
    name: Annotated[str, "Users' text: never put it in a page as HTML."]
    kind: PlayerKind
    level: Annotated[Level | None, "How well a computer plays. Null for a person."]
    out: Annotated[bool, "Eliminated from the current game, or not taking part in it."]
    away: Annotated[bool, "A computer is standing in."]
    left: bool
    ready: bool
    program: Annotated[bool, "The player said, on joining, that a script plays this seat."]
    data: Annotated[Data, "The app's own JSON object."]
    sitting_out: Annotated[bool, "While this is set, the player is left out of any game that starts."]
    host: Annotated[bool, "The player is a host, and can send a host's commands with their own token."]
    benched: Annotated[bool, "The player is at the table, but is not taking part in the current game."]
    forfeit: Annotated[bool, "They left the current game while they were still in it."]
    user: NotRequired[
        Annotated[str | None, "The operator's own id for the player. Sent only to a caller with the operator's key."]
    ]


class Departed(TypedDict):
    """Someone who has left, and whom `return` can bring back."""

    id: PlayerId
    name: Annotated[str, "Users' text: never put it in a page as HTML."]
    kind: PlayerKind


class OwnView(TypedDict):
    """A game's part of `you`. The game adds the player's cards in a subclass, and the engine adds the rest of `You`."""

    can: Annotated[list[str], "The moves that you can make now without being refused or penalised."]


class You(OwnView):
    """The part of a view that is for this caller alone."""

    player: Annotated[PlayerId | None, "Null for the host token and the operator's key."]
    host: bool
    blind: Annotated[
        bool, "You see none of your cards and cannot move until this round ends, as after a host moves your seat."
    ]
    host_can: NotRequired[
        Annotated[
            list[str],
            "For a host: which of `start`, `deal`, `pause`, `resume`, `rematch`, `report`, `correct`, `add_bot`, "
            "`add_guest`, `move_seat`, `set_score`, `set_winner`, `return`, `name_host`, `close`, "
            "`replace_host_token` and `move_host` would now do something.",
        ]
    ]
    departed: NotRequired[Annotated[list[Departed], "For a host: the last 20 people who left, the latest first."]]


class RoundView(TypedDict):
    number: Annotated[int, "The round's number, which does not restart with each game. Commands name a round by it."]
    in_game: InGame
    next_round_at: Moment | None


class SharedView(TypedDict):
    """The part of a view that no draw or pass changes. It is the same for all, except that the operator sees `user`."""

    id: Annotated[str, "The room code."]
    game: GameName
    game_number: Annotated[int, "Goes up with each rematch."]
    status: Status
    paused_by: PausedBy | None
    pausing: Annotated[bool, "A host has asked for a pause, which begins when the round ends."]
    join_url: str
    sandbox: IsSandbox
    match: Annotated[bool, "The table was made by `POST /v1/matches`, and has no host."]
    room: Room
    starts_at: Annotated[Moment | None, "When the next game will start by itself."]
    options: SharedOptions
    players: Annotated[list[PlayerView], "In passing order."]
    winner: Annotated[PlayerId | None, "Null if the game is not over, if nobody won, or if first place is shared."]
    winners: Annotated[list[PlayerId], "The winner, or all who share first place."]


class View(SharedView):
    """A table, as one caller may see it."""

    now: Annotated[Moment, "The current time by the table's clock."]
    round: Annotated[RoundView | None, "Null in the lobby."]
    seq: Annotated[int, "The `seq` of the last event that this view reflects."]
    you: Annotated[You | None, "Null for a spectator."]


ScorecardRound = Annotated[Result, "A round's result, with whatever else its game puts on a scorecard."]


class RecordHeading(TypedDict):
    """The fields that scorecards and standings both have."""

    sandbox: IsSandbox
    kept_until: Annotated[
        Moment, "The table is kept at least until this time, unless it is closed. Each use of the table makes it later."
    ]


class Scorecard(RecordHeading):
    game: GameName
    game_number: int
    players: Annotated[list[PlayerView], "Those who took part."]
    winner: PlayerId | None
    winner_was: Annotated[list[PlayerId] | None, "The original winners, if the host has since corrected the winner."]
    host_scored: Annotated[
        bool, "The host reported the game's rounds, and can correct its winner even after a rematch."
    ]
    results: Annotated[list[PlayerResult], "The best first. Empty until the game is over."]
    rounds: Sequence[ScorecardRound]
    adjustments: Annotated[list[ShownEvent], "The game's `score_set` events."]


class Replay(TypedDict):
    """A finished round with every card shown. Its events are numbered from 1."""

    number: int
    sandbox: IsSandbox
    deal: Deal
    events: list[ShownEvent]
    result: Annotated[Result, "The round's result, including any corrections."]
    corrections: Annotated[list[ShownEvent], "The `result_corrected` events about this round."]


class Step(TypedDict):
    """An event of a replay, and the state after it."""

    event: ShownEvent
    round: Annotated[RoundView, "The round as a view shows it, including what `peek` would hide."]
    cards: Annotated[dict[PlayerId, list[Card]], "Every player's cards."]


class StepPage(TypedDict):
    sandbox: IsSandbox
    steps: list[Step]
    next: Annotated[int | None, "The next page's `from`, or null at the end."]


class FinishedGame(TypedDict):
    number: int
    game: GameName
    winner: Annotated[PlayerId | None, "Null if nobody won, or if first place is shared."]
    started_at: Moment
    ended_at: Moment
    places: Annotated[
        dict[PlayerId, int], "Each player's place, where 1 is best. Those who did equally well share a place."
    ]
    results: Annotated[list[PlayerResult], "The best first."]


class PlayerStanding(TypedDict):
    id: PlayerId
    name: Annotated[str, "Their latest name. Users' text: never put it in a page as HTML."]
    games: int
    wins: int
    forfeits: Annotated[int, "How many games the player left while still in them."]
    wins_with_rounds_away: Annotated[int, "How many of the player's wins included moves that a computer made for them."]


class Standings(RecordHeading):
    games: Annotated[list[FinishedGame], "The finished games. A game that a rematch cut short is left out."]
    players: Annotated[list[PlayerStanding], "Most wins first."]
