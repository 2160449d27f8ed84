"""The conditional append. A stream's order is the only coordination between nodes."""

from collections.abc import Iterator
from typing import Any

import gevent

from ..base import MAX_OVERTAKEN, Append, AppendResult, DamagedTable, Overtaken, StoreError
from . import index
from .client import Call, Client, Script
from .clock import SharedClock
from .keys import BACKSTOP_MS, TABLE_PARTS
from .outbox import DELIVER, RedisOutbox
from .packing import entries_of
from .reminders import Reminders
from .upkeep import PACK

APPEND_LIFE_MS = 5000
"""An append that waited out an outage in some buffer must not land: it would spend time that nobody had."""
SETTLED_MS = APPEND_LIFE_MS + 1000
"""By then an append has landed or never will, and nobody is still sending it again."""
INDEX_WAIT_SECONDS = 0.05
"""How long an answer waits for the index, which may be on another shard."""
OWED_AT_ONCE = 200

_LATE = "LATE the append came too late"

# XADD alone would accept a gap or a deleted log. It is the first write, so a full Redis applies nothing.
# A late append is never told that it lost: an earlier try may have been stored, and packed since.
_APPEND = Script(f"""
local log, meta, landmarks, snapshot, outbox = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[#KEYS]
local after, after_position, position, id, body, not_after, expires_at, life, publish, landmark, state, listing =
  unpack(ARGV, 1, 12)
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local ends_there = (last and last[2][2] or '') == after
if position then
  local stored = not ends_there and redis.call('XRANGE', log, position, position)[1]
  if stored and stored[2][2] == id then return 1 end
  local time = redis.call('TIME')
  if time[1] * 1000 + time[2] / 1000 > tonumber(not_after) then return redis.error_reply('{_LATE}') end
end
if not ends_there then
  if not last or tonumber(last[1]:match('%d+')) - after_position > {MAX_OVERTAKEN} then return 0 end
  local rest = redis.call('XRANGE', log, after_position, '+')
  local first = table.remove(rest, 1)
  return first and first[2][2] == after and rest or 0
end
if not position then return 1 end
redis.call('XADD', log, position .. '-0', 'id', id, 'body', body)
local is_new = redis.call('HSET', meta, 'head', position, 'expires_at', expires_at) > 0
if position == '1' then redis.call('HSET', meta, 'plain_from', 1) end
if landmark then
  if landmark == '1' then redis.call('XADD', landmarks, position .. '-0', 'id', id, 'body', body) end
  if state ~= '' then redis.call('SET', snapshot, state) end
  if listing ~= '' then redis.call('HSET', meta, 'listing', listing) end
  for index = 13, #ARGV do redis.call('RPUSH', outbox, ARGV[index]) end
end
if landmark or is_new then
  for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, life) end
end
redis.pcall(publish, log, position)
return 1
""")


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
        self._owed: list[Call] = []
        """Reminders that were refused though their append was stored, as happens while their slot is moving."""

    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        try:
            self._clock.start()
        except StoreError as error:
            return [error] * len(appends)
        began = self._clock.now()  # Sending it again gives it no longer a life.
        outcomes = self._send(appends, began)
        if late := [
            n for n, outcome in enumerate(outcomes) if isinstance(outcome, StoreError) and _LATE in str(outcome)
        ]:
            for number, outcome in zip(late, self._send_after_step([appends[n] for n in late], began), strict=True):
                outcomes[number] = outcome
        self._pass_on([append for append, outcome in zip(appends, outcomes, strict=True) if outcome is True])
        return outcomes

    def _send_after_step(self, appends: list[Append], began: int) -> list[AppendResult | StoreError]:
        """Redis judges lateness by its wall clock, which may have stepped since it was last read."""
        try:
            for home in {self._client.topology.home_of(append.table) for append in appends}:
                self._clock.sync_with(home, leads=False)
        except StoreError as error:
            return [error] * len(appends)
        return self._send(appends, began)

    def _send(self, appends: list[Append], began: int) -> list[AppendResult | StoreError]:
        ahead = [(n, call) for n, one in enumerate(appends) if not one.is_bare for call in self._reminders(one, began)]
        calls = [call for _, call in ahead] + [self._call(append, began) for append in appends]
        replies = self._client.run(calls, confirmed=True, appending=True)
        outcomes = [_outcome(reply) for reply in replies[len(ahead) :]]
        for (number, call), reply in zip(ahead, replies, strict=False):
            if isinstance(reply, StoreError) and outcomes[number] is True:
                self._owed.append(call)
        return outcomes

    def send_owed_reminders(self) -> None:
        owed, self._owed = self._owed[:OWED_AT_ONCE], self._owed[OWED_AT_ONCE:]
        replies = self._client.run(owed, confirmed=True)
        self._owed += [call for call, reply in zip(owed, replies, strict=True) if isinstance(reply, StoreError)]

    def _reminders(self, append: Append, began: int) -> Iterator[Call]:
        table, settled = append.table, began + SETTLED_MS
        if append.renews or append.listing:
            yield self._upkeep.add(table, index.EXPIRE, append.expires_at)
        if append.listing:
            yield self._upkeep.add(table, index.RELIST, settled)
        if append.landmark:
            yield self._upkeep.add(table, f"{PACK}{append.after.position + 1}", settled)
        if append.messages:
            yield self._outbox.reminders.add(table, DELIVER, settled)

    def _call(self, append: Append, began: int) -> Call:
        table, after, entry, topology = append.table, append.after, append.entry, self._client.topology
        if entry is None:
            return _APPEND(table, ("log",), after.id, after.position)
        not_after = self._clock.on_wall_of(topology.home_of(table), began + APPEND_LIFE_MS)
        life = max(append.expires_at - began, 0) + BACKSTOP_MS
        link = (after.id, after.position, entry.position, entry.id, entry.body)
        arguments = (*link, not_after, append.expires_at, life, topology.publish)
        if append.is_bare:
            return _APPEND(table, ("log", "meta"), *arguments)
        extras = (int(append.landmark), append.snapshot or b"", _listing(append))
        return _APPEND(table, (*TABLE_PARTS, "outbox"), *arguments, *extras, *append.messages)

    def _pass_on(self, stored: list[Append]) -> None:
        if listings := {append.table: _listing(append) for append in stored if append.listing}:
            gevent.spawn(self._index.put, listings).join(INDEX_WAIT_SECONDS)
        if tables := [append.table for append in stored if append.messages]:
            self._outbox.stored(tables)


def _listing(append: Append) -> bytes:
    return index.encode(append.table, append.after.position + 1, append.listing) if append.listing else b""


def _outcome(reply: Any) -> AppendResult | StoreError:
    if isinstance(reply, list):
        try:
            return Overtaken(entries_of(reply))
        except DamagedTable as error:
            return error
    return reply if isinstance(reply, StoreError) else bool(reply == 1)
