"""The runtime's one source of the time of play. It is handed in, so that a test can hold it or move it on."""

import time

import gevent
from gevent.event import Event

from ..store.base import Store

PULSE_MS = 20
STALL_MS = 50
"""A longer gap between two looks at the clock means that the process was frozen, or the loop was held up."""


class NodeClock:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._started = self._last_look = self.steady_ms()
        self.lost_ms = 0
        """The length of all this process's stalls so far."""

    def now(self) -> int:
        """Returns the date that events carry, in ms. It is the store's, so that all nodes agree on it."""
        return self._store.clock.now()

    def steady_ms(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def wait(self, event: Event, ms: int) -> None:
        """Waits until the event is set or the time has passed."""
        event.wait(ms / 1000)

    def reading_ms(self) -> int:
        """Returns steady time less every stall. Arrivals are stamped with it, so a stall makes nobody late."""
        now = self.steady_ms()
        if now - self._last_look > STALL_MS:
            self.lost_ms += now - self._last_look - PULSE_MS
        self._last_look = now
        return now - self.lost_ms

    def uptime_ms(self) -> int:
        return self.steady_ms() - self._started

    def run_pulse(self) -> None:
        """Looks at the clock often, so that a quiet spell is not taken for a stall."""
        while True:
            gevent.sleep(PULSE_MS / 1000)
            self.reading_ms()
