"""The clock of the SQLite store. The date comes from this machine, and the running time is saved in the file."""

import time

from ..clock import Clock, awake_ms, ticks
from .database import Connection

STEP_MS = 1000
"""The date jumps to the wall clock only if the two differ by more than this."""


class LocalClock(Clock):
    def __init__(self, db: Connection) -> None:
        super().__init__()
        self.saved: int = db.query("SELECT running_time FROM service")[0][0]
        """The running time at the last `save`. After a crash, running time resumes from this value."""
        self._running_offset = self.saved - awake_ms()

    def follow_wall_clock(self) -> None:
        """Makes `now` jump to the wall clock, unless a table is in memory."""
        offset = time.time() * 1000 - ticks()
        if abs(offset - self._date_offset) > STEP_MS and not self.is_in_use():
            self._date_offset = offset

    def save(self, db: Connection) -> None:
        self.saved = self.running_time()
        db.change("UPDATE service SET running_time = ?", self.saved)
