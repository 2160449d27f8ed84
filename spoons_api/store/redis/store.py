"""The Redis store, put together from its parts."""

from collections.abc import Iterator, Mapping
from functools import partial

import redis

from ..base import Append, Appended, AppendResult, Entry, Store, StoreError
from . import packing
from .appending import Appender
from .client import Call, Client, Script
from .clock import SharedClock
from .cluster import Cluster
from .index import RedisIndex
from .inspection import Requirements
from .keys import key
from .lanes import Lanes
from .migration import Migration, mark_if_empty
from .outbox import RedisOutbox
from .pointers import Pointers
from .presence import NodePresence
from .reminders import Reminders
from .sentinel import Sentinel
from .shard import Shard
from .topology import Topology
from .upkeep import Upkeep
from .url import options_of
from .watch import Watchers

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
        # The library's message can quote the password.
        raise StoreError("not a usable Redis URL: check its ports, its path and its options") from None


class RedisStore(Store):
    shared = True
    index: RedisIndex
    outbox: RedisOutbox

    def __init__(self, url: str, durable: bool, replicas: int | None) -> None:
        topology = self._topology = _topology(url, Requirements(durable, replicas))
        client = self._client = Client(topology)
        clock = self._clock = SharedClock(client, lambda: bool(self._watchers.tables), partial(mark_if_empty, client))
        reminders = Reminders(client, clock, "upkeep")
        self.index, self.outbox = RedisIndex(client), RedisOutbox(client, clock)
        self._pointers = Pointers(client, clock, reminders)
        self._migration = Migration(client, clock, reminders, self.outbox.reminders)
        self._appender = Appender(client, clock, reminders, self.index, self.outbox)
        self._lanes = Lanes(topology, self._appender.append)
        self._upkeep = Upkeep(client, clock, reminders, self.index)
        self._watchers = Watchers(topology, self._hear)
        self._presence = NodePresence(client, clock, self._tell_notes)

    def now(self) -> int:
        return self._clock.now()

    def running_time(self) -> int:
        return self._clock.running_time()

    def tables_to_migrate(self) -> Iterator[list[str]]:
        return self._migration.tables()

    def finish_migration(self) -> None:
        self._migration.finish()

    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        return self._appender.append(appends)

    def submit(self, appends: list[Append], done: Appended) -> None:
        (self._lanes.submit if self._topology.sharded else super().submit)(appends, done)

    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]:
        self._clock.start()
        return packing.read(self._client, table, ("log", "packed", "packed-landmarks"), first, last)

    def landmarks(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        return packing.read(self._client, table, ("landmarks", "packed-landmarks"), first, last)

    def snapshot(self, table: str) -> bytes | None:
        # No replica need confirm a snapshot, because it is used only if the confirmed log passes through it.
        # Unlike GET, MGET takes a key of the wrong type for a missing one.
        snapshot: bytes | None = self._client.ask(Call(table, ("MGET", key(table, "snapshot"))))[0]
        return snapshot

    def pointer(self, name: str) -> str | None:
        return self._pointers.read(name)

    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        return self._pointers.point(name, table, keep_ms, instead_of)

    def watch(self, table: str) -> None:
        self._watchers.add(table)

    def unwatch(self, table: str) -> None:
        self._watchers.remove(table)
        self._presence.forget(table)

    def _hear(self, table: str, hint: bytes | None) -> None:
        is_position = hint is not None and hint.isdigit()
        if not is_position and hint != self._presence.name.encode():
            self._presence.look_at(table)
        if self.on_change and (hint is None or is_position):
            self.on_change(table, int(hint) if hint else None)

    def post_notes(self, notes: Mapping[str, bytes | None]) -> None:
        self._presence.post(notes)

    def notes(self, table: str) -> list[bytes]:
        self._clock.start()
        return self._presence.read(table)

    def _tell_notes(self, table: str, notes: list[bytes]) -> None:
        if table not in self._watchers.tables:
            self._presence.forget(table)
        elif self.on_notes:
            self.on_notes(table, notes)

    def check(self) -> None:
        """Raises if any shard is set up wrongly, or if none takes writes.

        One dead shard is allowed, because making every node unready would stop the other shards' tables too.
        """
        for findings in self._client.inspect():
            if complaint := findings.wrong_url or findings.risk:
                raise StoreError(complaint)
        self._clock.start()
        probes = [_PROBE(shard.tag, ["ready"], self._topology.publish) for shard in self._topology.shards()]
        faults = [reply for reply in self._client.run(probes, confirmed=True) if isinstance(reply, StoreError)]
        if len(faults) == len(probes):
            raise faults[0] if faults else StoreError(f"Redis cannot be reached: {self._topology.fault}")
        if refusal := self._watchers.refusal:
            raise StoreError(f"Redis: {refusal}")

    def maintain(self) -> None:
        self._topology.tend()
        self._watchers.tend()
        self._clock.start()
        self._clock.sync()
        self._client.inspect()
        if self._migration.is_finished():  # Until then, a table may still have the shorter life of an earlier release.
            self._upkeep.run()

    def close(self) -> None:
        self._lanes.stop()
        self._watchers.stop()
        self._presence.stop()
        self._topology.close()
