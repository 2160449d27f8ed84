"""The commands that every table takes, whatever its game."""

import re
import unicodedata
from functools import partial
from typing import Annotated, Literal, NewType

from msgspec import Struct
from msgspec.structs import astuple

from ..declare.fields import Between, Checked, Example, Fields, InPath, Length
from ..declare.messages import Access, Answer, Command, FrameCommand, Move, Route
from ..declare.refusals import (
    AlreadyStarted,
    BadKey,
    HostOnly,
    HostPresent,
    NameTaken,
    NoSuchPlayer,
    NoSuchTransfer,
    NotAllowed,
    NotFound,
    NotPlaying,
    OpenerOnly,
    Paused,
    PlayerOut,
    PlayerPresent,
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
"""A partial set of options for the table's game, as a request gives them."""
Deal = NewType("Deal", dict[str, object])
"""The cards to deal in one round of a sandbox. Each game defines the fields."""
Program = Annotated[bool, "Says that a script plays this seat."]
LinkBase = Annotated[
    JoinUrl | None, "Your own front end's address, with `{id}` in it, for this answer's `url` and `qr` alone."
]

LONGEST_USER_BYTES = 128
LONGEST_POOL = 64


def _check_user(user: str) -> str:
    if not 0 < len(user.encode()) <= LONGEST_USER_BYTES:
        raise ValueError(f"Must be 1 to {LONGEST_USER_BYTES} bytes.")
    return user


def _clean_pool(text: str) -> str:
    pool = unicodedata.normalize("NFC", text.strip())
    if len(pool) > LONGEST_POOL:
        raise ValueError(f"Must be at most {LONGEST_POOL} characters.")
    return pool


User = Annotated[
    str,
    Checked(_check_user),
    "With the operator's key: your own id for this person, up to 128 bytes. The same one is the same player.",
]


class Seating(Command):
    """A command that accepts `user`, the operator's own id for a person. Giving one needs the operator's key."""

    @classmethod
    def access(cls, body: Fields) -> Access:
        return cls.route.access if body.get("user") is None else Access.KEY


class SandboxRequest(Struct):
    """Makes a table for testing, with known deals or a clock that the caller moves."""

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


class OpenTable(Setup, Seating):
    """Open a table"""

    name: Annotated[Name | None, "Seats you as `p1`."] = None
    program: Program = False
    data: PlayerData | None = None
    user: User | None = None
    bots: Annotated[list[Level], Length(64), "Seats a computer of each level."] = []
    start: Annotated[bool, "Starts the game at once."] = False
    join_url: Annotated[JoinUrl | None, "Your own front end's address, with `{id}` in it."] = None
    sandbox: SandboxRequest | None = None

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

    def __post_init__(self) -> None:
        if self.user and not self.name:
            raise invalid("name", "A `user` needs a name, to be seated under.")


class FindMatch(Seating):
    """Take a seat among strangers"""

    name: Name
    game: GameName | None = None
    players: Annotated[int | None, Between(2, MAX_PLAYERS), "Four unless given, or the most that the game seats."] = (
        None
    )
    program: Annotated[bool, "Says that a script plays this seat. Programs meet only programs."] = False
    data: PlayerData | None = None
    user: User | None = None
    pool: Annotated[
        str, Checked(_clean_pool), "Up to 64 characters. Callers share a table only if they name the same pool."
    ] = ""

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

    order: Annotated[list[PlayerId] | None, Length(64), "Every player, in passing order, those who sit out too."] = None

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

    route = Route("close", Access.OPENER, "DELETE", "", "closeTable", answer=Answer.NOTHING)


class AddPlayer(Seating):
    """Join, come back with the token that you left with or, as a host, seat a computer or a guest"""

    name: Annotated[Name | None, "Needed, but for a computer or for someone who is coming back."] = None
    bot: Annotated[Level | None, "Host only: seats a computer of this level."] = None
    guest: Annotated[bool, "Host only: seats someone who has no device, at a table that only keeps the score."] = False
    program: Program = False
    data: PlayerData | None = None
    sitting_out: Annotated[bool, "Join without a part in the games, even at a table that is full or playing."] = False
    user: User | None = None

    route = Route(
        "join",
        Access.ANYONE,
        "POST",
        "/players",
        "addPlayer",
        refusals=(BadKey, HostOnly, NotAllowed, TableLocked, TableFull, AlreadyStarted, NameTaken),
        example={"name": "Wren"},
        answer=Answer.SEATED,
    )

    def __post_init__(self) -> None:
        if self.bot and self.guest:
            raise invalid("guest", "A seat is a computer's or a guest's, not both.")
        if self.user and (self.bot or self.guest):
            raise invalid("user", "A user is a person with a device, not a computer or a guest.")

    @classmethod
    def access(cls, body: Fields) -> Access:
        needs_host = body.get("user") is None and (body.get("bot") or body.get("guest"))
        return Access.HOST if needs_host else super().access(body)


class AboutPlayer(Command):
    """A command whose path names a player."""

    player: Annotated[PlayerId, InPath()]


class RenamePlayer(AboutPlayer):
    """Rename a player, or change whether they are ready, sit out or are a host"""

    name: Name | None = None
    ready: Annotated[bool | None, "Being ready also ends sitting out."] = None
    data: PlayerData | None = None
    sitting_out: Annotated[bool | None, "They are in no game that starts while this is set."] = None
    host: Annotated[bool | None, "Host only: this player's own token then does what the host's does."] = None

    route = Route(
        "rename",
        Access.SELF,
        "PATCH",
        "/players/{player}",
        "renamePlayer",
        refusals=(NoSuchPlayer, NameTaken, NotAllowed, TableFull),
        example={"name": "Kit"},
    )

    def __post_init__(self) -> None:
        _player, *changes = astuple(self)
        if all(change is None for change in changes):
            raise invalid("name", "Missing data for required field.")
        if self.ready and self.sitting_out:
            raise invalid("sitting_out", "Someone who is ready is not sitting out. Send one of the two.")

    @classmethod
    def access(cls, body: Fields) -> Access:
        return cls.route.access if body.get("host") is None else Access.HOST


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


class ReturnPlayer(AboutPlayer):
    """Bring back someone who left: between games, or during one with real spoons"""

    join_url: LinkBase = None

    route = Route(
        "return",
        Access.HOST,
        "POST",
        "/players/{player}/return",
        "returnPlayer",
        refusals=(NoSuchPlayer, NotAllowed, TableFull, PlayerPresent),
        answer=Answer.RETURNED,
    )


class ClaimHost(Command):
    """Become a host, when every host is offline"""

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
    """Get a new host token, revoke the old one, and take the host's role from every player"""

    route = Route(
        "replace_host_token", Access.OPENER, "POST", "/host/token", "replaceHostToken", answer=Answer.HOST_TOKEN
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
    join_url: LinkBase = None

    route = Route(
        "transfer",
        Access.TOKEN,
        "POST",
        "/transfers",
        "offerTransfer",
        refusals=(HostOnly, OpenerOnly, NoSuchPlayer, NotAllowed, PlayerPresent),
        example={"seat": "p2"},
        answer=Answer.TRANSFER,
    )


def _clean_code(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text))).upper()


