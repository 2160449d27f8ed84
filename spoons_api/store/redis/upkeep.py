"""Handles due reminders: deletes expired tables and pointers, repairs listings, compresses logs and erases old data."""

import time
from contextlib import suppress

import gevent

from ..base import DamagedTable, StoreError
from .client import Client, Script
from .erasure import Erasure
from .index import INDEX_TAG, RedisIndex
from .keys import TABLE_PARTS
from .packing import pack_some
from .reminders import EXPIRE, HOLD_MS, PACK, RELIST, REWRITE, UNPOINT, Reminder, Reminders
from .shared_clock import SharedClock

STEP = 50
BUDGET_SECONDS = 0.4

_FREE_TABLE = Script("free_table")
_FREE_POINTER = Script("free_pointer")

Handled = list[tuple[Reminder, int]]
"""Handled reminders, each with the time at which it should fire again, or 0 to delete it."""


class Upkeep:
    def __init__(self, client: Client, clock: SharedClock, reminders: Reminders, index: RedisIndex) -> None:
        self._client, self._clock, self._reminders, self._index = client, clock, reminders, index
        self._erasure = Erasure(client, clock, reminders)

    def run(self) -> None:
        give_up = time.monotonic() + BUDGET_SECONDS
        while time.monotonic() < give_up and (due := self._reminders.take(STEP)):
            handled = self._free_tables([one for one in due if one.what == EXPIRE])
            handled += self._free(_FREE_POINTER, ("pointer",), [one for one in due if one.what == UNPOINT])
            handled += self._relist([one for one in due if one.what == RELIST])
            handled += self._pack([one for one in due if one.what.startswith(PACK)])
            handled += [(one, self._erasure.rewrite(one)) for one in due if one.what == REWRITE]
            self._reminders.reschedule(handled)
            gevent.sleep(0.002)

    def _free(self, script: Script, parts: tuple[str, ...], due: list[Reminder]) -> Handled:
        now = self._clock.running_time()
        replies = self._client.run([script(one.table, parts, now) for one in due])
        return [(one, reply) for one, reply in zip(due, replies, strict=True) if not isinstance(reply, StoreError)]

    def _free_tables(self, due: list[Reminder]) -> Handled:
        found = self._free(_FREE_TABLE, TABLE_PARTS, due)
        gone = [one for one, again in found if not again]
        # Repair the index again later, in case another node is about to copy in a listing of a deleted table.
        later = self._clock.running_time() + HOLD_MS
        self._client.run([self._reminders.add(one.table, RELIST, later) for one in gone])
        if gone:
            self._erasure.schedule([INDEX_TAG, *(one.table for one in gone)])
        return [(one, again) for one, again in found if again] + self._relist(gone)

    def _relist(self, due: list[Reminder]) -> Handled:
        done = self._index.relist(list({one.table for one in due}))
        return [(one, 0) for one in due if one.table in done]

    def _pack(self, due: list[Reminder]) -> Handled:
        done = []
        for one in due:
            with suppress(StoreError):  # After an error the reminder fires again, unless the log is damaged.
                with suppress(DamagedTable):
                    while pack_some(self._client, one.table, int(one.what.removeprefix(PACK))):
                        pass
                done.append((one, 0))
        return done
