"""Background work on the SQLite file: deleting expired tables, compressing logs, shrinking the file and checkpointing.

The work is done in small steps, because commits wait for each step. Reads run on the event loop, and writes in a
thread.
"""

import time
from functools import partial

import gevent

from .. import packing
from ..base import DamagedTable, Entry, Migration
from . import entries
from .database import Database
from .local_clock import LocalClock
from .writer import Writer

RUN_SECONDS = 0.5
STEP_SECONDS = 0.005
SAVE_TIME_EVERY_MS = 60_000
CHECKPOINT_AFTER_CHANGES = 8000
CHECKPOINT_AFTER_SECONDS = 10
SHRINK_STEP_PAGES = 64
SPARE_PAGES = 256


class Upkeep:
    def __init__(self, db: Database, writer: Writer, clock: LocalClock, migration: Migration) -> None:
        self._db, self._writer, self._clock, self._migration = db, writer, clock, migration
        self._checkpointed_changes, self._checkpointed_at = 0, time.monotonic()
        self._wal_is_empty = False

    def run(self) -> None:
        give_up = time.monotonic() + RUN_SECONDS
        try:
            while time.monotonic() < give_up and (self._expire() | self._pack() | self._shrink()):
                gevent.sleep(STEP_SECONDS)
            if self._clock.running_time() - self._clock.saved > SAVE_TIME_EVERY_MS and not self._db.fault:
                self._writer.write(self._clock.save)
        finally:  # Checkpoint even if a step fails, or the write-ahead log (WAL) could grow without limit.
            self._checkpoint_if_due()

    def _expire(self) -> bool:
        """Deletes some expired tables and pointers. Returns whether there were any."""
        sql = (
            "SELECT 1 FROM tables WHERE expires_at < ?1 UNION ALL SELECT 1 FROM pointers WHERE expires_at < ?1 LIMIT 1"
        )
        now = self._clock.running_time()
        if not (self._migration.is_finished and self._db.reader.query(sql, now)):
            return False
        self._writer.run_alone(partial(self._delete_expired, now))
        return True

    def _delete_expired(self, now: int) -> None:
        stop = time.monotonic() + (0 if self._db.fault else STEP_SECONDS)
        with self._db.freeing() as db:
            self._clock.save(db)  # Otherwise a crash could rewind running time and revive a half-deleted table.
            db.change(
                "DELETE FROM pointers WHERE name IN (SELECT name FROM pointers WHERE expires_at < ? LIMIT 50)", now
            )
            for (table,) in db.query("SELECT id FROM tables WHERE expires_at < ? LIMIT 50", now):
                while not entries.delete_some(db, table) and time.monotonic() < stop:
                    pass
                if time.monotonic() >= stop:
                    break

    def _pack(self) -> bool:
        sql = "SELECT table_id, before FROM to_pack WHERE due_at <= ? ORDER BY due_at LIMIT 50"
        due = [] if self._db.fault else self._db.reader.query(sql, self._clock.running_time())
        done, stop = [], time.monotonic() + STEP_SECONDS / 5
        for table, before in due:
            if not self._pack_chunk(table, before):
                done.append((table, before))
            if time.monotonic() > stop:
                break
        if done:  # Matching on `before` keeps a table queued if it has had a new snapshot meanwhile.
            sql = "DELETE FROM to_pack WHERE table_id = ? AND before = ?"
            self._writer.write(lambda db: [db.change(sql, *row) for row in done])
        return bool(due)

    def _pack_chunk(self, table: str, before: int) -> bool:
        """Compresses one run of old entries, and returns whether there may be more. A damaged log is left as it is."""
        try:
            if run := entries.next_chunk(self._db.reader, table, before):
                chunk = self._writer.in_thread(partial(packing.compress, run))
                self._writer.run_alone(partial(self._store_chunk, table, run, chunk))
        except DamagedTable:
            return False
        return bool(run)

    def _store_chunk(self, table: str, run: list[Entry], chunk: bytes) -> None:
        with self._db.transaction() as db:
            entries.replace_with_chunk(db, table, run, chunk)

    def _shrink(self) -> bool:
        """Gives free pages back to the file system, but keeps some for new entries. Returns whether it gave any."""
        db = self._db
        [(free, pages)] = db.reader.query("SELECT * FROM pragma_freelist_count, pragma_page_count")
        db.has_unwiped_pages &= free > 0
        if free <= (0 if db.fault or db.has_unwiped_pages else max(SPARE_PAGES, pages // 16)):
            return False
        self._writer.run_alone(self._vacuum)
        self._checkpointed_changes -= SHRINK_STEP_PAGES  # Count the moved pages towards the next checkpoint.
        return True

    def _vacuum(self) -> None:
        with self._db.freeing() as db:
            db.change(f"PRAGMA incremental_vacuum({SHRINK_STEP_PAGES})")

    def _checkpoint_if_due(self) -> None:
        """Checkpoints if the WAL is large or old. Also truncates the WAL if it holds deleted rows or is idle."""
        db, changes = self._db, self._db.changes - self._checkpointed_changes
        is_old = time.monotonic() - self._checkpointed_at > CHECKPOINT_AFTER_SECONDS
        self._wal_is_empty &= not changes
        if self._wal_is_empty or not (is_old or changes >= CHECKPOINT_AFTER_CHANGES):
            return
        self._checkpointed_changes = db.changes
        if is_old:
            self._checkpointed_at = time.monotonic()
        self._writer.in_thread(db.copy_wal)
        if is_old and (db.wal_holds_deleted_rows or not changes):
            self._wal_is_empty = self._writer.run_alone(db.empty_wal)
        else:
            self._writer.run_alone(db.checkpoint)
