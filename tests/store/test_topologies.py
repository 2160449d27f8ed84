"""Sentinel and Cluster. The chaos runs put both through failovers in mid-game."""

import signal
from contextlib import closing

import pytest
from redis import SSLConnection

from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY, Listing, StoreError
from spoons_api.store.redis import appending
from spoons_api.store.redis.url import Servers
from tests.support.logs import append, entry, write
from tests.support.processes import ValkeyOverTls, free_port, until
from tests.support.redis_groups import Sentinel, ask

FIRST, SECOND = entry(1), entry(2)
TABLES = [f"T{number}" for number in range(12)]

on_a_cluster = pytest.mark.parametrize("store_url", ["cluster"], indirect=True)

pytestmark = pytest.mark.slow


def test_a_url_gives_its_servers_its_password_and_tls():
    servers = Servers.parse("rediss+sentinel://app:p%40ss,@one:1, [::1]:2,three/my%20name/3?ssl_ca_certs=/ca", 26379)
    assert (servers.addresses, servers.path) == ([("one", 1), ("::1", 2), ("three", 26379)], ["my name", "3"])
    expected = {"username": "app", "password": "p@ss,", "connection_class": SSLConnection, "ssl_ca_certs": "/ca"}
    assert expected.items() <= servers.options.items()


@pytest.mark.parametrize(
    "url",
    [
        "redis+sentinel://:secret@127.0.0.1:1",
        "redis+sentinel://:secret@127.0.0.1:1/name/first",
        "redis+cluster://:secret@127.0.0.1:1,",
        "redis+cluster://:secret@127.0.0.1:port",
        "redis+cluster://:secret@127.0.0.1:1/2",
        "redis+cluster://:secret@127.0.0.1:1?colour=red",
        "redis+other://:secret@127.0.0.1:1",
    ],
)
def test_a_wrong_url_is_refused_without_quoting_its_password(url):
    with pytest.raises(StoreError, match="not a usable") as refused:
        open_store(url)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("url", ["redis+sentinel://127.0.0.1:{}/spoons", "redis+cluster://127.0.0.1:{}"])
def test_servers_that_are_not_there_are_an_error_and_not_a_hang(url):
    with closing(open_store(url.format(free_port()))) as store:
        assert isinstance(store.log.append([append("T0", NO_ENTRY, FIRST)])[0], StoreError)
        with pytest.raises(StoreError, match="cannot be reached"):
            store.check()


@pytest.mark.parametrize(("password", "option"), [("", ""), ("secret", ""), ("own", "?sentinel_password=own")])
def test_a_sentinel_may_have_no_password_the_primarys_or_its_own(redis_server, tmp_path, password, option):
    ask(redis_server, "CONFIG", "SET", "requirepass", "secret")
    with Sentinel(tmp_path / "sentinel", redis_server, quorum=2) as sentinel:
        ask(sentinel, "ACL", "SETUSER", "default", f">{password}" if password else "nopass")
        url = f"redis+sentinel://:secret@127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/spoons/1{option}"
        with closing(open_store(url)) as store:
            assert write(store, "T0", [FIRST]) == store.log.read("T0", 1)


def test_a_plain_url_that_leads_to_a_sentinel_is_told_so(redis_server, tmp_path):
    with (
        Sentinel(tmp_path / "sentinel", redis_server, quorum=2) as sentinel,
        closing(open_store(sentinel.url)) as store,
        pytest.raises(StoreError, match=r"redis\+sentinel://"),
    ):
        store.check()


def test_a_plain_url_that_leads_to_a_cluster_stores_nothing_and_is_told_so(cluster):
    for server in cluster.servers:
        with closing(open_store(server.url, durable=False)) as store:
            outcomes = store.log.append([append(table, NO_ENTRY, FIRST) for table in TABLES])
            assert all("redis+cluster://" in str(outcome) for outcome in outcomes)
            with pytest.raises(StoreError, match=r"redis\+cluster://"):
                store.check()
        assert ask(server, "DBSIZE") == 0


