"""The pass over an earlier release's tables, on every store."""

import shutil
from contextlib import closing

import apsw
import pytest

from tests.support.contract import ROOT
from tests.support.logs import entry, write
from tests.support.processes import until


@pytest.fixture
def overdue(store_url, request):
    """Fills the store as an earlier release did, with tables that are at the end of their time. Returns their ids."""
    if store_url.startswith("sqlite"):
        path = shutil.copy(ROOT / "tests/samples/format-1/store.sqlite", store_url.removeprefix("sqlite:///"))
        with closing(apsw.Connection(path)) as db:
            return {table for (table,) in db.execute("UPDATE tables SET expires_at = 1 RETURNING id").fetchall()}
    old, tables = request.getfixturevalue("old"), {"T0", "T1", "T2"}
    for table in tables:
        old.xadd(f"spoons:{{{table}}}:log", {"id": "first", "body": "{}"}, id="1-0")
        old.hset(f"spoons:{{{table}}}:meta", "expires_at", 1)
    return tables


def test_a_store_that_began_empty_has_nothing_to_migrate(store):
    write(store, "T0", [entry(1)])
    assert list(store.migration.tables()) == [] and store.migration.is_finished


def test_no_table_expires_until_the_migration_is_finished(overdue, store):
    assert {table for step in store.migration.tables() for table in step} == overdue
    until(lambda: store.clock.running_time() > 1)
    store.maintain()
    assert not store.has_expired(1) and all(store.log.read(table, 1, 1) for table in overdue)
    store.migration.finish()
    assert store.has_expired(1)
    until(lambda: store.maintain() or not any(store.log.read(table, 1, 1) for table in overdue))


def test_each_start_takes_the_migration_up_until_one_has_finished_it(overdue, open_another):
    for finishes in (False, True):
        with closing(open_another()) as store:
            assert {table for step in store.migration.tables() for table in step} == overdue
            if finishes:
                store.migration.finish()
    assert list(open_another().migration.tables()) == []
