"""The events that every table has, and those that each game gives its own form."""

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
    """Takes out of play time a period in which the service was stalled or down (T7)."""

    ms: Hidden[int | None] = None
    """How much time is skipped. None is all the time since the event before."""
    stall: Hidden[bool] = False
    """Whether the players stayed connected through it, and so played on."""


class ClockAdvanced(InternalEvent): ...


class CountdownSet(InternalEvent):
    """Starts the countdown to the next game. Viewers get the new `starts_at` with an accompanying public event."""

    ms: Hidden[int | None] = None
    """None calls the countdown off."""


class CountdownChanged(Event):
    """Someone came online or went offline, and that began, moved or called off the countdown to the next game."""

    starts_at: Moment | None


class ListingLeased(InternalEvent):
    until: Hidden[Moment | None] = None
    """None takes the table off the public list."""


class TransferOffered(InternalEvent):
    transfer: Hidden[Transfer]


class TransferRedeemed(InternalEvent):
    number: Hidden[int]


class PlayerJoined(Event):
    """Someone sat down. One who has been at the table before has the same id again."""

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
    """Whether a host brought them back, so that no device holds the new token yet."""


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
    """A player said something. Anything but one emoji is shown only to the players and hosts who were there."""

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
    """A player has a new token, by a transfer or by being seated again. The old one has stopped."""

    player: PlayerId
    token_serial: Hidden[int]
    blind: Hidden[bool] = False


class HostClaimed(Event):
    """A player has made themselves a host, since every host was offline."""

    player: PlayerId
    offline_ms: Hidden[int]


class HostMoved(Event):
    """A transfer's code has put the host token on a further device."""


class HostTokenReplaced(Event):
    """There is a new host token. The old one has stopped, and no player is a host any more."""

    token_serial: Hidden[int]


class TableChanged(Event):
    """The room, the game, the options or the order changed."""

    game: Hidden[GameName]
    options: Hidden[dict[str, object]]
    order: Hidden[list[PlayerId]]
    room: Hidden[Room | None] = None
    """None leaves the room as it was."""


class GameStarted(Event):
    """The game began."""


class GamePaused(Event):
    """Time stands still."""

    by: PausedBy


class PauseAsked(Event):
    """At a table of strangers, a host has asked for a pause. It begins when the round ends."""


class PauseCalledOff(Event):
    """The pause that was asked for will not begin."""


class GameResumed(Event):
    """Time runs again."""


class GameOver(Event):
    """The game ended."""

    winner: Annotated[PlayerId | None, "Null if nobody won, or if first place is shared."]
    results: Annotated[list[PlayerResult], "The best first. Empty for a game that ended before version 2."]


class GameReopened(Event):
    """A game that was over no longer is, since the host has put something right."""


class WinnerChanged(Event):
    """The host put right who won an earlier game."""

    game_number: int
    winner: PlayerId | None
    results: Annotated[list[PlayerResult], "The best first."]
    summary: Hidden[GameSummary]


class Rematch(Event):
    """The table is back in the lobby."""


class TableRetired(Event):
    """The table's log is full. It takes no more commands but closing, and its records stay."""


class TableClosed(Event):
    """The table is gone."""


class Fumbled(PrivateEvent):
    """You pressed too early, and must wait a second."""

    for_ms: Hidden[int]


class FumbleOver(PrivateEvent):
    """You may press again."""


# A game uses the events below through subclasses of its own, except `PlayerReturned`.


class RoundDealt(Event):
    """A round began."""

    round: int
    deal: Hidden[Struct]
    """The cards, in the shape of a sandbox's stacked deal, so that a replay's deal can be played again."""


class RoundEnded(Event):
    """A round has its result."""

    round: int
    result: Result
    next_round_ms: Hidden[int | None]
    """The time until the next deal. With None, the host deals."""


class RulingEvent(Event, kw_only=True):
    """The host has put something right. Whoever that puts out gets a `player_out` of their own."""

    back_in: Hidden[list[PlayerId]]
    reopens: Hidden[bool]


class ResultCorrected(RulingEvent):
    """The host corrected a report."""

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
    """A press has entered the race."""

    stamp: Hidden[int]
    arrived: Hidden[PlayTime]
    window_ms: Hidden[int | None]
    """How long the race now waits for quicker presses, if this press begins that wait."""
    claimed: Hidden[int] = 0
    """The player's `reaction_ms`, kept only after a stall. It orders the delayed presses, whose stamps are equal."""
    credit: Hidden[int] = LEAST_CREDIT_MS
