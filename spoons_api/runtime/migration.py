"""Brings the tables of an earlier release up to today's format, once, while the service runs.

Each table gets one more entry, with its games' summaries, its new expiry, its listing and a snapshot. No turn is taken,
so no game moves on. A table can be played before its turn here comes, since every entry is readable as it is.
"""

import gevent

from ..store.base import DamagedTable, StoreError
from .faults import Faults
from .table.context import TableContext
from .table.draft import Annotator, Draft
from .table.replica import Replica

PAUSE_SECONDS = 0.001
RETRY_SECONDS = 3


def migrate(context: TableContext, annotators: list[Annotator], faults: Faults) -> None:
    while True:
        try:
            for step in context.store.tables_to_migrate():
                for table_id in step:
                    try:
                        _migrate_table(table_id, context, annotators)
                    except DamagedTable as error:
                        faults.of_table(table_id, error)
                    gevent.sleep(PAUSE_SECONDS)
            context.store.finish_migration()
            return
        except StoreError as error:
            faults.refusal("the migration", error)
            gevent.sleep(RETRY_SECONDS)


def _migrate_table(table_id: str, context: TableContext, annotators: list[Annotator]) -> None:
    replica, store = Replica(table_id, context.store, context.games), context.store
    replica.catch_up()
    while (state := replica.state) and not state.table.closed and not 0 < state.expires_at < store.running_time():
        state.listing_before = ""  # So that it is listed afresh.
        append = Draft(state.table.public_seq, is_migration=True).seal(replica, context, annotators)
        assert append and append.entry
        [result] = store.append([append])
        if isinstance(result, StoreError):
            raise result
        if result is not True:  # Someone has played there meanwhile.
            replica.state = None
            replica.catch_up()
        elif state.table.past_games:
            replica.advance(append.entry)
        else:
            return
