"""What Redis frees leaves its append-only file too."""

import pytest

from spoons_api.store.base import Listing
from spoons_api.store.redis import erasure
from tests.support.logs import entry, write
from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"


@pytest.fixture
def store_url(redis_server, monkeypatch):
    monkeypatch.setattr(erasure, "PERIOD_MS", 20)
    monkeypatch.setattr(erasure, "NOTICE_MS", 0)
    return redis_server.url


def rewrites(client):
    return client.info("commandstats").get("cmdstat_bgrewriteaof", {}).get("calls", 0)


def on_disk(redis_server):
    try:
        return b"".join(file.read_bytes() for file in redis_server.folder.rglob("*.aof*") if file.is_file())
    except FileNotFoundError:  # A rewrite has just ended.
        return on_disk(redis_server)


def test_a_freed_table_and_its_listing_leave_the_file(store, redis_server, client):
    write(store, A, [entry(1, body=b"Rosalind")], listing=Listing(("all",), 1, b"Marzipan"), expires_at=1)
    write(store, B, [entry(1)])
    assert b"Rosalind" in on_disk(redis_server) and b"Marzipan" in on_disk(redis_server)
    until(lambda: store.maintain() or not any(word in on_disk(redis_server) for word in (b"Rosalind", b"Marzipan")))
    redis_server.restart()
    assert store.log.read(B, 1) == [entry(1)]


@pytest.mark.parametrize(("large_bytes", "period_ms"), [(2**30, 3_600_000), (1, 86_400_000)])
def test_all_nodes_ask_for_one_rewrite_in_a_period(open_another, client, monkeypatch, large_bytes, period_ms):
    monkeypatch.setattr(erasure, "PERIOD_MS", 3_600_000)
    monkeypatch.setattr(erasure, "LARGE_BYTES", large_bytes)
    for table in (A, B):
        node = open_another()
        write(node, table, [entry(1)], expires_at=1)
        node.maintain()
    reminders = client.zrange("spoons:{home}:upkeep", 0, -1, withscores=True)
    times = [due for what, due in reminders if b"rewrite" in what]
    assert times and len(times) == len(set(times)) and not any(due % period_ms for due in times)


def test_a_redis_without_an_append_only_file_is_not_given_one(open_another, client):
    client.config_set("appendonly", "no")
    store = open_another(durable=False)
    write(store, A, [entry(1)], expires_at=1)
    store.maintain()
    later = store.clock.running_time() + 100
    until(lambda: store.maintain() or store.clock.running_time() > later)
    assert store.log.read(A, 1) == [] and rewrites(client) == 0


def test_a_refusal_is_logged_once_and_the_rewrite_comes_when_it_is_allowed(store, client, caplog):
    client.execute_command("ACL", "SETUSER", "default", "-bgrewriteaof")
    write(store, A, [entry(1)], expires_at=1)
    until(lambda: store.maintain() or client.info("errorstats").get("errorstat_NOPERM", {}).get("count", 0) > 1)
    assert caplog.text.count("deleted tables stay") == 1
    client.execute_command("ACL", "SETUSER", "default", "+bgrewriteaof")
    until(lambda: store.maintain() or rewrites(client))
