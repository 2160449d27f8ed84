"""Undelivered webhook messages in SQLite. A game table has a row in `outboxes` for as long as it has messages."""

import secrets
from collections.abc import Sequence

from ..base import Claim, Outbox
from ..clock import Clock
from .database import Connection, Database
from .writer import Writer

_OLDEST = "SELECT min(number) FROM messages WHERE table_id = ?1"
_DUE = "SELECT table_id, failures FROM outboxes WHERE due_at <= ? ORDER BY due_at LIMIT ?"
_RELEASE = "UPDATE outboxes SET due_at = ?, failures = ?, lease = NULL WHERE table_id = ? AND lease = ?"


class SqliteOutbox(Outbox):
    def __init__(self, db: Database, writer: Writer, clock: Clock) -> None:
        self._db, self._writer, self._now = db, writer, clock.running_time

    def put(self, db: Connection, table: str, messages: Sequence[bytes]) -> None:
        for body in messages:
            db.change("INSERT INTO messages VALUES (NULL, ?, ?)", table, body)
        db.change("INSERT OR IGNORE INTO outboxes VALUES (?, ?, 0, NULL)", table, self._now())

    def claim(self, limit: int, lease_ms: int) -> list[Claim]:
        def change(db: Connection) -> list[Claim]:
            claims, now, lease = [], self._now(), secrets.token_hex(8)
            for table, failures in db.query(_DUE, now, limit):
                db.change("UPDATE outboxes SET due_at = ?, lease = ? WHERE table_id = ?", now + lease_ms, lease, table)
                [(message,)] = db.query(f"SELECT body FROM messages WHERE number = ({_OLDEST})", table)
                claims.append(Claim(table, message, failures, lease))
            return claims

        return self._writer.write(change) if self._db.reader.query(_DUE, self._now(), 1) else []

    def remove(self, claim: Claim) -> None:
        def change(db: Connection) -> None:
            if db.change(_RELEASE, self._now(), 0, claim.table, claim.lease):
                db.change(f"DELETE FROM messages WHERE number = ({_OLDEST})", claim.table)
                db.change(f"DELETE FROM outboxes WHERE table_id = ?1 AND ({_OLDEST}) IS NULL", claim.table)
                self._db.wal_holds_deleted_rows = True

        self._writer.write(change)

    def postpone(self, claim: Claim, ms: int) -> None:
        self._writer.write(
            lambda db: db.change(_RELEASE, self._now() + ms, claim.failures + 1, claim.table, claim.lease)
        )
