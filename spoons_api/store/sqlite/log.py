"""Tables' logs in SQLite. An entry is stored in the same transaction as its listing and its webhook messages."""

from functools import partial

import gevent
from gevent.event import AsyncResult

from ..base import Append, Appended, AppendResult, DamagedTable, Entry, Log, StoreError, failed
from ..clock import Clock
from . import entries
from .database import Connection
from .index import SqliteIndex
from .outbox import SqliteOutbox
from .writer import Writer, result_of


class SqliteLog(Log):
    def __init__(
        self, reader: Connection, writer: Writer, clock: Clock, index: SqliteIndex, outbox: SqliteOutbox
    ) -> None:
        self._reader, self._writer, self._clock, self._index, self._outbox = reader, writer, clock, index, outbox

    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        return self._results(appends, self._writer.submit(partial(self._append_all, appends)))

    def submit(self, appends: list[Append], done: Appended) -> None:
        def report(committed: "AsyncResult[list[AppendResult] | Exception]") -> None:
            """Calls `done` straight from the event loop. After a failure, uses a greenlet, since a retry blocks."""
            if isinstance(committed.value, Exception):
                gevent.spawn(lambda: done(appends, self._results(appends, committed)))
            else:
                done(appends, self._results(appends, committed))

        self._writer.submit(partial(self._append_all, appends)).rawlink(report)

    def _append_all(self, appends: list[Append], db: Connection) -> list[AppendResult]:
        results: list[AppendResult] = []
        now = self._clock.running_time()
        for append in appends:
            if not (append.entry and entries.insert(db, append, append.entry, now)):
                results.append(entries.compare(db, append))
                continue
            if append.listing:
                self._index.put(db, append.table, append.listing)
            if append.messages:
                self._outbox.put(db, append.table, append.messages)
            results.append(True)
        return results

    def _results(
        self, appends: list[Append], committed: "AsyncResult[list[AppendResult] | Exception]"
    ) -> list[AppendResult | StoreError]:
        """Waits for the commit of these appends, and returns a result or an error for each."""
        try:
            results = result_of(committed)
        except Exception as error:
            # Retry one by one, so only the damaged table fails.
            if isinstance(error, DamagedTable) and len(appends) > 1:
                return [self.append([append])[0] for append in appends]
            return failed(appends, error)
        if self._outbox.on_message and any(append.messages for append in appends):
            self._outbox.on_message()
        return [*results]

    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]:
        return entries.read(self._reader, table, first, last)

    def indexed(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        return entries.indexed(self._reader, table, first, last)

    def snapshot(self, table: str) -> bytes | None:
        rows = self._reader.query("SELECT CAST(body AS BLOB) FROM snapshots WHERE table_id = ?", table)
        return rows[0][0] if rows else None
