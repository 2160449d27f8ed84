"""The clock that all nodes share: `now()` is the date for play, and `running_time()` is the time for expiry.

Theory of operation
-------------------
Redis has only a wall clock, which an operator, NTP or a flat battery can set to anything. Each node also has a
monotonic clock, which cannot be set. A node computes each of the two times as its monotonic clock plus an offset. About
once a second it compares its times with a clock record in Redis, and writes its own times into that record. That write
is the node's heartbeat.

`now()` is Redis's wall clock plus the record's `skew`, which is normally 0. When the wall clock jumps, running nodes
notice by comparing it with their monotonic clocks. They store a skew that cancels the jump, so no timer fires early or
late. The skew returns to 0 as soon as that cannot disturb a game: when a node starts and sees no other node's
heartbeat, or when no node has had a table in memory for `QUIET_MS`.

`running_time()` is taken from the wall clock only once, when the store has no record yet. After that, a starting node
resumes from the last heartbeat's value, and running nodes adopt the highest value among them. So running time stands
still while no node runs, and a wrong wall clock cannot expire a table.

Each shard of a cluster has its own wall clock, and so its own record. The first shard that answers is the reference for
`now()`. Every other shard's skew is set to agree with it.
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
"""If two clocks differ by more than this, one has jumped. A smaller difference is drift, which nodes simply follow."""
FRESH_MS = 1600
"""The greatest normal age of a heartbeat. An older one means that all nodes stopped, or that Redis's clock jumped."""
QUIET_MS = 10_000
POLL_EVERY_MS = 200

_READ = Script("read_clock")


class _Record(NamedTuple):
    skew: int
    written_at: int
    """The value of `now()` at the last heartbeat. Redis stores it in the field `signed_at`."""
    running: int
    """The value of `running_time()` at the last heartbeat."""
    used_at: int
    """The running time at which any node last had a table in memory, or saw Redis's clock jump."""


class _Reading(NamedTuple):
    """A shard's wall clock and clock record, read in one round trip."""

    asked: float
    answered: float
    """`asked` and `answered` are this node's monotonic clock before and after the round trip."""
    wall: float
    record: _Record | None

    @property
    def skew(self) -> int:
        return self.record.skew if self.record else 0

    @property
    def age(self) -> float | None:
        """The age of the last heartbeat in ms, or None if the heartbeat is missing, stale or in the future."""
        age = self.record and self.wall + self.skew - self.record.written_at
        return age if age is not None and -STEP_MS <= age <= FRESH_MS else None

    def nearest(self, offset: float, skew: int) -> float:
        """Returns the date offset nearest to `offset` that agrees with this reading, given its round trip's length."""
        return min(max(offset, self.wall + skew - self.answered), self.wall + skew - self.asked)


