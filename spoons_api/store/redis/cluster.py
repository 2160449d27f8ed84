"""The topology of a Redis Cluster.

redis-py keeps the map from slots to servers. Its cluster pipelines are not used, because each shard's pipeline must end
with a WAIT on the same connection.
"""

from typing import Any

from redis.cluster import ClusterNode, NodesManager
from redis.exceptions import MovedError

from .inspection import Requirements
from .keys import shard_tags, slot_of
from .shard import Shard
from .topology import DiscoveredTopology
from .url import Servers, at


class Cluster(DiscoveredTopology):
    sharded = True
    # A cluster broadcasts PUBLISH to every server, but keeps SPUBLISH within the channel's shard.
    publish, subscribe, unsubscribe = "SPUBLISH", "SSUBSCRIBE", "SUNSUBSCRIBE"
    seconds_between_refreshes = 0.3

    def __init__(self, url: str, requirements: Requirements) -> None:
        super().__init__()
        self._servers, self._requirements = Servers.parse(url, 6379), requirements
        if self._servers.path not in ([], ["0"]):
            raise ValueError("a cluster has only one database")
        Shard(self._servers.options, requirements)  # Built only to reject unknown URL options at startup.
        self._map: Any = None
        self._shards: dict[str, Shard] = {}
        self._tagged: list[Shard] = []

    def shard_of(self, tag: str) -> Shard | None:
        nodes = self._map and self._map.slots_cache.get(slot_of(tag))
        if not nodes:
            return None
        primary = nodes[0]
        if primary.name not in self._shards:
            options = at((primary.host, primary.port), self._servers.options)
            self._shards[primary.name] = Shard(options, self._requirements, in_cluster=True)
        return self._shards[primary.name]

    def shards(self) -> list[Shard]:
        return self._tagged

    def follow(self, moved: MovedError) -> None:
        self._map.move_slot(moved)
        self._tag_shards()
        self.refresh()  # Other slots have probably moved too.

    def _discover(self) -> None:
        if self._map:
            self._map.initialize()
        else:
            seeds = [ClusterNode(*address) for address in self._servers.addresses]  # type: ignore[no-untyped-call]
            self._map = NodesManager(seeds, from_url=True, dynamic_startup_nodes=False, **self._servers.options)
        self.fault = "no shard of the cluster serves this slot"
        primaries = {node.name for node in self._map.get_nodes_by_server_type("primary")}
        for name in self._shards.keys() - primaries:
            self._shards.pop(name).close()
        self._tag_shards()

    def _tag_shards(self) -> None:
        self._tagged = []
        for tag in shard_tags():
            if (shard := self.shard_of(tag)) and shard not in self._tagged:
                shard.tag = tag
                self._tagged.append(shard)
        self.version += 1

    def close(self) -> None:
        super().close()
        if self._map:
            self._map.close()
