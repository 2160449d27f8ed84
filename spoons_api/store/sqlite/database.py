"""The file: its lock, its transactions, its write-ahead log, and what happens when it cannot be written.

APSW brings its own SQLite. Before 3.51.3, which many systems lack, a checkpoint on one connection that raced a commit
on another could corrupt the file.
"""

import fcntl
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any

import apsw
import gevent

from ..base import DamagedTable, StoreError
from .room import Room
from .schema import SCHEMA_VERSION, prepare

LOCK_WAIT_SECONDS = 4
BUSY_WAIT_MS = 250
CHECKPOINT_AFTER_CHANGES = 8000
CHECKPOINT_AFTER_SECONDS = 10
IDLE_WAL_PAGES = 256
HEALED_WITH_BYTES = 256 * 1024
"""The room that a full disk must have again, or the store would be ready one moment and not the next."""
PROBE_EVERY_SECONDS = 0.1
INSERT_ROOM_BYTES = 128 * 1024
"""The room that is taken ahead for inserts, so that few of them need to look at the file's size."""

Value = int | str | bytes
_FAULTS = (apsw.Error, OSError, UnicodeDecodeError)


class DiskFull(StoreError):
    """Or failing: SQLite reports a quota, or a limit on a file's size, as an I/O error."""


def _store_error(error: Exception) -> StoreError:
    if isinstance(error, apsw.CorruptError | UnicodeDecodeError):
        return DamagedTable("SQLite: the file is damaged")
    if isinstance(error, apsw.FullError | apsw.IOError | OSError):
        return DiskFull(f"SQLite: the disk is full or failing ({error})")
    return StoreError(f"SQLite: {error}")


def _lock(path: str) -> int:
    lock = os.open(os.path.realpath(path) + ".lock", os.O_CREAT | os.O_RDWR, 0o600)
    give_up = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > give_up:
                holder = os.read(lock, 100).decode(errors="replace") or "another process"
                os.close(lock)
                raise StoreError(
                    f"{holder} is serving it. Stop that server, or give this one another file, such as "
                    "sqlite:///other.db. Several processes can share only a redis:// store."
                ) from None
            time.sleep(0.05)
        else:
            with suppress(
                OSError
            ):  # The disk may be full. The server is gunicorn's master, which is this one's parent.
                os.ftruncate(lock, 0)
                os.write(lock, f"process {os.getppid()} (with its worker, {os.getpid()})".encode())
            return lock


