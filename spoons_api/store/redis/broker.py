"""Notifies this node of other nodes' activity at the tables that it watches, through Redis pub/sub."""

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

OnPublish = Callable[[str, bytes | None], None]
"""Called with a table's id and a message from its channel, or None if messages may have been missed."""


class RedisBroker(Broker):
    """Subscribes to each watched table's channel, on the shard that holds the table."""

    def __init__(self, topology: Topology) -> None:
        self.on_presence: OnPublish | None = None
        """Called when presence may have changed. A node publishes its name when its connections to a table change."""
        self._topology = topology
        self._version = topology.version
        self._subscribers: dict[Shard, _Subscriber] = {}
        self.tables: dict[str, Shard | None] = {}

    def watch(self, table: str) -> None:
        shard = self.tables[table] = self._topology.shard_of(table)
        if shard:
            if shard not in self._subscribers:
                self._subscribers[shard] = _Subscriber(shard, self._topology, self._on_message)
            self._subscribers[shard].add(table)

    def unwatch(self, table: str) -> None:
        if shard := self.tables.pop(table, None):
            self._subscribers[shard].remove(table)

    def _on_message(self, table: str, message: bytes | None) -> None:
        position = int(message) if message and message.isdigit() else None
        if self.on_presence and position is None:
            self.on_presence(table, message)
        if self.on_change and (message is None or position is not None):
            self.on_change(table, position)

    def maintain(self) -> None:
        """Moves the subscription of each table that is now on a different shard."""
        if self._version != self._topology.version:
            self._version = self._topology.version
            for table in [table for table, shard in self.tables.items() if self._topology.shard_of(table) is not shard]:
                self.unwatch(table)
                self.watch(table)
            for shard in self._subscribers.keys() - set(self.tables.values()):
                self._subscribers.pop(shard).stop()

    @property
    def refusal(self) -> str | None:
        return next((subscriber.refusal for subscriber in self._subscribers.values() if subscriber.refusal), None)

    def stop(self) -> None:
        for subscriber in self._subscribers.values():
            subscriber.stop()


class _Subscriber:
    """One shard's pub/sub connection. It is read and written by background greenlets, so callers never wait."""

    def __init__(self, shard: Shard, topology: Topology, on_publish: OnPublish) -> None:
        self.refusal: str | None = None
        """Why Redis will not let this node subscribe, or None."""
        self._shard, self._topology, self._on_publish = shard, topology, on_publish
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
            except Exception as error:  # If `_write` closed the connection, the error may not be a RedisError.
                if "max number of clients" in str(error):
                    self._refused(f"{error}: each worker needs three connections")
            self._unsent.clear()
            gevent.sleep(RECONNECT_SECONDS)

    def _listen(self) -> None:
        connection = self._shard.new_connection(socket_timeout=SILENCE_SECONDS)
        connection.connect()
        self._unsent, self._unconfirmed = set(self._tables), set(self._tables)
        writer = gevent.spawn(self._write, connection)
        writer.link(lambda _: connection.disconnect())  # Disconnecting interrupts the blocked read below.
        try:
            while not writer.dead:
                try:
                    self._on_message(connection.read_response(push_request=True))
                except (AskError, TryAgainError, ClusterDownError):
                    self._topology.refresh()
                except redis.ResponseError as error:
                    self._refused(f"its user needs the right to subscribe to the channels &spoons:* ({error})")
        finally:
            writer.kill()
            connection.disconnect()

    def _refused(self, why: str) -> None:
        if not self.refusal:
            log.error("Redis will not tell this node of other nodes' moves: %s", why)
        self.refusal = why

    def _on_message(self, message: Any) -> None:
        if isinstance(message, list) and (table := self._tables.get(message[1])):
            if message[0].endswith(b"message"):
                self._on_publish(table, message[2])
            elif message[0].endswith(b"unsubscribe"):  # Redis unsubscribes us when the table's slot moves.
                self._unconfirmed.add(message[1])
            else:
                self._unconfirmed.discard(message[1])
                self.refusal = None
                self._on_publish(table, None)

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
