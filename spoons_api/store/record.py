"""What one entry of a table's log holds."""

from msgspec import Struct, field

from ..engine.declare.logged import LoggedEvent
from ..engine.declare.messages import Outcome
from ..engine.table.state import GameSummary

ANY_COMMAND = ""
"""Matches every command. It replaces the digest in an earlier release's receipt, which was made in another way."""


class Receipt(Struct, array_like=True, gc=False):
    """Records that a command with an idempotency key was accepted. Keys and commands are kept as digests."""

    holder: str
    key: str
    command: str
    outcome: Outcome
    is_move: bool = False


class Record(Struct, omit_defaults=True):
    public_seq: int = field(name="seq")
    """The count of public events before these."""
    events: list[LoggedEvent]
    receipts: list[Receipt] = []
    games: list[GameSummary] = []
    """Games that the table has moved on from."""
    expires_at: int | None = None
    """The table's new expiry in the store's running time, if the entry changes it."""
    kept_until: int | None = None
    """The same as a date, were the service never to stop."""
