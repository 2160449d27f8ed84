"""Several Redis servers as one store, on loopback: a primary that sentinels watch over, and a cluster."""

from contextlib import ExitStack, suppress

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from .processes import Redis, free_port, until

DOWN_AFTER_MS = 2000
"""Sentinels ping once a second, so with less they would take a sound primary for a dead one."""
_REPLICATION = ("--appendfsync", "everysec", "--repl-diskless-sync-delay", "0")
"""Where there are replicas, they alone make the store durable."""


def ask(server, *command):
    """The reply as Redis sends it, or None if the server is down."""
    with suppress(redis.ConnectionError), redis.Redis.from_url(server.url, protocol=2, decode_responses=True) as client:
        client.response_callbacks.clear()
        return client.execute_command(*command)


def wait_until_packed(server):
    until(lambda: not any(" pack-" in due for due in ask(server, "ZRANGE", "spoons:{home}:upkeep", 0, -1)), 60)


def is_primary(server):
    return (ask(server, "ROLE") or [None])[0] == "master"


def follows(replica, primary):
    role = ask(replica, "ROLE") or []
    listed = f"port={replica.port},state=online" in (ask(primary, "INFO", "replication") or "")
    return role[:4] == ["slave", "127.0.0.1", primary.port, "connected"] and listed


def replica_of(primary, folder):
    return Redis(folder, *_REPLICATION, "--replicaof", "127.0.0.1", str(primary.port))


class _Group:
    def __enter__(self):
        with ExitStack() as stack:
            self._start(stack.enter_context)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()


class Sentinel(Redis):
    def __init__(self, folder, primary, quorum):
        super().__init__(folder)
        (self.folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self.port}\nsentinel monitor spoons 127.0.0.1 {primary.port} {quorum}\n"
            f"sentinel down-after-milliseconds spoons {DOWN_AFTER_MS}\nsentinel failover-timeout spoons 4000\n"
        )

    @property
    def command(self):
        return [self.program(), "sentinel.conf", "--sentinel"]

    def begins_failover(self):
        with suppress(redis.ResponseError):  # It has not heard from a replica lately.
            return ask(self, "SENTINEL", "FAILOVER", "spoons")


