"""SQLite packs what lies before a table's latest snapshot, and no reader can tell."""

from itertools import pairwise
from random import Random

import pytest

from spoons_api.store.base import NO_ENTRY, DamagedTable, Overtaken
from tests.support.logs import append, entry
from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"


@pytest.fixture
def store_url(tmp_path):
    return f"sqlite:///{tmp_path}/store.db"


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr("spoons_api.store.sqlite.entries.PACK_AFTER_MS", 0)


def long_log(store, table, length=2550):
    """Every hundredth entry is indexed, with a snapshot."""
    entries = [entry(position, table, b"move %d " % position * 20) for position in range(1, length + 1)]
    notable = {"indexed": True, "snapshot": b"state"}
    appends = [
        append(table, *pair, **{} if pair[1].position % 100 else notable) for pair in pairwise([NO_ENTRY, *entries])
    ]
    assert store.log.append(appends) == [True] * length
    return entries


def pack(store):
    until(lambda: store.maintain() or not store._db.reader.query("SELECT 1 FROM to_pack"))


def plain_positions(store, table):
    return [
        row[0] for row in store._db.reader.query("SELECT position FROM entries WHERE table_id = ? ORDER BY 1", table)
    ]


def test_a_packed_log_reads_as_before_in_any_range(store, at_once):
    entries, random = long_log(store, A), Random(1)
    pack(store)
    assert plain_positions(store, A) == [1, *range(100, 2500, 100), *range(2500, 2551)]
    assert (store.log.read(A, 1), store.log.indexed(A)) == (entries, entries[99::100])
    for _ in range(200):
        first, last = sorted(random.choices(range(1, 2600), k=2))
        assert store.log.read(A, first, last) == entries[first - 1 : last]


def test_entries_gather_before_they_are_packed(store):
    long_log(store, A, 500)
    store.maintain()
    assert len(plain_positions(store, A)) == 500


def test_no_append_can_take_the_place_of_a_packed_entry(store, at_once):
    entries = long_log(store, A, 200)
    pack(store)
    rivals = [append(A, entries[position - 1], entry(position + 1, "rival")) for position in (1, 100, 150)]
    assert store.log.append(rivals) == [False, Overtaken(entries[100:]), Overtaken(entries[150:])]
    assert store.log.append([append(A, *entries[99:101]), append(A, entries[-1], entry(201))]) == [True, True]
    assert store.log.read(A, 1) == [*entries, entry(201)]


def test_a_damaged_chunk_fails_only_the_reads_that_need_it(store, at_once):
    damaged, sound = long_log(store, A, 300), long_log(store, B, 300)
    pack(store)
    [(body,)] = store._db.reader.query("SELECT body FROM chunks WHERE table_id = ?", A)
    flipped = body[:500] + bytes([body[500] ^ 1]) + body[501:]
    store._writer.write(lambda db: db.change("UPDATE chunks SET body = ? WHERE table_id = ?", flipped, A))
    with pytest.raises(DamagedTable):
        store.log.read(A, 1)
    stale, next_ = store.log.append([append(A, damaged[50], entry(52)), append(B, sound[-1], entry(301))])
    assert isinstance(stale, DamagedTable) and next_ is True
    assert (store.log.read(A, 300), store.log.read(B, 1, 300)) == (damaged[-1:], sound)
    store.check()


def test_a_damaged_log_does_not_keep_others_from_being_packed(store, at_once):
    for table in (A, B):
        long_log(store, table, 300)
    sql = "UPDATE entries SET id = CAST(x'ff' AS TEXT) WHERE table_id = ? AND position = 50"
    store._writer.write(lambda db: db.change(sql, A))
    pack(store)
    assert (len(plain_positions(store, A)), plain_positions(store, B)) == (300, [1, 100, 200, 300])


def test_an_expired_tables_chunks_are_deleted(store, at_once):
    entries = long_log(store, A)
    pack(store)
    store.log.append([append(A, entries[-1], entry(2551), expires_at=1, renews=True)])
    until(lambda: store.maintain() or not store.log.read(A, 1))
    assert store._db.reader.query("SELECT count(*) FROM chunks") == [(0,)]
