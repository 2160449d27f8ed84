"""The two times that a store provides: the date, and the running time in which expiries are measured.

Each is one of this machine's monotonic clocks plus an offset, so neither jumps when the wall clock is set. SQLite and
Redis differ only in how they choose the offsets.
"""

import time
from collections.abc import Callable

# A monotonic clock that also counts while the machine sleeps: BOOTTIME on Linux, MONOTONIC on macOS.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def ticks() -> float:
    """Returns monotonic time in ms, including any time that the machine spent asleep."""
    return time.clock_gettime(_STEADY) * 1000


def awake_ms() -> int:
    """Returns monotonic time in ms, leaving out the machine's sleep, which is timed by a possibly wrong wall clock."""
    return time.monotonic_ns() // 1_000_000


class Clock:
    def __init__(self) -> None:
        self.is_in_use: Callable[[], bool] = lambda: False
        """Returns whether this process has a table in memory, whose timers a jump in the date would disturb."""
        self._date_offset = time.time() * 1000 - ticks()
        self._running_offset = time.time() * 1000 - awake_ms()

    def now(self) -> int:
        """Returns the date in ms, on which all nodes agree. It jumps to the wall clock only if no table is in use."""
        return int(ticks() + self._date_offset)

    def running_time(self) -> int:
        """Returns the time, in ms, in which expiries are measured. It does not advance while the service is stopped."""
        return int(awake_ms() + self._running_offset)
