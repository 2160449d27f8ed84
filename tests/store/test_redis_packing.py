"""Redis packs the past of a log, and nobody who reads it can tell."""

import random

import pytest

from spoons_api.store.base import NO_ENTRY, Append, DamagedTable, Overtaken, StoreError
from spoons_api.store.redis import appending, packing
from tests.support.logs import append, entry
from tests.support.processes import until

A = "BBBBBB"
LOG = [entry(n, body=b"%d " % n * 200) for n in range(1, 121)]
INDEXED = [LOG[n - 1] for n in (1, 30, 31, 70, 71, 100)]


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(appending, "SETTLED_MS", 0)
    monkeypatch.setattr("spoons_api.store.packing.CHUNK_ENTRIES", 20)
    monkeypatch.setattr("spoons_api.store.packing.WORTH_PACKING_BYTES", 1)


def store_and_pack(store, entries):
    for new in entries:
        after = LOG[new.position - 2] if new.position > 1 else NO_ENTRY
        assert store.log.append([append(A, after, new, indexed=new in INDEXED)]) == [True]
    for _ in range(3):
        store.maintain()


on_one_redis = pytest.mark.parametrize("store_url", ["redis_server"], indirect=True)


def test_every_range_reads_as_it_was_written(store):
    store_and_pack(store, LOG)
    chance = random.Random(1)
    for first, last in [
        (1, 120),
        (30, 30),
        (21, 40),
        (100, 101),
        *(sorted(chance.sample(range(1, 125), 2)) for _ in range(40)),
    ]:
        assert store.log.read(A, first, last) == LOG[first - 1 : last]
        assert store.log.read(A, first) == LOG[first - 1 :]
        assert store.log.indexed(A, first, last) == [one for one in INDEXED if first <= one.position <= last]
    assert store.log.indexed(A) == INDEXED


@on_one_redis
def test_only_what_follows_the_last_indexed_entry_stays_plain(store, client):
    store_and_pack(store, LOG)
    until(lambda: store.maintain() or client.xlen("spoons:{BBBBBB}:log") == 20)
    assert client.xlen("spoons:{BBBBBB}:landmarks") == 0


@on_one_redis
def test_a_log_that_is_packed_to_its_end_goes_on(store, client):
    store_and_pack(store, LOG[:70])
    until(lambda: store.maintain() or client.xlen("spoons:{BBBBBB}:log") == 1)
    assert store.log.read(A, 70) == [LOG[69]]
    assert store.log.append([Append(A, LOG[69], None), append(A, NO_ENTRY, entry(1, "rival"))]) == [True, False]
    assert store.log.append([append(A, LOG[69], LOG[70], indexed=True), Append(A, LOG[69], None)]) == [
        True,
        Overtaken([LOG[70]]),
    ]
    store_and_pack(store, LOG[71:])
    assert (store.log.read(A, 1), store.log.indexed(A)) == (LOG, INDEXED)


@on_one_redis
def test_an_append_that_is_sent_again_after_it_was_packed_is_not_told_that_it_lost(store, monkeypatch):
    """Its node would decide the move again. Such a try is always late, since packing waits for longer than that."""
    store_and_pack(store, LOG[:40])
    monkeypatch.setattr(appending, "APPEND_LIFE_MS", -1000)
    [outcome] = store.log.append([append(A, LOG[8], LOG[9])])
    assert isinstance(outcome, StoreError)


@on_one_redis
def test_two_nodes_that_pack_the_same_entries_pack_them_once(store, open_another, monkeypatch):
    rival, read_range = open_another(), packing._range

    def be_overtaken(client, table, part, first, last):
        entries = read_range(client, table, part, first, last)
        if client is store._client and part == "landmarks":
            packing.pack_some(rival._client, A, last + 5)
        return entries

    monkeypatch.setattr(packing, "_range", be_overtaken)
    store_and_pack(store, LOG)
    assert (store.log.read(A, 1), store.log.indexed(A)) == (LOG, INDEXED)


@on_one_redis
def test_a_damaged_chunk_is_noticed(store, client):
    store_and_pack(store, LOG)
    chunks = until(lambda: store.maintain() or client.xrange("spoons:{BBBBBB}:packed"))
    client.delete("spoons:{BBBBBB}:packed")
    for at, fields in chunks:
        client.xadd("spoons:{BBBBBB}:packed", {"entries": fields[b"entries"][:-1] + b"?"}, id=at)
    with pytest.raises(DamagedTable):
        store.log.read(A, 1)
