"""Reserves disk space, so that tables can still be deleted when the disk is full.

Deleting is a write, so it needs space in the write-ahead log (WAL). Two measures provide that space. The main file is
grown before each commit, so the WAL can always be checkpointed and truncated. A spare file is also kept, and is
truncated for the duration of the deletion.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

RESERVE_BYTES = 512 * 1024
GROWTH_BYTES = 32 * 1024


class DiskReserve:
    def __init__(self, path: str) -> None:
        # Only the owner may read the file, because it holds every hidden card and the secret that tokens derive from.
        # This descriptor can only append, and SQLite ignores any bytes past its last page.
        self._file = os.open(path, os.O_CREAT | os.O_WRONLY | os.O_APPEND, 0o600)
        self._spare_path = os.path.realpath(path) + "-reserve"

    def grow_main_file(self, size: int) -> int:
        """Makes the main file at least this large, and returns its size."""
        while (found := os.fstat(self._file).st_size) < size:
            os.write(self._file, bytes(max(size - found, GROWTH_BYTES)))
        return found

    def fill_spare_file(self) -> None:
        spare = os.open(self._spare_path, os.O_CREAT | os.O_WRONLY | os.O_APPEND, 0o600)
        try:
            while (short := RESERVE_BYTES - os.fstat(spare).st_size) > 0:
                os.write(spare, os.urandom(short))  # Zeros would take no space on a file system that compresses.
        finally:
            os.close(spare)

    @contextmanager
    def released(self) -> Iterator[None]:
        """Empties the spare file during the `with` block, and refills it afterwards."""
        with suppress(FileNotFoundError):
            os.truncate(self._spare_path, 0)
        try:
            yield
        finally:
            with suppress(OSError):  # If the disk is still full, `Database.probe` refills the file later.
                self.fill_spare_file()

    def close(self) -> None:
        """Closes the file. SQLite must close it first: closing any descriptor drops the process's locks on a file."""
        os.close(self._file)
