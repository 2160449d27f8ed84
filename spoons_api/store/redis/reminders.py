"""Reminders: a durable queue of delayed work, such as deleting a table, which any node can pick up.

A Lua script can write to only one slot of a cluster, so the queue cannot be updated atomically with a table's log.
Instead the reminder is stored first, on the table's shard, and is due only after the append has succeeded or failed. A
reminder only says which table to check. The table's own keys decide what is done, so a repeated check is harmless.
"""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from ..base import StoreError
from .client import Call, Client, Script
from .keys import key, shard_tags
from .shared_clock import SharedClock

HOLD_MS = 10_000
"""After one node takes a reminder, other nodes cannot take it for this long."""
OTHER_TAGS_AT_ONCE = 8

EXPIRE = "expire"
RELIST = "relist"
PACK = "pack-"
"""The prefix of a reminder to compress old log entries. The log position to stop at follows it."""
UNPOINT = "unpoint"
"""Deletes an expired name for a table (see `Pointers`). The reminder's `table` holds the pointer's name."""
DELIVER = "deliver"
REWRITE = "rewrite"
"""Rewrites a shard's append-only file. The reminder's `table` holds the shard's tag."""

_TAKE = Script("take_reminders")


class Reminder(NamedTuple):
    shard_tag: str
    table: str
    what: str
    due: int
    """When the reminder is due, in `Clock.running_time`."""

    @property
    def member(self) -> str:
        return f"{self.table} {self.what} {self.due}"


class Reminders:
    def __init__(self, client: Client, clock: SharedClock, name: str) -> None:
        self._client, self._clock, self._name = client, clock, name
        # Resharding can change a shard's tag and leave reminders under the old one, so `take` cycles through all tags.
        self._other_tags = cycle(shard_tags() if client.topology.sharded else ())

    def add(self, table: str, what: str, due: int) -> Call:
        reminder = Reminder(self._client.topology.shard_tag_of(table), table, what, due)
        return Call(reminder.shard_tag, ("ZADD", key(reminder.shard_tag, self._name), due, reminder.member))

    def take(self, limit: int) -> list[Reminder]:
        """Takes up to `limit` due reminders from each reachable shard, and hides them from other nodes for a while."""
        now = self._clock.running_time()
        tags = list(
            {*(shard.tag for shard in self._client.topology.shards()), *islice(self._other_tags, OTHER_TAGS_AT_ONCE)}
        )
        replies = self._client.run([_TAKE(tag, [self._name], now, now + HOLD_MS, limit) for tag in tags])
        taken = []
        for tag, members in zip(tags, replies, strict=True):
            for member in () if isinstance(members, StoreError) else members:
                table, what, due = member.decode().rsplit(" ", 2)
                taken.append(Reminder(tag, table, what, int(due)))
        return taken

    def reschedule(self, handled: Sequence[tuple[Reminder, int]]) -> None:
        """Moves each reminder to its new time, or deletes it if that time is 0. If that fails, it fires again."""
        moved = [(old, due) for old, due in handled if due and due != old.due]
        added = self._client.run([self.add(old.table, old.what, due) for old, due in moved], confirmed=True)
        done = [old for old, due in handled if not due]
        done += [old for (old, _), reply in zip(moved, added, strict=True) if not isinstance(reply, StoreError)]
        self._client.run([Call(old.shard_tag, ("ZREM", key(old.shard_tag, self._name), old.member)) for old in done])
