"""The default store: one file, for one process."""

import fcntl
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent

from .base import MAX_OVERTAKEN, NO_ENTRY, Append, DamagedTable, Entry, Outcome, Overtaken, Store, StoreError

SCHEMA_VERSION = 1
APPLICATION_ID = 0x53504F4E
LOCK_WAIT_SECONDS = 4
CHECKPOINT_AFTER_APPENDS = 8000
CHECKPOINT_AFTER_SECONDS = 10
EXPIRY_SLICE_SECONDS = 0.005
IDLE_WAL_PAGES = 256

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX tables_by_expiry ON tables (expires_at);
CREATE TABLE entries (
    table_id TEXT NOT NULL, position INTEGER NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (table_id, position)
);
CREATE TABLE landmarks (table_id TEXT, position INTEGER, PRIMARY KEY (table_id, position)) WITHOUT ROWID;
CREATE TABLE snapshots (table_id TEXT PRIMARY KEY, body BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
# Without the cast, a damaged body that reads as text would be quoted in the error, cards and all.
_ENTRY = "position, id, CAST(body AS BLOB)"
_INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?)"
# Unless the entry before is there, the position is NULL and the row is ignored. INSERT ... SELECT costs twice as much.
_INSERT_IF_NEXT = """
INSERT OR IGNORE INTO entries VALUES (?1, CASE
    WHEN ?2 = 1 OR ?5 = (SELECT id FROM entries WHERE table_id = ?1 AND position = ?2 - 1) THEN ?2
END, ?3, ?4)
"""


def _lock(path: str) -> int:
    lock = os.open(os.path.realpath(path) + ".lock", os.O_CREAT | os.O_RDWR, 0o600)
    give_up = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > give_up:
                os.close(lock)
                raise StoreError(
                    f"another process is serving {path}. SQLite serves one process: for more, use --store redis://..."
                ) from None
            time.sleep(0.05)
        else:
            return lock


def _store_error(error: sqlite3.Error) -> StoreError:
    is_corrupt = getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
    return (DamagedTable if is_corrupt else StoreError)(f"SQLite: {error}")


