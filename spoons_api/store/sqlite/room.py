"""Disk space that is taken early, so that a full disk can be emptied again.

Deleting a table is a write. It needs an empty write-ahead log, so the main file always has room for all that the log
holds. And it needs room in that log, so a spare file holds some, and gives it up for just that long.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

RESERVE_BYTES = 512 * 1024
GROWTH_BYTES = 32 * 1024


class Room:
    def __init__(self, path: str) -> None:
        # Only the owner may read the file: it holds every hidden card, and the secret that tokens come from.
        # Writes through this can only add to its end, and SQLite ignores what lies past its last page.
        self._file = os.open(path, os.O_CREAT | os.O_WRONLY | os.O_APPEND, 0o600)
        self._reserve_path = os.path.realpath(path) + "-reserve"

    def grow_to(self, size: int) -> None:
        while (short := size - os.fstat(self._file).st_size) > 0:
            os.write(self._file, bytes(max(short, GROWTH_BYTES)))

    def keep_reserve(self) -> None:
        reserve = os.open(self._reserve_path, os.O_CREAT | os.O_WRONLY | os.O_APPEND, 0o600)
        try:
            while (short := RESERVE_BYTES - os.fstat(reserve).st_size) > 0:
                os.write(reserve, os.urandom(short))  # Zeros would take no room on a disk that compresses.
        finally:
            os.close(reserve)

    @contextmanager
    def reserve_given_up(self) -> Iterator[None]:
        with suppress(FileNotFoundError):
            os.truncate(self._reserve_path, 0)
        try:
            yield
        finally:
            with suppress(OSError):  # The store does not count as healed until all of it is back.
                self.keep_reserve()

    def close(self) -> None:
        """Only after SQLite has closed the file: closing any descriptor drops all of a process's locks on it."""
        os.close(self._file)
