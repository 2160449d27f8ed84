"""Collects the events and receipts from one batch of a table's jobs, and makes them into one entry of the log."""

from collections.abc import Callable
from itertools import islice

from msgspec import Struct

from ...engine.declare.logged import LoggedEvent, logged
from ...engine.declare.messages import Event
from ...engine.records.scorecards import INDEXED_TYPES
from ...engine.table.events import GameOver, GameStarted
from ...engine.table.state import Table
from ...settings import Settings
from ...store.base import Append, Entry
from ...store.format import encode_record
from ...store.record import Receipt, Record
from .context import TableContext
from .replica import Replica
from .snapshots import TableState, take_snapshot

CLOSED_KEEP_MS = 10_000
"""How long a closed table is kept, so that other nodes can still read `table_closed`."""
FINISHED_SANDBOX_OR_MATCH_SECONDS = 7 * 86_400
GAMES_IN_ONE_ENTRY = 50

Annotator = Callable[[TableState, Record, Append], None]
"""A function that adds data to an append, such as a webhook message, to be stored atomically with the log entry."""


def keep_seconds(table: Table, settings: Settings) -> int:
    """How long a table is kept after its last use."""
    if not (table.sandbox or table.match):
        return settings.keep_finished_seconds if table.rounds_dealt else settings.keep_seconds
    if table.status == "finished":
        return min(settings.keep_finished_seconds, FINISHED_SANDBOX_OR_MATCH_SECONDS)
    return settings.keep_seconds


class Draft(Struct):
    """The events and receipts for the next log entry. Nobody may be told of them until they are stored."""

    public_seq: int = 0
    """How many public events the table had before this draft's events."""
    events: list[Event] = []
    logged: list[LoggedEvent] = []
    receipts: list[Receipt] = []
    commands: int = 0
    moves: int = 0
    is_migration: bool = False
    """True to store an entry even without events, so that a table from an earlier release is brought up to date.

    The entry gives that table its expiry, listing and snapshot.
    """

    def seal(self, replica: Replica, context: TableContext, annotators: list[Annotator]) -> Append | None:
        """Returns the append that stores this draft, or None if there is nothing to store."""
        state, head = replica.state, replica.head
        if state is None or not (self.events or self.commands or self.is_migration):
            return None
        record = Record(self.public_seq, self.logged, self.receipts)
        self._renew(state, context, record)
        if not (self.events or self.receipts or record.expires_at or self.is_migration):
            return None
        self.logged += map(logged, self.events)
        record.games += islice(state.table.past_games.values(), GAMES_IN_ONE_ENTRY)
        entry = Entry(head.position + 1, next(context.entry_ids), encode_record(record))
        # Most entries hold only moves, which need no indexing, listing or webhook.
        is_notable = state.revision != state.table.revision or entry.position == 1 or self.is_migration
        state.reach(entry, record)
        append = Append(replica.id, head, entry, state.expires_at, record.expires_at is not None or self.is_migration)
        if is_notable:
            append.indexed = any(event.type in INDEXED_TYPES for event in self.logged)
            for annotate in annotators:
                annotate(state, record, append)
        if replica.is_snapshot_due(entry) or (self.is_migration and not state.table.past_games):
            append.snapshot = take_snapshot(state, context.games)
        return append

    def _is_use(self, table: Table, context: TableContext) -> bool:
        """Whether this draft postpones the table's expiry: a person sent a command, or a game began or ended."""
        if table.public_seq == self.public_seq and context.games[table.game].covered(table, None):
            return False  # `kept_until` is public, so extending it would reveal a grab that `peek` hides.
        return bool(self.commands) or any(isinstance(one, GameStarted | GameOver) for one in self.events)

    def _renew(self, state: TableState, context: TableContext, record: Record) -> None:
        """Postpones the table's expiry if the table has been used. Only closing the table brings its expiry forward."""
        table, store = state.table, context.store
        if table.closed:
            keep_ms = CLOSED_KEEP_MS
        elif self.is_migration or self._is_use(table, context):
            seconds = keep_seconds(table, context.settings)
            if state.expires_at >= store.clock.running_time() + 1000 * seconds:
                return
            keep_ms = 1001 * seconds  # Add 0.1%, so that most moves need not write a new expiry.
        else:
            return
        record.expires_at, record.kept_until = store.clock.running_time() + keep_ms, context.clock.now() + keep_ms
