"""The SQLite store, put together from its parts."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import gevent
from gevent.event import AsyncResult

from ..base import Append, Appended, AppendResult, DamagedTable, Entry, Store, StoreError
from . import log
from .clock import SqliteClock
from .database import Connection, Database
from .index import SqliteIndex
from .outbox import SqliteOutbox
from .upkeep import Upkeep
from .writer import Writer, result_of

MIGRATION_STEP = 200
_POINTER = "SELECT table_id FROM pointers WHERE name = ? AND expires_at > ?"


class SqliteStore(Store):
    index: SqliteIndex
    outbox: SqliteOutbox

    def __init__(self, path: str, durable: bool = True) -> None:
        db = self._db = Database(path, durable)
        self._reader, self._writer = db.reader, Writer(db)
        try:
            self._clock = SqliteClock(db.reader)
        except StoreError as error:
            db.close()
            raise StoreError(f"cannot open {path}: {error}") from error
        self.index, self.outbox = SqliteIndex(db.reader, self._writer), SqliteOutbox(db, self._writer, self._clock)
        self._upkeep = Upkeep(db, self._writer, self._clock)
        self._watched: set[str] = set()
        self._was_read = False
        """Whether a log has been read since the last upkeep. A table is read before it is watched."""

    def now(self) -> int:
        return self._clock.now()

    def running_time(self) -> int:
        return self._clock.running_time()

    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        return self._results(appends, self._writer.submit(partial(self._append_all, appends)))

    def submit(self, appends: list[Append], done: Appended) -> None:
        committed = self._writer.submit(partial(self._append_all, appends))
        gevent.spawn(lambda: done(appends, self._results(appends, committed)))

    def _append_all(self, appends: list[Append], db: Connection) -> list[AppendResult]:
        results: list[AppendResult] = []
        now = self.running_time()
        for append in appends:
            if not (append.entry and log.insert(db, append, append.entry, now)):
                results.append(log.compare(db, append))
                continue
            if append.listing:
                self.index.put(db, append.table, append.listing)
            if append.messages:
                self.outbox.put(db, append.table, append.messages)
            results.append(True)
        return results

    def _results(
        self, appends: list[Append], committed: "AsyncResult[list[AppendResult] | Exception]"
    ) -> list[AppendResult | StoreError]:
        """Waits for the commit of these appends."""
        try:
            results = result_of(committed)
        except StoreError as error:
            if isinstance(error, DamagedTable) and len(appends) > 1:  # Find the damaged table, and store the others.
                return [self.append([append])[0] for append in appends]
            return [error] * len(appends)
        except Exception as error:  # A bug must not leave these tables waiting for ever.
            return [StoreError(f"{type(error).__name__} in an append")] * len(appends)
        if self.outbox.on_message and any(append.messages for append in appends):
            self.outbox.on_message()
        return [*results]

    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]:
        self._was_read = True
        return log.read(self._reader, table, first, last)

    def landmarks(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        return log.landmarks(self._reader, table, first, last)

    def snapshot(self, table: str) -> bytes | None:
        rows = self._reader.query("SELECT CAST(body AS BLOB) FROM snapshots WHERE table_id = ?", table)
        return rows[0][0] if rows else None

    def pointer(self, name: str) -> str | None:
        rows = self._reader.query(_POINTER, name, self.running_time())
        return rows[0][0] if rows else None

    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        def change(db: Connection) -> str:
            now = self.running_time()
            for (current,) in db.query(_POINTER, name, now):
                if current != instead_of:
                    return str(current)
            db.change("INSERT OR REPLACE INTO pointers VALUES (?, ?, ?)", name, table, now + keep_ms)
            return table

        current = self.pointer(name)
        return self._writer.write(change) if current is None or current == instead_of else current

    def tables_to_migrate(self) -> Iterator[list[str]]:
        sql, after = "SELECT id FROM tables WHERE id > ? ORDER BY id LIMIT ?", ""
        while self._clock.is_migrating and (rows := self._reader.query(sql, after, MIGRATION_STEP)):
            yield [table for (table,) in rows]
            after = rows[-1][0]

    def finish_migration(self) -> None:
        if self._clock.is_migrating:
            self._writer.write(lambda db: db.change("UPDATE service SET is_migrating = 0"))
            self._clock.end_migration()

    def watch(self, table: str) -> None:
        self._watched.add(table)

    def unwatch(self, table: str) -> None:
        self._watched.discard(table)

    def check(self) -> None:
        self._reader.query("SELECT 1 FROM tables LIMIT 1")
        self._writer.check()

    def maintain(self) -> None:
        if not (self._watched or self._was_read) and self._writer.is_idle:  # No table is in memory, so no timer is set.
            self._clock.follow_wall_clock()
        self._was_read = False
        self._upkeep.run()

    def close(self) -> None:
        if self._db.is_open:
            self._writer.close()
            with suppress(StoreError), self._db.transaction() as db:
                self._clock.save(db)
            self._db.close()
