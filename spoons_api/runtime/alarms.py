"""One alarm for each table, for the next moment at which it needs attention that nobody has asked for."""

import heapq
from collections.abc import Callable

from gevent.event import Event

from .node_clock import NodeClock

LONGEST_WAIT_MS = 1000
"""The store's time can be corrected while an alarm waits."""


class Alarms:
    def __init__(self, clock: NodeClock) -> None:
        self._clock = clock
        self._set_for: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []
        self._first_changed = Event()

    def set(self, table_id: str, moment: int) -> None:
        """Brings the table's alarm forward, and never back: ringing early costs less than a reset at every move."""
        if moment < self._set_for.get(table_id, moment + 1):
            self._set_for[table_id] = moment
            heapq.heappush(self._heap, (moment, table_id))
            if self._heap[0][0] == moment:
                self._first_changed.set()

    def cancel(self, table_id: str) -> None:
        self._set_for.pop(table_id, None)

    def run(self, ring: Callable[[str, int, int], None]) -> None:
        """Rings alarms for ever. `ring` is given the table, the moment for which its alarm was set, and the time."""
        while True:
            now = self._clock.now()
            while self._heap and self._heap[0][0] <= now:
                moment, table_id = heapq.heappop(self._heap)
                if self._set_for.get(table_id) == moment:
                    del self._set_for[table_id]
                    ring(table_id, moment, now)
            self._first_changed.clear()
            until_first = self._heap[0][0] - now if self._heap else LONGEST_WAIT_MS
            self._clock.wait(self._first_changed, min(until_first, LONGEST_WAIT_MS))

    def forget_superseded(self) -> None:
        """Rebuilds the heap once most of its entries are of alarms that were cancelled or brought forward."""
        if len(self._heap) > 4 * len(self._set_for) + 64:
            self._heap = sorted((moment, table_id) for table_id, moment in self._set_for.items())
