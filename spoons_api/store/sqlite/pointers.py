"""Expiring names for tables, in SQLite. `upkeep.py` deletes the expired names."""

from ..base import Pointers
from ..clock import Clock
from .database import Connection
from .writer import Writer


class SqlitePointers(Pointers):
    def __init__(self, reader: Connection, writer: Writer, clock: Clock) -> None:
        self._reader, self._writer, self._now = reader, writer, clock.running_time

    def read(self, name: str) -> str | None:
        return self._current(self._reader, name)

    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        def taken(db: Connection) -> str | None:
            current = self._current(db, name)
            return None if current == instead_of else current

        def change(db: Connection) -> str:
            if current := taken(db):
                return current
            db.change("INSERT OR REPLACE INTO pointers VALUES (?, ?, ?)", name, table, self._now() + keep_ms)
            return table

        return taken(self._reader) or self._writer.write(change)

    def _current(self, db: Connection, name: str) -> str | None:
        rows = db.query("SELECT table_id FROM pointers WHERE name = ? AND expires_at > ?", name, self._now())
        return rows[0][0] if rows else None
