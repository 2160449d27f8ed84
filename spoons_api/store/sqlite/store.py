"""Tables' logs in SQLite."""

import time
from contextlib import suppress

import gevent

from ..base import MAX_OVERTAKEN, NO_ENTRY, Append, DamagedTable, Entry, Outcome, Overtaken, Store, StoreError
from ..clock import Clock, offset_from
from .database import Database, DiskFull, Value
from .index import SqliteIndex
from .outbox import SqliteOutbox

EXPIRY_SLICE_SECONDS = 0.005
EXPIRY_STEP_ROWS = 128
"""Few enough that deleting them fits in the room kept for it, even if each is on a page of its own."""
MAX_KNOWN_ENDS = 50_000
CLOCK_STEP_MS = 600_000
"""A restart goes by the wall clock again, unless that is further than this from the time that has really passed."""
_NO_END = 2**62

# Without the cast, a damaged body that reads as text would be quoted in the error, cards and all.
_ENTRY = "position, id, CAST(body AS BLOB)"
_INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?)"
_INSERT_ROWS = {count: _INSERT + ", (?, ?, ?, ?)" * (count - 1) for count in range(1, 17)}
# Unless the entry before is there, the position is NULL and the row is ignored. INSERT ... SELECT costs twice as much.
_INSERT_IF_NEXT = """
INSERT OR IGNORE INTO entries VALUES (?1, CASE
    WHEN ?2 = 1 OR ?5 = (SELECT id FROM entries WHERE table_id = ?1 AND position = ?2 - 1) THEN ?2
END, ?3, ?4)
"""
# REPLACE would delete the row first, which takes the table off its lists.
_RENEW = "INSERT INTO tables VALUES (?1, ?2) ON CONFLICT DO UPDATE SET expires_at = ?2"
# The first entry stays, so that the room code is still taken. So does the tail, from which the table reads as expired.
_DELETE_MIDDLE = """
DELETE FROM entries WHERE rowid IN (
    SELECT rowid FROM entries WHERE table_id = ?1 AND position > 1
    AND position < (SELECT max(position) FROM entries WHERE table_id = ?1) - ?2 LIMIT ?2
)
"""


