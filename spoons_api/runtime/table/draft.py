"""What a turn has decided, and the one entry of the log that it becomes."""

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
"""Adds to an append something that must be stored atomically with the entry, such as a listing or a webhook."""


def keep_seconds(table: Table, settings: Settings) -> int:
    """How long a table is kept after its last use."""
    if not (table.sandbox or table.match):
        return settings.keep_finished_seconds if table.rounds_dealt else settings.keep_seconds
    if table.status == "finished":
        return min(settings.keep_finished_seconds, FINISHED_SANDBOX_OR_MATCH_SECONDS)
    return settings.keep_seconds


class Draft(Struct):
    """The events and receipts of one turn. Nobody may be told of them until they are stored."""

    public_seq: int = 0
    """The table's `public_seq` before these events."""
    events: list[Event] = []
    logged: list[LoggedEvent] = []
    receipts: list[Receipt] = []
    commands: int = 0
    moves: int = 0
    is_migration: bool = False
    """True to store an entry even without events, so that an older table gets its expiry, listing and snapshot."""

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
        # Most entries hold moves alone, which change nothing outside the round.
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
        """Whether a person has used the table, or a game has begun or ended."""
        if table.public_seq == self.public_seq and context.games[table.game].covered(table, None):
            return False  # Anyone can read `kept_until`, so it must not move at a grab that only its player knows of.
        return bool(self.commands) or any(isinstance(one, GameStarted | GameOver) for one in self.events)

    def _renew(self, state: TableState, context: TableContext, record: Record) -> None:
        """Puts off the table's expiry if it has been used. Only closing the table brings its expiry forward."""
        table, store = state.table, context.store
        if table.closed:
            keep_ms = CLOSED_KEEP_MS
        elif self.is_migration or self._is_use(table, context):
            seconds = keep_seconds(table, context.settings)
            if state.expires_at >= store.clock.running_time() + 1000 * seconds:
                return
            keep_ms = 1001 * seconds  # A thousandth more, so that most moves need not write a new expiry.
        else:
            return
        record.expires_at, record.kept_until = store.clock.running_time() + keep_ms, context.clock.now() + keep_ms
