"""Loading a real game's log from either store, whole and damaged."""

import sqlite3
from contextlib import closing
from copy import deepcopy
from typing import NamedTuple

import msgspec
import pytest

from spoons_api.games import GAMES
from spoons_api.runtime.table.replica import RECENT_ENTRIES, Replica
from spoons_api.runtime.table.snapshots import restore_snapshot
from spoons_api.store.base import DamagedTable, Entry
from spoons_api.store.format import FORMAT, encode_record
from spoons_api.store.record import Record
from tests.support.api import Api
from tests.support.logs import append, write
from tests.support.long_game import play_to_round


class Game(NamedTuple):
    id: str
    entries: list[Entry]
    snapshot: bytes


def _played(server, rounds):
    table_id = play_to_round(Api(server.port), rounds).id
    with closing(sqlite3.connect(server.folder / "spoons.db")) as db:
        rows = db.execute("SELECT position, id, body FROM entries WHERE table_id = ? ORDER BY position", (table_id,))
        entries = [Entry(*row) for row in rows]
        return Game(
            table_id, entries, *db.execute("SELECT body FROM snapshots WHERE table_id = ?", (table_id,)).fetchone()
        )


@pytest.fixture(scope="module")
def game(server):
    return _played(server, 3)


@pytest.fixture(scope="module")
def longer_game(server):
    return _played(server, 12)


def load(store, table_id, entries, snapshot=None):
    write(store, table_id, entries[:-1])
    assert store.log.append([append(table_id, *entries[-2:], snapshot=snapshot)]) == [True]
    replica = Replica(table_id, store, GAMES)
    replica.catch_up()
    return replica


def entries_read(store, monkeypatch, *game):
    found, read = [], store.log.read
    monkeypatch.setattr(store.log, "read", lambda *span: found.extend(entries := read(*span)) or entries)
    load(store, *game)
    return found


def state(replica):
    return replica.state, replica.head


def test_a_snapshot_gives_the_state_that_the_whole_log_gives(store, game):
    quickly = load(store, "QQQQQQ", game.entries, game.snapshot)
    assert restore_snapshot(game.snapshot, GAMES).position > 1
    assert state(quickly) == state(load(store, game.id, game.entries))


def test_loading_reads_only_the_end_of_a_long_log(store, longer_game, monkeypatch):
    read = entries_read(store, monkeypatch, *longer_game)
    assert read[0].position == restore_snapshot(longer_game.snapshot, GAMES).position
    assert len(read) < len(longer_game.entries) / 3


@pytest.mark.parametrize("batch", [1, 5, RECENT_ENTRIES + 1])
def test_a_table_that_follows_another_node_rolls_back_without_its_store(store, game, batch):
    replica = load(store, game.id, game.entries[:2])
    replica.store = None
    for first in range(2, len(game.entries), batch):
        replica.catch_up(game.entries[first : first + batch])
        before = deepcopy(state(replica))
        replica.state.table.players.clear()
        replica.roll_back()
        assert state(replica) == before
    assert state(replica) == state(load(store, "QQQQQQ", game.entries))


def test_a_table_is_not_rolled_back_to_a_history_that_the_log_has_lost(store, game):
    replica = load(store, game.id, game.entries[:10])
    replica.catch_up(game.entries[10:12])
    assert replica.catch_up() is None and replica.head == game.entries[9]
    replica.roll_back()
    assert replica.state is None


SNAPSHOT_DAMAGE = {
    "cut short": lambda snapshot: snapshot[:-40],
    "noise": lambda snapshot: b"\xff\xfe \x00 \x80 \x81",
    "one card changed": lambda snapshot: snapshot.replace(b'"AS"', b'"KH"'),
    "another version's": lambda snapshot: snapshot.replace(b" ", b" x", 1),
    "an unknown game's": lambda snapshot: b"snap" + snapshot,
}


@pytest.mark.parametrize("damage", SNAPSHOT_DAMAGE)
def test_a_damaged_snapshot_is_passed_over(store, game, damage):
    damaged = SNAPSHOT_DAMAGE[damage](game.snapshot)
    assert damaged != game.snapshot
    assert state(load(store, "QQQQQQ", game.entries, damaged)) == state(load(store, game.id, game.entries))


def test_a_snapshot_from_a_tail_that_the_log_has_lost_is_passed_over(store, game):
    shorter = game.entries[:20]
    assert state(load(store, "QQQQQQ", shorter, game.snapshot)) == state(load(store, game.id, shorter))


def test_a_snapshot_of_another_history_is_passed_over(store, game, longer_game):
    loaded = load(store, longer_game.id, longer_game.entries, game.snapshot)
    assert (loaded.state.table.id, loaded.state.table.rounds_dealt) == (longer_game.id, 12)


ENTRY_DAMAGE = {
    "damaged": lambda body: body[:-9],
    f"format {FORMAT + 1}.*upgrade": lambda body: body.replace(b'"format":%d' % FORMAT, b'"format":%d' % (FORMAT + 1)),
    "does not apply": lambda body: encode_record(msgspec.json.decode(body.replace(b'"card_', b'"cart_'), type=Record)),
}


@pytest.mark.parametrize("message", ENTRY_DAMAGE)
def test_an_entry_that_cannot_be_read_is_never_skipped(store, game, message):
    entries = list(game.entries)
    entries[-3] = Entry(entries[-3].position, entries[-3].id, ENTRY_DAMAGE[message](entries[-3].body))
    with pytest.raises(DamagedTable, match=message):
        load(store, game.id, entries)
