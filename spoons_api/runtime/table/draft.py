"""What a turn has decided, and the one entry of the log that it becomes."""

from collections.abc import Callable

from msgspec import Struct

from ...engine.declare.logged import LoggedEvent, logged
from ...engine.declare.messages import Event
from ...engine.records.scorecards import LANDMARKS
from ...settings import Settings
from ...store.base import Append, Entry
from ...store.format import FORMAT, Receipt, Record, encode
from ..clock import in_slices
from .context import TableContext
from .replica import Replica
from .snapshots import TableState, take_snapshot

SNAPSHOT_EVERY_ENTRIES = 100
CLOSED_KEEP_MS = 10_000
"""Long enough for other nodes to read `table_closed`."""

Annotator = Callable[[TableState, list[LoggedEvent], Append], None]
"""Adds to an append whatever must be stored with its entry, or not at all."""


class Draft(Struct):
    """Nobody may be told of it until it is stored. Its counts are those before its events."""

    public_seq: int = 0
    private_seq: dict[str, int] = {}
    events: list[Event] = []
    logged: list[LoggedEvent] = []
    receipts: list[Receipt] = []
    commands: int = 0
    moves: int = 0

    def seal(
        self, replica: Replica, context: TableContext, annotators: list[Annotator], is_long: bool
    ) -> Append | None:
        """The append that would store it, unless there is nothing to store."""
        state, head = replica.state, replica.head
        if state is None or not (self.events or self.commands):
            return None
        expiry = self._new_expiry(state, context.settings, context.store.running_time())
        if not (self.events or self.receipts or expiry):
            return None
        self.logged = [*map(logged, in_slices(self.events) if is_long else self.events)]
        record = Record(FORMAT, self.public_seq, self.logged, self.private_seq, self.receipts, expiry)
        entry = Entry(head.position + 1, next(context.entry_ids), encode(record))
        # Most entries hold moves alone, which change nothing outside the round.
        is_notable = state.revision != state.table.revision or entry.position == 1
        state.reach(entry, record)
        append = Append(replica.id, head, entry, state.expires_at, expiry is not None)
        if is_notable:
            append.landmark = any(event.type in LANDMARKS for event in self.logged)
            for annotate in annotators:
                annotate(state, self.logged, append)
        if append.landmark or entry.position - replica.snapshot_position >= SNAPSHOT_EVERY_ENTRIES:
            append.snapshot = take_snapshot(state, context.games)
        return append

    def _new_expiry(self, state: TableState, settings: Settings, now: int) -> int | None:
        table = state.table
        if table.closed:
            return now + CLOSED_KEEP_MS
        if table.status == "finished":
            seconds = settings.keep_finished_seconds
        elif self.commands:
            seconds = settings.keep_seconds
        else:
            return None
        least = now + 1000 * seconds
        # A thousandth more is given, so that most moves need not write a new expiry.
        return None if least <= state.expires_at <= least + seconds else least + seconds
