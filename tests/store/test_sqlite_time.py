"""SQLite's date follows the wall clock, and its running time does not. Earlier releases' files are migrated once."""

import lzma
import time
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from spoons_api.store import clock, open_store
from spoons_api.store.sqlite import local_clock, migration, upkeep
from tests.support.logs import entry, write

SAMPLES = Path(__file__).parents[1] / "samples"
A = "BBBBBB"
DAY = 86_400_000
STEPS = pytest.mark.parametrize("step", [-2 * DAY, 20_000 * DAY])


class Machine:
    """Clocks that a test can move, in milliseconds."""

    def __init__(self, monkeypatch):
        self.wall_ahead = self.passed = 0
        awake_ms = clock.awake_ms
        monkeypatch.setattr(time, "time", lambda: time.time_ns() / 1e9 + self.wall_ahead / 1000)
        for module in (clock, local_clock):
            monkeypatch.setattr(module, "awake_ms", lambda: awake_ms() + self.passed)


@pytest.fixture
def machine(monkeypatch):
    return Machine(monkeypatch)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "store.db"


def opened(path):
    return closing(open_store(f"sqlite:///{path}"))


def days_ahead(moment):
    return round((moment - time.time_ns() / 1e6) / DAY)


def test_running_time_starts_at_the_wall_clock_and_passes_only_while_the_store_is_open(path, machine):
    with opened(path) as store:
        assert days_ahead(store.clock.running_time()) == 0
        write(store, A, [entry(1)], expires_at=store.clock.running_time() + 3 * DAY)
        machine.passed += 2 * DAY
    machine.passed = machine.wall_ahead = 30 * DAY
    with opened(path) as store:
        store.maintain()
        assert days_ahead(store.clock.running_time()) == 2 and store.log.read(A, 1)
        machine.passed += 2 * DAY
        store.maintain()
        assert not store.log.read(A, 1)


def test_a_crash_loses_little_running_time(path, machine):
    with opened(path) as store:
        machine.passed += upkeep.SAVE_TIME_EVERY_MS + 1
        before = store.clock.running_time()
        store.maintain()
        store._db.close()
    with opened(path) as store:
        assert store.clock.running_time() >= before


@STEPS
def test_a_start_with_a_wrong_clock_expires_nothing_and_the_next_has_the_right_date(path, machine, step):
    with opened(path) as store:
        write(store, A, [entry(1)], expires_at=store.clock.running_time() + DAY, messages=[b"waiting"])
        store.pointers.point("match", A, DAY)
    for machine.wall_ahead in (step, 0):
        with opened(path) as store:
            store.maintain()
            assert days_ahead(store.clock.now()) == machine.wall_ahead / DAY
            assert store.log.read(A, 1) and store.pointers.read("match") == A
            [claim] = store.outbox.claim(1, DAY)
            store.outbox.postpone(claim, 0)


@STEPS
def test_a_step_is_adopted_without_a_restart_but_only_once_no_table_is_in_memory(path, machine, step):
    with opened(path) as store:
        write(store, A, [entry(1)], expires_at=store.clock.running_time() + DAY)
        machine.wall_ahead = step
        store.clock.is_in_use = lambda: True
        store.maintain()
        assert days_ahead(store.clock.now()) == 0
        store.clock.is_in_use = lambda: False
        store.maintain()
        assert days_ahead(store.clock.now()) == step / DAY and store.log.read(A, 1)


def run_sql(path, sql, *values):
    with closing(apsw.Connection(str(path))) as db:
        return db.execute(sql, values).fetchall()


@pytest.fixture(params=["format-1/store.sqlite", "format-2/spoons.db.xz"])
def earlier(request, path):
    """Puts an earlier release's file at `path`. Returns its tables, which expire a day after its last event."""
    content = (SAMPLES / request.param).read_bytes()
    path.write_bytes(lzma.decompress(content) if request.param.endswith("xz") else content)
    [(last_event,)] = run_sql(
        path, "SELECT CAST(body AS TEXT) ->> '$.events[0][0]' FROM entries ORDER BY rowid DESC LIMIT 1"
    )
    run_sql(path, "UPDATE tables SET expires_at = ?", last_event + DAY)
    return [table for (table,) in run_sql(path, "SELECT id FROM tables ORDER BY id")]


def kept(store, tables):
    store.maintain()
    return [table for table in tables if store.log.read(table, 1)]


@pytest.mark.parametrize("step", [-20_000 * DAY, 0, 20_000 * DAY])
def test_an_earlier_files_tables_keep_the_time_that_they_had_left_whatever_the_clock(path, machine, earlier, step):
    machine.wall_ahead = step
    with opened(path) as store:
        store.migration.finish()
        machine.passed += DAY // 2
        assert kept(store, earlier) == earlier
        machine.passed += DAY
        while kept(store, earlier):
            pass


def test_nothing_expires_until_the_migration_is_finished_and_it_is_finished_once(path, machine, earlier, monkeypatch):
    monkeypatch.setattr(migration, "STEP", 2)
    run_sql(path, "UPDATE tables SET expires_at = 5 WHERE id = ?", earlier[0])
    for _ in range(2):
        with opened(path) as store:
            machine.passed += 9 * DAY
            steps = list(store.migration.tables())
            assert [table for step in steps for table in step] == kept(store, earlier) == earlier
            assert max(map(len, steps)) == 2
    with opened(path) as store:
        store.migration.finish()
        assert list(store.migration.tables()) == []
    with opened(path) as store:
        assert list(store.migration.tables()) == []


def test_a_migrated_file_says_3_and_keeps_nothing_that_the_earlier_release_deleted(path, earlier):
    run_sql(path, "INSERT INTO snapshots VALUES ('GONE', ?)", b"Grandma Rosalind" * 500)
    run_sql(path, "DELETE FROM snapshots WHERE table_id = 'GONE'")
    assert b"Rosalind" in path.read_bytes()
    with opened(path):
        pass
    assert run_sql(path, "PRAGMA user_version") == [(3,)]
    assert b"Rosalind" not in path.read_bytes()
