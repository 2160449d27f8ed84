"""Giving memory back to the system as a crowd thins."""

import ctypes
import gc
from contextlib import suppress

SMALLEST_CROWD = 32


class Reclaimer:
    """Acts only when three quarters of the tables have gone, as a full collection stalls those that are left."""

    def __init__(self) -> None:
        self._peak = 0

    def note(self, tables: int) -> None:
        self._peak = max(self._peak, tables)
        if self._peak >= SMALLEST_CROWD and tables <= self._peak // 4:
            self._peak = tables
            gc.collect()
            with suppress(AttributeError, OSError):  # Only glibc has it, and only glibc needs it.
                ctypes.CDLL(None).malloc_trim(0)
