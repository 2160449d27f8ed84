"""Tables' logs in Redis. Each log is a stream, and its indexed entries are copied to a second stream, `landmarks`."""

from ..base import Append, Appended, AppendResult, Entry, Log, StoreError
from . import packing
from .appending import Appender
from .client import Call, Client
from .keys import key
from .shard_queues import ShardQueues
from .shared_clock import SharedClock


class RedisLog(Log):
    def __init__(self, client: Client, clock: SharedClock, appender: Appender) -> None:
        self._client, self._clock, self._appender = client, clock, appender
        self._queues = ShardQueues(client.topology, appender.append)

    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        return self._appender.append(appends)

    def submit(self, appends: list[Append], done: Appended) -> None:
        if self._client.topology.sharded:
            self._queues.submit(appends, done)
        else:
            done(appends, self.append(appends))

    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]:
        self._clock.start()
        return packing.read(self._client, table, ("log", "packed", "packed-landmarks"), first, last)

    def indexed(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        return packing.read(self._client, table, ("landmarks", "packed-landmarks"), first, last)

    def snapshot(self, table: str) -> bytes | None:
        # This read does not wait for replicas, because a snapshot is used only if it matches an entry of the log.
        # MGET returns nil for a key of the wrong type, where GET would fail.
        snapshot: bytes | None = self._client.ask(Call(table, ("MGET", key(table, "snapshot"))))[0]
        return snapshot

    def stop(self) -> None:
        self._queues.stop()
