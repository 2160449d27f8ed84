"""The Redis store, put together from its parts."""

from collections.abc import Mapping

import redis

from ..base import Append, Appended, AppendResult, Entry, Store, StoreError
from . import packing
from .appending import Appender
from .client import Call, Client, Script
from .clock import SharedClock
from .cluster import Cluster
from .index import RedisIndex
from .keys import key
from .lanes import Lanes
from .notes import Notes
from .outbox import RedisOutbox
from .reminders import Reminders
from .sentinel import Sentinel
from .shard import Shard
from .topology import Topology
from .upkeep import Upkeep
from .url import options_of
from .watch import Watchers

_POINT = Script("""
local table, life, instead_of = unpack(ARGV)
local current = redis.call('GET', KEYS[1])
if current and current ~= instead_of then return current end
redis.call('SET', KEYS[1], table, 'PX', life)
return table
""")

# One write of each kind that the store makes, so that a missing right shows here and not in the middle of a game.
_CHECK = Script("""
for _, command in ipairs({{'XADD', '*', 'id', 1}, {'HSET', 'id', 1}, {'ZADD', 1, 1}, {'RPUSH', 1}, {'SET', 1}}) do
  redis.call(command[1], KEYS[1], unpack(command, 2))
  redis.call('UNLINK', KEYS[1])
end
local published = redis.pcall(ARGV[1], KEYS[1], '')
if type(published) == 'table' then
  return redis.error_reply('NOPERM its user needs the right to ' .. ARGV[1] .. ' on the channels &spoons:*')
end
""")


def _topology(url: str, replicas: int) -> Topology:
    try:
        match url.partition("://")[0].partition("+")[2]:
            case "":
                return Topology(Shard(options_of(url), replicas))
            case "sentinel":
                return Sentinel(url, replicas)
            case "cluster":
                return Cluster(url, replicas)
        raise ValueError
    except (ValueError, TypeError, redis.RedisError):
        # The library's message can quote the password.
        raise StoreError("not a usable Redis URL: check its ports, its path and its options") from None


class RedisStore(Store):
    shared = True
    index: RedisIndex
    outbox: RedisOutbox

    def __init__(self, url: str, replicas: int = 0) -> None:
        topology = self._topology = _topology(url, replicas)
        client = self._client = Client(topology)
        clock = self._clock = SharedClock(client)
        reminders = Reminders(client, clock, "upkeep")
        self.index, self.outbox = RedisIndex(client, clock, reminders), RedisOutbox(client, clock)
        self._appender = Appender(client, clock, reminders, self.index, self.outbox)
        self._lanes = Lanes(topology, self._appender.append)
        self._upkeep = Upkeep(client, clock, reminders, self.index)
        self._watchers = Watchers(topology, self._hear)
        self._notes = Notes(client, clock, self._tell_notes)

    def now(self) -> int:
        return self._clock.now()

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
        # It needs no replica: it is used only if the log, which does, passes through it.
        # Unlike GET, MGET takes a key of the wrong type for a missing one.
        snapshot: bytes | None = self._client.ask(Call(table, ("MGET", key(table, "snapshot"))))[0]
        return snapshot

    def pointer(self, name: str) -> str | None:
        table: bytes | None = self._client.ask(Call(name, ("GET", key(name, "pointer"))), confirmed=True)
        return table.decode() if table else None

    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        current: bytes = self._client.ask(_POINT(name, ["pointer"], table, keep_ms, instead_of or ""), confirmed=True)
        return current.decode()

    def watch(self, table: str) -> None:
        self._watchers.add(table)

    def unwatch(self, table: str) -> None:
        self._watchers.remove(table)
        self._notes.forget(table)

    def _hear(self, table: str, hint: bytes | None) -> None:
        is_position = hint is not None and hint.isdigit()
        if not is_position and hint != self._notes.name.encode():
            self._notes.look_at(table)
        if self.on_change and (hint is None or is_position):
            self.on_change(table, int(hint) if hint else None)

    def post_notes(self, notes: Mapping[str, bytes | None]) -> None:
        self._notes.post(notes)

    def notes(self, table: str) -> list[bytes]:
        self._clock.start()
        return self._notes.read(table)

    def _tell_notes(self, table: str, notes: list[bytes]) -> None:
        if table not in self._watchers.tables:
            self._notes.forget(table)
        elif self.on_notes:
            self.on_notes(table, notes)

    def check(self) -> None:
        """One shard is enough. Were a dead one to make every node unready, it would stop every table."""
        self._clock.start()
        probes = [_CHECK(home, ["ready"], self._topology.publish) for home in self._topology.homes().values()]
        faults = [reply for reply in self._client.run(probes, confirmed=True) if isinstance(reply, StoreError)]
        if len(faults) == len(probes):
            raise faults[0] if faults else StoreError(f"Redis cannot be reached: {self._topology.fault}")
        if refusal := self._watchers.refusal:
            raise StoreError(f"Redis: its user needs the right to subscribe to the channels &spoons:* ({refusal})")

    def maintain(self) -> None:
        self._topology.tend()
        self._watchers.tend()
        self._clock.start()
        self._clock.sync()
        self._appender.send_owed_reminders()
        self._upkeep.run()

    def close(self) -> None:
        self._lanes.stop()
        self._watchers.stop()
        self._notes.stop()
        self._topology.close()
