"""Expiring names for tables, in Redis. `upkeep.py` deletes the expired names."""

from ..base import Pointers
from .client import Client, Script
from .reminders import UNPOINT, Reminders
from .shared_clock import SharedClock

_POINT = Script("point")


class RedisPointers(Pointers):
    def __init__(self, client: Client, clock: SharedClock, upkeep: Reminders) -> None:
        self._client, self._clock, self._upkeep = client, clock, upkeep

    def read(self, name: str) -> str | None:
        self._clock.start()
        table: bytes | None = self._client.ask(_POINT(name, ["pointer"], self._clock.running_time()), confirmed=True)
        return table.decode() if table else None

    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        self._clock.start()
        now = self._clock.running_time()
        # Round the reminder's time up, so that repeated calls for one name share one reminder to delete it.
        reminder = self._upkeep.add(name, UNPOINT, (now // keep_ms + 2) * keep_ms)
        point = _POINT(name, ["pointer"], now, table, now + keep_ms, instead_of or "", durable_only=True)
        current: bytes = self._client.ask_all([reminder, point], confirmed=True)[1]
        return current.decode()
