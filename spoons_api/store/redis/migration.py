"""Migrates a Redis store of format 1 or 2. Every node runs the migration until one of them has finished it.

Those formats gave every key a TTL, and format 1 had no other record of a table's expiry. So the migration removes the
TTLs, stores a reminder for each table, pointer and outbox, and then yields every table's id to `runtime/`. Each step
is idempotent, and completion is recorded last, so nodes may crash or migrate concurrently.
"""

from collections.abc import Iterator

from ..base import DamagedTable, Migration, StoreError
from .client import Call, Client, Script
from .keys import FIRST_SHARD_TAG, STORE_FORMAT, key, tag_and_part
from .reminders import DELIVER, EXPIRE, UNPOINT, Reminders
from .shared_clock import SharedClock

SCAN_STEP = 200
UNKNOWN_LIFE_MS = 90 * 86_400_000
"""The lifetime of a table that has neither a TTL nor an expiry, until the runtime sets its real expiry."""

_MIGRATE_KEY = Script("migrate_key")
_MARK = key(FIRST_SHARD_TAG, "migrated")
_SET_MARK = Call(FIRST_SHARD_TAG, ("SET", _MARK, STORE_FORMAT))


def mark_if_empty(client: Client) -> None:
    """Marks the migration as finished if the store is empty."""
    if not any(part != "replicas" for step in _scan(client, "*") for _, part in step):
        client.ask(_SET_MARK)


class RedisMigration(Migration):
    def __init__(self, client: Client, clock: SharedClock, upkeep: Reminders, deliveries: Reminders) -> None:
        self._client, self._clock = client, clock
        self._reminders = {"log": (upkeep, EXPIRE), "pointer": (upkeep, UNPOINT), "outbox": (deliveries, DELIVER)}
        self.is_finished = False

    def ask_if_finished(self) -> bool:
        """Asks Redis whether any node has finished the migration, and updates `is_finished`."""
        self._clock.start()
        if not self.is_finished:
            self.is_finished = self._client.ask(Call(FIRST_SHARD_TAG, ("GET", _MARK)), confirmed=True) is not None
        return self.is_finished

    def tables(self) -> Iterator[list[str]]:
        """Yields the ids of all tables in small batches, some empty, until any node has finished the migration."""
        if not self.ask_if_finished():
            for step in self._steps():
                yield step
                if self.ask_if_finished():
                    return

    def finish(self) -> None:
        if not self.ask_if_finished():
            self._client.ask(_SET_MARK, confirmed=True)
            self.is_finished = True

    def _steps(self) -> Iterator[list[str]]:
        servers = self._servers()
        # Remove all TTLs before the runtime's slower work, because Redis may expire or evict a key that has a TTL.
        for keys in _scan(self._client, "*"):
            self._migrate(keys)
            yield []
        for keys in _scan(self._client, "log"):
            yield [table for table, _ in keys]
        if self._servers() != servers:  # SCAN cursors do not survive a change of server, so keys may be missed.
            raise StoreError("Redis restarted or failed over during the migration, which must begin again")

    def _servers(self) -> set[str]:
        return {findings.run_id for findings in self._client.inspect()}

    def _migrate(self, keys: list[tuple[str, str]]) -> None:
        now, calls = self._clock.running_time(), []
        for tag, part in keys:
            if part == "notes":  # Format 2's presence data. The nodes that wrote it have all stopped.
                calls.append(Call(tag, ("DEL", key(tag, part))))
            else:
                calls.append(_MIGRATE_KEY(tag, (part, "meta"), part, now, UNKNOWN_LIFE_MS))
            if part in self._reminders:
                reminders, what = self._reminders[part]
                calls.append(reminders.add(tag, what, 0))  # Always due at 0, so that a rerun adds no duplicate.
        for reply in self._client.run(calls, confirmed=True):
            if isinstance(reply, StoreError) and not isinstance(reply, DamagedTable):
                raise reply


def _scan(client: Client, part: str) -> Iterator[list[tuple[str, str]]]:
    """Scans every shard for keys whose last part matches the pattern `part`. Yields batches of (tag, part)."""
    for shard in client.topology.shards():
        cursor = None
        while cursor != b"0":
            scan = ("SCAN", cursor or 0, "MATCH", key("*", part), "COUNT", SCAN_STEP)
            cursor, names = client.ask(Call(shard.tag, scan))
            yield [*map(tag_and_part, names)]
