"""Work that must be done at a table, even if the node that caused it dies.

A script can change only one slot of a cluster, so the list of such work cannot change together with a log. Instead a
reminder is stored before the append, on the same shard, and falls due once that append has landed or never will.
A reminder says only where to look. The truth is with the table, so looking twice does no harm.
"""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from ..base import StoreError
from .client import Call, Client, Script
from .keys import key, shard_tags
from .shared_clock import SharedClock

HOLD_MS = 10_000
"""How long a reminder that was taken is hidden from other nodes."""
STRAYS_AT_ONCE = 8

EXPIRE = "expire"
RELIST = "relist"
PACK = "pack-"
"""Followed by the position up to which the log may be packed."""
UNPOINT = "unpoint"
"""This reminder has a pointer's name in place of a table."""
DELIVER = "deliver"
REWRITE = "rewrite"
"""This reminder has a shard's tag in place of a table."""

_TAKE = Script("take_reminders")


class Reminder(NamedTuple):
    shard_tag: str
    table: str
    what: str
    due: int
    """When the reminder is due, in running time."""

    @property
    def member(self) -> str:
        return f"{self.table} {self.what} {self.due}"


class Reminders:
    def __init__(self, client: Client, clock: SharedClock, name: str) -> None:
        self._client, self._clock, self._name = client, clock, name
        # When slots move, reminders stay under a tag that is no longer a shard's first. Those are searched in turn.
        self._strays = cycle(shard_tags() if client.topology.sharded else ())

    def add(self, table: str, what: str, due: int) -> Call:
        reminder = Reminder(self._client.topology.shard_tag_of(table), table, what, due)
        return Call(reminder.shard_tag, ("ZADD", key(reminder.shard_tag, self._name), due, reminder.member))

    def take(self, limit: int) -> list[Reminder]:
        """Returns up to `limit` reminders that are due from each shard that can be reached."""
        now = self._clock.running_time()
        tags = list({*(shard.tag for shard in self._client.topology.shards()), *islice(self._strays, STRAYS_AT_ONCE)})
        replies = self._client.run([_TAKE(tag, [self._name], now, now + HOLD_MS, limit) for tag in tags])
        taken = []
        for tag, members in zip(tags, replies, strict=True):
            for member in () if isinstance(members, StoreError) else members:
                table, what, due = member.decode().rsplit(" ", 2)
                taken.append(Reminder(tag, table, what, int(due)))
        return taken

    def settle(self, looked_at: Sequence[tuple[Reminder, int]]) -> None:
        """Moves each reminder to the time given with it, or removes it for 0. If that fails, it falls due again."""
        moved = [(old, due) for old, due in looked_at if due and due != old.due]
        added = self._client.run([self.add(old.table, old.what, due) for old, due in moved], confirmed=True)
        done = [old for old, due in looked_at if not due]
        done += [old for (old, _), reply in zip(moved, added, strict=True) if not isinstance(reply, StoreError)]
        self._client.run([Call(old.shard_tag, ("ZREM", key(old.shard_tag, self._name), old.member)) for old in done])
