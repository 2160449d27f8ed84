"""Work that must be done at a table, even if the node that caused it dies.

A script can change only one slot of a cluster, so the list of such work cannot change together with a log. Instead a
reminder goes ahead of the append, in its pipeline and to its shard, and falls due once that append has landed or never
will. It says only where to look: the truth is with the table, and looking twice does no harm.
"""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from ..base import StoreError
from ..clock import Clock
from .client import Call, Client, Script
from .keys import homes, key

HOLD_MS = 10_000
"""How long a reminder that was taken is kept from other nodes."""
STRAYS_AT_ONCE = 8

# A full Redis refuses a script whose first write could take memory, and this one must work to free any.
_TAKE = Script("""
local now, held_until, limit = unpack(ARGV)
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, limit)
for _, member in ipairs(due) do
  redis.call('ZREM', KEYS[1], member)
  redis.call('ZADD', KEYS[1], held_until, member)
end
return due
""")


class Reminder(NamedTuple):
    home: str
    table: str
    what: str
    due: int

    @property
    def member(self) -> str:
        return f"{self.table} {self.what} {self.due}"


class Reminders:
    def __init__(self, client: Client, clock: Clock, name: str) -> None:
        self._client, self._clock, self._name = client, clock, name
        # When slots move, reminders stay under a tag that is no longer a shard's first.
        self._strays = cycle(homes() if client.topology.sharded else ())

    def add(self, table: str, what: str, due: int) -> Call:
        reminder = Reminder(self._client.topology.home_of(table), table, what, due)
        return Call(reminder.home, ("ZADD", key(reminder.home, self._name), due, reminder.member))

    def take(self, limit: int) -> list[Reminder]:
        """Up to `limit` from each shard that can be reached."""
        now = self._clock.now()
        tags = list({*self._client.topology.homes().values(), *islice(self._strays, STRAYS_AT_ONCE)})
        replies = self._client.run([_TAKE(tag, [self._name], now, now + HOLD_MS, limit) for tag in tags])
        taken = []
        for tag, members in zip(tags, replies, strict=True):
            for member in () if isinstance(members, StoreError) else members:
                table, what, due = member.decode().split()
                taken.append(Reminder(tag, table, what, int(due)))
        return taken

    def settle(self, looked_at: Sequence[tuple[Reminder, int]]) -> None:
        """Each with when to look again, or 0 for never. One that cannot be settled comes round again."""
        moved = [(old, due) for old, due in looked_at if due and due != old.due]
        added = self._client.run([self.add(old.table, old.what, due) for old, due in moved], confirmed=True)
        done = [old for old, due in looked_at if not due]
        done += [old for (old, _), reply in zip(moved, added, strict=True) if not isinstance(reply, StoreError)]
        self._client.run([Call(old.home, ("ZREM", key(old.home, self._name), old.member)) for old in done])
