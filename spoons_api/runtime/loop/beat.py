"""Decides when the scheduler's next cycle begins: at once on a quiet node, and every `BEAT_MS` on a busy one.

A cycle's overhead is much the same for one move as for twenty: a transaction, a disk sync and two thread switches.
Moves are also cheaper in a batch, while their code is in the CPU's cache. So a busy node lets work gather between
cycles.

Sockets are still read during the wait, and each job is timestamped when it is read. The rules order presses and
deadlines by that timestamp, so the wait does not change who wins a race.
"""

from collections.abc import Iterable

from gevent.event import Event

from ..node_clock import NodeClock

BEAT_MS = 8
BUSY_TABLES, BUSY_WITHIN_MS = 24, 100
"""A node counts as busy while `BUSY_TABLES` different tables write to the store within `BUSY_WITHIN_MS`.

A few fast tables never make a node busy: their clients are waiting for answers, so no more work would gather. Turns
that do not use the store, such as reads on SQLite, are not counted, since they have no commit to share.
"""
FULL_SECONDS = 0.004
"""A cycle begins early once this much work has gathered, since no socket is read while a cycle runs."""


class Beat:
    def __init__(self, clock: NodeClock) -> None:
        self._clock = clock
        self._began_at = self._counting_since = self._busy_until = 0
        self._tables: set[str] = set()
        self._gathered_seconds = 0.0
        self._full = Event()

    def note_appends(self, table_ids: Iterable[str]) -> None:
        self._tables.update(table_ids)

    def note_work(self, seconds: float) -> None:
        """Adds a queued turn's expected duration to the work that has gathered."""
        self._gathered_seconds += seconds
        if self._gathered_seconds >= FULL_SECONDS:
            self._full.set()

    def wait(self) -> None:
        """Blocks until the next cycle should begin."""
        now = self._clock.steady_ms()
        if now - self._counting_since >= BUSY_WITHIN_MS:
            if len(self._tables) >= BUSY_TABLES and now - self._counting_since < 2 * BUSY_WITHIN_MS:
                self._busy_until = now + 2 * BUSY_WITHIN_MS
            self._tables, self._counting_since = set(), now
        if now < self._busy_until and now < self._began_at + BEAT_MS:
            self._clock.wait(self._full, self._began_at + BEAT_MS - now)
        self._began_at, self._gathered_seconds = self._clock.steady_ms(), 0
        self._full.clear()
