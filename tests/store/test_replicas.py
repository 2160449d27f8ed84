"""Where a primary has replicas, nobody is told of an entry that they lack."""

import signal
from contextlib import ExitStack, closing

import pytest

from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY, Append, StoreError
from tests.support import programs
from tests.support.logs import append, entry, write
from tests.support.processes import Redis, until
from tests.support.redis_groups import Sentinel, ask, follows, is_primary, replica_of

A = "BBBBBB"
FIRST, SECOND = entry(1), entry(2)

pytestmark = pytest.mark.slow


@pytest.fixture
def primary(tmp_path):
    programs.require("redis-server", "valkey-server")
    with Redis(tmp_path / "primary", "--repl-diskless-sync-delay", "0") as running:
        yield running


@pytest.fixture
def store_url(primary):
    return primary.url


def test_no_writer_and_no_reader_learns_of_an_entry_until_the_replica_has_it(
    primary, open_another, tmp_path, monkeypatch
):
    writer, reader = open_another(), open_another()
    with replica_of(primary, tmp_path / "replica") as replica:
        until(lambda: follows(replica, primary))
        until(lambda: writer.log.append([append(A, NO_ENTRY, FIRST)]) == [True])
        replica.signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr("spoons_api.store.redis.client.REPLICA_WAIT_MS", 20)
            second = append(A, FIRST, SECOND, indexed=True)
            outcomes = [*writer.log.append([second]), *writer.log.append([second])]
            assert ask(primary, "XLEN", "spoons:{BBBBBB}:log") == 2
            outcomes += reader.log.append([Append(A, FIRST, None), append(A, FIRST, entry(2, "rival"))])
            assert all(isinstance(outcome, StoreError) for outcome in outcomes)
            for look in (lambda: reader.log.read(A, 1), lambda: reader.log.indexed(A), reader.check):
                with pytest.raises(StoreError, match="0 of 1 replicas"):
                    look()
        replica.signal(signal.SIGCONT)
        assert reader.log.read(A, 1) == [FIRST, SECOND]
        assert ask(replica, "XLEN", "spoons:{BBBBBB}:log") == 2


@pytest.fixture
def brief_waits(monkeypatch):
    monkeypatch.setattr("spoons_api.store.redis.client.REPLICA_WAIT_MS", 50)


@pytest.fixture
def replica(primary, tmp_path):
    with replica_of(primary, tmp_path / "replica") as running:
        until(lambda: follows(running, primary))
        yield running


def is_stored(store, after, new):
    return store.log.append([append(A, after, new)]) == [True]


def test_a_primary_that_never_had_a_replica_waits_for_none_unless_one_is_asked_for(store, open_another, brief_waits):
    write(store, A, [FIRST])
    store.check()
    with pytest.raises(StoreError, match="0 of 1 replicas"):
        open_another(replicas=1).check()


def test_a_replica_that_joins_later_is_waited_for(store, primary, request, brief_waits):
    write(store, A, [FIRST])
    replica = request.getfixturevalue("replica")
    store.maintain()
    replica.signal(signal.SIGSTOP)
    assert not is_stored(store, FIRST, SECOND)


def test_a_primary_that_is_cut_off_from_its_replica_acknowledges_nothing_even_after_restarts(
    store, open_another, primary, replica, brief_waits
):
    until(lambda: is_stored(store, NO_ENTRY, FIRST))
    replica.kill()
    until(lambda: "connected_slaves:0" in ask(primary, "INFO", "replication"))
    for disturb in (lambda: None, primary.restart):
        disturb()
        for node in (store, open_another()):
            with pytest.raises(StoreError, match=r"0 of 1 replicas.*delete the key spoons:\{home\}:replicas"):
                node.check()
            assert not is_stored(node, FIRST, SECOND)
    replica.start()
    until(lambda: is_stored(store, FIRST, SECOND))


