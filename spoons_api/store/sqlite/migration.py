"""Lists the game tables to migrate in a file of format 1 or 2. `schema.py` has already upgraded the SQL schema."""

from collections.abc import Iterator

from ..base import Migration
from .database import Connection
from .writer import Writer

STEP = 200


class SqliteMigration(Migration):
    def __init__(self, reader: Connection, writer: Writer) -> None:
        self._reader, self._writer = reader, writer
        self.is_finished = not reader.query("SELECT 1 FROM service WHERE is_migrating")

    def tables(self) -> Iterator[list[str]]:
        sql, after = "SELECT id FROM tables WHERE id > ? ORDER BY id LIMIT ?", ""
        while not self.is_finished and (rows := self._reader.query(sql, after, STEP)):
            yield [table for (table,) in rows]
            after = rows[-1][0]

    def finish(self) -> None:
        if not self.is_finished:
            self._writer.write(lambda db: db.change("UPDATE service SET is_migrating = 0"))
            self.is_finished = True
