"""A store's two times, neither of which moves when the wall clock steps.

Each is a steady clock of this machine, which only counts what passes, plus an offset. The stores differ only in how
they choose the offsets.
"""

import time
from collections.abc import Callable

# Both go on while the machine sleeps: the first on Linux, the second on macOS.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def ticks() -> float:
    """Returns milliseconds since some fixed moment."""
    return time.clock_gettime(_STEADY) * 1000


def awake_ms() -> int:
    """Like `ticks`, but leaves out the machine's sleep, whose length the kernel takes from a wall clock."""
    return time.monotonic_ns() // 1_000_000


class Clock:
    def __init__(self) -> None:
        self.is_in_use: Callable[[], bool] = lambda: False
        """Says whether this process has a table in memory. While it has, a jump of the date would upset timers."""
        self._date_offset = time.time() * 1000 - ticks()
        self._running_offset = time.time() * 1000 - awake_ms()

    def now(self) -> int:
        """Returns the date in ms, the same on every node. It follows a step of the wall clock only when not in use."""
        return int(ticks() + self._date_offset)

    def running_time(self) -> int:
        """Returns the time in which expiries are given. It stands still while the service is not running."""
        return int(awake_ms() + self._running_offset)
