"""Shares presence through Redis. Each table has a hash, in which each node keeps a note of who is connected to it."""

import secrets
import time
from typing import Any

import gevent
from gevent.event import Event

from ..base import SharedPresence, StoreError
from .broker import RedisBroker
from .client import Call, Client, Script
from .shared_clock import SharedClock

LIFE_MS = 12_000
RENEW_SECONDS = 4
GATHER_SECONDS = 0.05
BATCH = 100

_EXCHANGE = Script("exchange_presence")


class RedisPresence(SharedPresence):
    def __init__(self, client: Client, clock: SharedClock, broker: RedisBroker) -> None:
        self._name = "n" + secrets.token_hex(6)
        """This node's name. Log positions are published on the same channel, and the "n" tells names from those."""
        self._client, self._clock, self._broker = client, clock, broker
        self._ours: dict[str, bytes] = {}
        self._theirs: dict[str, list[bytes]] = {}
        self._unsent: set[str] = set()
        self._wake = Event()
        self._runner: Any = None
        broker.on_presence = self._on_publish

    def post(self, table: str, note: bytes) -> None:
        if note != self._ours.get(table):
            self._ours[table] = note
            self._exchange_soon(table)

    def withdraw(self, table: str) -> None:
        self._theirs.pop(table, None)
        if self._ours.pop(table, None) is not None:
            self._exchange_soon(table)

    def read(self, table: str) -> list[bytes]:
        self._clock.start()
        return sorted(self._client.ask(self._call(table, b"?")))

    def _on_publish(self, table: str, node: bytes | None) -> None:
        if node != self._name.encode():
            self._exchange_soon(table)

    def _report_notes(self, table: str, notes: list[bytes]) -> None:
        if table not in self._broker.tables:
            self.withdraw(table)
        elif self.on_notes:
            self.on_notes(table, notes)

    def _exchange_soon(self, table: str) -> None:
        if not self._runner:
            self._runner = gevent.spawn(self._run)
        self._unsent.add(table)
        self._wake.set()

    def _call(self, table: str, note: bytes) -> Call:
        now = self._clock.running_time()
        return _EXCHANGE(
            table, ("log", "presence"), self._name, note, now, now + LIFE_MS, self._client.topology.publish
        )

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
                self._unsent.add(table)  # Retry with the next batch, without waking the sender early.
            elif (others := sorted(reply)) != self._theirs.get(table, []):
                self._theirs[table] = others
                if not others:
                    del self._theirs[table]
                self._report_notes(table, others)

    def stop(self) -> None:
        """Deletes this node's presence notes. If Redis is slow, the notes are left to expire."""
        if self._runner:
            self._runner.kill()
        tables, self._ours = [*self._ours, *self._unsent], {}
        with gevent.Timeout(0.3, False):
            self._client.run([self._call(table, b"") for table in tables])
