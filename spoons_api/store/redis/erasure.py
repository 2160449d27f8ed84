"""Has Redis rewrite its append-only file some time after a table is freed, so that the table leaves the disk too.

Redis rewrites the file by itself only once the file has doubled, which on a quiet server may be never. A rewrite forks
Redis and writes out all its data, so a shard gets at most one in each period, and only if a table was freed there.
Periods are counted from running time's zero, so all nodes store the same reminder, and only one of them acts on it.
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
"""The period of a Redis that holds more than `LARGE_BYTES`, since its fork stops play for longer."""
NOTICE_MS = 30_000
"""The least time from a table's freeing to the rewrite, in which its listing is removed too."""


class Erasure:
    def __init__(self, client: Client, clock: Clock, reminders: Reminders) -> None:
        self._client, self._clock, self._reminders = client, clock, reminders
        self._has_warned = False

    def schedule(self, tags: Iterable[str]) -> None:
        """Schedules a rewrite on each shard that has one of these tags."""
        shard_tags = {self._client.topology.shard_tag_of(tag) for tag in tags}
        wanted = [tag for tag in shard_tags if self._findings(tag).has_aof]
        self._client.run([self._reminders.add(tag, REWRITE, self._next_time(tag)) for tag in wanted])

    def rewrite(self, reminder: Reminder) -> int:
        """Starts a rewrite. Returns 0, or when to try again if Redis refused."""
        tag = reminder.table
        try:
            if self._findings(tag).has_aof:  # Otherwise the command would make a file that nobody asked for.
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
