"""The Redis store, put together from its parts."""

from functools import partial

import redis

from ..base import Peers, Store, StoreError
from .appending import Appender
from .broker import RedisBroker
from .client import Client, Script
from .cluster import Cluster
from .index import RedisIndex
from .inspection import Requirements
from .log import RedisLog
from .migration import RedisMigration, mark_if_empty
from .outbox import RedisOutbox
from .pointers import RedisPointers
from .presence import RedisPresence
from .reminders import Reminders
from .sentinel import Sentinel
from .shard import Shard
from .shared_clock import SharedClock
from .topology import Topology
from .upkeep import Upkeep
from .url import options_of

_PROBE = Script("probe")


def _topology(url: str, requirements: Requirements) -> Topology:
    try:
        match url.partition("://")[0].partition("+")[2]:
            case "":
                return Topology(Shard(options_of(url), requirements))
            case "sentinel":
                return Sentinel(url, requirements)
            case "cluster":
                return Cluster(url, requirements)
        raise ValueError
    except (ValueError, TypeError, redis.RedisError):
        # redis-py's own message is dropped, because it can quote the password.
        raise StoreError("not a usable Redis URL: check its ports, its path and its options") from None


class RedisStore(Store):
    log: RedisLog
    clock: SharedClock
    migration: RedisMigration

    def __init__(self, url: str, durable: bool, replicas: int | None) -> None:
        topology = self._topology = _topology(url, Requirements(durable, replicas))
        client = self._client = Client(topology)
        clock = self.clock = SharedClock(client, partial(mark_if_empty, client))
        reminders = Reminders(client, clock, "upkeep")
        self.index = index = RedisIndex(client)
        self.outbox = outbox = RedisOutbox(client, clock)
        self.log = RedisLog(client, clock, Appender(client, clock, reminders, index, outbox))
        self.pointers = RedisPointers(client, clock, reminders)
        self.migration = RedisMigration(client, clock, reminders, outbox.reminders)
        self._broker = RedisBroker(topology)
        self._presence = RedisPresence(client, clock, self._broker)
        self.peers = Peers(self._broker, self._presence)
        self._upkeep = Upkeep(client, clock, reminders, index)

    def check(self) -> None:
        """Raises StoreError if any shard is configured wrongly, or if no shard takes writes.

        A single dead shard is tolerated, because marking every node unready would stop the other shards' tables too.
        """
        for findings in self._client.inspect():
            if complaint := findings.wrong_url or findings.risk:
                raise StoreError(complaint)
        self.clock.start()
        probes = [_PROBE(shard.tag, ["ready"], self._topology.publish) for shard in self._topology.shards()]
        faults = [reply for reply in self._client.run(probes, confirmed=True) if isinstance(reply, StoreError)]
        if len(faults) == len(probes):
            raise faults[0] if faults else StoreError(f"Redis cannot be reached: {self._topology.fault}")
        if refusal := self._broker.refusal:
            raise StoreError(f"Redis: {refusal}")

    def maintain(self) -> None:
        self._topology.maintain()
        self._broker.maintain()
        self.clock.start()
        self.clock.sync()
        self._client.inspect()
        if self.migration.ask_if_finished():
            self._upkeep.run()

    def close(self) -> None:
        self.log.stop()
        self._broker.stop()
        self._presence.stop()
        self._topology.close()
