"""Hears of what other nodes do at a table, through Redis's publish and subscribe."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
import redis
from gevent.event import Event
from redis.exceptions import AskError, ClusterDownError, TryAgainError

from ..base import Broker
from .keys import key
from .shard import Shard
from .topology import Topology

log = logging.getLogger("spoons")

PING_AFTER_SECONDS = 1
SILENCE_SECONDS = 6
RECONNECT_SECONDS = 0.2

Hear = Callable[[str, bytes | None], None]
"""Given a table and what was published on its channel, or None when anything may have happened there."""


class RedisBroker(Broker):
    """Keeps each table's subscription on the shard that has the table."""

    def __init__(self, topology: Topology) -> None:
        self.on_presence: Hear | None = None
        """Hears all that is not a position. A node publishes its name when its note on the table changes."""
        self._topology = topology
        self._version = topology.version
        self._watchers: dict[Shard, _Watcher] = {}
        self.tables: dict[str, Shard | None] = {}

    def watch(self, table: str) -> None:
        shard = self.tables[table] = self._topology.shard_of(table)
        if shard:
            if shard not in self._watchers:
                self._watchers[shard] = _Watcher(shard, self._topology, self._hear)
            self._watchers[shard].add(table)

    def unwatch(self, table: str) -> None:
        if shard := self.tables.pop(table, None):
            self._watchers[shard].remove(table)

    def _hear(self, table: str, message: bytes | None) -> None:
        position = int(message) if message and message.isdigit() else None
        if self.on_presence and position is None:
            self.on_presence(table, message)
        if self.on_change and (message is None or position is not None):
            self.on_change(table, position)

    def tend(self) -> None:
        """Moves the subscriptions of tables that have changed their shard."""
        if self._version != self._topology.version:
            self._version = self._topology.version
            for table in [table for table, shard in self.tables.items() if self._topology.shard_of(table) is not shard]:
                self.unwatch(table)
                self.watch(table)
            for shard in self._watchers.keys() - set(self.tables.values()):
                self._watchers.pop(shard).stop()

    @property
    def refusal(self) -> str | None:
        return next((watcher.refusal for watcher in self._watchers.values() if watcher.refusal), None)

    def stop(self) -> None:
        for watcher in self._watchers.values():
            watcher.stop()


class _Watcher:
    """A pub/sub connection. One greenlet reads it and one writes it, so that no caller ever waits on it."""

    def __init__(self, shard: Shard, topology: Topology, hear: Hear) -> None:
        self.refusal: str | None = None
        """Why Redis will not let this node subscribe."""
        self._shard, self._topology, self._tell = shard, topology, hear
        self._tables: dict[bytes, str] = {}
        self._unsent: set[bytes] = set()
        self._unconfirmed: set[bytes] = set()
        self._wake = Event()
        self._runner = gevent.spawn(self._run)

    def add(self, table: str) -> None:
        channel = key(table, "log").encode()
        self._tables[channel] = table
        self._unconfirmed.add(channel)
        self._unsent.add(channel)
        self._wake.set()

    def remove(self, table: str) -> None:
        channel = key(table, "log").encode()
        del self._tables[channel]
        self._unconfirmed.discard(channel)
        self._unsent.add(channel)
        self._wake.set()
        if not self._unconfirmed:
            self.refusal = None

    def stop(self) -> None:
        self._runner.kill(block=False)

    def _run(self) -> None:
        while True:
            try:
                self._listen()
            except Exception as error:  # A connection that the writer has closed fails in more ways than RedisError.
                if "max number of clients" in str(error):
                    self._refused(f"{error}: each worker needs three connections")
            self._unsent.clear()
            gevent.sleep(RECONNECT_SECONDS)

    def _listen(self) -> None:
        connection = self._shard.new_connection(socket_timeout=SILENCE_SECONDS)
        connection.connect()
        self._unsent, self._unconfirmed = set(self._tables), set(self._tables)
        writer = gevent.spawn(self._write, connection)
        writer.link(lambda _: connection.disconnect())  # That ends the read that is waiting.
        try:
            while not writer.dead:
                try:
                    self._hear(connection.read_response(push_request=True))
                except (AskError, TryAgainError, ClusterDownError):
                    self._topology.look_again()
                except redis.ResponseError as error:
                    self._refused(f"its user needs the right to subscribe to the channels &spoons:* ({error})")
        finally:
            writer.kill()
            connection.disconnect()

    def _refused(self, why: str) -> None:
        if not self.refusal:
            log.error("Redis will not tell this node of other nodes' moves: %s", why)
        self.refusal = why

    def _hear(self, message: Any) -> None:
        if isinstance(message, list) and (table := self._tables.get(message[1])):
            if message[0].endswith(b"message"):
                self._tell(table, message[2])
            elif message[0].endswith(b"unsubscribe"):  # Redis does this by itself when the slot moves.
                self._unconfirmed.add(message[1])
            else:
                self._unconfirmed.discard(message[1])
                self.refusal = None
                self._tell(table, None)

    def _write(self, connection: Any) -> None:
        generation, topology = self._shard.generation, self._topology
        with suppress(Exception):
            while generation == self._shard.generation:
                self._wake.clear()
                channels, self._unsent = self._unsent, set()
                commands: list[Any] = [
                    (topology.subscribe if name in self._tables else topology.unsubscribe, name) for name in channels
                ]
                connection.send_packed_command(connection.pack_commands(commands or [("PING",)]), check_health=False)
                if not self._wake.wait(PING_AFTER_SECONDS):
                    self._unsent |= self._unconfirmed
