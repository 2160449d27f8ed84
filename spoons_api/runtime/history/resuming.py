"""Finds the events that a listener has missed: the latest in memory, and older ones in the store."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple, TypeVar, cast

from msgspec import Raw

from ...engine.declare.logged import ShownEvent, show
from ...engine.declare.refusals import TooFarBehind, invalid
from ...engine.declare.units import Viewer
from ...limits.cpu import yielding
from ...store.base import Entry, Store
from ...store.format import decode, encode
from .. import pager
from ..loop.scheduler import Scheduler
from ..table.live import LiveTable
from ..table.rendering import Update

T = TypeVar("T")

MOST_BYTES_ON_THE_LOOP = 32_768


class _Gap(NamedTuple):
    """The range of the log in which to look for the events that a viewer has missed."""

    viewer: Viewer
    blind: bool
    oldest: int
    newest: int
    seq: int
    """The `seq` of the viewer's last event up to the position `newest`."""


def resume(
    scheduler: Scheduler,
    table_id: str,
    token: str | None,
    after: int | None,
    then: Callable[[LiveTable, Update, Viewer, list[ShownEvent]], T],
) -> T:
    """Calls `then` with the events that the viewer has missed: those whose `seq` is greater than `after`.

    If `after` is None, those are all the events that can still be resumed. No command runs at the table until `then`
    returns, so if `then` adds a listener, no event is lost between the missed ones and the listener's first.
    """
    missed: list[ShownEvent] = []

    def attempt(live: LiveTable, update: Update, _: object) -> T | _Gap:
        viewer = live.viewer(token)
        rest = _from_memory(live, viewer, after)
        if rest is None:
            return _gap(live, viewer)
        return then(live, update, viewer, missed + rest)

    while isinstance(found := scheduler.call(table_id, lambda live, arrived: live.viewer(token), attempt), _Gap):
        with scheduler.context.limits.cpu.costly():
            missed += _from_store(scheduler.context.store, table_id, found, after)
        after = found.seq
    return found


def _gap(live: LiveTable, viewer: Viewer) -> _Gap:
    table = live.table
    return _Gap(viewer, table.is_blind(viewer), live.state.round_starts[0], live.state.position, table.seq(viewer))


def _newest_first(entries: Iterable[Entry], gap: _Gap, after: int) -> Iterator[ShownEvent]:
    """Yields the viewer's events since `after`, newest first, numbering them down from the viewer's latest `seq`."""
    seq = gap.seq
    for entry in entries:
        events = [event for event in decode(entry.body).events if event.is_shown_to(gap.viewer)]
        seq -= len(events)
        yield from reversed(show(events, gap.viewer, seq, gap.blind)[max(after - seq, 0) :])
        if seq <= after:
            return


def _from_memory(live: LiveTable, viewer: Viewer, after: int | None) -> list[ShownEvent] | None:
    """Returns the missed events from the entries in memory, or None if the store must be read."""
    gap, budget = _gap(live, viewer), MOST_BYTES_ON_THE_LOOP
    if after is None or after == gap.seq:
        return None if after is None else []
    if after > gap.seq:
        raise invalid("after", f"Your latest event is {gap.seq}. Read the view, and go on from its `seq`.")

    def is_affordable(entry: Entry) -> bool:
        nonlocal budget
        budget -= len(entry.body)
        return entry.position >= gap.oldest and budget >= 0

    found = list(_newest_first(takewhile(is_affordable, reversed(live.replica.recent)), gap, after))
    return found[::-1] if len(found) == gap.seq - after else None


def _from_store(store: Store, table_id: str, gap: _Gap, after: int | None) -> list[ShownEvent]:
    """Reads the missed events from the store. They are encoded here, so that the scheduler is not held up."""
    events = _newest_first(pager.backwards(store, table_id, gap.oldest, gap.newest), gap, after or 0)
    found = [cast(ShownEvent, Raw(encode(event))) for event in yielding(events)]
    if after is not None and len(found) < gap.seq - after:
        raise TooFarBehind("Those events are too old to resume. Read the view, and go on from its `seq`.")
    return found[::-1]