class SqliteStore(Store):
    index: SqliteIndex
    outbox: SqliteOutbox

    def __init__(self, path: str, durable: bool = False) -> None:
        self._db = Database(path, durable)
        self._clock = Clock()
        self.index, self.outbox = SqliteIndex(self._db), SqliteOutbox(self._db, self._clock)
        self._last_ids: dict[str, str] = {}
        """How the logs that were lately written to end. With one writer, that spares asking."""
        with suppress(StoreError):  # A store that cannot be written must still open, to be read and to heal.
            self._resume_clock()

    def _resume_clock(self) -> None:
        for (anchor,) in self._db.query("SELECT anchor FROM clock WHERE EXISTS (SELECT 1 FROM tables)"):
            offset = offset_from(anchor)
            if offset is not None and abs(offset - self._clock.offset) > CLOCK_STEP_MS:
                self._clock.offset = offset
        with self._db.transaction():
            self._db.change("INSERT OR REPLACE INTO clock (rowid, anchor) VALUES (1, ?)", self._clock.anchor)

    def now(self) -> int:
        return self._clock.now()

    def append(self, appends: list[Append]) -> list[Outcome | StoreError]:
        try:
            try:
                return self._commit(appends)
            except DiskFull:  # Emptying the write-ahead log may make room enough.
                return self._commit(appends)
        except StoreError as error:
            if isinstance(error, DamagedTable) and len(appends) > 1:  # Sharing a commit must not spread the harm.
                return [self.append([append])[0] for append in appends]
            return [error] * len(appends)

    def _commit(self, appends: list[Append]) -> list[Outcome | StoreError]:
        try:
            if self._insert_if_routine(appends):
                return [True] * len(appends)
            with self._db.transaction():
                return self._append_all(appends)
        except Exception:
            self._last_ids.clear()
            raise

    def _insert_if_routine(self, appends: list[Append]) -> bool:
        """Most commits are a few bare entries for logs whose ends are known, and need only one statement."""
        if len(appends) not in _INSERT_ROWS:
            return False
        values: list[Value] = []
        ends, size = {}, 0
        for append in appends:
            table, entry = append.table, append.entry
            if not (entry and append.is_bare and self._last_ids.get(table) == append.after.id) or table in ends:
                return False
            values += (table, entry.position, entry.id, entry.body)
            ends[table] = entry.id
            size += len(entry.body)
        self._db.insert(_INSERT_ROWS[len(appends)], values, len(appends), size)
        self._last_ids |= ends
        return True

    def _append_all(self, appends: list[Append]) -> list[Outcome | StoreError]:
        """A run of bare entries for logs whose ends are known goes in as one statement."""
        outcomes: list[Outcome | StoreError] = []
        run: list[tuple[str, int, str, bytes]] = []
        for append in appends:
            table, entry = append.table, append.entry
            if entry and append.is_bare and self._last_ids.get(table) == append.after.id:
                run.append((table, entry.position, entry.id, entry.body))
                self._last_ids[table] = entry.id
                outcomes.append(True)
            else:
                self._db.change_each(_INSERT, run)
                run = []
                outcomes.append(self._append(append))
        self._db.change_each(_INSERT, run)
        return outcomes

    def _append(self, append: Append) -> Outcome:
        db, table, entry = self._db, append.table, append.entry
        if entry is None:
            return self._compare(append)
        if not db.change(_INSERT_IF_NEXT, table, entry.position, entry.id, entry.body, append.after.id):
            return self.read(table, entry.position, entry.position) == [entry] or self._compare(append)
        self._last_ids[table] = entry.id
        if append.renews:
            db.change(_RENEW, table, append.expires_at)
        if append.landmark:
            db.change("INSERT OR REPLACE INTO landmarks VALUES (?, ?)", table, entry.position)
        if append.snapshot:
            db.change("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", table, append.snapshot)
        if append.listing:
            self.index.put(table, append.listing)
        if append.messages:
            self.outbox.put(table, append.messages)
        return True

    def _compare(self, append: Append) -> Outcome:
        after = append.after
        entries = self.read(append.table, after.position, after.position + MAX_OVERTAKEN + 1)
        if not entries:
            return after == NO_ENTRY
        if entries[0].id != after.id or len(entries) > MAX_OVERTAKEN + 1:
            return False
        return Overtaken(entries[1:]) if entries[1:] else True

    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]:
        return self._entries("entries", table, first, last)

    def landmarks(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        return self._entries("landmarks CROSS JOIN entries USING (table_id, position)", table, first, last)

    def _entries(self, source: str, table: str, first: int, last: int | None) -> list[Entry]:
        sql = f"SELECT {_ENTRY} FROM {source} WHERE table_id = ? AND position BETWEEN ? AND ? ORDER BY position"
        return [Entry(*row) for row in self._db.query(sql, table, first, _NO_END if last is None else last)]

    def snapshot(self, table: str) -> bytes | None:
        rows = self._db.query("SELECT CAST(body AS BLOB) FROM snapshots WHERE table_id = ?", table)
        return rows[0][0] if rows else None

    def pointer(self, name: str) -> str | None:
        rows = self._db.query("SELECT table_id FROM pointers WHERE name = ? AND expires_at > ?", name, self.now())
        return rows[0][0] if rows else None

    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        current = self.pointer(name)
        if current is not None and current != instead_of:
            return current
        with self._db.transaction():
            self._db.change("INSERT OR REPLACE INTO pointers VALUES (?, ?, ?)", name, table, self.now() + keep_ms)
        return table

    def check(self) -> None:
        self._db.query("SELECT 1 FROM tables LIMIT 1")
        self._db.check()

    def maintain(self) -> None:
        if len(self._last_ids) > MAX_KNOWN_ENDS:
            self._last_ids.clear()
        give_up = time.monotonic() + 0.5
        while time.monotonic() < give_up and (self._free_tables() or self._free_pointers() or self._db.shrink()):
            gevent.sleep(EXPIRY_SLICE_SECONDS)
        self._db.tend_wal()

    def _free_tables(self) -> bool:
        expired = self._db.query("SELECT id FROM tables WHERE expires_at < ? LIMIT 50", self.now())
        if not expired:
            return False
        stop = time.monotonic() + (0 if self._db.fault else EXPIRY_SLICE_SECONDS)
        with self._db.freeing():
            while expired:
                if self._free_part_of(expired[0][0]):
                    del expired[0]
                if time.monotonic() >= stop:
                    break
        return True

    def _free_part_of(self, table: str) -> bool:
        """Returns whether all of it has gone."""
        self._last_ids.pop(table, None)
        if self._db.change(_DELETE_MIDDLE, table, EXPIRY_STEP_ROWS):
            return False
        for name in ("entries", "landmarks", "snapshots"):
            self._db.change(f"DELETE FROM {name} WHERE table_id = ?", table)
        self._db.change("DELETE FROM tables WHERE id = ?", table)
        return True

    def _free_pointers(self) -> bool:
        expired = self._db.query("SELECT name FROM pointers WHERE expires_at < ? LIMIT 50", self.now())
        if expired:
            with self._db.freeing():
                self._db.change_each("DELETE FROM pointers WHERE name = ?", expired)
        return bool(expired)

    def close(self) -> None:
        self._db.close()
