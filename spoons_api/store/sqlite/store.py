"""The SQLite store, put together from its parts."""

from contextlib import suppress

from ..base import Store, StoreError
from .database import Database
from .index import SqliteIndex
from .local_clock import LocalClock
from .log import SqliteLog
from .migration import SqliteMigration
from .outbox import SqliteOutbox
from .pointers import SqlitePointers
from .upkeep import Upkeep
from .writer import Writer


class SqliteStore(Store):
    clock: LocalClock
    peers = None

    def __init__(self, path: str, durable: bool = True) -> None:
        db = self._db = Database(path, durable)
        reader, writer = db.reader, Writer(db)
        try:
            self.clock, self.migration = LocalClock(reader), SqliteMigration(reader, writer)
        except StoreError as error:
            db.close()
            raise StoreError(f"cannot open {path}: {error}") from error
        self.index = index = SqliteIndex(reader)
        self.outbox = outbox = SqliteOutbox(db, writer, self.clock)
        self.log = SqliteLog(reader, writer, self.clock, index, outbox)
        self.pointers = SqlitePointers(reader, writer, self.clock)
        self._writer, self._upkeep = writer, Upkeep(db, writer, self.clock, self.migration)

    def check(self) -> None:
        self._db.reader.query("SELECT 1 FROM tables LIMIT 1")
        self._writer.check()

    def maintain(self) -> None:
        self.clock.follow_wall_clock()
        self._upkeep.run()

    def close(self) -> None:
        if self._db.is_open:
            self._writer.close()
            with suppress(StoreError), self._db.transaction() as db:
                self.clock.save(db)
            self._db.close()
