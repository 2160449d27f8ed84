"""The events that all games share, and the base classes of those that each game subclasses."""

from typing import Annotated

from msgspec import Struct

from ..declare.fields import Hidden
from ..declare.messages import Event, InternalEvent, PrivateEvent, Transfer
from ..declare.units import LEAST_CREDIT_MS, GameName, JoinUrl, Level, Moment, PausedBy, PlayerId, PlayerKind, PlayTime
from .room import Data, Room
from .state import GameSummary, Match, PlayerResult, Result, Sandbox


class TableOpened(InternalEvent):
    id: Hidden[str]
    game: Hidden[GameName]
    options: Hidden[dict[str, object]]
    secret: Hidden[str]
    token_secret: Hidden[str]
    origin: Hidden[str]
    join_url: Hidden[JoinUrl | None]
    sandbox: Hidden[Sandbox | None]
    room: Hidden[Room | None] = None
    match: Hidden[Match | None] = None
    by_key: Hidden[bool] = False


class TimeSkipped(InternalEvent):
    """Stops the game's timers for a period in which the service was stalled or down (rule T7)."""

    ms: Hidden[int | None] = None
    """How much time is skipped. None means all the time since the previous event."""
    stall: Hidden[bool] = False
    """True if the server only stalled, so that players stayed connected and went on sending moves."""


class ClockAdvanced(InternalEvent): ...


class CountdownSet(InternalEvent):
    """Starts the countdown to the next game. Viewers get the new `starts_at` with an accompanying public event."""

    ms: Hidden[int | None] = None
    """The length of the countdown. None cancels it."""


class CountdownChanged(Event):
    """The countdown to the next game began, changed or was cancelled, because someone went online or offline."""

    starts_at: Moment | None


class ListingLeased(InternalEvent):
    until: Hidden[Moment | None] = None
    """When the table leaves the public list. None takes it off now."""


class TransferOffered(InternalEvent):
    transfer: Hidden[Transfer]


class TransferRedeemed(InternalEvent):
    number: Hidden[int]


class PlayerJoined(Event):
    """A player joined the table. Someone who has been at the table before gets the same id again."""

    player: PlayerId
    name: str
    kind: Hidden[PlayerKind]
    level: Hidden[Level | None]
    token_serial: Hidden[int]
    program: Hidden[bool] = False
    data: Hidden[Data | None] = None
    user: Hidden[str | None] = None
    is_opener: Hidden[bool] = False
    sitting_out: Hidden[bool] = False
    benched: Hidden[bool] = False
    awaits_code: Hidden[bool] = False
    """True if a host brought the player back, so that no device has the new token until a transfer code is redeemed."""


class PlayerRenamed(Event):
    """A player has a new name."""

    player: PlayerId
    name: str


class PlayerChanged(Event):
    """A player's `ready`, `data`, `sitting_out` or `host` changed."""

    player: PlayerId
    ready: bool
    data: Data
    sitting_out: bool
    host: bool


class Said(Event):
    """A player said something. A lone emoji is public. Other text goes only to hosts and to the players seated then."""

    player: PlayerId
    text: Annotated[str, "Users' text: never put it in a page as HTML."]


class PlayerLeft(Event):
    """A player left or was removed."""

    player: PlayerId
    removed: Hidden[bool] = False


class PlayerAway(Event):
    """A computer is standing in for a person."""

    player: PlayerId


class PlayerBack(Event):
    """A person has taken their seat back."""

    player: PlayerId


class PlayerOut(Event):
    """A player is out of the game."""

    player: PlayerId


class TokenReplaced(Event):
    """A player has a new token, by a transfer or by being seated again. The old token no longer works."""

    player: PlayerId
    token_serial: Hidden[int]
    blind: Hidden[bool] = False


class HostClaimed(Event):
    """A player has made themselves a host, since every host was offline."""

    player: PlayerId
    offline_ms: Hidden[int]


class HostMoved(Event):
    """Another device has got the host token, by redeeming a transfer's code."""


class HostTokenReplaced(Event):
    """There is a new host token. The old one no longer works, and no player is a host any more."""

    token_serial: Hidden[int]


class TableChanged(Event):
    """The table's room settings, game, options or seating order changed."""

    game: Hidden[GameName]
    options: Hidden[dict[str, object]]
    order: Hidden[list[PlayerId]]
    room: Hidden[Room | None] = None
    """The room's new settings. None means that they did not change."""


class GameStarted(Event):
    """The game began."""


class GamePaused(Event):
    """The game is paused, and its timers have stopped."""

    by: PausedBy


class PauseAsked(Event):
    """At a table of strangers, a host has asked for a pause. It begins when the round ends."""


class PauseCalledOff(Event):
    """A host cancelled a pause that was waiting for the round to end."""


class GameResumed(Event):
    """The game has resumed, and its timers are running again."""


class GameOver(Event):
    """The game ended."""

    winner: Annotated[PlayerId | None, "Null if nobody won, or if first place is shared."]
    results: Annotated[
        list[PlayerResult], "The best first. Empty for a game that ended before version 2 of the service."
    ]


class GameReopened(Event):
    """A finished game is in play again, because the host corrected its score."""


class WinnerChanged(Event):
    """The host corrected the winner of an earlier game."""

    game_number: int
    winner: PlayerId | None
    results: Annotated[list[PlayerResult], "The best first."]
    summary: Hidden[GameSummary]


class Rematch(Event):
    """The table is back in the lobby."""


class TableRetired(Event):
    """The table's log is full. The table can now only be closed, and its records can still be read."""


class TableClosed(Event):
    """The table was closed for good."""


class Fumbled(PrivateEvent):
    """You grabbed or slapped too early, and must wait a second."""

    for_ms: Hidden[int]


class FumbleOver(PrivateEvent):
    """The wait that followed your fumble has ended, so you may grab or slap again."""


# A game subclasses the events below to add its own fields. Only `PlayerReturned` is also used directly.


class RoundDealt(Event):
    """A round began."""

    round: int
    deal: Hidden[Struct]
    """The cards that were dealt, in the form that a sandbox accepts, so that the same deal can be played again."""


class RoundEnded(Event):
    """A round ended."""

    round: int
    result: Result
    next_round_ms: Hidden[int | None]
    """The time until the next deal. None means that the next deal waits for the host."""


class RulingEvent(Event, kw_only=True):
    """The base of the events in which the host changes the score.

    A separate `player_out` event follows for each player whom the change eliminates.
    """

    back_in: Hidden[list[PlayerId]]
    reopens: Hidden[bool]


class ResultCorrected(RulingEvent):
    """The host corrected the result of a round."""

    round: int
    result: Result


class ScoreSet(RulingEvent):
    """The host set a player's score."""

    player: PlayerId


class PlayerReturned(RulingEvent):
    """Someone who left during this game is back. With real spoons they play on; otherwise their forfeit stands."""

    player: PlayerId
    token_serial: Hidden[int]
    forfeit: Hidden[bool] = False
    awaits_code: Hidden[bool] = False


class PressEvent(PrivateEvent):
    """The base of the events that record a press, such as a grab or a slap, in a race."""

    stamp: Hidden[int]
    arrived: Hidden[PlayTime]
    window_ms: Hidden[int | None]
    """How long the race now waits for quicker presses. None if an earlier press has already started that wait."""
    claimed: Hidden[int] = 0
    """The player's `reaction_ms`, kept only after a server stall.

    It breaks ties between presses that the stall delayed, which all get the same arrival time.
    """
    credit: Hidden[int] = LEAST_CREDIT_MS
