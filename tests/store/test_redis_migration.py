"""A Redis that an earlier release wrote. Its keys are spelt out here, since they are part of those formats."""

import time

import pytest
import redis

from spoons_api.store.base import StoreError
from spoons_api.store.redis import migration, shared_clock
from tests.support.logs import append, entry, write
from tests.support.processes import until

FIRST = entry(1)
TABLES = [f"T{number}" for number in range(150)]
DAY_MS = 86_400_000

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("store_url", ["redis_server", "cluster"], indirect=True)]


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    monkeypatch.setattr(migration, "SCAN_STEP", 20)
    monkeypatch.setattr(shared_clock, "FRESH_MS", 200)


def format_1(old, table, life_ms=DAY_MS):
    old.xadd(f"spoons:{{{table}}}:log", {"id": FIRST.id, "body": FIRST.body}, id="1-0")
    old.pexpire(f"spoons:{{{table}}}:log", life_ms)
    old.set(f"spoons:{{{table}}}:snapshot", b"state", px=life_ms)


def format_2(old, table, expires_at):
    format_1(old, table, 31 * DAY_MS)
    old.hset(f"spoons:{{{table}}}:meta", mapping={"head": 1, "expires_at": expires_at, "plain_from": 1})
    old.pexpire(f"spoons:{{{table}}}:meta", 31 * DAY_MS)
    old.zadd("spoons:{home}:upkeep", {f"{table} expire {expires_at}": expires_at})


def migrate(store):
    tables = {table for step in store.migration.tables() for table in step}
    store.migration.finish()
    return tables


def with_a_ttl(old):
    return [key for key in old.scan_iter("spoons:*") if old.pttl(key) >= 0]


def test_another_programs_keys_call_for_no_migration(store, open_another, old):
    old.set("another:program", 1)
    write(store, "T0", [FIRST])
    assert list(store.migration.tables()) == list(open_another().migration.tables()) == []


def test_a_pass_that_is_made_again_adds_no_more_reminders(store, old):
    format_1(old, "T0")
    for _ in range(3):
        list(store.migration.tables())
    assert sum(map(old.zcard, old.scan_iter("*:upkeep"))) == 1


def test_every_table_is_handed_over_once_no_key_has_a_ttl_and_no_later_start_looks_again(store, open_another, old):
    for table in TABLES:
        format_1(old, table)
    old.set("another:program", 1, px=DAY_MS)
    steps = store.migration.tables()
    first = next(step for step in steps if step)
    assert with_a_ttl(old) == [] and old.pttl("another:program") > 0
    rest = list(steps)
    assert {table for step in (first, *rest) for table in step} == set(TABLES) and max(map(len, rest)) < 50
    store.migration.finish()
    assert list(open_another().migration.tables()) == []


def test_a_migration_that_is_broken_off_begins_again_and_two_may_run_together(open_another, old):
    for table in TABLES:
        format_1(old, table)
    next(open_another().migration.tables())
    slower = open_another().migration.tables()
    next(slower)
    assert migrate(open_another()) == set(TABLES)
    assert list(slower) == [] and with_a_ttl(old) == []


def test_nothing_is_freed_until_the_migration_has_finished_and_then_old_expiries_hold(store, old):
    now = round(time.time() * 1000)
    for table, expires_at in (("OVER", now - 1), ("RENEWED", now - 1), ("LASTING", now + DAY_MS)):
        format_2(old, table, expires_at)
    format_1(old, "BRIEF", 4000)
    format_1(old, "DAYLONG")
    assert len([table for step in store.migration.tables() for table in step]) == 5
    store.maintain()
    assert store.log.read("OVER", 1) == [FIRST]
    assert store.log.append([append("RENEWED", FIRST, entry(2), store.clock.running_time() + DAY_MS, renews=True)]) == [
        True
    ]
    store.migration.finish()
    until(lambda: store.maintain() or not (store.log.read("OVER", 1) or store.log.read("BRIEF", 1)))
    assert all(store.log.read(table, 1) for table in ("RENEWED", "LASTING", "DAYLONG"))
    assert list(old.scan_iter("*{BRIEF}*")) == []


def test_pointers_keep_their_time_and_a_message_that_had_lost_its_reminder_is_found(store, old):
    old.set("spoons:{lasting}:pointer", "T0", px=DAY_MS)
    old.set("spoons:{brief}:pointer", "T1", px=3000)
    old.rpush("spoons:{T0}:outbox", b"news")
    old.pexpire("spoons:{T0}:outbox", DAY_MS)
    assert store.pointers.read("lasting") == "T0"
    migrate(store)
    assert with_a_ttl(old) == []
    until(lambda: store.maintain() or not old.exists("spoons:{brief}:pointer"))
    assert store.pointers.point("lasting", "T2", DAY_MS) == "T0"
    assert [claim.message for claim in store.outbox.claim(9, 1000)] == [b"news"]


def test_what_the_earlier_nodes_said_of_presence_is_never_read_and_is_deleted(store, old):
    format_1(old, "T0")
    old.hset("spoons:{T0}:notes", "n0123456789ab", f"{2**43} in another form")
    assert store.peers.presence.read("T0") == []
    migrate(store)
    assert not old.exists("spoons:{T0}:notes")


def test_running_time_goes_on_from_where_format_2_stopped_and_that_release_can_no_longer_start(store, old):
    stopped_at = round(time.time() * 1000) - 400 * DAY_MS
    old.set("spoons:{home}:clock", f"0 {stopped_at} boot/1.000", px=30 * DAY_MS)
    format_2(old, "T0", stopped_at + DAY_MS)
    migrate(store)
    store.maintain()
    assert store.log.read("T0", 1) == [FIRST] and 0 <= store.clock.running_time() - stopped_at < 60_000
    with pytest.raises(redis.ResponseError, match="WRONGTYPE"):
        old.get("spoons:{home}:clock")  # Its nodes do this before anything else.


def test_a_store_of_a_later_format_is_refused(store, open_another, old):
    store.check()
    for record in old.scan_iter("*:clock"):
        old.hset(record, "format", 4)
    with pytest.raises(StoreError, match=r"format 4.*upgrade"):
        open_another().check()
