"""The conditional append. A stream's order is the only coordination between nodes."""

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
"""Redis refuses an older append. One that waited out an outage in some buffer would count the outage as play."""
SETTLED_MS = APPEND_LIFE_MS + 1000
"""By then an append has landed or never will, and nobody is still sending it again."""
INDEX_WAIT_SECONDS = 0.05
"""How long an answer waits for the index, which may be on another shard."""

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
        began = self._clock.running_time()  # An append that is sent again keeps its first deadline.
        outcomes: dict[int, AppendResult | StoreError] = {**self._store_reminders(appends, began)}
        outcomes |= self._send({n: append for n, append in enumerate(appends) if n not in outcomes}, began)
        if late := {n: appends[n] for n, outcome in outcomes.items() if _is_late(outcome)}:
            outcomes |= self._send_after_step(late, began)
        self._pass_on([append for n, append in enumerate(appends) if outcomes[n] is True])
        return [outcomes[n] for n in range(len(appends))]

    def _store_reminders(self, appends: list[Append], began: int) -> dict[int, StoreError]:
        """Returns the fault of each append that lacks a reminder, and so must not be sent.

        This takes a round trip of its own, because in a shared pipeline Redis could refuse a reminder and still store
        its append. Few appends need one.
        """
        needed = [(n, call) for n, one in enumerate(appends) if not one.is_bare for call in self._reminders(one, began)]
        calls = [call._replace(must_last=True) for _, call in needed]
        replies = zip(needed, self._client.run(calls, confirmed=True, appending=True), strict=True)
        return {n: StoreError(str(reply)) for (n, _), reply in replies if isinstance(reply, StoreError)}

    def _reminders(self, append: Append, began: int) -> Iterator[Call]:
        table, settled = append.table, began + SETTLED_MS
        if append.renews or append.listing:
            # A reminder that falls due before the append has landed finds nothing to do, so it is not enough.
            for due in {append.expires_at, max(append.expires_at, settled)}:
                yield self._upkeep.add(table, EXPIRE, due)
        if append.listing:
            yield self._upkeep.add(table, RELIST, settled)
        if append.messages:
            yield self._outbox.reminders.add(table, DELIVER, settled)

    def _send(self, appends: dict[int, Append], began: int) -> dict[int, AppendResult | StoreError]:
        # A reminder to pack can share the pipeline. If Redis refuses it, the table's next one covers its entries.
        to_pack = [
            self._upkeep.add(one.table, f"{PACK}{one.after.position + 1}", began + SETTLED_MS)._replace(must_last=True)
            for one in appends.values()
            if one.indexed
        ]
        calls = to_pack + [self._call(append, began) for append in appends.values()]
        replies = self._client.run(calls, confirmed=True, appending=True)
        return dict(zip(appends, map(_outcome, replies[len(to_pack) :]), strict=True))

    def _send_after_step(self, appends: dict[int, Append], began: int) -> dict[int, AppendResult | StoreError]:
        """Sends late appends once more. Redis judges lateness by its wall clock, which may just have stepped."""
        try:
            for shard_tag in {self._client.topology.shard_tag_of(append.table) for append in appends.values()}:
                self._clock.sync_with(shard_tag, leads=False)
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
            return _APPEND(table, _PARTS[:2], *arguments, must_last=True)
        extras = (int(append.indexed), append.snapshot or b"", _listing(append))
        return _APPEND(table, _PARTS, *arguments, *extras, *append.messages, must_last=True)

    def _pass_on(self, stored: list[Append]) -> None:
        if listings := {append.table: _listing(append) for append in stored if append.listing}:
            gevent.spawn(self._index.put, listings).join(INDEX_WAIT_SECONDS)
        if tables := [append.table for append in stored if append.messages]:
            self._outbox.stored(tables)


def _listing(append: Append) -> bytes:
    return index.encode(append.table, append.after.position + 1, append.listing) if append.listing else b""


def _is_late(outcome: AppendResult | StoreError) -> bool:
    return isinstance(outcome, StoreError) and "LATE " in str(outcome)


def _outcome(reply: Any) -> AppendResult | StoreError:
    if isinstance(reply, list):
        try:
            return Overtaken(entries_of(reply))
        except DamagedTable as error:
            return error
    return reply if isinstance(reply, StoreError) else bool(reply == 1)
