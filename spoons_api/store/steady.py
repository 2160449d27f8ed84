"""This machine's steady clocks, which count what passes and which nobody can set."""

import time

# Both go on while the machine sleeps: the first on Linux, the second on macOS.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def ticks() -> float:
    """Returns milliseconds since some fixed moment."""
    return time.clock_gettime(_STEADY) * 1000


def awake_ms() -> int:
    """Like `ticks`, but leaves out the machine's sleep, whose length the kernel takes from a wall clock."""
    return time.monotonic_ns() // 1_000_000
