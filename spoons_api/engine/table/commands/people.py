"""The commands about people: joining, leaving, changing a player, and chat."""

from functools import partial
from typing import Annotated

from msgspec.structs import astuple

from ...declare.fields import Checked, Fields, InPath
from ...declare.messages import Access, Answer, Command, FrameCommand, Move, Route
from ...declare.refusals import (
    AlreadyStarted,
    BadKey,
    HostOnly,
    NameTaken,
    NoSuchPlayer,
    NotAllowed,
    PlayerPresent,
    TableFull,
    TableLocked,
    invalid,
)
from ...declare.units import JoinUrl, Level, Name, PlayerId
from ..names import clean_text
from ..room import PlayerData

Program = Annotated[bool, "Says that a script plays this seat."]
LinkBase = Annotated[
    JoinUrl | None,
    "Your own front end's URL, with `{id}` for the room code. Used only for this answer's `url` and `qr`.",
]

LONGEST_USER_BYTES = 128


def _check_user(user: str) -> str:
    if not 0 < len(user.encode()) <= LONGEST_USER_BYTES:
        raise ValueError(f"Must be 1 to {LONGEST_USER_BYTES} bytes.")
    return user


User = Annotated[
    str,
    Checked(_check_user),
    "Your own id for this person, up to 128 bytes. Needs the operator's key. At a table, one id is one player.",
]


class Seating(Command):
    """A command that accepts `user`, the operator's own id for a person. Giving one needs the operator's key."""

    @classmethod
    def access(cls, body: Fields) -> Access:
        return cls.route.access if body.get("user") is None else Access.KEY


class AddPlayer(Seating):
    """Join a table, or rejoin with the token that you left with. A host can also seat a computer or a guest"""

    name: Annotated[Name | None, "Required, except for a computer or for someone who is rejoining."] = None
    bot: Annotated[Level | None, "Host only: seats a computer of this level."] = None
    guest: Annotated[bool, "Host only: seats someone who has no device, at a table that only keeps the score."] = False
    program: Program = False
    data: PlayerData | None = None
    sitting_out: Annotated[bool, "Join without playing. This works even if the table is full or a game is on."] = False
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
    """Rename a player, or change whether they are ready, sitting out or a host"""

    name: Name | None = None
    ready: Annotated[bool | None, "Being ready also ends sitting out."] = None
    data: PlayerData | None = None
    sitting_out: Annotated[bool | None, "While this is set, the player is left out of any game that starts."] = None
    host: Annotated[bool | None, "Host only: makes this player a host, using their own token."] = None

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
    """Bring back someone who left. During a game, this works only with real spoons"""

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


class Say(FrameCommand):
    """Say something to the table"""

    text: Annotated[str, Checked(partial(clean_text, 140)), "One emoji, or with `chat: text` up to 140 characters."]

    route = Route("say", Access.PLAYER, "POST", "/say", "say", (NotAllowed,), {"text": "🥄"})


class Back(Move):
    """Take your seat back from the computer"""

    route = Route("back", Access.PLAYER, "POST", "/back", "back")
