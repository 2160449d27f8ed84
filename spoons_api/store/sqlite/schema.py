"""The SQL schema, and the upgrade of files that earlier releases wrote."""

import time
from contextlib import suppress

import apsw

from ..base import StoreError

SCHEMA_VERSION = 3
"""The file's `user_version`. It was 1 in both formats 1 and 2, whose releases refuse any higher version."""
APPLICATION_ID = 0x53504F4E

# IF NOT EXISTS lets this script also upgrade an earlier release's file, which has some of these tables.
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS tables_by_expiry ON tables (expires_at);
CREATE TABLE IF NOT EXISTS entries (
    table_id TEXT NOT NULL, position INTEGER NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (table_id, position)
);
CREATE TABLE IF NOT EXISTS landmarks (table_id TEXT, position INTEGER, PRIMARY KEY (table_id, position)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS snapshots (table_id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS chunks (
    table_id TEXT NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (table_id, last, first)
);
CREATE TABLE IF NOT EXISTS to_pack (
    table_id TEXT PRIMARY KEY, before INTEGER NOT NULL, due_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS to_pack_by_due ON to_pack (due_at);
CREATE TABLE IF NOT EXISTS listings (table_id TEXT PRIMARY KEY, body BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS lists (name TEXT, place TEXT, table_id TEXT, PRIMARY KEY (name, place)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS lists_by_table ON lists (table_id);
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
CREATE TABLE service (running_time INTEGER NOT NULL, is_migrating INTEGER NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
"""

# Sets the value at which `Clock.running_time` starts. For an earlier release's file, that is the time of the latest
# event, or the first expiry if earlier, so that no table expires at the upgrade. The wall clock may be wrong, so it is
# used only for an empty file. In formats 1 and 2 an entry is JSON, and an event's first item is its time.
_START_RUNNING_TIME = """
WITH latest (body) AS (SELECT CAST(body AS TEXT) FROM entries ORDER BY rowid DESC LIMIT 100),
moments (at) AS (
    SELECT max(body ->> '$.events[0][0]') FROM latest WHERE json_valid(body)
    UNION ALL SELECT min(expires_at) FROM tables
    UNION ALL SELECT min(due_at) FROM outboxes WHERE NOT EXISTS (SELECT 1 FROM tables)
)
INSERT INTO service SELECT coalesce(min(at), ?), EXISTS (SELECT 1 FROM tables) FROM moments
"""

# Formats 1 and 2 had a snapshot at least every 100 entries. Entries after the latest snapshot must stay uncompressed,
# so the last 100 are not queued in `to_pack`.
_FROM_FORMATS_1_AND_2 = """
DROP TABLE IF EXISTS clock;
DROP TRIGGER IF EXISTS unlist;
UPDATE outboxes SET due_at = 0, lease = NULL;
INSERT INTO to_pack SELECT id, coalesce((SELECT max(position) FROM entries WHERE table_id = tables.id), 0) - 100, 0
FROM tables;
"""


def prepare(db: apsw.Connection) -> None:
    """Creates or upgrades the schema in one transaction. Refuses a later release's file, or another program's."""
    is_new = db.execute("SELECT count(*) FROM sqlite_schema").get == 0
    if is_new:
        db.pragma("page_size", 1024)
        db.pragma("auto_vacuum", "INCREMENTAL")
    elif db.pragma("application_id") != APPLICATION_ID:
        raise StoreError("it is some other program's database")
    if (version := db.pragma("user_version")) > SCHEMA_VERSION:
        raise StoreError(f"it has format {version}, and this version reads up to {SCHEMA_VERSION}: upgrade it")
    if version == SCHEMA_VERSION:
        return
    if not is_new:
        # VACUUM erases the deleted rows that earlier releases left readable. If it fails, the service still starts.
        with suppress(apsw.FullError, apsw.IOError, apsw.CorruptError):
            db.execute("VACUUM")
    with db:
        db.execute(_SCHEMA)
        db.execute(_START_RUNNING_TIME, (int(time.time() * 1000),))
        db.execute(_FROM_FORMATS_1_AND_2)
