"""Messages that wait to be delivered. A table has a row in `outboxes` while it has any."""

import secrets
from collections.abc import Sequence

from ..base import Claim, Outbox
from ..clock import Clock
from .database import Database

_OLDEST = "SELECT min(number) FROM messages WHERE table_id = ?"


class SqliteOutbox(Outbox):
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    def put(self, table: str, messages: Sequence[bytes]) -> None:
        self._db.change_each("INSERT INTO messages VALUES (NULL, ?, ?)", [(table, body) for body in messages])
        self._db.change("INSERT OR IGNORE INTO outboxes VALUES (?, ?, 0, NULL)", table, self._clock.now())
        if self.on_message:
            self.on_message()

    def claim(self, limit: int, lease_ms: int) -> list[Claim]:
        db, now, lease = self._db, self._clock.now(), secrets.token_hex(8)
        due = db.query("SELECT table_id, failures FROM outboxes WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, limit)
        if not due:
            return []
        claims = []
        with db.transaction():
            for table, failures in due:
                db.change("UPDATE outboxes SET due_at = ?, lease = ? WHERE table_id = ?", now + lease_ms, lease, table)
                [(message,)] = db.query(f"SELECT body FROM messages WHERE number = ({_OLDEST})", table)
                claims.append(Claim(table, message, failures, lease))
        return claims

    def remove(self, claim: Claim) -> None:
        with self._db.transaction():
            if self._release(claim, 0, failures=0):
                self._db.change(f"DELETE FROM messages WHERE number = ({_OLDEST})", claim.table)
                self._db.change(
                    f"DELETE FROM outboxes WHERE table_id = ? AND ({_OLDEST}) IS NULL", claim.table, claim.table
                )

    def postpone(self, claim: Claim, ms: int) -> None:
        with self._db.transaction():
            self._release(claim, ms, claim.failures + 1)

    def _release(self, claim: Claim, ms: int, failures: int) -> bool:
        sql = "UPDATE outboxes SET due_at = ?, failures = ?, lease = NULL WHERE table_id = ? AND lease = ?"
        return self._db.change(sql, self._clock.now() + ms, failures, claim.table, claim.lease) > 0
