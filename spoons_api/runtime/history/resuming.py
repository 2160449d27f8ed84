"""What a listener has missed. The latest entries are in memory, and older ones are read beside the loop."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

from msgspec import Raw

from ...engine.declare.logged import ShownEvent, show
from ...engine.declare.refusals import TooFarBehind, invalid
from ...engine.declare.units import Viewer
from ...store.base import Store
from ...store.format import Record, decode, encode
from ..clock import in_slices
from ..node import Node
from ..table.live import LiveTable
from ..table.rendering import Update
from .records import READ_ENTRIES, read_entries

T = TypeVar("T")

MOST_BYTES_ON_THE_LOOP = 32_768


class _Gap(NamedTuple):
    """Where to look in the store."""

    viewer: Viewer
    oldest: int
    newest: int
    seq: int
    """The viewer's, at the newest."""


def resume(
    node: Node,
    table_id: str,
    token: str | None,
    after: int | None,
    then: Callable[[LiveTable, Update, Viewer, list[ShownEvent]], T],
) -> T:
    """Calls `then` in the table's turn, with all that the viewer was shown after `after`, so that none falls between.

    Without `after`, they begin with the oldest that can be resumed.
    """
    missed: list[ShownEvent] = []

    def attempt(live: LiveTable, update: Update, _: object) -> T | _Gap:
        viewer = live.viewer(token)
        rest = _from_memory(live, viewer, after)
        if rest is None:
            return _Gap(viewer, live.state.round_starts[0], live.replica.head.position, live.table.seq(viewer))
        return then(live, update, viewer, missed + rest)

    while isinstance(found := node.call(table_id, lambda live, arrived: live.viewer(token), attempt), _Gap):
        with node.costly():
            missed += _from_store(node.store, table_id, found, after)
        after = found.seq
    return found


def _from_memory(live: LiveTable, viewer: Viewer, after: int | None) -> list[ShownEvent] | None:
    seq = live.table.seq(viewer)
    if after is None or after == seq:
        return None if after is None else []
    if after > seq:
        raise invalid("after", f"Your latest event is {seq}. Read the view, and go on from its `seq`.")
    oldest, budget = live.state.round_starts[0], MOST_BYTES_ON_THE_LOOP
    found: list[ShownEvent] = []
    for entry in reversed(live.replica.recent):
        budget -= len(entry.body)
        if entry.position < oldest or budget < 0:
            break
        record = decode(entry.body)
        found = _shown(record, viewer, after) + found
        if record.seq(viewer) <= after:
            return found
    return None


def _from_store(store: Store, table_id: str, gap: _Gap, after: int | None) -> list[ShownEvent]:
    """They can be tens of thousands, so each is encoded here, beside the loop. Callers only pass them on."""
    newest_first: list[ShownEvent] = []
    for last in in_slices(range(gap.newest, gap.oldest - 1, -READ_ENTRIES)):
        for entry in in_slices(reversed(read_entries(store, table_id, max(gap.oldest, last - READ_ENTRIES + 1), last))):
            record = decode(entry.body)
            shown = _shown(record, gap.viewer, after or 0)
            newest_first += (cast(ShownEvent, Raw(encode(event))) for event in in_slices(reversed(shown)))
            if after is not None and record.seq(gap.viewer) <= after:
                return newest_first[::-1]
    if after is not None:
        raise TooFarBehind("Those events are too old to resume. Read the view, and go on from its `seq`.")
    return newest_first[::-1]


def _shown(record: Record, viewer: Viewer, after: int) -> list[ShownEvent]:
    before = record.seq(viewer)
    return show(record.events, viewer, before)[max(after - before, 0) :]
