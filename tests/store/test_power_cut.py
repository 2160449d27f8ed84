"""SQLite through power cuts. At seeded points the files are copied as a cut would leave them, and later opened."""

import lzma
import shutil
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import gevent
import pytest

from spoons_api.store import open_store, packing
from spoons_api.store.base import NO_ENTRY, Listing
from spoons_api.store.sqlite import reserve, upkeep
from tests.support.disks import VolatileDisk, content_after
from tests.support.logs import FAR_FUTURE, append, entry

SAMPLES = Path(__file__).parents[1] / "samples"
TABLES = 8

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def constant_upkeep(monkeypatch):
    """Many cuts then fall within packing, deleting, shrinking and checkpoints."""
    monkeypatch.setattr("spoons_api.store.sqlite.entries.PACK_AFTER_MS", 0)
    monkeypatch.setattr(packing, "WORTH_PACKING_BYTES", 1000)
    monkeypatch.setattr(upkeep, "CHECKPOINT_AFTER_CHANGES", 40)
    monkeypatch.setattr(upkeep, "CHECKPOINT_AFTER_SECONDS", 0.1)
    monkeypatch.setattr(upkeep, "SPARE_PAGES", 0)
    monkeypatch.setattr(upkeep, "RUN_SECONDS", 0.002)
    monkeypatch.setattr(reserve, "RESERVE_BYTES", 0)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "live").mkdir()
    return tmp_path / "live"


@contextmanager
def volatile(folder):
    disk = VolatileDisk(folder)
    try:
        yield disk
    finally:
        disk.unregister()


@contextmanager
def reopened(files, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, (synced, steps) in files.items():
        (folder / name).write_bytes(content_after(synced, steps))
    with closing(open_store(f"sqlite:///{folder}/store.db")) as store:
        assert store._db.reader.query("PRAGMA integrity_check") == [("ok",)]
        yield store


def play(store, table, acknowledged, random, is_over):
    """Appends as the scheduler does, and now and then opens a table that expires at once."""
    while not is_over():
        last = acknowledged[-1] if acknowledged else NO_ENTRY
        new = entry(last.position + 1, table, random.randbytes(random.choice((40, 150, 150, 400, 1500))))
        is_notable = new.position % 10 == 0
        extras = {"indexed": True, "snapshot": new.id.encode() * 50, "listing": Listing(("all",), 1, new.body)}
        appends = [append(table, last, new, FAR_FUTURE, **extras if is_notable else {})]
        if random.random() < 0.05:
            appends.append(append(f"{table} {new.position}", NO_ENTRY, entry(1, body=bytes(9000)), expires_at=1))
        assert store.log.append(appends) == [True] * len(appends)
        acknowledged.append(new)
        gevent.sleep(random.choice((0, 0.001)))


def cuts_that_lose_something(folder, count, durable=True, surviving_share=0):
    random, cuts = Random(1), []
    logs = {f"T{number}": [] for number in range(TABLES)}

    def maybe_cut():
        if len(cuts) < count and random.random() < 0.04:
            lengths = {table: len(entries) for table, entries in logs.items()}
            cuts.append((disk.after_a_cut(lambda: random.random() < surviving_share), lengths))

    with volatile(folder) as disk:
        disk.before_step = maybe_cut
        with closing(open_store(f"sqlite:///{folder}/store.db", durable)) as store:
            players = [
                gevent.spawn(play, store, table, logs[table], Random(table), lambda: len(cuts) == count)
                for table in logs
            ]
            while len(gevent.joinall(players, timeout=0.002, raise_error=True)) < TABLES:
                store.maintain()
            assert store._db.reader.query("SELECT 1 FROM chunks"), "the load must include packing"
        losses = 0
        for files, lengths in cuts:
            with reopened(files, folder.with_name("after")) as store:
                found = {table: store.log.read(table, 1) for table in logs}
            assert all(entries == logs[table][: len(entries)] for table, entries in found.items())
            losses += any(len(found[table]) < length for table, length in lengths.items())
    return losses


def test_a_cut_that_drops_every_unsynced_write_loses_nothing_acknowledged(folder):
    assert cuts_that_lose_something(folder, 1000) == 0


def test_nor_does_one_that_drops_only_some_of_them(folder):
    assert cuts_that_lose_something(folder, 400, surviving_share=0.7) == 0


def test_with_durability_off_acknowledged_entries_are_lost_though_the_file_opens(folder):
    assert cuts_that_lose_something(folder, 400, durable=False) > 0


@pytest.mark.parametrize("surviving_share", [0, 0.7])
@pytest.mark.parametrize("sample", ["format-1/store.sqlite", "format-2/spoons.db.xz"])
def test_a_cut_during_the_migration_of_an_earlier_file_loses_nothing(folder, sample, surviving_share):
    content, random, cuts = (SAMPLES / sample).read_bytes(), Random(1), []
    (folder / "store.db").write_bytes(lzma.decompress(content) if sample.endswith("xz") else content)

    def logs(store):
        return {table: store.log.read(table, 1) for step in store.migration.tables() for table in step}

    with volatile(folder) as disk:
        disk.before_step = lambda: cuts.append(disk.after_a_cut(lambda: random.random() < surviving_share))
        with closing(open_store(f"sqlite:///{folder}/store.db")) as store:
            expected = logs(store)
        assert len(expected) >= 3
        for files in cuts[:: len(cuts) // 20] + cuts[-20:]:
            with reopened(files, folder.with_name("after")) as store:
                assert logs(store) == expected