class SqliteStore(Store):
    def __init__(self, path: str, durable: bool = False) -> None:
        self._unsynced = 0
        self._synced_at = time.monotonic()
        self._write_error: StoreError | None = None
        self._last_ids: dict[str, str] = {}
        """How the logs that were lately written to end. With one writer, that spares asking."""
        self._copying: Any = None
        self._wal_to_trim = False
        try:
            self._lock = _lock(path)
            # The log holds every hidden card and the secret that tokens come from.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        except OSError as error:
            raise StoreError(f"cannot open {path}: {error.strerror}") from error
        try:
            self._db = sqlite3.connect(path, isolation_level=None, timeout=0.25)
            self._prepare(path, durable)
            self._checkpointer = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        except (sqlite3.Error, StoreError) as error:
            os.close(self._lock)
            raise StoreError(f"cannot open {path}: {error}") from error

    def _prepare(self, path: str, durable: bool) -> None:
        db = self._db
        is_new = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0] == 0
        if is_new:
            db.execute("PRAGMA page_size = 1024")
            db.execute("PRAGMA auto_vacuum = INCREMENTAL")
            db.executescript(_SCHEMA)
        elif db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError("it is some other program's database")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > SCHEMA_VERSION:
            raise StoreError(f"it has format {version}, and this version reads up to {SCHEMA_VERSION}: upgrade it")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        db.execute("PRAGMA wal_autocheckpoint = 0")
        db.execute("PRAGMA cache_size = -4096")
        db.execute(f"PRAGMA journal_size_limit = {16 * 2**20}")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            self._db.execute("BEGIN IMMEDIATE")
            yield
            self._db.execute("COMMIT")
        except sqlite3.Error as error:
            self._write_error = _store_error(error)
            raise self._write_error from error
        finally:
            if self._db.in_transaction:  # Left open, its rows would be read back as if they were stored.
                with suppress(sqlite3.Error):
                    self._db.rollback()
        self._write_error = None

    def append(self, appends: list[Append]) -> list[Outcome | StoreError]:
        self._unsynced += len(appends)
        try:
            with self._transaction():
                return self._append_all(appends)
        except Exception as error:
            self._last_ids.clear()
            if not isinstance(error, StoreError):
                raise
            if isinstance(error, DamagedTable) and len(appends) > 1:  # Sharing a commit must not spread the harm.
                return [self.append([append])[0] for append in appends]
            return [error] * len(appends)

    def _append_all(self, appends: list[Append]) -> list[Outcome | StoreError]:
        """Most appends are a bare entry for a log whose end is known. A run of those goes in as one statement."""
        outcomes: list[Outcome | StoreError] = []
        run: list[tuple[str, int, str, bytes]] = []
        for append in appends:
            table, entry = append.table, append.entry
            has_extras = append.renews or append.landmark or append.snapshot
            if entry and not has_extras and self._last_ids.get(table) == append.after.id:
                run.append((table, *entry))
                self._last_ids[table] = entry.id
                outcomes.append(True)
            else:
                self._db.executemany(_INSERT, run)
                run = []
                outcomes.append(self._append(append))
        self._db.executemany(_INSERT, run)
        return outcomes

    def _append(self, append: Append) -> Outcome:
        db, table, entry = self._db, append.table, append.entry
        if entry is None:
            return self._compare(append)
        if db.execute(_INSERT_IF_NEXT, (table, *entry, append.after.id)).rowcount == 0:
            return self.read(table, entry.position, entry.position) == [entry] or self._compare(append)
        self._last_ids[table] = entry.id
        if append.renews:
            db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?)", (table, append.expires_at))
        if append.landmark:
            db.execute("INSERT OR REPLACE INTO landmarks VALUES (?, ?)", (table, entry.position))
        if append.snapshot:
            db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", (table, append.snapshot))
        return True

    def _compare(self, append: Append) -> Outcome:
        after = append.after
        entries = self.read(append.table, after.position, after.position + MAX_OVERTAKEN + 1)
        if not entries:
            return after == NO_ENTRY
        if entries[0].id != after.id or len(entries) > MAX_OVERTAKEN + 1:
            return False
        return Overtaken(entries[1:]) if entries[1:] else True

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _store_error(error) from error

    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]:
        sql = f"SELECT {_ENTRY} FROM entries WHERE table_id = ? AND position BETWEEN ? AND ? ORDER BY position"
        return [Entry(*row) for row in self._query(sql, table, first, 2**62 if last is None else last)]

    def landmarks(self, table: str) -> list[Entry]:
        sql = f"""SELECT {_ENTRY} FROM landmarks CROSS JOIN entries USING (table_id, position)
                 WHERE table_id = ? ORDER BY position"""
        return [Entry(*row) for row in self._query(sql, table)]

    def snapshot(self, table: str) -> bytes | None:
        rows = self._query("SELECT CAST(body AS BLOB) FROM snapshots WHERE table_id = ?", table)
        return rows[0][0] if rows else None

    def check(self) -> None:
        self._query("SELECT 1 FROM tables LIMIT 1")
        if self._write_error:
            with self._transaction():
                self._db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def maintain(self) -> None:
        overdue = time.monotonic() - self._synced_at > CHECKPOINT_AFTER_SECONDS
        if self._unsynced >= CHECKPOINT_AFTER_APPENDS or (self._unsynced and (overdue or self._write_error)):
            self._checkpoint()
        elif overdue and self._wal_to_trim:  # Nothing has been written for a while, so nobody waits for this.
            self._wal_to_trim = False
            self._query("PRAGMA wal_checkpoint(TRUNCATE)")
        give_up = time.monotonic() + 0.5
        while time.monotonic() < give_up and self._free_some_expired():
            gevent.sleep(EXPIRY_SLICE_SECONDS)

    def _checkpoint(self) -> None:
        """The slow copy runs in a thread. Without a last pass on the loop the WAL would never restart."""
        self._unsynced, self._synced_at, self._last_ids = 0, time.monotonic(), {}
        self._copying = gevent.get_hub().threadpool.spawn(self._copy_wal)
        self._copying.get()
        _, pages, copied = self._query("PRAGMA wal_checkpoint(PASSIVE)")[0]
        self._wal_to_trim = pages == copied > IDLE_WAL_PAGES or (self._wal_to_trim and pages == copied)

    def _copy_wal(self) -> None:
        with suppress(sqlite3.Error):  # The pass on the loop meets the same fault, and reports it.
            for _ in range(2):  # The second copies what came in during the first.
                self._checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _free_some_expired(self) -> bool:
        expired = self._query("SELECT id FROM tables WHERE expires_at < ? LIMIT 50", self.now())
        if expired:
            stop = time.monotonic() + EXPIRY_SLICE_SECONDS
            with self._transaction():
                while expired and time.monotonic() < stop:
                    table = expired.pop()
                    self._last_ids.pop(table[0], None)
                    for name in ("entries", "landmarks", "snapshots"):
                        self._db.execute(f"DELETE FROM {name} WHERE table_id = ?", table)
                    self._db.execute("DELETE FROM tables WHERE id = ?", table)
        elif self._query("PRAGMA freelist_count")[0][0] > 256:
            try:
                self._db.executescript("PRAGMA incremental_vacuum(256)")  # execute() would free one page.
            except sqlite3.Error as error:
                raise StoreError(f"SQLite: {error}") from error
        else:
            return False
        self._unsynced += 100
        return True

    def close(self) -> None:
        if self._copying is not None:
            self._copying.wait()
        self._checkpointer.close()
        self._db.close()
        os.close(self._lock)
