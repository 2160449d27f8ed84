"""Undelivered webhook messages in Redis: a list for each table, with a lease on the list's first message."""

import secrets
from collections.abc import Iterable
from itertools import islice

from ..base import Claim, Outbox, StoreError
from ..clock import ticks
from .client import Client, Script
from .reminders import DELIVER, Reminder, Reminders
from .shared_clock import SharedClock

IDLE_PAUSE_MS = 250
"""How long to stop looking for due reminders after finding none. Otherwise each new message would query every shard."""
MAX_FRESH_TABLES = 1000

_CLAIM, _REMOVE, _POSTPONE = Script("claim_message"), Script("remove_message"), Script("postpone_message")
_PARTS = ("outbox", "outbox-lease")


class RedisOutbox(Outbox):
    def __init__(self, client: Client, clock: SharedClock) -> None:
        self._client, self._clock = client, clock
        self.reminders = Reminders(client, clock, "deliveries")
        self._fresh: dict[str, None] = {}
        """Tables that this process knows to have a message ready, oldest first. `claim` tries them directly."""
        self._paused_until = 0.0
        self._sources = [self._claim_fresh, self._claim_due]

    def stored(self, tables: Iterable[str]) -> None:
        if self.on_message:
            for table in tables:
                self._note_fresh(table)
            self.on_message()

    def _note_fresh(self, table: str) -> None:
        if len(self._fresh) < MAX_FRESH_TABLES:  # A table that does not fit is found later, through its reminder.
            self._fresh[table] = None

    def claim(self, limit: int, lease_ms: int) -> list[Claim]:
        self._clock.start()
        self._sources.reverse()  # Alternate between new messages and retries, so that neither kind starves.
        claims: list[Claim] = []
        for source in self._sources:
            claims += source(max(limit - len(claims), 0), lease_ms)
        return claims

    def _claim_fresh(self, limit: int, lease_ms: int) -> list[Claim]:
        fresh = list(islice(self._fresh, limit))
        for table in fresh:
            del self._fresh[table]
        return [found for found in self._claim(fresh, lease_ms) if isinstance(found, Claim)]

    def _claim_due(self, limit: int, lease_ms: int) -> list[Claim]:
        claims: list[Claim] = []
        while len(claims) < limit and ticks() >= self._paused_until:
            if reminders := self.reminders.take(limit - len(claims)):
                claims += self._claim_reminded(reminders, lease_ms)
            else:
                self._paused_until = ticks() + IDLE_PAUSE_MS
        return claims

    def _claim_reminded(self, reminders: list[Reminder], lease_ms: int) -> list[Claim]:
        """Claims a message from each table that has a due reminder. The reminder is kept, in case this node dies."""
        tables = list({reminder.table for reminder in reminders})
        found = dict(zip(tables, self._claim(tables, lease_ms), strict=True))
        self.reminders.reschedule([(one, due) for one in reminders if isinstance(due := found[one.table], int)])
        return [claim for claim in found.values() if isinstance(claim, Claim)]

    def _claim(self, tables: list[str], lease_ms: int) -> list[Claim | int | StoreError]:
        lease, now = secrets.token_hex(8), self._clock.running_time()
        calls = [_CLAIM(table, _PARTS, lease, now, now + lease_ms) for table in tables]
        replies = self._client.run(calls, confirmed=True)
        return [
            Claim(table, reply[0], reply[1], lease) if isinstance(reply, list) else reply
            for table, reply in zip(tables, replies, strict=True)
        ]

    def remove(self, claim: Claim) -> None:
        if self._client.ask(_REMOVE(claim.table, _PARTS, claim.lease)):
            self._note_fresh(claim.table)

    def postpone(self, claim: Claim, ms: int) -> None:
        due = self._clock.running_time() + ms
        self._client.ask(_POSTPONE(claim.table, _PARTS, claim.lease, due, claim.failures + 1))
        # This reminder only makes the retry come on time. If it is lost, the table's earlier reminder still fires.
        self._client.run([self.reminders.add(claim.table, DELIVER, due)])
