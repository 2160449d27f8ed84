"""The store's two times, neither of which moves when the wall clock steps.

`now` is the date that events carry. `running_time` is what expiries are given in: it counts only the time for which
the service has run, so no reading of the wall clock can make anything expire.
"""

import time

from ..steady import awake_ms, ticks
from .database import Connection

STEP_MS = 1000
"""A smaller difference from the wall clock is not worth a jump."""


class SqliteClock:
    def __init__(self, db: Connection) -> None:
        self._wall_offset = time.time() * 1000 - ticks()
        [(running_time, is_migrating)] = db.query("SELECT running_time, is_migrating FROM service")
        self.saved: int = running_time
        """The running time at the last `save`. After a crash, it goes on from there."""
        self._running_offset: int | None = None if is_migrating else running_time - awake_ms()

    def now(self) -> int:
        return int(ticks() + self._wall_offset)

    def follow_wall_clock(self) -> None:
        """Makes `now` jump to the wall clock. No timer may be running."""
        if abs((offset := time.time() * 1000 - ticks()) - self._wall_offset) > STEP_MS:
            self._wall_offset = offset

    @property
    def is_migrating(self) -> bool:
        return self._running_offset is None

    def running_time(self) -> int:
        """It stands still during a migration, so that no table expires before it has been given today's expiry."""
        return self.saved if self._running_offset is None else awake_ms() + self._running_offset

    def end_migration(self) -> None:
        self._running_offset = self.running_time() - awake_ms()

    def save(self, db: Connection) -> None:
        self.saved = self.running_time()
        db.change("UPDATE service SET running_time = ?", self.saved)
