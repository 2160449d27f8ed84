"""SQLite's syncs never hold the loop. Here each waits at a gate, so one that did would fail its test."""

import threading

import gevent
import pytest

from spoons_api.store.base import NO_ENTRY
from spoons_api.store.sqlite import upkeep
from tests.support import disks
from tests.support.logs import append, entry, write

A, B, C = "BBBBBB", "CCCCCC", "DDDDDD"


@pytest.fixture
def gate(tmp_path):
    gate = disks.Gate(tmp_path)
    disk = disks.SlowDisk(gate.path)
    yield gate
    disk.unregister()


@pytest.fixture
def store_url(tmp_path, gate):
    return f"sqlite:///{tmp_path}/store.db"


@pytest.fixture
def syncs(store, monkeypatch):
    """The thread of each sync from now on. One on the loop's thread skips the gate, so that the test cannot hang."""
    threads, loop, sync = [], threading.get_native_id(), disks._SlowFile.xSync

    def noted(file, flags):
        threads.append("loop" if threading.get_native_id() == loop else "beside")
        if threads[-1] == "beside":
            sync(file, flags)

    monkeypatch.setattr(disks._SlowFile, "xSync", noted)
    return threads


def wait_for(condition):
    with gevent.Timeout(20):
        while not condition():
            gevent.sleep(0.001)


def test_nothing_is_told_or_read_before_its_sync_and_what_comes_meanwhile_shares_the_next(store, gate, syncs):
    write(store, A, [entry(1)])
    told = []
    syncs.clear()

    def done(appends, results):
        told.extend(zip((one.table for one in appends), results, strict=True))

    with gate:
        store.log.submit([append(A, entry(1), entry(2))], done)
        wait_for(gate.is_reached)
        for table in (B, C):
            store.log.submit([append(table, NO_ENTRY, entry(1))], done)
            gevent.idle()
        pointing = gevent.spawn(store.pointers.point, "match", B, 60_000)
        gevent.idle()
        assert (told, store.log.read(A, 1), store.log.read(B, 1), store.pointers.read("match")) == (
            [],
            [entry(1)],
            [],
            None,
        )
    wait_for(lambda: len(told) == 3)
    assert (told, pointing.get()) == ([(A, True), (B, True), (C, True)], B)
    assert syncs == ["beside"] * 2


def test_no_upkeep_and_no_large_commit_syncs_on_the_loop(store, syncs, monkeypatch):
    monkeypatch.setattr(upkeep, "CHECKPOINT_AFTER_SECONDS", 0)
    monkeypatch.setattr("spoons_api.store.sqlite.entries.PACK_AFTER_MS", 0)
    for table, expires_at in ((A, 1), (B, 2**43), (C, 2**43)):
        entries = [entry(n, body=bytes(20_000)) for n in range(1, 100)]
        write(store, table, entries, expires_at=expires_at, snapshot=b"state", messages=[b"message"])
        store.maintain()
    store.outbox.remove(store.outbox.claim(1, 1000)[0])
    wait_for(lambda: store.maintain() or not store.log.read(A, 1))
    assert set(syncs) == {"beside"}


def test_reads_go_on_while_a_checkpoint_waits_for_the_disk(store, gate, syncs, monkeypatch):
    monkeypatch.setattr(upkeep, "CHECKPOINT_AFTER_SECONDS", 0)
    write(store, A, [entry(1)])
    with gate:
        checkpoint = gevent.spawn(store.maintain)
        wait_for(gate.is_reached)
        assert store.log.read(A, 1) == [entry(1)]
    checkpoint.get()


def test_a_table_whose_renewal_waits_for_a_commit_is_not_freed_meanwhile(store, gate, syncs):
    write(store, A, [entry(1)], expires_at=1)
    with gate:
        store.log.submit([append(B, NO_ENTRY, entry(1))], lambda *_: None)
        wait_for(gate.is_reached)
        store.log.submit([append(A, entry(1), entry(2), renews=True)], lambda *_: None)
        freeing = gevent.spawn(store.maintain)
        gevent.idle()
    freeing.get()
    assert store.log.read(A, 1) == [entry(1), entry(2)]
