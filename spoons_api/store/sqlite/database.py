"""Manages the SQLite file: its lock, its connections, its write-ahead log (WAL), and recovery from failed writes.

Every method blocks. `Writer` chooses the thread for each call, and makes one call at a time. Only `reader` and
`copy_wal` may be used concurrently with those calls, because each has its own connection.

APSW is used because it bundles a recent SQLite. Before version 3.51.3, a checkpoint on one connection could corrupt the
file if it raced a commit on another, and many systems still ship such a version.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

import apsw

from ..base import DamagedTable, StoreError
from .reserve import DiskReserve
from .schema import SCHEMA_VERSION, prepare

LOCK_WAIT_SECONDS = 4
BUSY_WAIT_MS = 250
HEALED_WITH_BYTES = 256 * 1024
"""The free space needed before a full disk counts as writable again. It keeps the readiness check from flapping."""

Value = int | str | bytes
_FAULTS = (apsw.Error, OSError, UnicodeDecodeError)


class DiskFull(StoreError):
    """The disk is full or failing. SQLite reports a quota, or a limit on a file's size, as an I/O error."""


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
            # Record who holds the lock, unless the disk is full. The parent is gunicorn's master, the process to stop.
            with suppress(OSError):
                os.ftruncate(lock, 0)
                os.write(lock, f"process {os.getppid()} (with its worker, {os.getpid()})".encode())
            return lock


class Connection:
    """A connection to the SQLite file that raises every failure as a StoreError."""

    def __init__(self, path: str) -> None:
        self.raw = apsw.Connection(path)
        self.raw.set_busy_timeout(BUSY_WAIT_MS)

    def query(self, sql: str, *values: Value) -> list[Any]:
        try:
            return self.raw.execute(sql, values).fetchall()
        except _FAULTS as error:
            raise _store_error(error) from error

    @contextmanager
    def rows(self, sql: str, *values: Value) -> Iterator[Iterator[Any]]:
        """Runs a query and fetches its rows lazily. The `with` block must not yield to the event loop."""
        try:
            with closing(self.raw.execute(sql, values)) as cursor:
                yield cursor
        except _FAULTS as error:
            raise _store_error(error) from error

    def change(self, sql: str, *values: Value) -> int:
        """Runs a statement, and returns how many rows it changed."""
        self.query(sql, *values)
        return self.raw.changes()

    def close(self) -> None:
        self.raw.close()


