from contextlib import closing

import pytest

from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY, DamagedTable, StoreError
from spoons_api.store.redis import appending, reminders
from tests.support.logs import append, entry, write
from tests.support.processes import Redis, free_port, until
from tests.support.relay import Relay

A, B = "BBBBBB", "CCCCCC"
FIRST, SECOND = entry(1), entry(2)


@pytest.fixture
def relay(redis_server):
    with Relay(redis_server.port) as running:
        yield running


@pytest.fixture
def store_url(relay):
    return relay.url


def test_an_append_whose_reply_is_lost_is_stored_once_and_reported_as_stored(store, relay):
    write(store, A, [FIRST])
    relay.drop_reply_to(b"EVALSHA", times=2)
    assert store.log.append([append(A, FIRST, SECOND)]) == [True]
    assert (relay.replies_dropped, store.log.read(A, 1)) == (2, [FIRST, SECOND])


def test_an_append_that_arrives_after_its_life_is_not_stored(store, monkeypatch):
    write(store, A, [FIRST])
    monkeypatch.setattr(appending, "APPEND_LIFE_MS", -50)
    until(lambda: 100 < store.clock.now() % 1000 < 500)  # Where a clock that is read in whole seconds would let it by.
    late, repeated = store.log.append([append(A, FIRST, SECOND), append(A, NO_ENTRY, FIRST)])
    assert isinstance(late, StoreError) and repeated is True
    assert store.log.read(A, 1) == [FIRST]


@pytest.mark.slow
def test_sending_an_append_again_gives_it_no_longer_a_life(store, client, monkeypatch):
    write(store, A, [FIRST])
    monkeypatch.setattr(appending, "APPEND_LIFE_MS", 700)
    client.client_pause(1200, all=False)  # The first try times out, and Redis forgets it.
    [outcome] = store.log.append([append(A, FIRST, SECOND)])
    assert isinstance(outcome, StoreError) and store.log.read(A, 1) == [FIRST]


def test_appends_go_on_after_redis_forgets_its_scripts(store, client):
    write(store, A, [FIRST])
    client.script_flush()
    assert store.log.append([append(A, FIRST, SECOND)]) == [True]


def test_a_tables_keys_share_a_hash_tag(store, client):
    write(store, A, [FIRST])
    store.log.append([append(A, FIRST, SECOND, indexed=True, snapshot=b"state")])
    keys = sorted(client.keys(f"*{A}*"))
    assert keys == [b"spoons:{BBBBBB}:%b" % part for part in (b"landmarks", b"log", b"meta", b"snapshot")]


def test_a_full_redis_stores_no_part_of_an_append(store, client):
    write(store, A, [FIRST])
    client.config_set("maxmemory", 1)
    [outcome] = store.log.append([append(A, FIRST, SECOND, indexed=True, snapshot=b"state")])
    assert isinstance(outcome, StoreError)
    assert (store.log.read(A, 1), store.log.indexed(A), store.log.snapshot(A)) == ([FIRST], [], None)


def test_a_key_of_the_wrong_type_fails_only_its_own_table(store, client):
    client.set("spoons:{BBBBBB}:log", "noise")
    client.lpush("spoons:{CCCCCC}:snapshot", "noise")
    damaged, sound = store.log.append([append(table_id, NO_ENTRY, FIRST) for table_id in (A, B)])
    assert isinstance(damaged, DamagedTable) and sound is True
    assert store.log.snapshot(B) is None


def test_a_damaged_entry_among_those_missed_fails_only_its_own_table(store, client):
    write(store, A, [FIRST])
    client.xadd("spoons:{BBBBBB}:log", {"noise": "1"}, id="2-0")
    damaged, sound = store.log.append([append(A, FIRST, SECOND), append(B, NO_ENTRY, FIRST)])
    assert isinstance(damaged, DamagedTable) and sound is True


@pytest.mark.parametrize("has_appended", [False, True])
def test_a_demoted_primary_is_left_for_the_new_one_at_the_same_address(store, relay, client, tmp_path, has_appended):
    write(store, B, [FIRST] * has_appended)
    store.check()
    with Redis(tmp_path / "promoted") as promoted:
        client.replicaof("127.0.0.1", promoted.port)
        relay.target_port = promoted.port
        until(lambda: store.log.append([append(A, NO_ENTRY, FIRST)]) == [True], 5, "the new primary to be found")
        assert store.log.read(A, 1) == [FIRST]


