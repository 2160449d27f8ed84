"""What nodes tell each other about a table, on every store that several can share."""

import pytest

from spoons_api.store.redis import presence
from tests.support.logs import append, entry, write
from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"

pytestmark = [
    pytest.mark.usefixtures("cooperative"),
    pytest.mark.parametrize("store_url", ["redis_server", "cluster"], indirect=True),
]


@pytest.fixture
def watching(store, open_another):
    """Opens a node that watches the table, and keeps the notes that it was last told of."""
    write(store, A, [entry(1)])

    def start():
        node, told = open_another(), [[]]
        node.peers.presence.on_notes = lambda table, others: told.append(others)
        node.check()
        node.peers.broker.watch(A)
        return node, told

    return start


def test_a_node_hears_of_appends_at_a_table_only_while_it_watches(store, open_another):
    node = open_another()
    node.check()
    heard, broker = [], node.peers.broker
    broker.on_change = lambda *change: heard.append(change)
    for table in (A, B):
        write(store, table, [entry(1)])
        broker.watch(table)
    until(lambda: set(heard) == {(A, None), (B, None)})  # Anything may have happened before each subscription began.
    broker.unwatch(A)
    store.log.append([append(table, entry(1), entry(2)) for table in (A, B)])
    until(lambda: (B, 2) in heard)
    assert (A, 2) not in heard


def test_each_node_is_told_of_the_others_notes_as_they_change(store, watching, monkeypatch):
    monkeypatch.setattr(presence, "RENEW_SECONDS", 600)
    (one, told_one), (two, told_two) = watching(), watching()
    one.peers.presence.post(A, b"1 \xff")
    two.peers.presence.post(A, b"")
    until(lambda: (told_one[-1], told_two[-1]) == ([b""], [b"1 \xff"]))
    _, told_latecomer = watching()
    until(lambda: told_latecomer[-1] == [b"", b"1 \xff"])
    assert (store.peers.presence.read(A), one.peers.presence.read(A)) == ([b"", b"1 \xff"], [b""])
    one.peers.presence.post(A, b"changed")
    two.peers.presence.withdraw(A)
    until(lambda: (told_one[-1], told_latecomer[-1]) == ([], [b"changed"]))
    assert store.log.read(A, 1) == [entry(1)]


@pytest.mark.slow
def test_a_note_lasts_while_its_node_lives_and_lapses_when_it_dies(watching, monkeypatch):
    monkeypatch.setattr(presence, "RENEW_SECONDS", 0.1)
    monkeypatch.setattr(presence, "LIFE_MS", 1000)
    (doomed, _), (survivor, told) = watching(), watching()
    doomed.peers.presence.post(A, b"here")
    outlived = survivor.clock.now() + 1500
    until(lambda: survivor.clock.now() > outlived)
    assert told == [[], [b"here"]]
    doomed._presence._runner.kill()
    until(lambda: told[-1] == [])
