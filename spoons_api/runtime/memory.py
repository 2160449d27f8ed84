"""Giving memory back to the system when a crowd has gone."""

import ctypes
import gc
from contextlib import suppress

SMALLEST_CROWD = 32


class Reclaimer:
    """Waits for the last table to go, as a full collection would stall any that were left."""

    def __init__(self) -> None:
        self._peak = 0

    def note(self, tables: int) -> None:
        self._peak = max(self._peak, tables)
        if self._peak >= SMALLEST_CROWD and not tables:
            self._peak = 0
            gc.collect()
            with suppress(AttributeError, OSError):  # Only glibc has it, and only glibc needs it.
                ctypes.CDLL(None).malloc_trim(0)
