"""The clock from which the runtime reads all game time. It is injected, so that a test can stop or advance it."""

import time

import gevent
from gevent.event import Event

from ..store.base import Store

PULSE_MS = 20
STALL_MS = 50
"""A gap longer than this between calls of `reading_ms` is a stall: the process froze, or the event loop was blocked."""


class NodeClock:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._started = self._last_look = self.steady_ms()
        self.lost_ms = 0
        """The total length of this process's stalls so far."""

    def now(self) -> int:
        """Returns the Unix time in ms for events. It comes from the store, so that all nodes agree on it."""
        return self._store.clock.now()

    def steady_ms(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def wait(self, event: Event, ms: int) -> None:
        """Waits until the event is set or the time has passed."""
        event.wait(ms / 1000)

    def reading_ms(self) -> int:
        """Returns monotonic time minus all stalls. Jobs are timestamped with it, so a stall makes no move late."""
        now = self.steady_ms()
        if now - self._last_look > STALL_MS:
            self.lost_ms += now - self._last_look - PULSE_MS
        self._last_look = now
        return now - self.lost_ms

    def uptime_ms(self) -> int:
        return self.steady_ms() - self._started

    def run_pulse(self) -> None:
        """Reads the clock every `PULSE_MS`, so that an idle period is not mistaken for a stall."""
        while True:
            gevent.sleep(PULSE_MS / 1000)
            self.reading_ms()
