"""The commands that every table takes, whatever its game."""

import re
from functools import partial
from typing import Annotated, Literal, NewType

from msgspec import Struct
from msgspec.structs import astuple

from ..declare.fields import Between, Checked, Example, Fields, InPath, Length
from ..declare.messages import Access, Answer, Command, FrameCommand, Move, Route
from ..declare.refusals import (
    AlreadyStarted,
    HostOnly,
    HostPresent,
    NameTaken,
    NoSuchPlayer,
    NoSuchTransfer,
    NotAllowed,
    NotPlaying,
    Paused,
    Refusal,
    RoundNotOver,
    TableFull,
    TableLocked,
    TooFewPlayers,
    WrongRound,
    invalid,
)
from ..declare.units import MAX_PLAYERS, GameName, JoinUrl, Level, Name, PlayerId, PresetName
from .names import clean_text, folded
from .room import PlayerData, RoomChanges

OptionChanges = NewType("OptionChanges", dict[str, object])
"""Any of the options of the table's game."""
Deal = NewType("Deal", dict[str, object])
"""The cards of one round, in the fields of its game."""
Program = Annotated[bool, "Says that a script plays this seat."]


class Sandbox(Struct):
    """For testing without luck or sleeps."""

    seed: Annotated[int | None, "The same seed and commands give the same game."] = None
    deals: Annotated[list[Deal], "One per round, from the first."] = []
    clock: Annotated[Literal["real", "manual"], "`manual`: time moves only by `POST clock`."] = "real"
    rtt_ms: Annotated[
        dict[PlayerId, Annotated[int, Between(0, 60_000)]],
        Length(64),
        "Round trips by player id, for a manual clock, on which nothing is measured.",
    ] = {}


class Setup(Command):
    """The fields with which a table is set up."""

    game: GameName | None = None
    preset: Annotated[PresetName | None, "Options given beside it override it."] = None
    options: OptionChanges | None = None
    room: Annotated[RoomChanges | None, "What it leaves out stays as it is."] = None


class OpenTable(Setup):
    """Open a table"""

    name: Annotated[Name | None, "Seats you as `p1`."] = None
    program: Program = False
    data: PlayerData | None = None
    bots: Annotated[list[Level], Length(64), "Seats a computer of each level."] = []
    start: Annotated[bool, "Starts the game at once."] = False
    join_url: Annotated[JoinUrl | None, "Your own front end's address, with `{id}` in it."] = None
    sandbox: Sandbox | None = None

    route = Route(
        "open",
        Access.ANYONE,
        "POST",
        "",
        "openTable",
        refusals=(NotAllowed, TableFull, TooFewPlayers),
        example={"name": "Ash", "bots": ["easy", "standard"], "start": True},
        answer=Answer.OPENED,
    )


class FindMatch(Command):
    """Take a seat among strangers"""

    name: Name
    game: GameName | None = None
    players: Annotated[int | None, Between(2, MAX_PLAYERS), "Four unless given, or the most that the game seats."] = (
        None
    )
    program: Annotated[bool, "Says that a script plays this seat. Programs meet only programs."] = False
    data: PlayerData | None = None

    route = Route(
        "match",
        Access.ANYONE,
        "POST",
        "",
        "findMatch",
        example={"game": "spoons", "name": "Ash"},
        answer=Answer.MATCHED,
    )


class ChangeTable(Setup):
    """Change the room, reorder the seats or, in the lobby, change the game and its options"""

    order: Annotated[list[PlayerId] | None, Length(64), "Every player, in passing order."] = None

    route = Route(
        "configure",
        Access.HOST,
        "PATCH",
        "",
        "changeTable",
        refusals=(NotAllowed, TableFull, AlreadyStarted),
        example={"order": ["p2", "p1", "p3"]},
    )


class CloseTable(Command):
    """Close the table for good"""

    route = Route("close", Access.HOST, "DELETE", "", "closeTable", answer=Answer.NOTHING)


class AddPlayer(Command):
    """Join or, as the host, seat a computer or a guest"""

    name: Name | None = None
    bot: Annotated[Level | None, "Host only: seats a computer of this level."] = None
    guest: Annotated[bool, "Host only: seats someone who has no device, at a table that only keeps the score."] = False
    program: Program = False
    data: PlayerData | None = None

    route = Route(
        "join",
        Access.ANYONE,
        "POST",
        "/players",
        "addPlayer",
        refusals=(HostOnly, NotAllowed, TableLocked, TableFull, AlreadyStarted, NameTaken),
        example={"name": "Wren"},
        answer=Answer.SEATED,
    )

    def __post_init__(self) -> None:
        if self.bot and self.guest:
            raise invalid("guest", "A seat is a computer's or a guest's, not both.")
        if not (self.bot or self.name):
            raise invalid("name", "Missing data for required field.")

    @classmethod
    def access(cls, body: Fields) -> Access:
        return Access.HOST if body.get("bot") or body.get("guest") else Access.ANYONE


class AboutPlayer(Command):
    """A command whose path names a player."""

    player: Annotated[PlayerId, InPath()]


