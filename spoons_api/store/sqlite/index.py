"""Lists of tables. They change in the same transaction as the log."""

from collections.abc import Iterator

from ..base import Entry, Index, Listing, Page
from .database import Connection
from .writer import Writer

SCAN_STEP = 200


class SqliteIndex(Index):
    def __init__(self, reader: Connection, writer: Writer) -> None:
        self._db, self._writer = reader, writer

    def put(self, db: Connection, table: str, listing: Listing) -> None:
        db.change("INSERT OR REPLACE INTO listings VALUES (?, ?)", table, listing.body)
        db.change("DELETE FROM lists WHERE table_id = ?", table)
        for name in listing.lists:
            db.change("INSERT INTO lists VALUES (?, ?, ?)", name, listing.place(table), table)

    def page(self, name: str, limit: int, cursor: str | None = None) -> Page:
        sql = """SELECT place, body FROM lists CROSS JOIN listings USING (table_id)
                 WHERE name = ? AND place < ? ORDER BY place DESC LIMIT ?"""
        return Page.of(self._db.query(sql, name, cursor or "~", limit + 1), limit)

    def missing(self) -> Iterator[list[str]]:
        sql = "SELECT id, id IN (SELECT table_id FROM listings) FROM tables WHERE id > ? ORDER BY id LIMIT ?"
        after = ""
        while rows := self._db.query(sql, after, SCAN_STEP):
            yield [table for table, is_listed in rows if not is_listed]
            after = rows[-1][0]

    def add(self, table: str, last: Entry, listing: Listing, expires_at: int) -> bool:
        def change(db: Connection) -> bool:
            sql = "SELECT id FROM entries WHERE table_id = ? ORDER BY position DESC LIMIT 1"
            if ends_there := db.query(sql, table) == [(last.id,)]:
                self.put(db, table, listing)
            return ends_there

        return self._writer.write(change)