class Sentinels(_Group):
    """A primary with two replicas, and three sentinels."""

    def __init__(self, folder):
        self._folder = folder

    def _start(self, run):
        primary = run(Redis(f"{self._folder}/redis-0", *_REPLICATION))
        self.servers = [primary] + [run(replica_of(primary, f"{self._folder}/redis-{n}")) for n in (1, 2)]
        until(lambda: all(follows(replica, primary) for replica in self.servers[1:]), what="the replicas")
        self.sentinels = [run(Sentinel(f"{self._folder}/sentinel-{n}", primary, quorum=2)) for n in range(3)]
        self.url = f"redis+sentinel://{','.join(f'127.0.0.1:{one.port}' for one in self.sentinels)}/spoons"
        self.settle()

    @property
    def primary(self):
        _, port = ask(self.sentinels[0], "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "spoons")
        return next(server for server in self.servers if server.port == int(port))

    def settle(self):
        def knows_all(sentinel):
            state, *replicas = (
                dict(zip(flat[::2], flat[1::2], strict=True))
                for flat in [
                    ask(sentinel, "SENTINEL", "MASTER", "spoons"),
                    *ask(sentinel, "SENTINEL", "REPLICAS", "spoons"),
                ]
            )
            expected = ("master", str(self.primary.port), "2")
            is_sound = (state["flags"], state["port"], state["num-other-sentinels"]) == expected
            return is_sound and [replica["flags"] for replica in replicas] == ["slave"] * 2

        def is_settled():
            primary = self.primary
            in_step = all(follows(server, primary) for server in self.servers if server is not primary)
            return in_step and all(map(knows_all, self.sentinels))

        until(is_settled, 60, "the sentinels to settle")

    def fail_over(self):
        """Asks the last sentinel, so that the first one that a node knows of hears of it late."""
        old = self.primary
        until(self.sentinels[-1].begins_failover)
        until(lambda: self.primary is not old, 60, "the failover")
        self._deposed = old

    def kill_primary(self):
        old = self.primary
        old.kill()
        until(lambda: self.primary is not old, 60, "the failover")
        self._deposed = old

    def mend(self):
        """Sentinel would make the old primary a replica by itself, but only after some ten seconds."""
        self._deposed.options = (*_REPLICATION, "--replicaof", "127.0.0.1", str(self.primary.port))
        self._deposed.restart()
        self.settle()


class Cluster(_Group):
    def __init__(self, folder, shards=3, replicas=0):
        self._folder, self._shards, self._replicas = folder, shards, replicas

    def _start(self, run):
        self.servers, bus_ports = [], []
        for number in range(self._shards * (1 + self._replicas)):
            bus_ports.append(free_port())
            options = {"enabled": "yes", "port": bus_ports[-1], "node-timeout": DOWN_AFTER_MS}
            options |= {"require-full-coverage": "no", "allow-replica-migration": "no", "replica-validity-factor": 0}
            flags = [word for name, value in options.items() for word in (f"--cluster-{name}", str(value))]
            flags += _REPLICATION if self._replicas else ()
            self.servers.append(run(Redis(f"{self._folder}/redis-{number}", *flags)))
        self._ids = {server: ask(server, "CLUSTER", "MYID") for server in self.servers}
        for number, server in enumerate(self.servers):
            ask(server, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, server in enumerate(self.servers):
            if number < self._shards:
                first, after = (n * REDIS_CLUSTER_HASH_SLOTS // self._shards for n in (number, number + 1))
                ask(server, "CLUSTER", "ADDSLOTSRANGE", first, after - 1)
            for other, bus_port in zip(self.servers[:number], bus_ports, strict=False):
                ask(server, "CLUSTER", "MEET", "127.0.0.1", other.port, bus_port)
        for number, server in list(enumerate(self.servers))[self._shards :]:
            primary_id = self._ids[self.servers[number % self._shards]]
            until(lambda s=server, id_=primary_id: id_ in ask(s, "CLUSTER", "NODES"))
            ask(server, "CLUSTER", "REPLICATE", primary_id)
        self.url = f"redis+cluster://{','.join(f'127.0.0.1:{one.port}' for one in self.servers[:3])}"
        self.settle()

    def settle(self):
        def is_settled():
            primaries = self.primaries
            replicas = [server for server in self.servers if server not in primaries]
            maps = [sorted((*row[:2], row[2][1], len(row)) for row in ask(s, "CLUSTER", "SLOTS")) for s in self.servers]
            return (
                len(primaries) == self._shards
                and all(any(follows(replica, primary) for primary in primaries) for replica in replicas)
                and all("cluster_state:ok" in ask(server, "CLUSTER", "INFO") for server in self.servers)
                and all("fail" not in ask(server, "CLUSTER", "NODES") for server in self.servers)
                and all(ask(s, "CLUSTER", "NODES").count(" slave ") >= len(replicas) for s in primaries)
                and all([row[:3] for row in one] == [row[:3] for row in maps[0]] for one in maps)
            )

        until(is_settled, 60, "the cluster to settle")

    @property
    def primaries(self):
        return [server for server in self.servers if is_primary(server)]

    def primary_of(self, table_id):
        slot = key_slot(table_id.encode())
        rows = ask(self.primaries[0], "CLUSTER", "SLOTS")
        [port] = [primary[1] for first, last, primary, *_ in rows if first <= slot <= last]
        return next(server for server in self.servers if server.port == port)

    def fail_over(self, primary):
        replica = next(server for server in self.servers if follows(server, primary))
        ask(replica, "CLUSTER", "FAILOVER")
        until(lambda: is_primary(replica), what="the failover")
        self.settle()

    def kill_primary(self, primary):
        replicas = [server for server in self.servers if follows(server, primary)]
        primary.kill()
        until(lambda: any(map(is_primary, replicas)), 60, "the failover")

    def mend(self):
        for server in self.servers:
            if server.process.poll() is not None:
                server.start()
        self.settle()

    def begin_move(self, tag):
        slot, source = key_slot(tag.encode()), self.primary_of(tag)
        target = next(server for server in self.primaries if server is not source)
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", self._ids[source])
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", self._ids[target])
        return slot, source, target

    def move(self, tag):
        """Moves the slot of this hash tag to another shard, by the steps that `redis-cli --cluster reshard` takes."""
        slot, source, target = self.begin_move(tag)
        others = [server for server in self.primaries if server not in (source, target)]
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 2):
            ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)
        for server in (target, source, *others):
            ask(server, "CLUSTER", "SETSLOT", slot, "NODE", self._ids[target])
        self.settle()