class RenamePlayer(AboutPlayer):
    """Rename a player, or change what is shown of them"""

    name: Name | None = None
    ready: bool | None = None
    data: PlayerData | None = None

    route = Route(
        "rename",
        Access.SELF,
        "PATCH",
        "/players/{player}",
        "renamePlayer",
        refusals=(NoSuchPlayer, NameTaken),
        example={"name": "Kit"},
    )

    def __post_init__(self) -> None:
        _player, *changes = astuple(self)
        if all(change is None for change in changes):
            raise invalid("name", "Missing data for required field.")


class RemovePlayer(AboutPlayer):
    """Leave, or remove a player"""

    route = Route(
        "leave",
        Access.SELF,
        "DELETE",
        "/players/{player}",
        "removePlayer",
        refusals=(NoSuchPlayer,),
        answer=Answer.NOTHING,
    )


class ReplaceToken(AboutPlayer):
    """Give a player a new token, and stop the old one"""

    route = Route(
        "replace_token",
        Access.HOST,
        "POST",
        "/players/{player}/token",
        "replaceToken",
        refusals=(NoSuchPlayer, NotAllowed),
        answer=Answer.NEW_TOKEN,
    )


class ClaimHost(Command):
    """Take over from a host who is offline"""

    route = Route(
        "claim_host",
        Access.PLAYER,
        "POST",
        "/host/claim",
        "claimHost",
        (NotAllowed, HostPresent),
        answer=Answer.HOST_TOKEN,
    )


class ReplaceHostToken(Command):
    """Get a new host token, and stop the old one"""

    route = Route(
        "replace_host_token", Access.HOST, "POST", "/host/token", "replaceHostToken", answer=Answer.HOST_TOKEN
    )


def _clean_seat(text: str) -> str:
    if not re.fullmatch(r"host|p[0-9]{1,9}", seat := text.strip().lower()):
        raise ValueError("Must be a player id, such as p1, or `host`.")
    return seat


class OfferTransfer(Command):
    """Get a code that moves a seat, or the host, to another device"""

    seat: Annotated[
        str, Checked(_clean_seat), Example("p2"), "A player id, or `host`. A player can name only their own."
    ]

    route = Route(
        "transfer",
        Access.TOKEN,
        "POST",
        "/transfers",
        "offerTransfer",
        refusals=(HostOnly, NoSuchPlayer, NotAllowed),
        example={"seat": "p2"},
        answer=Answer.TRANSFER,
    )


def _clean_code(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text))).upper()


class RedeemTransfer(Command):
    """Take over a seat, or join the host, with a transfer's code"""

    code: Annotated[str, Length(64), Checked(_clean_code), "Case, spaces and hyphens do not matter."]

    route = Route(
        "redeem",
        Access.ANYONE,
        "POST",
        "/transfers/redeem",
        "redeemTransfer",
        refusals=(NoSuchTransfer,),
        example={"code": "BCDFGHJK"},
        answer=Answer.REDEEMED,
    )


class Say(FrameCommand):
    """Say something to the table"""

    text: Annotated[str, Checked(partial(clean_text, 140)), "One emoji, or with `chat: text` up to 140 characters."]

    route = Route("say", Access.PLAYER, "POST", "/say", "say", (NotAllowed,), {"text": "🥄"})


class Back(Move):
    """Take your seat back from the computer"""

    route = Route("back", Access.PLAYER, "POST", "/back", "back")


def _for_host(name: str, operation_id: str, *refusals: type[Refusal], **example: object) -> Route:
    return Route(name, Access.HOST, "POST", f"/{name}", operation_id, refusals, example)


class StartGame(Command):
    """Start the game"""

    fill_to: Annotated[int, Between(1, MAX_PLAYERS), "Seats computers until there are this many players."] = 0
    level: Annotated[Level, "Their level; `standard` unless given."] = "standard"

    route = _for_host("start", "startGame", NotAllowed, TableFull, AlreadyStarted, TooFewPlayers, fill_to=4)


class DealRound(Command):
    """Deal the next round now"""

    round: Annotated[int | None, Between(1), "The round to deal, so that a double tap deals one."] = None

    route = _for_host("deal", "dealRound", NotPlaying, Paused, WrongRound, RoundNotOver, round=2)


class PauseGame(Command):
    """Pause the game"""

    route = _for_host("pause", "pauseGame", NotPlaying)


class ResumeGame(Command):
    """Resume the game"""

    route = _for_host("resume", "resumeGame", NotPlaying)


class PlayAgain(Command):
    """Go back to the lobby with the same players"""

    game_number: Annotated[int | None, Between(1), "The game to end, so that a double tap cannot end the next."] = None

    route = _for_host("rematch", "rematch", game_number=1)


class AdvanceClock(Command):
    """Move a sandbox table's manual clock"""

    advance_ms: Annotated[int | None, Between(0, 60_000), "Without it, time goes to the next deadline."] = None

    route = _for_host("clock", "advanceClock", NotAllowed, advance_ms=250)
