"""With replicas required, nobody is told of an entry that they lack."""

import signal

import pytest

from spoons_api.store.base import NO_ENTRY, Append, StoreError
from tests.support import programs
from tests.support.logs import append, entry, write
from tests.support.processes import Redis, until
from tests.support.redis_groups import ask, follows, replica_of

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
