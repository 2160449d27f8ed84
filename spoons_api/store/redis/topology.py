"""Maps each key's hash tag to the Redis primary that holds the key."""

import time
from typing import Any

import gevent
import redis
from redis.exceptions import MovedError, RedisClusterException

from .keys import FIRST_SHARD_TAG
from .shard import Shard

FIRST_REFRESH_SECONDS = 3


class Topology:
    """The simplest topology: one primary at a fixed address. Sentinel and Cluster are subclasses."""

    sharded = False
    publish, subscribe, unsubscribe = "PUBLISH", "SUBSCRIBE", "UNSUBSCRIBE"

    def __init__(self, primary: Shard | None) -> None:
        self._primary = primary
        self.version = 0
        """Incremented whenever a key may have moved to another shard."""
        self.fault = ""
        """The reason to report when `shard_of` returns None."""

    def shard_of(self, tag: str) -> Shard | None:
        return self._primary

    def shards(self) -> list[Shard]:
        return [self._primary] if self._primary else []

    def shard_tag_of(self, tag: str) -> str:
        """Returns the shard tag (see `keys.shard_tags`) of the shard that holds this hash tag."""
        shard = self.shard_of(tag)
        return shard.tag if shard else FIRST_SHARD_TAG

    def start(self) -> None:
        """Discovers the topology if that has not been done yet, and waits for the result."""

    def maintain(self) -> None:
        """Does any periodic check of the topology. The store calls it about once a second."""

    def refresh(self, wait: float = 0) -> None:
        """Rediscovers the topology in the background, and waits up to `wait` seconds for the result."""

    def follow(self, moved: MovedError) -> None:
        """Records a slot's new server, from a cluster's MOVED reply."""

    def close(self) -> None:
        for shard in self.shards():
            shard.close()


class DiscoveredTopology(Topology):
    """A topology that is learned by asking servers. A background greenlet asks, so that callers need not wait."""

    seconds_between_refreshes = 0.1

    def __init__(self) -> None:
        super().__init__(None)
        self._refreshing: Any = None
        self._refreshed_at = 0.0

    def _discover(self) -> None:
        raise NotImplementedError

    def start(self) -> None:
        if not self.version:
            self.refresh(FIRST_REFRESH_SECONDS)

    def refresh(self, wait: float = 0) -> None:
        if not self._refreshing:
            self._refreshing = gevent.spawn(self._refresh_after_pause)
        if wait:
            self._refreshing.join(wait)

    def _refresh_after_pause(self) -> None:
        gevent.sleep(max(0, self._refreshed_at + self.seconds_between_refreshes - time.monotonic()))
        try:
            self._discover()
        except (redis.RedisError, RedisClusterException) as error:
            self.fault = str(error)
        self._refreshed_at = time.monotonic()

    def close(self) -> None:
        if self._refreshing:
            self._refreshing.kill()
        super().close()
