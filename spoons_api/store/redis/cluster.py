"""Redis Cluster. redis-py keeps the map of slots; the pipelines are ours, since each must end in its own WAIT."""

from typing import Any

from redis.cluster import ClusterNode, NodesManager
from redis.crc import key_slot
from redis.exceptions import MovedError

from .keys import FIRST_HOME, homes
from .shard import Shard
from .topology import Discovered
from .url import Servers, at


class Cluster(Discovered):
    sharded = True
    # A cluster passes what is plainly published to every server. These channels stay with their slot.
    publish, subscribe, unsubscribe = "SPUBLISH", "SSUBSCRIBE", "SUNSUBSCRIBE"
    seconds_between_looks = 0.3

    def __init__(self, url: str, replicas: int) -> None:
        super().__init__()
        self._servers, self._replicas = Servers.parse(url, 6379), replicas
        if self._servers.path not in ([], ["0"]):
            raise ValueError("a cluster has only one database")
        Shard(self._servers.options, replicas)  # Refuses unknown options now, not at the first request.
        self._map: Any = None
        self._shards: dict[str, Shard] = {}
        self._homes: dict[Shard, str] = {}

    def shard_of(self, tag: str) -> Shard | None:
        nodes = self._map and self._map.slots_cache.get(key_slot(tag.encode()))
        if not nodes:
            return None
        primary = nodes[0]
        if primary.name not in self._shards:
            self._shards[primary.name] = Shard(at((primary.host, primary.port), self._servers.options), self._replicas)
        return self._shards[primary.name]

    def homes(self) -> dict[Shard, str]:
        return self._homes

    def home_of(self, tag: str) -> str:
        shard = self.shard_of(tag)
        return self._homes.get(shard, FIRST_HOME) if shard else FIRST_HOME

    def follow(self, moved: MovedError) -> None:
        self._map.move_slot(moved)
        self._find_homes()
        self.look_again()  # One slot seldom moves alone.

    def _look(self) -> None:
        if self._map:
            self._map.initialize()
        else:
            seeds = [ClusterNode(*address) for address in self._servers.addresses]  # type: ignore[no-untyped-call]
            self._map = NodesManager(seeds, from_url=True, dynamic_startup_nodes=False, **self._servers.options)
        self.fault = "no shard of the cluster serves this slot"
        primaries = {node.name for node in self._map.get_nodes_by_server_type("primary")}
        for name in self._shards.keys() - primaries:
            self._shards.pop(name).close()
        self._find_homes()

    def _find_homes(self) -> None:
        self._homes = {}
        for tag in homes():
            if shard := self.shard_of(tag):
                self._homes.setdefault(shard, tag)
        self.version += 1

    def close(self) -> None:
        super().close()
        if self._map:
            self._map.close()
