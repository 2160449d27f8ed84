"""When each table next needs attention that nobody has asked for."""

import heapq
from collections.abc import Callable

from gevent.event import Event


class Alarms:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._set_for: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []
        self._earlier = Event()

    def set(self, table_id: str, moment: int) -> None:
        """An alarm that proves early costs one empty turn, which is less than moving it on every move."""
        if moment < self._set_for.get(table_id, moment + 1):
            self._set_for[table_id] = moment
            heapq.heappush(self._heap, (moment, table_id))
            if self._heap[0][0] == moment:
                self._earlier.set()

    def cancel(self, table_id: str) -> None:
        self._set_for.pop(table_id, None)

    def run(self, ring: Callable[[str, int, int], None]) -> None:
        """`ring` is given the table, the moment for which its alarm was set, and the time."""
        while True:
            now = self._now()
            while self._heap and self._heap[0][0] <= now:
                moment, table_id = heapq.heappop(self._heap)
                if self._set_for.get(table_id) == moment:
                    del self._set_for[table_id]
                    ring(table_id, moment, now)
            self._earlier.clear()
            self._earlier.wait(min(self._heap[0][0] - now, 1000) / 1000 if self._heap else 1)

    def forget_superseded(self) -> None:
        if len(self._heap) > 4 * len(self._set_for) + 64:
            self._heap = sorted((moment, table_id) for table_id, moment in self._set_for.items())
