"""What one entry of a table's log holds."""

from msgspec import Struct, field

from ..engine.declare.logged import LoggedEvent
from ..engine.declare.messages import Outcome
from ..engine.table.state import GameSummary

ANY_COMMAND = ""
"""A `Receipt.command` that matches every command. It replaces earlier releases' digests, which cannot be compared."""


class Receipt(Struct, array_like=True, gc=False):
    """Records that a command with an idempotency key was accepted. Keys and commands are kept as digests."""

    holder: str
    key: str
    command: str
    outcome: Outcome
    is_move: bool = False


class Record(Struct, omit_defaults=True):
    public_seq: int = field(name="seq")
    """How many public events the table had before this entry."""
    events: list[LoggedEvent]
    receipts: list[Receipt] = []
    games: list[GameSummary] = []
    """The summaries of finished games. Each is stored once, soon after the table starts its next game."""
    expires_at: int | None = None
    """The table's new expiry in `Clock.running_time`, or None if the entry does not change the expiry."""
    kept_until: int | None = None
    """`expires_at` as a date in ms (see `Clock.now`), assuming that the service never stops."""
