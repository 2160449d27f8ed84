"""Keeps one alarm for each table, to wake the table when a deadline or other timed work is due."""

import heapq
from collections.abc import Callable

from gevent.event import Event

from .node_clock import NodeClock

LONGEST_WAIT_MS = 1000
"""The longest sleep before the clock is read again, since the store's clock may be corrected meanwhile."""


class Alarms:
    def __init__(self, clock: NodeClock) -> None:
        self._clock = clock
        self._set_for: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []
        self._first_changed = Event()

    def set(self, table_id: str, moment: int) -> None:
        """Sets the table's alarm, unless an earlier one is set.

        Waking a table too early costs less than moving its alarm after every move.
        """
        if moment < self._set_for.get(table_id, moment + 1):
            self._set_for[table_id] = moment
            heapq.heappush(self._heap, (moment, table_id))
            if self._heap[0][0] == moment:
                self._first_changed.set()

    def cancel(self, table_id: str) -> None:
        self._set_for.pop(table_id, None)

    def run(self, ring: Callable[[str, int, int], None]) -> None:
        """Calls `ring(table_id, moment, now)` for each alarm as its moment comes. It never returns."""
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
        """Rebuilds the heap once most of its entries are stale: their alarms were cancelled or moved earlier."""
        if len(self._heap) > 4 * len(self._set_for) + 64:
            self._heap = sorted((moment, table_id) for table_id, moment in self._set_for.items())
