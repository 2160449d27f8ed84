"""What the file holds."""

import apsw

from ..base import StoreError

SCHEMA_VERSION = 1
APPLICATION_ID = 0x53504F4E

_LOGS = f"""
CREATE TABLE tables (id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX tables_by_expiry ON tables (expires_at);
CREATE TABLE entries (
    table_id TEXT NOT NULL, position INTEGER NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (table_id, position)
);
CREATE TABLE landmarks (table_id TEXT, position INTEGER, PRIMARY KEY (table_id, position)) WITHOUT ROWID;
CREATE TABLE snapshots (table_id TEXT PRIMARY KEY, body BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
"""

# A version that knows nothing of these can still serve the file, so they do not raise SCHEMA_VERSION.
_BESIDE_THE_LOGS = """
CREATE TABLE IF NOT EXISTS clock (anchor TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS listings (table_id TEXT PRIMARY KEY, body BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS lists (name TEXT, place TEXT, table_id TEXT, PRIMARY KEY (name, place)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS lists_by_table ON lists (table_id);
CREATE TRIGGER IF NOT EXISTS unlist AFTER DELETE ON tables BEGIN
    DELETE FROM listings WHERE table_id = old.id;
    DELETE FROM lists WHERE table_id = old.id;
END;
CREATE TABLE IF NOT EXISTS pointers (
    name TEXT PRIMARY KEY, table_id TEXT NOT NULL, expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS pointers_by_expiry ON pointers (expires_at);
CREATE TABLE IF NOT EXISTS messages (number INTEGER PRIMARY KEY, table_id TEXT NOT NULL, body BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS messages_by_table ON messages (table_id);
CREATE TABLE IF NOT EXISTS outboxes (
    table_id TEXT PRIMARY KEY, due_at INTEGER NOT NULL, failures INTEGER NOT NULL, lease TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS outboxes_by_due ON outboxes (due_at);
"""


def prepare(db: apsw.Connection) -> None:
    if db.execute("SELECT count(*) FROM sqlite_schema").get == 0:
        db.pragma("page_size", 1024)
        db.pragma("auto_vacuum", "INCREMENTAL")
        with db:
            db.execute(_LOGS)
    elif db.pragma("application_id") != APPLICATION_ID:
        raise StoreError("it is some other program's database")
    if (version := db.pragma("user_version")) > SCHEMA_VERSION:
        raise StoreError(f"it has format {version}, and this version reads up to {SCHEMA_VERSION}: upgrade it")
    with db:
        db.execute(_BESIDE_THE_LOGS)
