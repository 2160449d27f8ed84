"""What nodes tell each other about a table, beside its log."""

import pytest

from spoons_api.store.redis import presence
from tests.support.logs import entry, write
from tests.support.processes import until

A = "BBBBBB"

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
        node.on_notes = lambda table, others: told.append(others)
        node.check()
        node.watch(A)
        return node, told

    return start


def test_each_node_is_told_of_the_others_notes_as_they_change(store, watching, monkeypatch):
    monkeypatch.setattr(presence, "RENEW_SECONDS", 600)
    (one, told_one), (two, told_two) = watching(), watching()
    one.post_notes({A: b"1 \xff"})
    two.post_notes({A: b""})
    until(lambda: (told_one[-1], told_two[-1]) == ([b""], [b"1 \xff"]))
    _, told_latecomer = watching()
    until(lambda: told_latecomer[-1] == [b"", b"1 \xff"])
    assert (store.notes(A), one.notes(A)) == ([b"", b"1 \xff"], [b""])
    one.post_notes({A: b"changed"})
    two.unwatch(A)
    until(lambda: (told_one[-1], told_latecomer[-1]) == ([], [b"changed"]))
    assert store.read(A, 1) == [entry(1)]


def test_a_note_lasts_while_its_node_lives_and_lapses_when_it_dies(watching, monkeypatch):
    monkeypatch.setattr(presence, "RENEW_SECONDS", 0.1)
    monkeypatch.setattr(presence, "LIFE_MS", 1000)
    (doomed, _), (survivor, told) = watching(), watching()
    doomed.post_notes({A: b"here"})
    outlived = survivor.now() + 1500
    until(lambda: survivor.now() > outlived)
    assert told == [[], [b"here"]]
    doomed._presence._runner.kill()
    until(lambda: told[-1] == [])
