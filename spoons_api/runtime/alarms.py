"""When each table next needs a turn that nobody has asked for."""

import heapq
from collections.abc import Callable, Mapping

from gevent.event import Event

from .resident import Resident


class Alarms:
    def __init__(
        self, tables: Mapping[str, Resident], now: Callable[[], int], ring: Callable[[Resident, int, int], None]
    ) -> None:
        """`ring` is given the table, the moment for which its alarm was set, and the time."""
        self._tables, self._now, self._ring = tables, now, ring
        self._heap: list[tuple[int, str]] = []
        self._earlier = Event()

    def set(self, live: Resident, moment: int) -> None:
        """An alarm that proves early costs one empty turn, which is less than moving it on every move."""
        if live.alarm is None or moment < live.alarm:
            live.alarm = moment
            heapq.heappush(self._heap, (moment, live.id))
            if self._heap[0][0] == moment:
                self._earlier.set()

    def run(self) -> None:
        while True:
            now = self._now()
            while self._heap and self._heap[0][0] <= now:
                moment, table_id = heapq.heappop(self._heap)
                live = self._tables.get(table_id)
                if live and live.alarm == moment:
                    live.alarm = None
                    self._ring(live, moment, now)
            self._earlier.clear()
            self._earlier.wait(min(self._heap[0][0] - now, 1000) / 1000 if self._heap else 1)

    def forget_superseded(self) -> None:
        if len(self._heap) > 4 * len(self._tables) + 64:
            self._heap = sorted((live.alarm, live.id) for live in self._tables.values() if live.alarm is not None)
