"""What nodes do when a reminder falls due: freeing a table, mending its listing, or packing its past."""

import time
from contextlib import suppress

import gevent

from ..base import DamagedTable, StoreError
from ..clock import Clock
from .client import Client, Script
from .index import EXPIRE, RELIST, RedisIndex
from .keys import TABLE_PARTS
from .packing import pack_some
from .reminders import HOLD_MS, Reminder, Reminders

PACK = "pack-"
"""Followed by a position."""
STEP = 50
BUDGET_SECONDS = 0.4
LOOK_AGAIN_MS = 3_600_000

# Answers with when to look again, or 0 once the table has gone. If an earlier version wrote last, it knows better.
_FREE = Script(f"""
local now = tonumber(ARGV[1])
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local head, expires_at = unpack(redis.call('HMGET', KEYS[2], 'head', 'expires_at'))
if last and (head ~= last[1]:match('%d+') or not expires_at) then return now + {LOOK_AGAIN_MS} end
if last and tonumber(expires_at) > now then return tonumber(expires_at) end
redis.call('UNLINK', unpack(KEYS))
return 0
""")


class Upkeep:
    def __init__(self, client: Client, clock: Clock, reminders: Reminders, index: RedisIndex) -> None:
        self._client, self._clock, self._reminders, self._index = client, clock, reminders, index

    def run(self) -> None:
        give_up = time.monotonic() + BUDGET_SECONDS
        while time.monotonic() < give_up and (due := self._reminders.take(STEP)):
            looked_at = self._free([one for one in due if one.what == EXPIRE])
            looked_at += self._relist([one for one in due if one.what == RELIST])
            looked_at += self._pack([one for one in due if one.what.startswith(PACK)])
            self._reminders.settle(looked_at)
            gevent.sleep(0.002)

    def _free(self, due: list[Reminder]) -> list[tuple[Reminder, int]]:
        now = self._clock.now()
        replies = self._client.run([_FREE(one.table, TABLE_PARTS, now) for one in due])
        found = [(one, reply) for one, reply in zip(due, replies, strict=True) if not isinstance(reply, StoreError)]
        gone = [one for one, again in found if not again]
        # Once more later, in case another node is just now copying the listing that it read before.
        self._client.run([self._reminders.add(one.table, RELIST, now + HOLD_MS) for one in gone])
        return [(one, again) for one, again in found if again] + self._relist(gone)

    def _relist(self, due: list[Reminder]) -> list[tuple[Reminder, int]]:
        done = self._index.relist(list({one.table for one in due}))
        return [(one, 0) for one in due if one.table in done]

    def _pack(self, due: list[Reminder]) -> list[tuple[Reminder, int]]:
        done = []
        for one in due:
            with suppress(StoreError):  # The reminder comes round again, unless the log is beyond packing.
                with suppress(DamagedTable):
                    while pack_some(self._client, one.table, int(one.what.removeprefix(PACK))):
                        pass
                done.append((one, 0))
        return done