class RedeemTransfer(Command):
    """Use a transfer's code to take over a seat, or to get the host token"""

    code: Annotated[str, Length(64), Checked(_clean_code), "Case, spaces and hyphens do not matter."]

    route = Route(
        "redeem",
        Access.ANYONE,
        "POST",
        "/transfers/redeem",
        "redeemTransfer",
        refusals=(NoSuchTransfer, PlayerPresent),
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
    """Pause the game. At a table of strangers the pause begins when the round ends"""

    route = _for_host("pause", "pauseGame", NotPlaying)


class ResumeGame(Command):
    """Resume the game"""

    route = _for_host("resume", "resumeGame", NotPlaying)


class PlayAgain(Command):
    """Go back to the lobby with the same players"""

    game_number: Annotated[int | None, Between(1), "The game to end, so that a double tap cannot end the next."] = None

    route = _for_host("rematch", "rematch", NotAllowed, game_number=1)


class SetWinner(Command):
    """Correct the winner of an earlier game with real spoons"""

    game_number: Annotated[int, InPath()]
    player: Annotated[PlayerId | None, "They change places with the earlier winner. Null is nobody."]

    route = Route(
        "set_winner",
        Access.HOST,
        "PUT",
        "/games/{game_number}/winner",
        "setWinner",
        refusals=(NotFound, NoSuchPlayer, NotAllowed, PlayerOut),
        example={"player": "p2"},
    )


class AdvanceClock(Command):
    """Move a sandbox table's manual clock"""

    advance_ms: Annotated[int | None, Between(0, 60_000), "Without it, time goes to the next deadline."] = None

    route = _for_host("clock", "advanceClock", NotAllowed, advance_ms=250)
