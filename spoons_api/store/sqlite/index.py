"""The lists of tables in SQLite. A table's listing is updated in the same transaction as its log."""

from ..base import Index, Listing, Page
from .database import Connection


class SqliteIndex(Index):
    def __init__(self, reader: Connection) -> None:
        self._db = reader

    def put(self, db: Connection, table: str, listing: Listing) -> None:
        db.change("INSERT OR REPLACE INTO listings VALUES (?, ?)", table, listing.body)
        db.change("DELETE FROM lists WHERE table_id = ?", table)
        for name in listing.lists:
            db.change("INSERT INTO lists VALUES (?, ?, ?)", name, listing.sort_key(table), table)

    def page(self, name: str, limit: int, cursor: str | None = None) -> Page:
        sql = """SELECT place, body FROM lists CROSS JOIN listings USING (table_id)
                 WHERE name = ? AND place < ? ORDER BY place DESC LIMIT ?"""
        return Page.of(self._db.query(sql, name, cursor or "~", limit + 1), limit)
