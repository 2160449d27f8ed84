"""One Redis primary: its connections, its configuration and its health."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import gevent
import redis
from gevent.lock import Semaphore

from .connection import Command, SharedConnection, exchange
from .inspection import Findings, Inspector, Requirements
from .keys import FIRST_SHARD_TAG
from .url import Options

RETRY_SECONDS = 0.1
PROBE_WAIT_SECONDS = 0.02


class KnownReplicas(NamedTuple):
    """A primary's replicas, as last seen while no failover was under way. Only Sentinel's topology tracks them."""

    addresses: frozenset[tuple[str, int]]
    in_sync: int


class Shard:
    """A primary with two connections. One is reserved for appends, so that no read delays a move."""

    def __init__(self, options: Options, requirements: Requirements, in_cluster: bool = False) -> None:
        self.tag = FIRST_SHARD_TAG
        self.known_replicas: KnownReplicas | None = None
        self.generation = 0
        """Incremented when the address may lead to a different server, which makes pub/sub connections reconnect."""
        self._factory: Any = redis.BlockingConnectionPool(**options)  # type: ignore[no-untyped-call]
        self._others = SharedConnection(self.new_connection())
        self._appender = self.new_connection()
        self._append_lock = Semaphore()
        self._inspector = Inspector(requirements, in_cluster)
        self._inspecting: Any = None
        self._inspected_at: float | None = None
        self._fault: str | None = None
        self._probe: Any = None
        self._probed_at = 0.0

    def new_connection(self, **changes: float) -> Any:
        return self._factory.connection_class(**self._factory.connection_kwargs | changes)

    def exchange(
        self, commands: Sequence[Command], ending: Sequence[Command] = (), appending: bool = False
    ) -> list[Any]:
        """Sends one pipeline and returns its replies. Redis's error replies are returned, not raised."""
        try:
            if not appending:
                return self._others.exchange(commands, ending)
            with self._append_lock:
                return exchange(self._appender, [*commands, *ending])
        except redis.RedisError:
            self.reconnect()
            raise

    @property
    def last_findings(self) -> Findings:
        return self._inspector.findings

    def findings(self) -> Findings:
        """Returns the last inspection's result. Inspects again after a reconnect, or while the set-up is unsafe."""
        known = self._inspector.findings
        if self._inspected_at is None or (known.risk and time.monotonic() - self._inspected_at > RETRY_SECONDS):
            return self.inspect()
        return known

    def inspect(self) -> Findings:
        """Inspects the server's configuration. Concurrent callers share one inspection."""
        if not self._inspecting:
            self._inspecting = gevent.spawn(self._inspect)
        if error := self._inspecting.get():
            raise error
        return self._inspector.findings

    def _inspect(self) -> redis.RedisError | None:
        try:
            if self._inspected_at is None:  # Open the append connection too, to check that Redis has room for both.
                self.exchange([("PING",)], appending=True)
            self._inspector.inspect(self.exchange, self.tag)
        except redis.RedisError as error:
            return error
        self._inspected_at = time.monotonic()
        return None

    def give_up(self, error: Exception) -> None:
        self._fault, self._probed_at = f"Redis cannot be reached: {error}", time.monotonic()

    def fault(self) -> str | None:
        """Returns why the shard is considered down, or None.

        This is a circuit breaker: while the shard is down, callers fail at once, and one background probe retries.
        """
        if self._fault and not self._probe and time.monotonic() - self._probed_at > RETRY_SECONDS:
            self._probe = gevent.spawn(self._try_again)
            self._probe.join(PROBE_WAIT_SECONDS)
        return self._fault

    def _try_again(self) -> None:
        try:
            self.inspect()
            self._fault = None
        except redis.RedisError as error:
            self.give_up(error)

    def reconnect(self) -> None:
        """Reopens both connections on their next use, so that reads and appends always reach the same server."""
        self._inspected_at = None
        self._appender.mark_for_reconnect()
        self._others.connection.mark_for_reconnect()

    def reconnect_after_failover(self) -> None:
        """Reopens all connections, including pub/sub, because the address may now lead to the new primary."""
        self.generation += 1
        self.reconnect()

    def close(self) -> None:
        """Closes the idle connections, and leaves those in use to finish."""
        with suppress(redis.RedisError):
            if not self._append_lock.locked():
                self._appender.disconnect()
            if not self._others.is_busy:
                self._others.connection.disconnect()
