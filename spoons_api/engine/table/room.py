"""A table's room: the host's settings for who may join, how games start and what may be said."""

from functools import partial
from typing import Annotated, Literal, NewType

import msgspec
from msgspec import Struct

from ..declare.fields import Between, Checked, Example
from ..declare.units import MAX_PLAYERS_WITH_REAL_CARDS
from .names import clean_text

LONGEST_TITLE = 60
DEEPEST_DATA = 32

Data = dict[str, object]
"""A client app's own JSON object, which the service stores and shows but never interprets."""


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in items)


def _small_data(most_bytes: int, data: Data) -> Data:
    if len(msgspec.json.encode(data)) > most_bytes:
        raise ValueError(f"Must be at most {most_bytes} bytes as JSON.")
    if _is_deeper(data, DEEPEST_DATA):
        raise ValueError(f"Must be nested at most {DEEPEST_DATA} deep.")
    return data


def _clean_title(text: str) -> str | None:
    return clean_text(LONGEST_TITLE, text) if text.strip() else None


def same_json(one: object, other: object) -> bool:
    """Whether two values are equal as JSON. `==` cannot tell, since in Python `1 == True`."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


PlayerData = Annotated[
    Data, Checked(partial(_small_data, 512)), "The app's own JSON, 512 bytes at most, replaced whole. Public."
]


class Room(Struct):
    """Who may join a table, how its games start, and what its people may say."""

    title: Annotated[
        str | None, Checked(_clean_title), Example("Friday night"), "Text typed by a user, of up to 60 characters."
    ] = None
    locked: Annotated[
        bool, "Nobody can join. A host can still seat computers and guests, and the operator's key can seat anyone."
    ] = False
    max_players: Annotated[
        int | None,
        Between(1, MAX_PLAYERS_WITH_REAL_CARDS),
        "The most players that the table seats. Null means the game's own limit.",
    ] = None
    auto_start: Annotated[
        bool, "A game starts when everyone is ready, or 15 s after more than half of the people present are ready."
    ] = False
    host_claim_ms: Annotated[
        int | None,
        Between(5000, 600_000),
        "How long every host must be offline before a player can take over. Null means that nobody can.",
    ] = None
    chat: Annotated[
        Literal["off", "emoji", "text"], "`emoji` allows one emoji per message, and `text` up to 140 characters."
    ] = "off"
    data: Annotated[
        Data, Checked(partial(_small_data, 1024)), "The app's own JSON, 1 KiB at most, replaced whole. Public."
    ] = {}
    listed: Annotated[
        bool,
        "Lists the table publicly while someone is online at it. Once listed, it stays a table of strangers, which "
        "limits what its host can do.",
    ] = False
    private: Annotated[bool, "A caller with neither a token nor the operator's key gets `no_such_table`."] = False


RoomChanges = NewType("RoomChanges", dict[str, object])
"""A partial set of `Room`'s fields, as a request gives them."""


def changed(room: Room, changes: RoomChanges | None) -> Room | None:
    """Returns the room with these changes, or None if they change nothing."""
    merged = msgspec.convert({**msgspec.structs.asdict(room), **(changes or {})}, Room)
    return None if same_json(merged, room) else merged
