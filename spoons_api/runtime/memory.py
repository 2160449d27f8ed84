"""Giving memory back to the system once a crowd has gone."""

import ctypes
import gc
import sys
from contextlib import suppress
from functools import lru_cache

SMALLEST_CROWD = 32
_CACHED_FUNCTION = type(lru_cache(abs))
_CACHING_MODULES = ("spoons_api.", "urllib.parse")


class Reclaimer:
    """Acts only when three quarters of the tables have gone, as a full collection stalls those that are left."""

    def __init__(self) -> None:
        self._peak = 0

    def note(self, tables: int) -> None:
        self._peak = max(self._peak, tables)
        if self._peak >= SMALLEST_CROWD and tables <= self._peak // 4:
            self._peak = tables
            _empty_bounded_caches()
            gc.collect()
            with suppress(AttributeError, OSError):  # Only glibc has it, and only glibc needs it.
                ctypes.CDLL(None).malloc_trim(0)


def _empty_bounded_caches() -> None:
    """They are small, but Python frees memory a whole megabyte at a time, and one cached scrap holds on to it."""
    for name, module in list(sys.modules.items()):
        if name.startswith(_CACHING_MODULES):
            for value in vars(module).values():
                if isinstance(value, _CACHED_FUNCTION) and value.cache_info().maxsize:
                    value.cache_clear()
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
