"""Hears of other nodes' appends, through Redis's publish and subscribe."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.event import Event

PING_AFTER_SECONDS = 2
RECONNECT_SECONDS = 0.1


class Watcher:
    """One greenlet reads the connection and one writes it, so that no caller ever waits on it."""

    def __init__(self, client: Any, changed: Callable[[str, int | None], None]) -> None:
        self._client = client
        self._changed = changed
        self._tables: dict[bytes, str] = {}
        self._unsent: set[bytes] = set()
        self._wake = Event()
        self._writer: Any = None
        self._runner: Any = None

    def add(self, channel: str, table: str) -> None:
        if self._runner is None:
            self._runner = gevent.spawn(self._run)
        self._tables[channel.encode()] = table
        self._note(channel)

    def remove(self, channel: str) -> None:
        self._tables.pop(channel.encode(), None)
        self._note(channel)

    def _note(self, channel: str) -> None:
        self._unsent.add(channel.encode())
        self._wake.set()

    def reconnect(self) -> None:
        if self._writer is not None:
            self._writer.kill(block=False)

    def stop(self) -> None:
        if self._runner is not None:
            self._runner.kill()

    def _run(self) -> None:
        while True:
            with suppress(Exception):  # A connection that the writer has closed fails in more ways than RedisError.
                self._listen()
            self._unsent.clear()
            gevent.sleep(RECONNECT_SECONDS)

    def _listen(self) -> None:
        pool = self._client.connection_pool
        connection = pool.connection_class(**pool.connection_kwargs | {"socket_timeout": 3 * PING_AFTER_SECONDS})
        connection.connect()
        self._unsent = set(self._tables)
        writer = self._writer = gevent.spawn(self._write, connection)
        writer.link(lambda _: connection.disconnect())  # Which ends the read that is waiting.
        try:
            while not writer.dead:
                self._hear(connection.read_response(push_request=True))
        finally:
            writer.kill()
            connection.disconnect()

    def _hear(self, message: Any) -> None:
        if isinstance(message, list) and (table := self._tables.get(message[1])):
            if message[0] == b"message" and message[2].isdigit():
                self._changed(table, int(message[2]))
            elif message[0] == b"subscribe":  # Anything may have happened before now.
                self._changed(table, None)

    def _write(self, connection: Any) -> None:
        with suppress(Exception):
            while True:
                self._wake.clear()
                channels, self._unsent = self._unsent, set()
                commands: list[Any] = [
                    ("SUBSCRIBE" if name in self._tables else "UNSUBSCRIBE", name) for name in channels
                ]
                connection.send_packed_command(connection.pack_commands(commands or [("PING",)]), check_health=False)
                self._wake.wait(PING_AFTER_SECONDS)