def test_an_operator_can_say_that_the_replicas_have_gone_for_good(store, open_another, primary, replica, brief_waits):
    until(lambda: is_stored(store, NO_ENTRY, FIRST))
    replica.kill()
    until(lambda: "connected_slaves:0" in ask(primary, "INFO", "replication"))
    open_another(replicas=0).check()
    ask(primary, "DEL", "spoons:{home}:replicas")
    store.check()
    assert is_stored(store, FIRST, SECOND)


@pytest.mark.parametrize("has_a_sibling", [False, True])
def test_a_promoted_replica_waits_for_a_replica_only_if_there_was_another(
    store, primary, replica, tmp_path, brief_waits, has_a_sibling
):
    with ExitStack() as stack:
        if has_a_sibling:
            sibling = stack.enter_context(replica_of(primary, tmp_path / "sibling"))
            until(lambda: follows(sibling, primary))
        until(lambda: is_stored(store, NO_ENTRY, FIRST))
        until(lambda: ask(replica, "XLEN", "spoons:{BBBBBB}:log"))
        primary.kill()
    ask(replica, "REPLICAOF", "NO", "ONE")
    ask(replica, "CONFIG", "SET", "appendfsync", "always")
    with closing(open_store(replica.url)) as promoted:
        assert is_stored(promoted, FIRST, SECOND) is not has_a_sibling


def test_a_backup_over_the_replication_protocol_is_not_taken_for_a_replica(store, primary):
    with primary.connect() as backup:
        backup.sendall(b"SYNC\r\n")
        until(lambda: "state=online" in ask(primary, "INFO", "replication"))
        write(store, A, [FIRST])
    assert is_stored(store, FIRST, SECOND)


def test_where_wait_is_blocked_writes_are_refused_until_the_operator_waives_replicas(
    store, open_another, primary, replica
):
    ask(primary, "ACL", "SETUSER", "default", "-wait")
    with pytest.raises(StoreError, match=r"refuses WAIT.*SPOONS_REDIS_REPLICAS=0"):
        store.check()
    assert not is_stored(store, NO_ENTRY, FIRST) and ask(primary, "EXISTS", "spoons:{BBBBBB}:log") == 0
    write(open_another(replicas=0), A, [FIRST])


def test_a_full_primary_can_still_be_read_and_frees_what_has_expired(store, primary, replica):
    until(lambda: store.log.append([append(A, NO_ENTRY, FIRST, expires_at=1)]) == [True])
    ask(primary, "CONFIG", "SET", "maxmemory", 1)
    assert store.log.read(A, 1) == [FIRST]
    store.maintain()
    assert store.log.read(A, 1) == []


@pytest.mark.parametrize("spare_joins_late", [False, True])
def test_an_old_primary_that_still_has_a_replica_acknowledges_nothing_once_another_is_promoted(
    primary, tmp_path, spare_joins_late
):
    """The store is not maintained here, so it has had no look at the sentinel since the failover began."""
    spare = replica_of(primary, tmp_path / "spare")
    spare.options += ("--replica-priority", "0")
    with ExitStack() as stack:
        replicas = [stack.enter_context(replica_of(primary, tmp_path / "heir"))]
        if not spare_joins_late:
            replicas.append(stack.enter_context(spare))
        until(lambda: all(follows(replica, primary) for replica in replicas))
        sentinel = stack.enter_context(Sentinel(tmp_path / "sentinel", primary, quorum=1))
        store = stack.enter_context(closing(open_store(f"redis+sentinel://127.0.0.1:{sentinel.port}/spoons")))
        until(lambda: store.log.append([append(A, NO_ENTRY, FIRST)]) == [True])
        until(sentinel.begins_failover)
        until(lambda: is_primary(replicas[0]))
        if spare_joins_late:
            stack.enter_context(spare)
            until(lambda: follows(spare, primary))
        [outcome] = store.log.append([append(A, FIRST, SECOND)])
        assert isinstance(outcome, StoreError) or ask(replicas[0], "XLEN", "spoons:{BBBBBB}:log") == 2
