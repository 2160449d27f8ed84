"""The connections to one primary."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import gevent
import redis
from gevent.lock import Semaphore

from .url import TIMEOUT_SECONDS, Options

REST_SECONDS = 0.1
PROBE_WAIT_SECONDS = 0.02

Command = tuple[str | bytes | int, ...]
UNREACHABLE = (redis.ConnectionError, redis.TimeoutError)


class Replicas(NamedTuple):
    wanted: int
    """How many must have a write before anyone is told of it."""
    roster: set[tuple[bytes, bytes]] | None = None
    """If given, the addresses of those that the primary must have, no more and no fewer."""


class Shard:
    def __init__(self, options: Options, replicas: int) -> None:
        self.replicas = Replicas(replicas)
        self.generation = 0
        """Goes up when the same address may have come to lead to another server."""
        options = {"max_connections": 32, "timeout": TIMEOUT_SECONDS} | options
        self._pool: Any = redis.BlockingConnectionPool(**options)  # type: ignore[no-untyped-call]
        # Taking a connection from the pool yields to every other greenlet, which gives rival nodes a head start.
        self._appender = self.new_connection()
        self._appender.register_connect_callback(self._renew_readers)
        self._append_lock = Semaphore()
        self._fault: str | None = None
        self._probe: Any = None
        self._probed_at = 0.0

    def new_connection(self, **changes: float) -> Any:
        return self._pool.connection_class(**self._pool.connection_kwargs | changes)

    def exchange(self, commands: Sequence[Command], appending: bool = False) -> list[Any]:
        """One pipeline. Redis's refusal of a command stands in the place of its reply."""
        if appending:
            with self._append_lock:
                return _exchange(self._appender, commands)
        connection = self._pool.get_connection()
        try:
            return _exchange(connection, commands)
        finally:
            self._pool.release(connection)

    def give_up(self, error: Exception) -> None:
        self._fault, self._probed_at = f"Redis cannot be reached: {error}", time.monotonic()

    def fault(self) -> str | None:
        """Why it was given up. Callers are refused at once, not one timeout each, while a probe waits for it."""
        if self._fault and not self._probe and time.monotonic() - self._probed_at > REST_SECONDS:
            self._probe = gevent.spawn(self._try_again)
            self._probe.join(PROBE_WAIT_SECONDS)
        return self._fault

    def _try_again(self) -> None:
        try:
            self.exchange([("PING",)])
            self._fault = None
        except redis.RedisError as error:
            self.give_up(error)

    def reconnect(self) -> None:
        self.generation += 1
        self._appender.mark_for_reconnect()
        self._renew_readers(self._appender)

    def _renew_readers(self, _appender: object) -> None:
        """A new connection may lead to a new primary, and reads must go where appends do."""
        self._pool.disconnect(inuse_connections=False)

    def close(self) -> None:
        """Connections that are in use are left to finish."""
        with suppress(redis.RedisError):
            if not self._append_lock.locked():
                self._appender.disconnect()
            self._pool.disconnect(inuse_connections=False)


def _exchange(connection: Any, commands: Sequence[Command]) -> list[Any]:
    if connection.should_reconnect():
        connection.disconnect()
    try:
        connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        return [_reply(connection) for _ in commands]
    except BaseException:
        connection.disconnect()  # Or the replies that are left would be taken for the next pipeline's.
        raise


def _reply(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error