def test_a_redis_that_is_not_there_is_an_error_and_not_a_hang():
    with closing(open_store(f"redis://127.0.0.1:{free_port()}")) as store:
        assert isinstance(store.log.append([append(A, NO_ENTRY, FIRST)])[0], StoreError)
        with pytest.raises(StoreError, match="cannot be reached"):
            store.log.read(A, 1)


@pytest.mark.parametrize(
    ("rights", "complaint"),
    [
        ("~spoons:* resetchannels +@all", "PUBLISH on the channels &spoons:"),
        ("~other:* &spoons:* +@all", "keys"),
        ("~spoons:* &spoons:* +@all -@scripting", "evalsha"),
        ("~spoons:* &spoons:* +@all -@stream", "can't run this command"),
        ("~spoons:* &spoons:* +@all -time", "time"),
    ],
)
def test_a_user_who_lacks_a_right_is_not_ready_and_is_told_which(redis_server, client, rights, complaint):
    client.execute_command("ACL", "SETUSER", "app", "on", ">secret", *rights.split())
    with closing(open_store(redis_server.url.replace("//", "//app:secret@"))) as store:
        with pytest.raises(StoreError, match=complaint):
            store.check()
        client.execute_command("ACL", "SETUSER", "app", "~spoons:*", "&spoons:*", "+@all")
        store.check()


def test_a_user_without_channels_is_told_the_truth_about_its_writes_and_its_watcher_says_why_it_is_deaf(
    cooperative, redis_server, client, caplog
):
    client.execute_command("ACL", "SETUSER", "app", "on", ">secret", "~spoons:*", "resetchannels", "+@all")
    heard = []
    with closing(open_store(redis_server.url.replace("//", "//app:secret@"))) as store:
        store.peers.broker.on_change = lambda table, position: heard.append(table)
        write(store, A, [FIRST])
        store.peers.broker.watch(A)
        until(lambda: "channels" in caplog.text)
        connections = client.info()["total_connections_received"]
        client.execute_command("ACL", "SETUSER", "app", "&spoons:*")
        until(lambda: heard)
        assert (client.info()["total_connections_received"], len(caplog.records)) == (connections, 1)
        store.check()


def test_a_full_redis_still_frees_expired_tables(store, client):
    write(store, A, [FIRST], expires_at=1)
    client.config_set("maxmemory", 1)
    store.maintain()
    assert client.keys(f"*{A}*") == []


def test_a_full_redis_still_gives_up_its_messages(store, client, monkeypatch):
    monkeypatch.setattr(appending, "SETTLED_MS", 0)
    monkeypatch.setattr(reminders, "HOLD_MS", 50)
    write(store, A, [FIRST], messages=[b"one", b"two"])
    client.config_set("maxmemory", 1)
    store.outbox.postpone(*store.outbox.claim(9, 60_000), 1)
    for expected in ((b"one", 1), (b"two", 0)):
        [claim] = until(lambda: store.outbox.claim(9, 60_000))
        assert (claim.message, claim.failures) == expected
        store.outbox.remove(claim)


def test_an_append_whose_reminder_redis_refuses_is_not_stored(store, client, open_another, monkeypatch):
    """Otherwise its node could die, and no other would ever look for the message."""
    monkeypatch.setattr(appending, "SETTLED_MS", 0)
    write(store, A, [FIRST])
    client.execute_command("ACL", "SETUSER", "default", "-zadd")
    with_news = append(A, FIRST, SECOND, messages=[b"news"])
    refused, routine = store.log.append([with_news, append(B, NO_ENTRY, FIRST, renews=False)])
    assert isinstance(refused, StoreError) and routine is True and store.log.read(A, 1) == [FIRST]
    client.execute_command("ACL", "SETUSER", "default", "+zadd")
    assert store.log.append([with_news]) == [True]
    store.close()
    assert [claim.message for claim in open_another().outbox.claim(9, 1000)] == [b"news"]


def test_a_lapsed_pointer_is_freed_and_one_that_was_set_again_is_not(store, client):
    for name in ("match: {odd} name", "renewed"):
        store.pointers.point(name, A, 50)
    store.pointers.point("renewed", B, 600_000, instead_of=A)
    until(lambda: store.maintain() or client.keys("*:pointer") == [b"spoons:{renewed}:pointer"])
    assert store.pointers.read("renewed") == B
