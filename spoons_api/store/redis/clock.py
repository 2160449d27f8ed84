"""One time for all nodes, which only passes.

Redis has only a wall clock. Nodes follow it, plus a skew that is kept beside it. When it steps, the nodes that are
running see that against their own steady clocks, and change the skew to undo the step. Every shard has such a record;
nodes go by the first that they can reach.
"""

import logging
from contextlib import suppress
from typing import NamedTuple

import gevent
from gevent.lock import Semaphore

from ..base import StoreError
from ..clock import Clock, offset_from, ticks
from .client import Call, Client
from .keys import BACKSTOP_MS, key

log = logging.getLogger("spoons")

STEP_MS = 100
"""A smaller difference is drift, which is followed."""
FRESH_MS = 1600
"""Running nodes sign the record more often than this. If it is older, they have gone or Redis has stepped."""


class _Reading(NamedTuple):
    asked: float
    answered: float
    wall: float
    skew: int
    signed_at: int | None
    anchor: str

    @property
    def told(self) -> float:
        return self.wall + self.skew

    @property
    def is_fresh(self) -> bool:
        return self.signed_at is not None and -STEP_MS <= self.told - self.signed_at <= FRESH_MS

    def nearest(self, offset: float) -> float:
        """Each reading bounds the offset. One that is still in bounds stays, so slow readings do no harm."""
        return min(max(offset, self.told - self.answered), self.told - self.asked)


class SharedClock(Clock):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client
        self._skews: dict[str, int] = {}
        self._joining = Semaphore()
        self._has_joined = False

    def on_wall_of(self, home: str, moment: int) -> int:
        return moment - self._skews.get(home, 0)

    def start(self) -> None:
        """Until this has passed once, the time is only this machine's."""
        if not self._has_joined:
            if not self._joining.locked():
                with self._joining:
                    self.sync()
            elif self._joining.wait() and not self._has_joined:
                raise StoreError("Redis cannot be reached")

    def sync(self) -> None:
        """Raises only if no shard can be reached."""
        topology = self._client.topology
        topology.start()
        fault: StoreError | None = StoreError(f"Redis cannot be reached: {topology.fault}")
        for home in list(topology.homes().values()):
            try:
                self.sync_with(home, leads=fault is not None)
                fault = None
            except StoreError as error:
                fault = fault and error
        if fault:
            topology.look_again()
            raise fault

    def sync_with(self, home: str, leads: bool) -> None:
        reading = self._read(home)
        if not self._has_joined or self._differs(reading):
            reading = self._read_closely(home)
        # If another node has signed for a later time than ours, it is our own steady clock that has stood still.
        if not self._has_joined or (leads and (reading.signed_at or 0) > self.now() + STEP_MS):
            reading = self._join(home, reading)
        skew = reading.skew
        already_undone = skew != self._skews.get(home, skew) and reading.is_fresh
        if self._differs(reading) and not (leads and already_undone):
            skew = round(reading.asked + self.offset - reading.wall)
            log.warning("Redis's clock is %+.1f s from the time that play goes on by", -skew / 1000)
        elif leads:
            self.offset = reading.nearest(self.offset)
        self._skews[home] = skew
        with suppress(StoreError):  # A full Redis can still be read.
            record = f"{skew} {self.now()} {self.anchor}"
            self._client.ask(Call(home, ("SET", key(home, "clock"), record, "PX", BACKSTOP_MS)))

    def _differs(self, reading: _Reading) -> bool:
        return abs(reading.nearest(self.offset) - self.offset) > STEP_MS

    def _join(self, home: str, reading: _Reading) -> _Reading:
        resumed = offset_from(reading.anchor)
        if reading.signed_at is not None and not reading.is_fresh and resumed is None:
            gevent.sleep(FRESH_MS / 1000)  # If any node is running, it will have signed by then.
            before, reading = reading, self._read_closely(home)
            if (
                reading.signed_at == before.signed_at
            ):  # None is: the wall clock is all there is, but time never goes back.
                resumed = max(reading.wall, before.signed_at or 0) - reading.asked
        elif reading.is_fresh:
            resumed = None
        self.offset = reading.nearest(self.offset) if resumed is None else resumed
        self._skews[home], self._has_joined = reading.skew, True
        return reading

    def _read_closely(self, home: str) -> _Reading:
        return min((self._read(home) for _ in range(3)), key=lambda reading: reading.answered - reading.asked)

    def _read(self, home: str) -> _Reading:
        asked = ticks()
        time, record = self._client.run([Call(home, ("TIME",)), Call(home, ("GET", key(home, "clock")))])
        answered = ticks()
        for reply in (time, record):
            if isinstance(reply, StoreError):
                raise StoreError(str(reply))
        wall = int(time[0]) * 1000 + int(time[1]) / 1000
        if record is None:
            return _Reading(asked, answered, wall, 0, None, "")
        skew, signed_at, anchor = record.decode().split()
        return _Reading(asked, answered, wall, int(skew), int(signed_at), anchor)