def test_a_self_signed_certificate_is_refused_unless_the_url_trusts_it_or_waives_the_check(tmp_path):
    with ValkeyOverTls(tmp_path) as valkey:
        untrusting = valkey.url.partition("?")[0]
        for url in (valkey.url, f"{untrusting}?ssl_cert_reqs=none"):
            with closing(open_store(url)) as store:
                store.check()
        with closing(open_store(untrusting)) as store, pytest.raises(StoreError, match="certificate verify failed"):
            store.check()


def test_a_cluster_may_have_a_password(cluster):
    for server in cluster.servers:
        ask(server, "ACL", "SETUSER", "app", "on", ">secret", "~spoons:*", "&spoons:*", "+@all")
    with closing(open_store(cluster.url.replace("//", "//app:secret@"))) as store:
        store.check()
        assert store.log.append([append(table, NO_ENTRY, FIRST) for table in TABLES]) == [True] * len(TABLES)
    with closing(open_store(cluster.url.replace("//", "//app:wrong@"))) as store, pytest.raises(StoreError):
        store.check()


@on_a_cluster
def test_a_frozen_shard_holds_up_nothing_but_its_own_tables(cooperative, cluster, store):
    store.log.append([append(table, NO_ENTRY, FIRST) for table in TABLES])
    frozen = cluster.primary_of("index")
    stopped = {table for table in TABLES if cluster.primary_of(table) is frozen}
    outcomes = {}

    def done(appends, results):
        outcomes.update({one.table: result for one, result in zip(appends, results, strict=True)})

    frozen.signal(signal.SIGSTOP)
    try:
        store.log.submit([append(table, FIRST, SECOND, listing=Listing(("all",), 1, b"")) for table in TABLES], done)
        assert outcomes == {}
        until(lambda: len(outcomes) >= len(TABLES) - len(stopped))
        assert outcomes == dict.fromkeys(set(TABLES) - stopped, True)
        until(lambda: len(outcomes) == len(TABLES))
        assert stopped and all(isinstance(outcomes[table], StoreError) for table in stopped)
        store.check()
    finally:
        frozen.signal(signal.SIGCONT)
    until(lambda: store.log.append([append(table, FIRST, SECOND) for table in TABLES]) == [True] * len(TABLES))
    cluster.settle()


@on_a_cluster
def test_a_table_is_followed_when_its_slot_moves_and_so_are_its_reminders(
    cooperative, cluster, store, open_another, monkeypatch
):
    monkeypatch.setattr(appending, "SETTLED_MS", 0)
    heard, watcher = [], open_another()
    log = write(store, "T0", [FIRST], indexed=True, snapshot=b"state", messages=[b"news"])
    watcher.peers.broker.on_change = lambda table, position: heard.append(position)
    watcher.check()
    watcher.peers.broker.watch("T0")
    until(lambda: heard)
    home = store._topology.shard_tag_of("T0")
    for tag in ("T0", home):
        cluster.move(tag)
    until(lambda: watcher.maintain() or len(heard) > 1)
    assert store.log.append([append("T0", FIRST, SECOND)]) == [True]
    until(lambda: 2 in heard)
    assert (store.log.read("T0", 1), store.log.indexed("T0"), store.log.snapshot("T0")) == (
        [FIRST, SECOND],
        log,
        b"state",
    )
    assert [claim.message for claim in until(lambda: watcher.outbox.claim(9, 1000))] == [b"news"]


@on_a_cluster
def test_a_message_is_not_stored_while_the_slot_of_its_reminder_is_moving(cluster, store, open_another, monkeypatch):
    monkeypatch.setattr(appending, "SETTLED_MS", 0)
    store.check()
    home = store._topology.shard_tag_of("T0")
    slot, _, _ = cluster.begin_move(home)
    [refused] = store.log.append([append("T0", NO_ENTRY, FIRST, messages=[b"news"])])
    assert isinstance(refused, StoreError) and store.log.read("T0", 1) == []
    for server in cluster.servers:
        ask(server, "CLUSTER", "SETSLOT", slot, "STABLE")
    write(store, "T0", [FIRST], messages=[b"news"])
    assert [claim.message for claim in open_another().outbox.claim(9, 1000)] == [b"news"]
