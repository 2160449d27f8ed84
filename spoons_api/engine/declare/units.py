"""Types for ids and for the two kinds of time, kept distinct so that mypy catches a mix-up. Also shared limits."""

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
"""Milliseconds since the table opened, not counting pauses. Deadlines use it, so a pause need not reschedule them."""

Status = Literal["lobby", "playing", "paused", "finished"]
PausedBy = Literal["host", "idle"]
PlayerKind = Literal["human", "bot", "guest"]
Level = Literal["easy", "standard", "expert"]

MAX_PLAYERS = 13
MAX_PLAYERS_WITH_REAL_CARDS = 26
MOST_SITTING_OUT = 13
JOINING_MS = 10_000
"""How long a player counts as online after joining, which gives their client time to connect."""
CODE_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
"""The letters of room and transfer codes. Without vowels, codes spell no words and have no I or O to read as 1 or 0."""
LEAST_CREDIT_MS = 150
"""The least network delay that a race forgives a press. A quick or unmeasured connection gets this much."""


class Host(StrEnum):
    """The callers who act as the host and have no seat. A player can be a host too: see `Table.is_host`."""

    HOST = "host"
    """Whoever holds the host token, which was given to the person who opened the table."""
    OPERATOR = "operator"
    """Whoever holds one of the API keys with which the service is configured."""


HOST: Final = Host.HOST
OPERATOR: Final = Host.OPERATOR
HOST_SEAT = PlayerId(HOST.value)
"""Stands in for a player id where a token or a transfer is the host's rather than a player's."""

Viewer = PlayerId | Host | None
"""Whoever sends a command or reads a view. None is a spectator."""
