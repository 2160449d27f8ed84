"""The topology of a primary that Redis Sentinel manages.

In a planned failover, Sentinel promotes one replica while the old primary still takes writes, and the other replicas
still confirm them. Those writes would be lost. So a write waits for every replica that is in sync, and once the set of
replicas changes, no write is acknowledged until the sentinels report that no failover is under way.

redis-py's `discover_master` is not used, because it asks only one sentinel.
"""

from contextlib import suppress
from typing import Any, NamedTuple

import gevent
import redis

from .inspection import Requirements
from .shard import KnownReplicas, Shard
from .topology import DiscoveredTopology
from .url import Address, Options, Servers, at


class Opinion(NamedTuple):
    """One sentinel's view of which server is the primary. A more recent view compares as greater."""

    epoch: int
    is_choosing: bool
    """Whether a failover has begun but has not yet chosen the new primary."""
    primary: Address


class _SentinelClient:
    """A client of one sentinel, which may need no password, the primary's password, or its own."""

    def __init__(self, options: Options, own_password: str | None) -> None:
        without = {name: value for name, value in options.items() if name not in ("username", "password")}
        ways = [without | {"password": own_password}] if own_password else [without, options]
        self._clients: list[Any] = [redis.Redis.from_pool(redis.ConnectionPool(**way)) for way in ways]

    def opinion(self, name: str) -> Opinion | str:
        """Asks this sentinel which server is the primary called `name`. Returns an error message if it cannot say."""
        for _ in self._clients:
            try:
                return self._ask(name)
            except redis.AuthenticationError:
                self._clients.reverse()
            except redis.RedisError as error:
                return str(error)
        return "a sentinel refused the password"

    def _ask(self, name: str) -> Opinion | str:
        pipeline = self._clients[0].pipeline(transaction=False)
        primaries, address = pipeline.sentinel_masters().sentinel_get_master_addr_by_name(name).execute()
        if name not in primaries or not address:
            return f"a sentinel knows no primary named {name!r}"
        state, primary = primaries[name], (address[0].decode(), int(address[1]))
        is_choosing = "failover_in_progress" in state["flags"] and primary == (state["ip"], state["port"])
        return Opinion(state["config-epoch"], is_choosing, primary)

    def close(self) -> None:
        for client in self._clients:
            client.close()


class Sentinel(DiscoveredTopology):
    def __init__(self, url: str, requirements: Requirements) -> None:
        super().__init__()
        servers = Servers.parse(url, 26379)
        self._name, database = (*servers.path, "0") if len(servers.path) == 1 else servers.path
        self._options, self._requirements = servers.options | {"db": int(database)}, requirements
        Shard(self._options, requirements)  # Built only to reject unknown URL options at startup.
        self._sentinels = [
            _SentinelClient(at(one, servers.options), servers.sentinel_password) for one in servers.addresses
        ]
        self._address: Address | None = None

    def maintain(self) -> None:
        self.refresh()

    def _discover(self) -> None:
        # List the replicas before asking the sentinels. Then, if a replica is missing because it is being promoted, the
        # sentinels' answers are sure to show the failover.
        primary = self._primary
        known_replicas = self._replicas_of(primary) if primary else None
        opinion = self._best_opinion()
        if primary is None or opinion.is_choosing or opinion.primary != self._address:
            self._move_to(opinion)
        elif known_replicas:
            primary.known_replicas = known_replicas

    def _move_to(self, opinion: Opinion) -> None:
        if self._primary:
            self._primary.close()
            self._primary, self.version = None, self.version + 1
        self.fault = "Sentinel is changing the primary"
        if opinion.is_choosing:
            return
        primary = Shard(at(opinion.primary, self._options), self._requirements)
        if self._requirements.replicas != 0:
            primary.known_replicas = self._replicas_of(primary) or KnownReplicas(frozenset(), 0)
        if self._best_opinion() == opinion:
            self._primary, self._address, self.version = primary, opinion.primary, self.version + 1

    def _replicas_of(self, primary: Shard) -> KnownReplicas | None:
        if self._requirements.replicas != 0 and not primary.fault():
            with suppress(redis.RedisError):
                replicas = primary.inspect().replicas
                in_sync = sum(replica.lag_seconds <= 1 for replica in replicas)
                return KnownReplicas(frozenset((replica.host, replica.port) for replica in replicas), in_sync)
        return None

    def _best_opinion(self) -> Opinion:
        asked = [gevent.spawn(sentinel.opinion, self._name) for sentinel in self._sentinels]
        answers = [asking.get() for asking in asked]
        if opinions := [answer for answer in answers if isinstance(answer, Opinion)]:
            return max(opinions)
        raise redis.ConnectionError(answers[0])

    def close(self) -> None:
        super().close()
        for sentinel in self._sentinels:
            sentinel.close()
