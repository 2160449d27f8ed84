"""With replicas required, nobody is told of an entry that they lack."""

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
    writer, reader = open_another(replicas=1), open_another(replicas=1)
    with replica_of(primary, tmp_path / "replica") as replica:
        until(lambda: follows(replica, primary))
        until(lambda: writer.append([append(A, NO_ENTRY, FIRST)]) == [True])
        replica.signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr("spoons_api.store.redis.client.REPLICA_WAIT_MS", 20)
            second = append(A, FIRST, SECOND, landmark=True)
            outcomes = [*writer.append([second]), *writer.append([second])]
            assert ask(primary, "XLEN", "spoons:{BBBBBB}:log") == 2
            outcomes += reader.append([Append(A, FIRST, None), append(A, FIRST, entry(2, "rival"))])
            assert all(isinstance(outcome, StoreError) for outcome in outcomes)
            for look in (lambda: reader.read(A, 1), lambda: reader.landmarks(A), reader.check):
                with pytest.raises(StoreError, match="0 of 1 replicas"):
                    look()
        replica.signal(signal.SIGCONT)
        assert reader.read(A, 1) == [FIRST, SECOND]
        assert ask(replica, "XLEN", "spoons:{BBBBBB}:log") == 2


def test_without_the_setting_no_replica_is_waited_for(store):
    write(store, A, [FIRST])
    store.check()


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
        store = stack.enter_context(
            closing(open_store(f"redis+sentinel://127.0.0.1:{sentinel.port}/spoons", replicas=1))
        )
        until(lambda: store.append([append(A, NO_ENTRY, FIRST)]) == [True])
        until(sentinel.begins_failover)
        until(lambda: is_primary(replicas[0]))
        if spare_joins_late:
            stack.enter_context(spare)
            until(lambda: follows(spare, primary))
        [outcome] = store.append([append(A, FIRST, SECOND)])
        assert isinstance(outcome, StoreError) or ask(replicas[0], "XLEN", "spoons:{BBBBBB}:log") == 2