class Database:
    def __init__(self, path: str, durable: bool) -> None:
        self.fault: StoreError | None = None
        """Why the last write failed. Until a probe has passed, only writes that free room are tried."""
        self._probed_at = 0.0
        self._synced_changes, self._synced_at = 0, time.monotonic()
        self._copying: Any = None
        self._wal_to_trim = False
        self._insert_room = 0
        try:
            with ExitStack() as opened:
                opened.callback(os.close, _lock(path))
                self._room = Room(path)
                opened.callback(self._room.close)
                self._db = apsw.Connection(path)
                opened.callback(self._db.close)
                with self._room.reserve_given_up():
                    self._configure(durable)
                self._checkpointer = apsw.Connection(path)
                opened.callback(self._checkpointer.close)
                self._opened = opened.pop_all()
        except (*_FAULTS, StoreError) as error:
            raise StoreError(f"cannot open {path}: {getattr(error, 'strerror', error)}") from error
        try:
            self._room.keep_reserve()
        except OSError as error:
            self.fault = _store_error(error)

    def _configure(self, durable: bool) -> None:
        db = self._db
        db.set_busy_timeout(BUSY_WAIT_MS)
        prepare(db)
        db.pragma("journal_mode", "WAL")
        db.pragma("synchronous", "FULL" if durable else "NORMAL")
        db.pragma("wal_autocheckpoint", 0)
        db.pragma("cache_size", -1024)  # A commit that has split a page goes through the whole cache.
        db.pragma("journal_size_limit", 16 * 2**20)
        self._page_size: int = db.pragma("page_size")

    def query(self, sql: str, *values: Value) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except _FAULTS as error:
            raise _store_error(error) from error

    def change(self, sql: str, *values: Value) -> int:
        """Within a transaction. Returns the number of rows changed."""
        self._db.execute(sql, values)
        return self._db.changes()

    def change_each(self, sql: str, rows: Iterable[tuple[Value, ...]]) -> None:
        self._db.executemany(sql, rows)

    def insert(self, sql: str, values: list[Value], rows: int, size: int) -> None:
        """One statement that is its own commit. `size` is the bytes of its rows."""
        if self.fault:
            self.check()
        # A row can split a page of the table and one of its index.
        needed = size + 2 * rows * self._page_size
        try:
            if needed > self._insert_room:
                self._grow(needed + INSERT_ROOM_BYTES)
                self._insert_room = needed + INSERT_ROOM_BYTES
            self._insert_room -= needed
            self._db.execute(sql, values)
        except _FAULTS as error:
            raise self._failed(error) from error

    def transaction(self) -> AbstractContextManager[None]:
        self.check()
        return self._committing()

    @contextmanager
    def freeing(self) -> Iterator[None]:
        """A small transaction that deletes, and so must work on a full disk."""
        if not isinstance(self.fault, DiskFull):
            with self._committing():
                yield
            return
        with self._room.reserve_given_up():
            self._empty_wal()
            with self._committing():
                yield
            self._empty_wal()

    @contextmanager
    def _committing(self, spare_bytes: int = 0) -> Iterator[None]:
        db = self._db
        try:
            db.execute("BEGIN IMMEDIATE")
            yield
            self._grow(spare_bytes)
            db.execute("COMMIT")
        except _FAULTS as error:
            raise self._failed(error) from error
        finally:
            if db.in_transaction:  # Left open, its rows would be read back as if they were stored.
                with suppress(apsw.Error):
                    db.execute("ROLLBACK")

    def _grow(self, spare_bytes: int) -> None:
        self._insert_room = 0
        self._room.grow_to(self._db.execute("PRAGMA page_count").get * self._page_size + spare_bytes)

    def _failed(self, error: Exception) -> StoreError:
        fault = _store_error(error)
        if not isinstance(fault, DamagedTable):
            self.fault = fault
        return fault

    def check(self) -> None:
        if self.fault and time.monotonic() - self._probed_at > PROBE_EVERY_SECONDS:
            try:
                self._probe()
                self.fault = None
            finally:
                self._probed_at = time.monotonic()
        if self.fault:
            raise self.fault.with_traceback(None)

    def _probe(self) -> None:
        if was_full := isinstance(self.fault, DiskFull):
            self._empty_wal()
        with self._committing(HEALED_WITH_BYTES):
            self._room.keep_reserve()
            self._db.pragma("user_version", SCHEMA_VERSION)
        if was_full:  # The room that was found goes back, or the next write could lack it for the write-ahead log.
            self._empty_wal()

    def _empty_wal(self) -> None:
        self._insert_room = 0  # A checkpoint cuts the file back to its pages.
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def tend_wal(self) -> None:
        unsynced = self._db.total_changes() - self._synced_changes
        overdue = time.monotonic() - self._synced_at > CHECKPOINT_AFTER_SECONDS
        if unsynced >= CHECKPOINT_AFTER_CHANGES or (unsynced and overdue):
            self._checkpoint()
        elif overdue and self._wal_to_trim:  # Nothing has been written for a while, so nobody waits for this.
            self._wal_to_trim = False
            self._empty_wal()

    def _checkpoint(self) -> None:
        """The slow copy runs in a thread. Without a last pass on the loop the WAL would never restart."""
        self._synced_changes, self._synced_at = self._db.total_changes(), time.monotonic()
        self._copying = gevent.get_hub().threadpool.spawn(self._copy_wal)
        self._copying.get()
        self._insert_room = 0
        _, pages, copied = self.query("PRAGMA wal_checkpoint(PASSIVE)")[0]
        self._wal_to_trim = pages == copied > IDLE_WAL_PAGES or (self._wal_to_trim and pages == copied)

    def _copy_wal(self) -> None:
        with suppress(apsw.Error):  # The pass on the loop meets the same fault, and reports it.
            for _ in range(2):  # The second copies what came in during the first.
                self._checkpointer.pragma("wal_checkpoint(PASSIVE)")

    def shrink(self) -> bool:
        """Gives some unused pages back to the disk, if that is worth it."""
        if self.query("PRAGMA freelist_count")[0][0] <= (0 if self.fault else 256):
            return False
        with self.freeing():
            self._db.execute("PRAGMA incremental_vacuum(64)").fetchall()
        self._synced_changes -= 64
        return True

    def close(self) -> None:
        if self._copying is not None:
            self._copying.wait()
        self._opened.close()
