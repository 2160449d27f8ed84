"""Time that only passes: a count of milliseconds that nobody can set, plus an offset that makes it a date."""

import time
from functools import cache
from pathlib import Path

# Both go on while the machine sleeps: the first on Linux, the second on macOS.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


def ticks() -> float:
    return time.clock_gettime(_STEADY) * 1000


@cache
def _boot_id() -> str:
    return _BOOT_ID.read_text().strip() if _BOOT_ID.exists() else ""


class Clock:
    def __init__(self) -> None:
        self.offset = time.time() * 1000 - ticks()

    def now(self) -> int:
        return int(ticks() + self.offset)

    @property
    def anchor(self) -> str:
        """Lets a later process on this machine go on from the same time, whatever the wall clock says by then."""
        return f"{_boot_id()}/{self.offset:.3f}"


def offset_from(anchor: str) -> float | None:
    """None if the anchor is another machine's, or the ticks have begun again since."""
    boot_id, _, offset = anchor.partition("/")
    return float(offset) if boot_id and boot_id == _boot_id() else None
