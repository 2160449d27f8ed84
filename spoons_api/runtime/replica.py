"""A table's state in memory, and how it is brought level with its log."""

from collections import deque
from collections.abc import Mapping

from ..engine.evolve import evolve, opened
from ..engine.game import AnyGame
from ..engine.messages import Event
from ..engine.table import AnyTable
from ..store.base import NO_ENTRY, DamagedTable, Entry, Store, StoreError
from ..store.format import decode
from .ledger import Ledger, restore_snapshot, take_snapshot

RECENT_ENTRIES = 24


class Replica:
    """`table` may run ahead of `head` while an append is under way, and is discarded if that fails."""

    __slots__ = (
        "_checkpoint",
        "_checkpoint_at",
        "follows",
        "games",
        "head",
        "id",
        "ledger",
        "recent",
        "snapshot_position",
        "store",
        "table",
    )

    def __init__(self, table_id: str, store: Store, games: Mapping[str, AnyGame]) -> None:
        self.id, self.store, self.games = table_id, store, games
        self.table: AnyTable | None = None
        self.ledger = Ledger()
        self.head = NO_ENTRY
        """The last entry that listeners have been told of."""
        self.recent: deque[Entry] = deque(maxlen=RECENT_ENTRIES)
        self.snapshot_position = 0
        self.follows = False
        """Whether `head` came as news from another node."""
        self._checkpoint: bytes | None = None
        """A snapshot to roll back to. Only a table at which other nodes write is given one."""
        self._checkpoint_at = NO_ENTRY

    def discard(self) -> None:
        self.table, self.ledger = None, Ledger()

    def roll_back(self) -> None:
        """Returns to `head` without the store, if it can. If not, the table is left discarded."""
        self.discard()
        if self._checkpoint_at in self.recent and (restored := restore_snapshot(self._checkpoint, self.games)):
            self.ledger, self.table = restored
            self._apply([entry for entry in self.recent if entry.position > self._checkpoint_at.position])

    def advance(self, entry: Entry) -> None:
        self.head = entry
        self.recent.append(entry)

    def catch_up(self, news: list[Entry] | None = None) -> list[Event] | None:
        """Returns the events after `head`, or None if the log no longer passes through it.

        `news` are the entries after `head`, if the store has given them already.
        """
        if news is None and self.head.position:
            entries = self.store.read(self.id, self.head.position)
            if entries and entries[0].id == self.head.id:
                news = entries[1:]
        if news is None:
            self.discard()
            self.head = NO_ENTRY
            self.recent.clear()
            for entry in self._load(None):
                self.advance(entry)
            return None
        if self.table is None:
            last = (news or [self.head])[-1]
            self._load(last.position)
            if self.ledger.entry_id != last.id:
                raise StoreError("the log changed while it was being read")
            events = [event for entry in news for event in decode(entry.body).events]
        else:
            events = self._apply(news)
        for entry in news:
            self.advance(entry)
        if news:
            self.follows = True
            self._renew_checkpoint()
        return events

    def _renew_checkpoint(self) -> None:
        age = self.head.position - self._checkpoint_at.position
        if self.table and (age >= RECENT_ENTRIES // 2 or self._checkpoint_at not in self.recent):
            self._checkpoint, self._checkpoint_at = take_snapshot(self.ledger, self.table, self.games), self.head

    def _load(self, last: int | None) -> list[Entry]:
        restored = restore_snapshot(self.store.snapshot(self.id), self.games)
        if restored and (last is None or restored[0].position <= last):
            ledger, table = restored
            entries = self.store.read(self.id, ledger.position, last)
            if entries and entries[0].id == ledger.entry_id:
                self.ledger, self.table, self.snapshot_position = ledger, table, ledger.position
                self._apply(entries[1:])
                return entries
        entries = self.store.read(self.id, 1, last)
        self.snapshot_position = 0
        self._apply(entries)
        return entries

    def _apply(self, entries: list[Entry]) -> list[Event]:
        events = []
        try:
            for entry in entries:
                if entry.position != self.ledger.position + 1:
                    raise StoreError("an entry of the log is missing")
                record = decode(entry.body)
                for event in record.events:
                    if self.table is None:
                        self.table = opened(event)
                    else:
                        evolve(self.table, event, self.games)
                assert self.table is not None
                for receipt in record.receipts:
                    self.ledger.file(receipt)
                self.ledger.enter(entry.position, entry.id, record, self.table)
                events += record.events
        except Exception as error:
            reason = (
                str(error) if isinstance(error, StoreError) else f"an event does not apply ({type(error).__name__})"
            )
            raise DamagedTable(reason) from error
        return events
