"""Reading and writing a table's log straight at its store."""

from itertools import pairwise

from spoons_api.catalog import GAMES
from spoons_api.engine.evolve import evolve, opened
from spoons_api.engine.views import view
from spoons_api.store.base import NO_ENTRY, Append, Entry
from spoons_api.store.format import decode

FAR_FUTURE = 2**43


def records(store, table_id):
    return [decode(entry.body) for entry in store.read(table_id, 1)]


def events_of(log):
    return [event for record in log for event in record.events]


def view_from(events, viewer, now):
    """The view that these events lead to, with no snapshot and no server."""
    table = opened(events[0])
    for event in events[1:]:
        evolve(table, event, GAMES)
    return view(table, GAMES[table.game], viewer, now)


def entry(position, name="entry"):
    return Entry(position, f"{name}-{position}", b"body \xff\x00 %d" % position)


def append(table_id, after, new, expires_at=FAR_FUTURE, **extras):
    return Append(table_id, after, new, expires_at, **{"renews": after is NO_ENTRY} | extras)


def write(store, table_id, entries, **extras):
    appends = [append(table_id, after, new, **extras) for after, new in pairwise([NO_ENTRY, *entries])]
    assert store.append(appends) == [True] * len(entries)
    return entries
