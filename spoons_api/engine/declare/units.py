"""The ids and the two kinds of time, each a type of its own so that one cannot be taken for another."""

from enum import StrEnum
from typing import Final, Literal, NewType

PlayerId = NewType("PlayerId", str)
GameName = NewType("GameName", str)
PresetName = NewType("PresetName", str)
Name = NewType("Name", str)
"""What a player is called, as they typed it."""
JoinUrl = NewType("JoinUrl", str)

Moment = NewType("Moment", int)
"""Milliseconds since 1970, by the table's clock."""
PlayTime = NewType("PlayTime", int)
"""Milliseconds since the table opened, less every pause. So a pause moves all deadlines by changing one number."""

Status = Literal["lobby", "playing", "paused", "finished"]
PausedBy = Literal["host", "idle"]
PlayerKind = Literal["human", "bot", "guest"]
Level = Literal["easy", "standard", "expert"]

MAX_PLAYERS = 13
MAX_PLAYERS_WITH_REAL_CARDS = 26
MOST_SITTING_OUT = 13
JOINING_MS = 10_000
"""How long joining a table counts as being online there."""
CODE_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
"""For codes that are read off a screen: no vowels, and nothing that looks like a digit."""
LEAST_CREDIT_MS = 150
"""What a press is credited on a quick connection, or on one that has not been measured."""


class Host(StrEnum):
    """The callers who act as the host and have no seat. A player can be a host too: see `Table.is_host`."""

    HOST = "host"
    """The holder of the opener's host token."""
    OPERATOR = "operator"
    """The holder of one of the operator's keys."""


HOST: Final = Host.HOST
OPERATOR: Final = Host.OPERATOR
HOST_SEAT = PlayerId(HOST.value)
"""Stands for the host where a token or a transfer is stored by whose it is."""

Viewer = PlayerId | Host | None
"""Who calls or looks. None is a spectator."""
