"""This process's copy of a table's log: loading it, catching up with the store, and rolling back."""

from collections import deque

from msgspec import Struct

from ...engine.declare.logged import LoggedEvent, as_event
from ...engine.declare.messages import Event
from ...engine.evolve import event_types, opened
from ...engine.game import Games
from ...engine.referee import apply
from ...engine.table.events import TableOpened
from ...limits.cpu import yielding
from ...store.base import NO_ENTRY, DamagedTable, Entry, Store, StoreError
from ...store.format import decode
from .. import pager
from .snapshots import TableState, restore_snapshot, take_snapshot

RECENT_ENTRIES = 24
LEAST_BYTES_BETWEEN_SNAPSHOTS = 16_384


class News(Struct):
    """Newly stored events in two forms: `events` for the rules, and `logged` for sending to listeners."""

    events: list[Event]
    logged: list[LoggedEvent]


NO_NEWS = News([], [])


class Replica:
    """One table's state and latest entries. During an append the state is ahead of `head`, the last stored entry."""

    __slots__ = (
        *("_checkpoint", "_checkpoint_at", "follows", "games", "head", "id", "recent", "_snapshot_debt"),
        *("state", "store"),
    )

    def __init__(self, table_id: str, store: Store, games: Games) -> None:
        self.id, self.store, self.games = table_id, store, games
        self.state: TableState | None = None
        self.head = NO_ENTRY
        """The last stored entry that this process has applied and sent to its listeners."""
        self.recent: deque[Entry] = deque(maxlen=RECENT_ENTRIES)
        self._snapshot_debt = -LEAST_BYTES_BETWEEN_SNAPSHOTS
        """The bytes logged since the last snapshot, minus the bytes allowed between snapshots. At zero, one is due."""
        self.follows = False
        """Whether the last stored entry, `head`, was written by another node."""
        self._checkpoint: bytes | None = None
        """A snapshot in memory, for rolling back after a conflict. It is taken only once another node has written."""
        self._checkpoint_at = NO_ENTRY

    def roll_back(self) -> None:
        """Undoes unstored changes, by rebuilding the state at `head` from the checkpoint.

        With no usable checkpoint, the state is discarded.
        """
        self.state = restore_snapshot(self._checkpoint, self.games) if self._checkpoint_at in self.recent else None
        if self.state:
            self._apply([entry for entry in self.recent if entry.position > self._checkpoint_at.position])

    def advance(self, entry: Entry, follows: bool = False) -> None:
        self.head, self.follows = entry, follows
        self.recent.append(entry)
        self._snapshot_debt += len(entry.body)

    def is_snapshot_due(self, entry: Entry) -> bool:
        return self._snapshot_debt + len(entry.body) >= 0

    def note_snapshot(self, snapshot: bytes) -> None:
        """Delays the next snapshot until the log has grown by this snapshot's size.

        Snapshots then at most double the bytes that are written.
        """
        self._snapshot_debt = -max(len(snapshot), LEAST_BYTES_BETWEEN_SNAPSHOTS)

    def catch_up(self, entries: list[Entry] | None = None) -> News | None:
        """Applies the entries after `head`, and returns their events.

        If the log no longer has `head`, the table is loaded afresh and None is returned. Pass `entries` if the store
        has already given the entries after `head`.
        """
        if entries is None and self.head.position:
            found = self.store.log.read(self.id, self.head.position)
            if found and found[0].id == self.head.id:
                entries = found[1:]
        if entries is None:
            self.state, self.head = None, NO_ENTRY
            self.recent.clear()
            for entry in self._load(None):
                self.advance(entry)
            return None
        if self.state is None:
            last = (entries or [self.head])[-1]
            if [entry.id for entry in self._load(last.position)[-1:]] != [last.id]:
                raise StoreError("the log changed while it was being read")
            news = News([], [event for entry in entries for event in decode(entry.body).events])
        else:
            news = self._apply(entries)
        for entry in entries:
            self.advance(entry, follows=True)
        if entries:
            self._renew_checkpoint()
        return news

    def _renew_checkpoint(self) -> None:
        age = self.head.position - self._checkpoint_at.position
        if self.state and (age >= RECENT_ENTRIES // 2 or self._checkpoint_at not in self.recent):
            self._checkpoint, self._checkpoint_at = take_snapshot(self.state, self.games), self.head

    def _load(self, last: int | None) -> list[Entry]:
        """Builds the state up to position `last`, starting from the stored snapshot if that matches the log."""
        snapshot = self.store.log.snapshot(self.id)
        restored = restore_snapshot(snapshot, self.games)
        if snapshot and restored and (last is None or restored.position <= last):
            entries = self.store.log.read(self.id, restored.position, last)
            if entries and entries[0].id == restored.entry_id:
                self.state = restored
                self.note_snapshot(snapshot)
                self._apply(entries[1:])
                return entries
        self._snapshot_debt = -LEAST_BYTES_BETWEEN_SNAPSHOTS
        return self._load_whole_log(last)

    def _load_whole_log(self, last: int | None) -> list[Entry]:
        """Loads from the first entry, for a table with no usable snapshot. Returns the latest entries."""
        recent: deque[Entry] = deque(maxlen=RECENT_ENTRIES)
        for entry in pager.forwards(self.store, self.id, 1, last):
            self._apply([entry])
            if len(recent) == RECENT_ENTRIES:
                self._snapshot_debt += len(recent[0].body)
            recent.append(entry)
        return list(recent)

    def _apply(self, entries: list[Entry]) -> News:
        news = News([], [])
        try:
            for entry in entries:
                if entry.position != (self.state.position if self.state else 0) + 1:
                    raise StoreError("an entry of the log is missing")
                record = decode(entry.body)
                news.events.extend(map(self._apply_event, yielding(record.events)))
                news.logged.extend(record.events)
                assert self.state is not None
                for receipt in record.receipts:
                    self.state.receipts.file(receipt)
                self.state.reach(entry, record)
        except StoreError as error:
            raise DamagedTable(str(error)) from error
        except Exception as error:
            raise DamagedTable(f"an event does not apply ({type(error).__name__})") from error
        return news

    def _apply_event(self, logged: LoggedEvent) -> Event:
        if self.state is None:
            opening = as_event(logged, TableOpened)
            self.state = TableState(opened(opening, self.games))
            return opening
        table = self.state.table
        event = as_event(logged, event_types(self.games[table.game])[logged.type])
        apply(table, event, self.games)
        return event
