"""The SQL of tables' logs: appending, reading, packing and deleting.

An entry is a row of `entries` until it is packed, and from then on part of a row of `chunks`. The first entry, the
indexed entries, and everything from the latest snapshot on are never packed, so loading a table reads no chunk.
The SQL table `landmarks` holds the positions of the indexed entries.
"""

from .. import packing
from ..base import MAX_OVERTAKEN, NO_ENTRY, Append, AppendResult, Entry, Overtaken
from .database import Connection

PACK_AFTER_MS = 300_000
"""How long entries gather before they are packed. A larger chunk compresses better."""
DELETE_STEP_ROWS = 128
"""Few enough that deleting them fits in the disk reserve, even if each is on a page of its own."""
_NO_END = 2**62

# Without the cast, a damaged body that reads as text would be quoted in the error, cards and all.
_ENTRY = "position, id, CAST(body AS BLOB)"
# Unless the log ends with the entry ?5, the position is NULL and the row is ignored. INSERT ... SELECT costs more.
_INSERT_IF_NEXT = """
INSERT OR IGNORE INTO entries VALUES (?1, CASE ?5 WHEN coalesce(
    (SELECT id FROM entries WHERE table_id = ?1 AND position >= ?2 - 1 ORDER BY position DESC LIMIT 1), ''
) THEN ?2 END, ?3, ?4)
"""
# It is one statement so that it sees each entry once, even while that entry is being packed. A chunk has no position.
_READ = f"""
SELECT {_ENTRY} FROM entries WHERE table_id = ?1 AND position BETWEEN ?2 AND ?3
UNION ALL SELECT NULL, NULL, CAST(body AS BLOB) FROM chunks WHERE table_id = ?1 AND last >= ?2 AND first <= ?3
"""
_INDEXED = f"""
SELECT {_ENTRY} FROM landmarks CROSS JOIN entries USING (table_id, position)
WHERE table_id = ? AND position BETWEEN ? AND ? ORDER BY position
"""
_PACKABLE = """
FROM entries WHERE table_id = ?1 AND position BETWEEN ?2 AND ?3
AND NOT EXISTS (SELECT 1 FROM landmarks WHERE table_id = ?1 AND position = entries.position)
"""
# The first entry stays, so that the room code is still taken. So does the tail, from which the table reads as expired.
_DELETE_MIDDLE = """
DELETE FROM entries WHERE rowid IN (
    SELECT rowid FROM entries WHERE table_id = ?1 AND position > 1
    AND position < (SELECT max(position) FROM entries WHERE table_id = ?1) - ?2 LIMIT ?2
)
"""
_DELETE_CHUNK = "DELETE FROM chunks WHERE rowid = (SELECT rowid FROM chunks WHERE table_id = ? LIMIT 1)"


def insert(db: Connection, append: Append, entry: Entry, running_time: int) -> bool:
    """Stores the entry if the log ends where the append says, and returns whether it did."""
    table = append.table
    if not db.change(_INSERT_IF_NEXT, table, entry.position, entry.id, entry.body, append.after.id):
        return False
    if append.renews:
        db.change("INSERT OR REPLACE INTO tables VALUES (?, ?)", table, append.expires_at)
    if append.indexed:
        db.change("INSERT OR REPLACE INTO landmarks VALUES (?, ?)", table, entry.position)
    if append.snapshot:
        db.change("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", table, append.snapshot)
        sql = "INSERT INTO to_pack VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET before = ?2"
        db.change(sql, table, entry.position, running_time + PACK_AFTER_MS)
    return True


def compare(db: Connection, append: Append) -> AppendResult:
    """Returns the result of an append that inserted nothing: a head check, a repeat, or one that came too late."""
    after = append.after
    entries = read(db, append.table, after.position, after.position + MAX_OVERTAKEN + 1)
    if not entries:
        return after == NO_ENTRY
    if append.entry and append.entry in entries:
        return True
    if entries[0].id != after.id or len(entries) > MAX_OVERTAKEN + 1:
        return False
    return Overtaken(entries[1:]) if entries[1:] else True


def read(db: Connection, table: str, first: int, last: int | None) -> list[Entry]:
    rows = db.query(_READ, table, first, _NO_END if last is None else last)
    packed = packing.entries_between((body for position, _, body in rows if position is None), first, last)
    return sorted(packed + [Entry(*row) for row in rows if row[0] is not None], key=lambda entry: entry.position)


def indexed(db: Connection, table: str, first: int, last: int | None) -> list[Entry]:
    return [Entry(*row) for row in db.query(_INDEXED, table, first, _NO_END if last is None else last)]


def next_chunk(db: Connection, table: str, before: int) -> list[Entry]:
    """Returns the entries of the table's next chunk, or none if too few lie before that position."""
    [(packed_through,)] = db.query("SELECT coalesce(max(last), 1) FROM chunks WHERE table_id = ?", table)
    with db.rows(f"SELECT {_ENTRY} {_PACKABLE} ORDER BY position", table, packed_through + 1, before - 1) as rows:
        return packing.next_chunk(Entry(*row) for row in rows)


def replace_with_chunk(db: Connection, table: str, entries: list[Entry], chunk: bytes) -> None:
    first, last = entries[0].position, entries[-1].position
    db.change(f"DELETE {_PACKABLE}", table, first, last)
    db.change("INSERT INTO chunks VALUES (?, ?, ?, ?)", table, first, last, chunk)


def delete_some(db: Connection, table: str) -> bool:
    """Deletes a bounded part of a table, and returns whether all of it has now gone."""
    if db.change(_DELETE_CHUNK, table) or db.change(_DELETE_MIDDLE, table, DELETE_STEP_ROWS):
        return False
    for name in ("entries", "landmarks", "snapshots", "to_pack", "listings", "lists"):
        db.change(f"DELETE FROM {name} WHERE table_id = ?", table)
    db.change("DELETE FROM tables WHERE id = ?", table)
    return True
