"""Reads a range of a table's log, a page at a time. It waits for the store, so a table's jobs must never call it."""

from collections.abc import Iterator
from itertools import count

from ..limits.cpu import yield_to_loop, yielding
from ..store.base import DamagedTable, Entry, Store

PAGE = 256
FEW = 16
WIDEST = 1024
"""The most log positions that one read in `indexed` covers."""


def _page(store: Store, table_id: str, first: int, last: int) -> list[Entry]:
    entries = store.log.read(table_id, first, last)
    if len(entries) != last - first + 1:
        raise DamagedTable("an entry of the log is missing")
    return entries


def forwards(store: Store, table_id: str, first: int, last: int | None) -> Iterator[Entry]:
    """Yields the entries from `first` to `last`, or to the end of the log if `last` is None."""
    for start in count(first, PAGE) if last is None else range(first, last + 1, PAGE):
        end = start + PAGE - 1
        page = store.log.read(table_id, start, end) if last is None else _page(store, table_id, start, min(end, last))
        if not page:
            return
        yield from yielding(page)


def backwards(store: Store, table_id: str, first: int, last: int) -> Iterator[Entry]:
    for end in range(last, first - 1, -PAGE):
        yield from yielding(reversed(_page(store, table_id, max(first, end - PAGE + 1), end)))


def indexed(store: Store, table_id: str, first: int, last: int) -> Iterator[Entry]:
    """Yields only the entries that hold a deal, a round's result, or a host's change to a result or score.

    Such entries are adjacent in a game with real cards, and hundreds of moves apart in a game on screen. So the next
    read covers more of the log if the last one found few entries, and less if it found many.
    """
    width = FEW
    while first <= last:
        found = store.log.indexed(table_id, first, min(first + width - 1, last))
        yield from yielding(found)
        first += width
        width = min(4 * width, WIDEST) if len(found) < FEW else max(width * 2 * FEW // len(found), FEW)
        yield_to_loop()
