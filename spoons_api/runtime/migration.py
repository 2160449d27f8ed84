"""Upgrades the tables that an earlier release stored. It runs once, in the background, while the service runs.

Each table's log gets one more entry, with its games' summaries, its new expiry, its listing and a snapshot. No deadline
fires, so no game moves on. A table can be played before it is upgraded, since old entries are still readable. No table
expires until the migration has finished, however long the store refuses writes.
"""

from collections.abc import Callable
from functools import partial

import gevent

from ..store.base import DamagedTable, StoreError
from .faults import Faults
from .loop.scheduler import Scheduler
from .table.draft import Draft
from .table.replica import Replica

PAUSE_SECONDS = 0.001
RETRY_SECONDS = 3


def migrate(scheduler: Scheduler, faults: Faults) -> None:
    migration = scheduler.context.store.migration

    def migrate_all() -> None:
        for step in migration.tables():
            for table_id in step:
                # Retry this table alone. Starting again would append another entry to every table before it.
                _until_done(partial(_migrate_table, table_id, scheduler, faults), faults)
                gevent.sleep(PAUSE_SECONDS)

    _until_done(migrate_all, faults)
    _until_done(migration.finish, faults)


def _until_done(work: Callable[[], None], faults: Faults) -> None:
    while True:
        try:
            return work()
        except StoreError as error:
            faults.refusal("start-up, while looking for tables to migrate", error)
            gevent.sleep(RETRY_SECONDS)


def _migrate_table(table_id: str, scheduler: Scheduler, faults: Faults) -> None:
    try:
        _append_entries(table_id, scheduler)
    except DamagedTable as error:
        faults.of_table(table_id, error)


def _append_entries(table_id: str, scheduler: Scheduler) -> None:
    """Appends the migration's entry, or several if the table has more past games than fit in one."""
    context = scheduler.context
    replica = Replica(table_id, context.store, context.games)
    replica.catch_up()
    while (state := replica.state) and not state.table.closed:
        state.listing_before = ""  # Forces the table's row in the lists of tables to be written again.
        append = Draft(state.table.public_seq, is_migration=True).seal(replica, context, scheduler.annotators)
        assert append and append.entry
        [result] = context.store.log.append([append])
        if isinstance(result, StoreError):
            raise result
        if result is not True:  # Another write reached the table first, so reload it and try again.
            replica.state = None
            replica.catch_up()
            continue
        # Tells this node's copy of the table to catch up, since that copy still has the old expiry.
        scheduler.note_change(table_id, append.entry.position)
        if not state.table.past_games:
            return
        replica.advance(append.entry)