class Database:
    def __init__(self, path: str, durable: bool) -> None:
        self.fault: StoreError | None = None
        """Why the last write failed, or None. Until `probe` clears this, only writes that free space are tried."""
        self.changes = 0
        """How many rows committed transactions have changed."""
        self.has_unwiped_pages = False
        """Whether free pages may still hold deleted rows, because the disk had no room to overwrite them."""
        self.wal_holds_deleted_rows = True
        """Whether the WAL may hold deleted data. It starts True because the previous process may have been killed."""
        self.is_open = True
        self._file_bytes = 0
        """The cached size of the main file, or 0 if a checkpoint may have changed the size."""
        try:
            with ExitStack() as opened:
                opened.callback(os.close, _lock(path))
                self._reserve = opened.enter_context(closing(DiskReserve(path)))
                self._db = opened.enter_context(closing(Connection(path)))
                with self._reserve.released():
                    self._configure(durable)
                self._checkpointer = opened.enter_context(closing(Connection(path)))
                self._checkpointer.query("PRAGMA fullfsync = ON")
                self.reader = opened.enter_context(closing(Connection(path)))
                """The read-only connection. It sees only committed data, and never waits for a commit."""
                self.reader.query("PRAGMA query_only = ON")
                self._opened = opened.pop_all()
        except (*_FAULTS, StoreError) as error:
            raise StoreError(f"cannot open {path}: {getattr(error, 'strerror', error)}") from error
        try:
            self._reserve.fill_spare_file()
        except OSError as error:
            self.fault = _store_error(error)

    def _configure(self, durable: bool) -> None:
        db = self._db.raw
        db.pragma("fullfsync", "ON")  # On macOS a plain fsync stops at the drive's cache.
        db.pragma("secure_delete", "ON")
        prepare(db)
        db.pragma("journal_mode", "WAL")
        db.pragma("synchronous", "FULL" if durable else "NORMAL")
        db.pragma("wal_autocheckpoint", 0)
        db.pragma("cache_size", -1024)  # The cache is small because a commit that splits a page scans the whole cache.
        # Statements run on the event loop, so they must not write to the disk before the commit.
        db.pragma("cache_spill", "OFF")
        db.pragma("journal_size_limit", 16 * 2**20)
        self._page_size: int = db.pragma("page_size")

    def begin(self) -> Connection:
        """Starts a transaction. Follow it with `commit`, or with `roll_back` after any exception."""
        self._db.query("BEGIN IMMEDIATE")
        return self._db

    def bytes_needed(self) -> int:
        """Returns the size that the main file will have once the WAL and the open transaction are copied into it."""
        pages: int = self._db.query("PRAGMA page_count")[0][0]
        return pages * self._page_size

    def commit(self, file_bytes: int) -> None:
        """Grows the main file to `file_bytes`, and then writes and syncs the open transaction."""
        try:
            if file_bytes > self._file_bytes:
                self._file_bytes = self._reserve.grow_main_file(file_bytes)
        except OSError as error:
            raise _store_error(error) from error
        self._db.query("COMMIT")
        self.changes = self._db.raw.total_changes()

    def roll_back(self, cause: BaseException) -> None:
        """Rolls back any open transaction. Records `cause` as `fault` if other writes would fail in the same way."""
        if self._db.raw.in_transaction:
            with suppress(StoreError):
                self._db.query("ROLLBACK")
        if isinstance(cause, StoreError) and not isinstance(cause, DamagedTable):
            self.fault = cause

    @contextmanager
    def transaction(self, spare_bytes: int = 0) -> Iterator[Connection]:
        try:
            yield self.begin()
            self.commit(self.bytes_needed() + spare_bytes)
        except BaseException as error:
            self.roll_back(error)
            raise

    @contextmanager
    def freeing(self) -> Iterator[Connection]:
        """Opens a small transaction for deleting. On a full disk, the transaction borrows the `DiskReserve`'s space."""
        self.wal_holds_deleted_rows = True
        if not isinstance(self.fault, DiskFull):
            with self.transaction() as db:
                yield db
            return
        self.has_unwiped_pages = True
        # Do not overwrite freed pages with zeros, because each such page would take space in the WAL.
        self._db.query("PRAGMA secure_delete = FAST")
        try:
            with self._reserve.released():
                self.empty_wal()
                with self.transaction() as db:
                    yield db
                self.empty_wal()
        finally:
            self._db.query("PRAGMA secure_delete = ON")

    def probe(self) -> None:
        """Tries a write, and clears `fault` if it works."""
        if was_full := isinstance(self.fault, DiskFull):
            self.empty_wal()
        with self.transaction(HEALED_WITH_BYTES) as db:
            try:
                self._reserve.fill_spare_file()
            except OSError as error:
                raise _store_error(error) from error
            db.change(f"PRAGMA user_version = {SCHEMA_VERSION}")
        if was_full:  # Emptying the WAL frees the space that this test write took, which the next write may need.
            self.empty_wal()
        self.fault = None

    def copy_wal(self) -> None:
        """Copies the WAL into the main file while commits go on, which leaves `checkpoint` little to do.

        Errors are ignored here, because `checkpoint` meets the same errors and reports them.
        """
        with suppress(StoreError):
            self._checkpointer.query("PRAGMA wal_checkpoint(PASSIVE)")

    def checkpoint(self) -> None:
        """Copies the WAL into the main file, so that the next commit writes from the WAL's start."""
        self._file_bytes = 0
        self._db.query("PRAGMA wal_checkpoint(PASSIVE)")

    def empty_wal(self) -> bool:
        """Checkpoints and truncates the WAL. Returns False if another program's read prevents that."""
        self._file_bytes = 0
        [(is_busy, _, _)] = self._db.query("PRAGMA wal_checkpoint(TRUNCATE)")
        self.wal_holds_deleted_rows &= bool(is_busy)
        return not is_busy

    def close(self) -> None:
        self.is_open = False
        self._opened.close()
