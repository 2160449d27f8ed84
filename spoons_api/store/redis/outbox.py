"""Messages that wait to be delivered: a list beside each table's log, and a lease on its first message."""

import secrets
from collections.abc import Iterable

from ..base import Claim, Outbox, StoreError
from ..clock import ticks
from .client import Client, Script
from .clock import SharedClock
from .keys import BACKSTOP_MS
from .reminders import Reminder, Reminders

DELIVER = "deliver"
REST_MS = 250
"""Between two looks that find no reminder. A look goes to every shard, and each new message would cause one."""
_PARTS = ("outbox", "outbox-lease")

# Answers with the message and its failures, with when to look again, or with 0 if there is none.
_CLAIM = Script(f"""
local outbox, state = unpack(KEYS)
local lease, now, held_until = unpack(ARGV)
local message = redis.call('LINDEX', outbox, 0)
if not message then return 0 end
local holder, due, failures = unpack(redis.call('HMGET', state, 'lease', 'due', 'failures'))
if holder ~= lease and due and tonumber(due) > tonumber(now) then return tonumber(due) end
redis.call('HSET', state, 'lease', lease, 'due', held_until)
redis.call('PEXPIRE', state, {BACKSTOP_MS})
return {{message, tonumber(failures or 0)}}
""")

_REMOVE = Script("""
if redis.call('HGET', KEYS[2], 'lease') == ARGV[1] then
  redis.call('LPOP', KEYS[1])
  redis.call('DEL', KEYS[2])
end
return redis.call('LLEN', KEYS[1])
""")

_POSTPONE = Script("""
if redis.call('HGET', KEYS[2], 'lease') == ARGV[1] then
  redis.call('HSET', KEYS[2], 'lease', '', 'due', ARGV[2], 'failures', ARGV[3])
end
""")


class RedisOutbox(Outbox):
    def __init__(self, client: Client, clock: SharedClock) -> None:
        self._client, self._clock = client, clock
        self.reminders = Reminders(client, clock, "deliveries")
        self._fresh: dict[str, None] = {}
        """Tables that this process knows to have a message due, oldest first. They need not wait for a reminder."""
        self._rest_until = 0.0

    def stored(self, tables: Iterable[str]) -> None:
        if self.on_message:
            self._fresh |= dict.fromkeys(tables)
            self.on_message()

    def claim(self, limit: int, lease_ms: int) -> list[Claim]:
        self._clock.start()
        claims: list[Claim] = []
        # Reminders come first, or a steady flow of new messages would keep retries waiting.
        while len(claims) < limit and ticks() >= self._rest_until:
            if reminders := self.reminders.take(limit - len(claims)):
                claims += self._claim_reminded(reminders, lease_ms)
            else:
                self._rest_until = ticks() + REST_MS
        fresh = [table for table, _ in zip(self._fresh, range(limit - len(claims)), strict=False)]
        for table in fresh:
            del self._fresh[table]
        return claims + [found for found in self._claim(fresh, lease_ms) if isinstance(found, Claim)]

    def _claim_reminded(self, reminders: list[Reminder], lease_ms: int) -> list[Claim]:
        """The reminder of a message that is claimed stays, in case this node dies."""
        tables = list({reminder.table for reminder in reminders})
        found = dict(zip(tables, self._claim(tables, lease_ms), strict=True))
        self.reminders.settle([(one, due) for one in reminders if isinstance(due := found[one.table], int)])
        return [claim for claim in found.values() if isinstance(claim, Claim)]

    def _claim(self, tables: list[str], lease_ms: int) -> list[Claim | int | StoreError]:
        lease, now = secrets.token_hex(8), self._clock.now()
        replies = self._client.run([_CLAIM(table, _PARTS, lease, now, now + lease_ms) for table in tables], True)
        return [
            Claim(table, reply[0], reply[1], lease) if isinstance(reply, list) else reply
            for table, reply in zip(tables, replies, strict=True)
        ]

    def remove(self, claim: Claim) -> None:
        if self._client.ask(_REMOVE(claim.table, _PARTS, claim.lease)):
            self._fresh[claim.table] = None

    def postpone(self, claim: Claim, ms: int) -> None:
        due = self._clock.now() + ms
        self._client.ask(_POSTPONE(claim.table, _PARTS, claim.lease, due, claim.failures + 1))
        self._client.ask(self.reminders.add(claim.table, DELIVER, due))
