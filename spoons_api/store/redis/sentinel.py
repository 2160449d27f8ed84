"""A primary that Redis Sentinel watches over.

In a planned failover, Sentinel promotes a replica while the old primary still takes writes, and still has its other
replicas to confirm them. So a write waits for every replica that the primary has, and if one comes or goes, nothing
counts until no sentinel knows of a failover. redis-py's `discover_master` would not do: it asks only one.
"""

from contextlib import suppress
from typing import Any, NamedTuple

import gevent
import redis

from .inspection import Requirements
from .shard import Roster, Shard
from .topology import Discovered
from .url import Address, Options, Servers, at


class Opinion(NamedTuple):
    """Which server one sentinel takes for the primary. Of several opinions, the greatest is the best informed."""

    epoch: int
    is_choosing: bool
    """Whether a failover has begun, whose new primary is not known yet."""
    primary: Address


class _Witness:
    """One sentinel. It may have no password, the primary's, or one of its own."""

    def __init__(self, options: Options, own_password: str | None) -> None:
        without = {name: value for name, value in options.items() if name not in ("username", "password")}
        ways = [without | {"password": own_password}] if own_password else [without, options]
        self._clients: list[Any] = [redis.Redis.from_pool(redis.ConnectionPool(**way)) for way in ways]

    def opinion(self, name: str) -> Opinion | str:
        """Returns the sentinel's opinion, or the reason why there is none."""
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


class Sentinel(Discovered):
    def __init__(self, url: str, requirements: Requirements) -> None:
        super().__init__()
        servers = Servers.parse(url, 26379)
        self._name, database = (*servers.path, "0") if len(servers.path) == 1 else servers.path
        self._options, self._requirements = servers.options | {"db": int(database)}, requirements
        Shard(self._options, requirements)  # Refuses unknown options now, not at the first request.
        self._witnesses = [_Witness(at(one, servers.options), servers.sentinel_password) for one in servers.addresses]
        self._address: Address | None = None

    def tend(self) -> None:
        self.look_again()

    def _look(self) -> None:
        # The replicas are counted first. If one has left to be promoted, a sentinel that is asked later knows why.
        primary = self._primary
        roster = self._roster_of(primary) if primary else None
        opinion = self._best_opinion()
        if primary is None or opinion.is_choosing or opinion.primary != self._address:
            self._move_to(opinion)
        elif roster:
            primary.roster = roster

    def _move_to(self, opinion: Opinion) -> None:
        if self._primary:
            self._primary.close()
            self._primary, self.version = None, self.version + 1
        self.fault = "Sentinel is changing the primary"
        if opinion.is_choosing:
            return
        primary = Shard(at(opinion.primary, self._options), self._requirements)
        if self._requirements.replicas != 0:
            primary.roster = self._roster_of(primary) or Roster(frozenset(), 0)
        if self._best_opinion() == opinion:
            self._primary, self._address, self.version = primary, opinion.primary, self.version + 1

    def _roster_of(self, primary: Shard) -> Roster | None:
        if self._requirements.replicas != 0 and not primary.fault():
            with suppress(redis.RedisError):
                replicas = primary.inspect().replicas
                keeping_up = sum(replica.lag_seconds <= 1 for replica in replicas)
                return Roster(frozenset((replica.host, replica.port) for replica in replicas), keeping_up)
        return None

    def _best_opinion(self) -> Opinion:
        asked = [gevent.spawn(witness.opinion, self._name) for witness in self._witnesses]
        answers = [asking.get() for asking in asked]
        if opinions := [answer for answer in answers if isinstance(answer, Opinion)]:
            return max(opinions)
        raise redis.ConnectionError(answers[0])

    def close(self) -> None:
        super().close()
        for witness in self._witnesses:
            witness.close()