class SharedClock(Clock):
    def __init__(self, client: Client, on_first_start: Callable[[], None]) -> None:
        """`on_first_start` is called if Redis has no clock record yet, before this node writes one."""
        super().__init__()
        self._client, self._on_first_start = client, on_first_start
        self._skews: dict[str, int] = {}
        self._joining = Semaphore()
        self._has_joined = False
        self._fault = "Redis cannot be reached"

    def on_wall_of(self, shard_tag: str, running_time: int) -> int:
        """Converts a running time to the corresponding reading of a shard's wall clock."""
        return self.now() + running_time - self.running_time() - self._skews.get(shard_tag, 0)

    def start(self) -> None:
        """Initialises both times from Redis, once. Until that succeeds, both follow this machine's wall clock."""
        if self._has_joined:
            return
        if not self._joining.locked():
            with self._joining:
                self._join()
            self.sync()
        elif self._joining.wait() and not self._has_joined:
            raise StoreError(self._fault)

    def sync(self) -> None:
        """Syncs with every shard's clock record. Raises StoreError only if no shard can be reached."""
        has_reference, fault = False, None
        for shard_tag in self._shard_tags():
            try:
                self.sync_with(shard_tag, is_reference=not has_reference)
                has_reference = True
            except StoreError as error:
                fault = error
        if fault and not has_reference:
            raise fault

    def sync_with(self, shard_tag: str, is_reference: bool) -> None:
        """Reconciles this node's times with one shard's record, and writes a heartbeat there."""
        reading = self._read(shard_tag)
        if self._differs(reading):
            reading = self._read_precisely(shard_tag)
        self._catch_up_running_time(reading)
        skew, is_used = reading.skew, self.is_in_use()
        if self._differs(reading) and not (is_reference and self._is_record_newer(shard_tag, reading)):
            skew, is_used = round(reading.asked + self._date_offset - reading.wall), True
            skew = skew if abs(skew) > STEP_MS else 0
            log.warning("Redis's clock is %+.1f s from the time that play goes on by", -skew / 1000)
        elif is_reference:
            if skew and not is_used and reading.record and self.running_time() - reading.record.used_at > QUIET_MS:
                log.info("no table is in use, so the service adopts Redis's clock, %+.1f s away", -skew / 1000)
                skew = 0
            self._date_offset = reading.nearest(self._date_offset, skew)
        self._skews[shard_tag] = skew
        self._write_heartbeat(shard_tag, skew, is_used)

    def _differs(self, reading: _Reading) -> bool:
        return abs(reading.nearest(self._date_offset, reading.skew) - self._date_offset) > STEP_MS

    def _is_record_newer(self, shard_tag: str, reading: _Reading) -> bool:
        """Whether to trust the record over this node: another node changed the skew, or this machine was paused."""
        if reading.record is None or reading.age is None:
            return False
        is_changed = reading.skew != self._skews.get(shard_tag, reading.skew)
        return is_changed or reading.record.written_at > self.now() + STEP_MS

    def _catch_up_running_time(self, reading: _Reading) -> None:
        if (offset := _running_offset(reading)) is not None and offset > self._running_offset + STEP_MS:
            self._running_offset = offset

    def _write_heartbeat(self, shard_tag: str, skew: int, is_used: bool) -> None:
        running = self.running_time()
        fields = ("format", STORE_FORMAT, "skew", skew, "signed_at", self.now(), "running", running)
        used = ("used_at", running) if is_used else ()
        with suppress(StoreError):  # If Redis is out of memory the write fails, but reads must keep working.
            self._client.ask(Call(shard_tag, ("HSET", key(shard_tag, "clock"), *fields, *used)))

    def _join(self) -> None:
        try:
            readings = self._read_all()
            reference_tag, reference = next(iter(readings.items()))
            if reference.record and (reference.skew or reference.age is None):
                # Wait for another node's heartbeat. If none comes, drop the skew and use Redis's wall clock.
                reference = self._await_heartbeat(reference_tag, reference.record) or reference._replace(record=None)
        except StoreError as error:
            self._fault = str(error)
            raise
        self._date_offset = reference.nearest(self._date_offset, reference.skew)
        offsets = [offset for one in (*readings.values(), reference) if (offset := _running_offset(one)) is not None]
        self._running_offset = max(offsets, default=self.now() - awake_ms())
        self._skews[reference_tag], self._has_joined = reference.skew, True
        self._write_heartbeat(reference_tag, reference.skew, is_used=False)

    def _read_all(self) -> dict[str, _Reading]:
        """Reads every reachable shard's clock. The store is new only if all shards answer and none has a record."""
        readings, fault = {}, None
        for shard_tag in self._shard_tags():
            try:
                readings[shard_tag] = self._read_precisely(shard_tag)
            except StoreError as error:
                fault = error
        if not any(reading.record for reading in readings.values()):
            if fault:
                raise fault
            self._on_first_start()
        return readings

    def _await_heartbeat(self, shard_tag: str, before: _Record) -> _Reading | None:
        """Waits for another node's heartbeat, and returns a reading of it. Returns None if no node is running."""
        for _ in range(FRESH_MS // POLL_EVERY_MS):
            gevent.sleep(POLL_EVERY_MS / 1000)
            if (reading := self._read_precisely(shard_tag)).record != before:
                return reading
        return None

    def _shard_tags(self) -> list[str]:
        topology = self._client.topology
        topology.start()
        if shards := topology.shards():
            return [shard.tag for shard in shards]
        topology.refresh()
        raise StoreError(f"Redis cannot be reached: {topology.fault}")

    def _read_precisely(self, shard_tag: str) -> _Reading:
        """Reads a shard's clock three times, and returns the reading with the shortest round trip."""
        return min((self._read(shard_tag) for _ in range(3)), key=lambda reading: reading.answered - reading.asked)

    def _read(self, shard_tag: str) -> _Reading:
        asked = ticks()
        try:
            calls = [Call(shard_tag, ("TIME",)), _READ(shard_tag, ["clock"], STORE_FORMAT)]
            (seconds, microseconds), (found, *fields) = self._client.ask_all(calls)
        except StoreError as error:  # Never raise DamagedTable here, because the fault is not any one table's.
            raise StoreError(str(error)) from error
        if found and int(found) > STORE_FORMAT:
            raise StoreError(f"the store has format {int(found)}, and this version reads {STORE_FORMAT}: upgrade it")
        record = _Record(*(int(field or 0) for field in fields)) if found else None
        return _Reading(asked, ticks(), int(seconds) * 1000 + int(microseconds) / 1000, record)


def _running_offset(reading: _Reading) -> float | None:
    """Returns the offset to add to `awake_ms()` so that running time continues from the record, if there is one."""
    return reading.record.running + (reading.age or 0) - awake_ms() if reading.record else None
