"""Which primary has which keys."""

import time
from typing import Any

import gevent
import redis
from redis.exceptions import MovedError, RedisClusterException

from .keys import FIRST_SHARD_TAG
from .shard import Shard

FIRST_LOOK_SECONDS = 3


class Topology:
    """One primary, at an address that does not change. Sentinel and Cluster build on it."""

    sharded = False
    publish, subscribe, unsubscribe = "PUBLISH", "SUBSCRIBE", "UNSUBSCRIBE"

    def __init__(self, primary: Shard | None) -> None:
        self._primary = primary
        self.version = 0
        """Goes up whenever a key may have changed its shard."""
        self.fault = ""
        """Why a key has no shard."""

    def shard_of(self, tag: str) -> Shard | None:
        return self._primary

    def shards(self) -> list[Shard]:
        return [self._primary] if self._primary else []

    def shard_tag_of(self, tag: str) -> str:
        """Returns the tag under which the shard that has this tag keeps its own keys."""
        shard = self.shard_of(tag)
        return shard.tag if shard else FIRST_SHARD_TAG

    def start(self) -> None:
        """Waits until the servers have been asked for the topology once."""

    def tend(self) -> None:
        """Called about once a second."""

    def look_again(self, wait: float = 0) -> None:
        """Called when a shard fails, or turns out not to be a primary."""

    def follow(self, moved: MovedError) -> None:
        pass

    def close(self) -> None:
        for shard in self.shards():
            shard.close()


class Discovered(Topology):
    """A topology that servers have to be asked for. One greenlet asks, so that callers need not wait."""

    seconds_between_looks = 0.1

    def __init__(self) -> None:
        super().__init__(None)
        self._looking: Any = None
        self._looked_at = 0.0

    def _look(self) -> None:
        raise NotImplementedError

    def start(self) -> None:
        if not self.version:
            self.look_again(FIRST_LOOK_SECONDS)

    def look_again(self, wait: float = 0) -> None:
        if not self._looking:
            self._looking = gevent.spawn(self._look_when_rested)
        if wait:
            self._looking.join(wait)

    def _look_when_rested(self) -> None:
        gevent.sleep(max(0, self._looked_at + self.seconds_between_looks - time.monotonic()))
        try:
            self._look()
        except (redis.RedisError, RedisClusterException) as error:
            self.fault = str(error)
        self._looked_at = time.monotonic()

    def close(self) -> None:
        if self._looking:
            self._looking.kill()
        super().close()
