"""What each process has to say about a table just now: a hash beside the log, with a field for each process."""

import secrets
import time
from collections.abc import Callable, Mapping
from typing import Any

import gevent
from gevent.event import Event

from ..base import StoreError
from ..clock import Clock
from .client import Call, Client, Script
from .keys import BACKSTOP_MS

LIFE_MS = 12_000
RENEW_SECONDS = 4
GATHER_SECONDS = 0.05
BATCH = 100

# Stores this process's note unless it is '?', and answers with the notes of the others that have not lapsed.
_EXCHANGE = Script(f"""
local log, notes = unpack(KEYS)
local me, note, now, lapses_at, publish = unpack(ARGV)
local fields, others, before = redis.call('HGETALL', notes), {{}}, ''
for index = 1, #fields, 2 do
  local kept_until, text = fields[index + 1]:match('^(%d+)(.*)$')
  if tonumber(kept_until) < tonumber(now) then redis.call('HDEL', notes, fields[index])
  elseif fields[index] == me then before = text
  else table.insert(others, text:sub(2)) end
end
if note == '' then
  redis.call('HDEL', notes, me)
elseif note ~= '?' and redis.call('EXISTS', log) == 1 and redis.call('HSET', notes, me, lapses_at .. note) == 1 then
  redis.call('PEXPIRE', notes, {BACKSTOP_MS})
end
if note ~= '?' and note ~= before then redis.pcall(publish, log, me) end
return others
""")


class Notes:
    def __init__(self, client: Client, clock: Clock, tell: Callable[[str, list[bytes]], None]) -> None:
        self.name = "n" + secrets.token_hex(6)
        """This process's. It is also the hint that is published, so it is never a number."""
        self._client, self._clock, self._tell = client, clock, tell
        self._ours: dict[str, bytes] = {}
        self._theirs: dict[str, list[bytes]] = {}
        self._unsent: set[str] = set()
        self._wake = Event()
        self._runner: Any = None

    def post(self, notes: Mapping[str, bytes | None]) -> None:
        for table, note in notes.items():
            if note != self._ours.get(table):
                if note is None:
                    del self._ours[table]
                else:
                    self._ours[table] = note
                self.look_at(table)

    def look_at(self, table: str) -> None:
        if not self._runner:
            self._runner = gevent.spawn(self._run)
        self._unsent.add(table)
        self._wake.set()

    def forget(self, table: str) -> None:
        self.post({table: None})
        self._theirs.pop(table, None)

    def read(self, table: str) -> list[bytes]:
        return sorted(self._client.ask(self._call(table, b"?")))

    def _call(self, table: str, note: bytes) -> Call:
        now = self._clock.now()
        return _EXCHANGE(table, ("log", "notes"), self.name, note, now, now + LIFE_MS, self._client.topology.publish)

    def _run(self) -> None:
        renew_at = time.monotonic() + RENEW_SECONDS
        while True:
            self._wake.wait(max(0, renew_at - time.monotonic()))
            gevent.sleep(GATHER_SECONDS)
            self._wake.clear()
            tables, self._unsent = self._unsent, set()
            if time.monotonic() >= renew_at:
                renew_at = time.monotonic() + RENEW_SECONDS
                tables |= self._ours.keys() | self._theirs.keys()
            while tables:
                self._exchange([tables.pop() for _ in range(min(BATCH, len(tables)))])

    def _exchange(self, tables: list[str]) -> None:
        calls = [self._call(table, b" " + self._ours[table] if table in self._ours else b"") for table in tables]
        for table, reply in zip(tables, self._client.run(calls), strict=True):
            if isinstance(reply, StoreError):
                self._unsent.add(table)  # For the next round, without hastening it.
            elif (others := sorted(reply)) != self._theirs.get(table, []):
                self._theirs[table] = others
                if not others:
                    del self._theirs[table]
                self._tell(table, others)

    def stop(self) -> None:
        """Withdraws the notes if that is quick. If not, they lapse."""
        if self._runner:
            self._runner.kill()
        tables, self._ours = [*self._ours, *self._unsent], {}
        with gevent.Timeout(0.3, False):
            self._client.run([self._call(table, b"") for table in tables])
