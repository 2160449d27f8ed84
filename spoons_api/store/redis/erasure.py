"""Erases deleted tables from Redis's disk, by scheduling a rewrite of its append-only file.

Redis rewrites the file by itself only once the file has doubled, which may never happen on a quiet server. A rewrite
forks Redis and writes out all its data, so a shard gets at most one per period, and only if a table was deleted there.
All nodes compute the same period boundaries, so they store the same reminder, and only one node acts on it.
"""

import logging
from collections.abc import Iterable

from ..base import StoreError
from ..clock import Clock
from .client import Call, Client
from .inspection import Findings
from .reminders import REWRITE, Reminder, Reminders

log = logging.getLogger("spoons")

PERIOD_MS = 3_600_000
LARGE_BYTES = 2**30
LARGE_PERIOD_MS = 24 * PERIOD_MS
"""The time between rewrites if Redis holds more than `LARGE_BYTES`. Forking a large Redis stalls games for longer."""
NOTICE_MS = 30_000
"""The shortest delay between deleting a table and the rewrite. It leaves time to delete the table's listing too."""


class Erasure:
    def __init__(self, client: Client, clock: Clock, reminders: Reminders) -> None:
        self._client, self._clock, self._reminders = client, clock, reminders
        self._has_warned = False

    def schedule(self, tags: Iterable[str]) -> None:
        """Schedules a rewrite of the append-only file on each shard that holds one of these hash tags."""
        shard_tags = {self._client.topology.shard_tag_of(tag) for tag in tags}
        wanted = [tag for tag in shard_tags if self._findings(tag).has_aof]
        self._client.run([self._reminders.add(tag, REWRITE, self._next_time(tag)) for tag in wanted])

    def rewrite(self, reminder: Reminder) -> int:
        """Starts a rewrite of the append-only file. Returns 0 on success, or the time at which to retry."""
        tag = reminder.table
        try:
            if self._findings(tag).has_aof:  # BGREWRITEAOF would create the file even with `appendonly no`.
                self._client.ask(Call(tag, ("BGREWRITEAOF",)))
        except StoreError as error:
            if not self._has_warned and "already in progress" not in str(error):
                self._has_warned = True
                log.warning("deleted tables stay in Redis's append-only file until it is rewritten: %s", error)
            return self._next_time(tag)
        return 0

    def _next_time(self, tag: str) -> int:
        period = LARGE_PERIOD_MS if self._findings(tag).used_bytes > LARGE_BYTES else PERIOD_MS
        return ((self._clock.running_time() + NOTICE_MS) // period + 1) * period

    def _findings(self, tag: str) -> Findings:
        shard = self._client.topology.shard_of(tag)
        return shard.last_findings if shard else Findings()
