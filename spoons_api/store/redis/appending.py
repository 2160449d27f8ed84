"""Appends to a table's log on condition that no other node has appended first. Nodes need no other coordination."""

from collections.abc import Iterator
from typing import Any

import gevent

from ..base import MAX_OVERTAKEN, Append, AppendResult, DamagedTable, Overtaken, StoreError, failed
from . import index
from .client import Call, Client, Script
from .outbox import RedisOutbox
from .packing import entries_of
from .reminders import DELIVER, EXPIRE, PACK, RELIST, Reminders
from .shared_clock import SharedClock

APPEND_LIFE_MS = 5000
"""The append script refuses an append older than this.

Otherwise an append that sat in a network buffer through an outage would be stored, and the outage count as play time.
"""
SETTLED_MS = APPEND_LIFE_MS + 1000
"""This long after an append is first sent, it has either been stored or never will be."""
INDEX_WAIT_SECONDS = 0.05
"""The longest that an append waits for its table's listing to reach the index, which may be on a slow shard."""

_APPEND = Script("append")
_PARTS = ("log", "meta", "landmarks", "snapshot", "outbox")


class Appender:
    def __init__(
        self,
        client: Client,
        clock: SharedClock,
        upkeep: Reminders,
        lists: index.RedisIndex,
        outbox: RedisOutbox,
    ) -> None:
        self._client, self._clock, self._upkeep, self._index, self._outbox = client, clock, upkeep, lists, outbox

    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        try:
            self._clock.start()
        except StoreError as error:
            return failed(appends, error)
        began = self._clock.running_time()  # A retry keeps the deadline of the first attempt.
        results: dict[int, AppendResult | StoreError] = {**self._store_reminders(appends, began)}
        results |= self._send({n: append for n, append in enumerate(appends) if n not in results}, began)
        if late := {n: appends[n] for n, result in results.items() if _is_late(result)}:
            results |= self._resync_and_resend(late, began)
        self._update_index_and_outbox([append for n, append in enumerate(appends) if results[n] is True])
        return [results[n] for n in range(len(appends))]

    def _store_reminders(self, appends: list[Append], began: int) -> dict[int, StoreError]:
        """Queues the appends' follow-up work (see `reminders.py`). Returns an error, by index, where that failed.

        This takes a separate round trip, because within one pipeline Redis could refuse a reminder and still store the
        append. Most appends need no reminder.
        """
        needed = [(n, call) for n, one in enumerate(appends) if not one.is_bare for call in self._reminders(one, began)]
        calls = [call._replace(durable_only=True) for _, call in needed]
        replies = zip(needed, self._client.run(calls, confirmed=True, appending=True), strict=True)
        return {n: StoreError(str(reply)) for (n, _), reply in replies if isinstance(reply, StoreError)}

    def _reminders(self, append: Append, began: int) -> Iterator[Call]:
        table, settled = append.table, began + SETTLED_MS
        if append.renews or append.listing:
            # A reminder that fires before the append lands may find no table, so add one for after it has landed too.
            for due in {append.expires_at, max(append.expires_at, settled)}:
                yield self._upkeep.add(table, EXPIRE, due)
        if append.listing:
            yield self._upkeep.add(table, RELIST, settled)
        if append.messages:
            yield self._outbox.reminders.add(table, DELIVER, settled)

    def _send(self, appends: dict[int, Append], began: int) -> dict[int, AppendResult | StoreError]:
        # Reminders to compress old entries need no separate round trip: if one is lost, the table's next does its work.
        to_pack = [
            self._upkeep.add(one.table, f"{PACK}{one.after.position + 1}", began + SETTLED_MS)._replace(
                durable_only=True
            )
            for one in appends.values()
            if one.indexed
        ]
        calls = to_pack + [self._call(append, began) for append in appends.values()]
        replies = self._client.run(calls, confirmed=True, appending=True)
        return dict(zip(appends, map(_result_of, replies[len(to_pack) :]), strict=True))

    def _resync_and_resend(self, appends: dict[int, Append], began: int) -> dict[int, AppendResult | StoreError]:
        """Resyncs the clock and resends appends that were refused as late, in case Redis's wall clock just jumped."""
        try:
            for shard_tag in {self._client.topology.shard_tag_of(append.table) for append in appends.values()}:
                self._clock.sync_with(shard_tag, is_reference=False)
        except StoreError as error:
            return dict.fromkeys(appends, error)
        return self._send(appends, began)

    def _call(self, append: Append, began: int) -> Call:
        table, entry, topology = append.table, append.entry, self._client.topology
        after = (append.after.id, append.after.position, MAX_OVERTAKEN)
        if entry is None:
            return _APPEND(table, _PARTS[:1], *after)
        not_after = self._clock.on_wall_of(topology.shard_tag_of(table), began + APPEND_LIFE_MS)
        arguments = (*after, entry.position, entry.id, entry.body, not_after, append.expires_at, topology.publish)
        if append.is_bare:
            return _APPEND(table, _PARTS[:2], *arguments, durable_only=True)
        extras = (int(append.indexed), append.snapshot or b"", _listing(append))
        return _APPEND(table, _PARTS, *arguments, *extras, *append.messages, durable_only=True)

    def _update_index_and_outbox(self, stored: list[Append]) -> None:
        if listings := {append.table: _listing(append) for append in stored if append.listing}:
            gevent.spawn(self._index.put, listings).join(INDEX_WAIT_SECONDS)
        if tables := [append.table for append in stored if append.messages]:
            self._outbox.stored(tables)


def _listing(append: Append) -> bytes:
    return index.encode(append.table, append.after.position + 1, append.listing) if append.listing else b""


def _is_late(result: AppendResult | StoreError) -> bool:
    return isinstance(result, StoreError) and "LATE " in str(result)


def _result_of(reply: Any) -> AppendResult | StoreError:
    if isinstance(reply, list):
        try:
            return Overtaken(entries_of(reply))
        except DamagedTable as error:
            return error
    return reply if isinstance(reply, StoreError) else bool(reply == 1)
