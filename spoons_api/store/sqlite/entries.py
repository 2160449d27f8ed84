"""The SQL that appends to, reads, packs and deletes a game table's log.

An entry starts as a row of `entries`. Packing compresses a run of old entries into one row of `chunks`. The first
entry, the indexed entries, and everything from the latest snapshot on are never packed, so loading a table decompresses
nothing. The SQL table `landmarks` holds the positions of the indexed entries.
"""

from .. import packing
from ..base import MAX_OVERTAKEN, NO_ENTRY, Append, AppendResult, Entry, Overtaken
from .database import Connection

PACK_AFTER_MS = 300_000
"""The delay between a snapshot and packing the entries before it. Waiting gives larger chunks, which compress better.
"""
DELETE_STEP_ROWS = 128
"""How many entries one step deletes. The step's writes must fit in the `DiskReserve`, even at one page per entry."""
_NO_END = 2**62

# The cast keeps a damaged body from being decoded as text, whose error message would quote hidden cards.
_ENTRY = "position, id, CAST(body AS BLOB)"
# Inserts the entry only if the id of the log's last entry is ?5. Otherwise the position is NULL, so SQLite ignores the
# row. This is faster than INSERT ... SELECT.
_INSERT_IF_NEXT = """
INSERT OR IGNORE INTO entries VALUES (?1, CASE ?5 WHEN coalesce(
    (SELECT id FROM entries WHERE table_id = ?1 AND position >= ?2 - 1 ORDER BY position DESC LIMIT 1), ''
) THEN ?2 END, ?3, ?4)
"""
# One statement reads both entries and chunks, so concurrent packing cannot hide or repeat an entry. A row with a NULL
# position is a chunk.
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
# Deletes entries from the middle of an expired log. The first entry is kept so that the room code stays taken, and the
# last entries are kept so that the table still loads as expired.
_DELETE_MIDDLE = """
DELETE FROM entries WHERE rowid IN (
    SELECT rowid FROM entries WHERE table_id = ?1 AND position > 1
    AND position < (SELECT max(position) FROM entries WHERE table_id = ?1) - ?2 LIMIT ?2
)
"""
_DELETE_CHUNK = "DELETE FROM chunks WHERE rowid = (SELECT rowid FROM chunks WHERE table_id = ? LIMIT 1)"


def insert(db: Connection, append: Append, entry: Entry, running_time: int) -> bool:
    """Stores the entry if the log still ends with `append.after`. Returns whether the entry was stored."""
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
    """Returns the result of an append that inserted nothing: a head check, a retry, or the loser of a conflict."""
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
    """Returns the next entries to compress, all before position `before`, or an empty list if there are too few."""
    [(packed_through,)] = db.query("SELECT coalesce(max(last), 1) FROM chunks WHERE table_id = ?", table)
    with db.rows(f"SELECT {_ENTRY} {_PACKABLE} ORDER BY position", table, packed_through + 1, before - 1) as rows:
        return packing.next_chunk(Entry(*row) for row in rows)


def replace_with_chunk(db: Connection, table: str, entries: list[Entry], chunk: bytes) -> None:
    first, last = entries[0].position, entries[-1].position
    db.change(f"DELETE {_PACKABLE}", table, first, last)
    db.change("INSERT INTO chunks VALUES (?, ?, ?, ?)", table, first, last, chunk)


def delete_some(db: Connection, table: str) -> bool:
    """Deletes a small part of a game table's rows. Returns True once no row is left."""
    if db.change(_DELETE_CHUNK, table) or db.change(_DELETE_MIDDLE, table, DELETE_STEP_ROWS):
        return False
    for name in ("entries", "landmarks", "snapshots", "to_pack", "listings", "lists"):
        db.change(f"DELETE FROM {name} WHERE table_id = ?", table)
    db.change("DELETE FROM tables WHERE id = ?", table)
    return True
