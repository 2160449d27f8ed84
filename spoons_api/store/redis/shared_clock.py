"""The two times that all nodes share: `now()` for play, and `running_time()` for expiry.

Theory of operation
-------------------
Redis has only a wall clock, which an operator, NTP or a flat battery can set to anything. Each node also has a steady
clock, which only counts what passes. A node gives both times from its steady clock plus an offset, and about once a
second it compares them with a record in Redis and signs that record with its own values.

`now()` is Redis's wall clock plus the record's `skew`, which is normally 0. When the wall clock steps, the running
nodes see the step against their steady clocks, and set the skew that undoes it, so no timer fires early or late. The
skew is dropped, and the wall clock adopted, as soon as that can upset no game: when a node starts and no other is
signing, or when no node has had a table in memory for `QUIET_MS`.

`running_time()` never follows a wall clock. It is read from one only in a store that has no record yet. From then on a
starting node goes on from the value that was last signed, and running nodes agree on the greatest. So it stands still
while no node runs, and no reading of a wall clock can expire a table.

Each shard of a cluster has its own wall clock, and so its own record. The first shard that answers leads `now()`.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import gevent
from gevent.lock import Semaphore

from ..base import StoreError
from ..clock import Clock, awake_ms, ticks
from .client import Call, Client, Script
from .keys import STORE_FORMAT, key

log = logging.getLogger("spoons")

STEP_MS = 100
"""A smaller difference between two clocks is drift, which nodes follow."""
FRESH_MS = 1600
"""Running nodes sign more often than this. If the record is older, they have stopped or Redis's clock has stepped."""
QUIET_MS = 10_000
LOOK_EVERY_MS = 200

_READ = Script("read_clock")


class _Record(NamedTuple):
    skew: int
    signed_at: int
    """The signing node's `now()`."""
    running: int
    """The signing node's `running_time()`."""
    used_at: int
    """The running time at which a node last had a table in memory, or saw a step."""


class _Reading(NamedTuple):
    asked: float
    answered: float
    """This node's steady clock before and after the reading."""
    wall: float
    record: _Record | None

    @property
    def skew(self) -> int:
        return self.record.skew if self.record else 0

    @property
    def age(self) -> float | None:
        """How long ago the record was signed, or None unless that was just now."""
        age = self.record and self.wall + self.skew - self.record.signed_at
        return age if age is not None and -STEP_MS <= age <= FRESH_MS else None

    def nearest(self, offset: float, skew: int) -> float:
        """Returns the offset closest to this one that the reading allows. So a slow reply moves no clock."""
        return min(max(offset, self.wall + skew - self.answered), self.wall + skew - self.asked)


