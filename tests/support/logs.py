"""Reading and writing a table's log straight at its store."""

from itertools import pairwise

from spoons_api.engine.declare.logged import as_event
from spoons_api.engine.evolve import event_types, opened
from spoons_api.engine.referee import apply
from spoons_api.engine.table.events import TableOpened
from spoons_api.games import GAMES
from spoons_api.store.base import NO_ENTRY, Append, Entry
from spoons_api.store.format import decode

from .engine import plain_view

FAR_FUTURE = 2**43


def records(store, table_id):
    return [decode(entry.body) for entry in store.log.read(table_id, 1)]


def events_of(log):
    return [event for record in log for event in record.events]


def replayed(events, table=None):
    """The table that these logged events lead to, with no snapshot and no server."""
    for event in events:
        if table is None:
            table = opened(as_event(event, TableOpened), GAMES)
        else:
            apply(table, as_event(event, event_types(GAMES[table.game])[event.type]), GAMES)
    return table


def view_from(events, viewer, now):
    return plain_view(replayed(events), viewer, now)


def entry(position, name="entry", body=None):
    return Entry(position, f"{name}-{position}", body or b"body \xff\x00 %d" % position)


def append(table_id, after, new, expires_at=FAR_FUTURE, **extras):
    return Append(table_id, after, new, expires_at, **{"renews": after is NO_ENTRY} | extras)


def write(store, table_id, entries, **extras):
    appends = [append(table_id, after, new, **extras) for after, new in pairwise([NO_ENTRY, *entries])]
    assert store.log.append(appends) == [True] * len(entries)
    return entries
