"""The commands that open a table, find a match, change a table's setup, and close it."""

import unicodedata
from typing import Annotated, Literal, NewType

from msgspec import Struct

from ...declare.fields import Between, Checked, Length
from ...declare.messages import Access, Answer, Command, Route
from ...declare.refusals import (
    AlreadyStarted,
    NotAllowed,
    TableFull,
    TooFewPlayers,
    invalid,
)
from ...declare.units import MAX_PLAYERS, GameName, JoinUrl, Level, Name, PlayerId, PresetName
from ..room import PlayerData, RoomChanges
from .people import Program, Seating, User

OptionChanges = NewType("OptionChanges", dict[str, object])
"""A partial set of options for the table's game, as a request gives them."""
Deal = NewType("Deal", dict[str, object])
"""The cards to deal in one round of a sandbox. Each game defines the fields."""

LONGEST_POOL = 64


def _clean_pool(text: str) -> str:
    pool = unicodedata.normalize("NFC", text.strip())
    if len(pool) > LONGEST_POOL:
        raise ValueError(f"Must be at most {LONGEST_POOL} characters.")
    return pool


class SandboxRequest(Struct):
    """Makes a table for testing, with known deals or a clock that the caller moves."""

    seed: Annotated[int | None, "The same seed and commands give the same game."] = None
    deals: Annotated[list[Deal], "The cards to deal in each round, starting with round 1."] = []
    clock: Annotated[Literal["real", "manual"], "`manual`: time moves only by `POST clock`."] = "real"
    rtt_ms: Annotated[
        dict[PlayerId, Annotated[int, Between(0, 60_000)]],
        Length(64),
        "Round-trip times to assume, by player id. Only for a manual clock, where none is measured.",
    ] = {}


class Setup(Command):
    """The fields with which a table is set up."""

    game: GameName | None = None
    preset: Annotated[PresetName | None, "A named set of options. Any `options` that you also send override it."] = None
    options: OptionChanges | None = None
    room: Annotated[RoomChanges | None, "The room settings to change. Any that you omit stay as they are."] = None


class OpenTable(Setup, Seating):
    """Open a table"""

    name: Annotated[Name | None, "Seats you as `p1`."] = None
    program: Program = False
    data: PlayerData | None = None
    user: User | None = None
    bots: Annotated[list[Level], Length(64), "Seats one computer for each level in the list."] = []
    start: Annotated[bool, "Starts the game at once."] = False
    join_url: Annotated[JoinUrl | None, "Your own front end's URL, with `{id}` for the room code."] = None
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
    """Get a seat at a table with strangers who want the same game"""

    name: Name
    game: GameName | None = None
    players: Annotated[
        int | None,
        Between(2, MAX_PLAYERS),
        "How many players the match seats. The default is four, or the game's maximum if that is lower.",
    ] = None
    program: Annotated[bool, "Says that a script plays this seat. Scripts are matched only with other scripts."] = False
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
    """Change the room settings, reorder the seats or, in the lobby, change the game and its options"""

    order: Annotated[
        list[PlayerId] | None, Length(64), "Every player's id, in passing order, including those who sit out."
    ] = None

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