class SharedClock(Clock):
    def __init__(self, client: Client, on_first_start: Callable[[], None]) -> None:
        """`on_first_start` is called before this node writes to a store that has no record."""
        super().__init__()
        self._client, self._on_first_start = client, on_first_start
        self._skews: dict[str, int] = {}
        self._joining = Semaphore()
        self._has_joined = False
        self._fault = "Redis cannot be reached"

    def on_wall_of(self, shard_tag: str, running_time: int) -> int:
        """Returns what a shard's wall clock will show at this running time."""
        return self.now() + running_time - self.running_time() - self._skews.get(shard_tag, 0)

    def start(self) -> None:
        """Takes both times from Redis, unless that has been done. Until then they are this machine's wall clock."""
        if self._has_joined:
            return
        if not self._joining.locked():
            with self._joining:
                self._join()
            self.sync()
        elif self._joining.wait() and not self._has_joined:
            raise StoreError(self._fault)

    def sync(self) -> None:
        """Compares the times with every shard's record, and signs it. Raises only if no shard can be reached."""
        has_led, fault = False, None
        for shard_tag in self._shard_tags():
            try:
                self.sync_with(shard_tag, leads=not has_led)
                has_led = True
            except StoreError as error:
                fault = error
        if fault and not has_led:
            raise fault

    def sync_with(self, shard_tag: str, leads: bool) -> None:
        reading = self._read(shard_tag)
        if self._differs(reading):
            reading = self._read_closely(shard_tag)
        self._catch_up_running_time(reading)
        skew, is_used = reading.skew, self.is_in_use()
        if self._differs(reading) and not (leads and self._is_news(shard_tag, reading)):
            skew, is_used = round(reading.asked + self._date_offset - reading.wall), True
            skew = skew if abs(skew) > STEP_MS else 0
            log.warning("Redis's clock is %+.1f s from the time that play goes on by", -skew / 1000)
        elif leads:
            if skew and not is_used and reading.record and self.running_time() - reading.record.used_at > QUIET_MS:
                log.info("no table is in use, so the service adopts Redis's clock, %+.1f s away", -skew / 1000)
                skew = 0
            self._date_offset = reading.nearest(self._date_offset, skew)
        self._skews[shard_tag] = skew
        self._sign(shard_tag, skew, is_used)

    def _differs(self, reading: _Reading) -> bool:
        return abs(reading.nearest(self._date_offset, reading.skew) - self._date_offset) > STEP_MS

    def _is_news(self, shard_tag: str, reading: _Reading) -> bool:
        """True if another node has just changed the skew, or has run on while this node's machine stood still."""
        if reading.record is None or reading.age is None:
            return False
        is_changed = reading.skew != self._skews.get(shard_tag, reading.skew)
        return is_changed or reading.record.signed_at > self.now() + STEP_MS

    def _catch_up_running_time(self, reading: _Reading) -> None:
        if (offset := _running_offset(reading)) is not None and offset > self._running_offset + STEP_MS:
            self._running_offset = offset

    def _sign(self, shard_tag: str, skew: int, is_used: bool) -> None:
        running = self.running_time()
        fields = ("format", STORE_FORMAT, "skew", skew, "signed_at", self.now(), "running", running)
        used = ("used_at", running) if is_used else ()
        with suppress(StoreError):  # A full Redis can still be read.
            self._client.ask(Call(shard_tag, ("HSET", key(shard_tag, "clock"), *fields, *used)))

    def _join(self) -> None:
        try:
            readings = self._read_all()
            lead_tag, lead = next(iter(readings.items()))
            if lead.record and (lead.skew or lead.age is None):
                # With no other node running, the skew is dropped and Redis's wall clock is believed.
                lead = self._await_signature(lead_tag, lead.record) or lead._replace(record=None)
        except StoreError as error:
            self._fault = str(error)
            raise
        self._date_offset = lead.nearest(self._date_offset, lead.skew)
        signed = [offset for one in (*readings.values(), lead) if (offset := _running_offset(one)) is not None]
        self._running_offset = max(signed, default=self.now() - awake_ms())
        self._skews[lead_tag], self._has_joined = lead.skew, True
        self._sign(lead_tag, lead.skew, is_used=False)

    def _read_all(self) -> dict[str, _Reading]:
        """Reads every shard that can be reached. A store counts as new only if every shard says so."""
        readings, fault = {}, None
        for shard_tag in self._shard_tags():
            try:
                readings[shard_tag] = self._read_closely(shard_tag)
            except StoreError as error:
                fault = error
        if not any(reading.record for reading in readings.values()):
            if fault:
                raise fault
            self._on_first_start()
        return readings

    def _await_signature(self, shard_tag: str, before: _Record) -> _Reading | None:
        """Returns a reading of the record once another node has signed it, or None if no node is running."""
        for _ in range(FRESH_MS // LOOK_EVERY_MS):
            gevent.sleep(LOOK_EVERY_MS / 1000)
            if (reading := self._read_closely(shard_tag)).record != before:
                return reading
        return None

    def _shard_tags(self) -> list[str]:
        topology = self._client.topology
        topology.start()
        if shards := topology.shards():
            return [shard.tag for shard in shards]
        topology.look_again()
        raise StoreError(f"Redis cannot be reached: {topology.fault}")

    def _read_closely(self, shard_tag: str) -> _Reading:
        return min((self._read(shard_tag) for _ in range(3)), key=lambda reading: reading.answered - reading.asked)

    def _read(self, shard_tag: str) -> _Reading:
        asked = ticks()
        try:
            calls = [Call(shard_tag, ("TIME",)), _READ(shard_tag, ["clock"], STORE_FORMAT)]
            (seconds, microseconds), (found, *fields) = self._client.ask_all(calls)
        except StoreError as error:  # A DamagedTable would blame whichever table asked for the time.
            raise StoreError(str(error)) from error
        if found and int(found) > STORE_FORMAT:
            raise StoreError(f"the store has format {int(found)}, and this version reads {STORE_FORMAT}: upgrade it")
        record = _Record(*(int(field or 0) for field in fields)) if found else None
        return _Reading(asked, ticks(), int(seconds) * 1000 + int(microseconds) / 1000, record)


def _running_offset(reading: _Reading) -> float | None:
    """Returns the offset from `awake_ms()` at which running time goes on from the record."""
    return reading.record.running + (reading.age or 0) - awake_ms() if reading.record else None
