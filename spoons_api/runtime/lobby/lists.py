"""Lists of tables, for the operator and for people who look for a game.

A table's summary is stored with each log entry that changes the summary, so listing tables never loads one.
"""

import re
from collections.abc import Callable
from typing import Annotated

import msgspec
from msgspec import UNSET, Struct, UnsetType

from ...engine.declare.refusals import invalid
from ...engine.declare.units import GameName, Moment, Status
from ...engine.rules.presence import is_open_to_strangers
from ...engine.rules.seats import capacity, seats_taken
from ...engine.table.room import Room
from ...engine.table.state import Table
from ...limits.cpu import yielding
from ...store.base import Append, Listing, Page
from ...store.record import Record
from ..table.context import TableContext
from ..table.receipts import digest
from ..table.snapshots import TableState

ANY = "*"
JOINABLE = "joinable"
CURSOR = re.compile(r"[0-9]{15}[A-Z]{1,16}")
FOR_EVER = 2**53
MOST_READS = 4
"""The most index reads for one page of the public list. Expired rows are skipped, so one read may not fill a page."""


class Summary(Struct):
    """A table, as lists show it."""

    id: Annotated[str, "The room code."]
    game: GameName
    status: Status
    title: str | None
    players: Annotated[int, "How many players are seated."]
    max_players: int
    opened_at: Moment
    room: Annotated[Room | UnsetType, "The table's settings, with the app's `data`. Only the operator gets them."] = (
        UNSET
    )


class _Row(Summary):
    listed_until: int = 0


class TableList(Struct):
    """A page of tables, the newest first."""

    tables: list[Summary]
    next: Annotated[str | None, "The `cursor` of the next page, or null on the last page."]


_ROWS = msgspec.json.Decoder(_Row)


class Directory:
    def __init__(self, context: TableContext, wake: Callable[[str], None]) -> None:
        """Makes the directory. `wake` asks the scheduler to run the table with the given id, and returns at once."""
        self._store, self._games, self._wake = context.store, context.games, wake
        self._clock = context.clock

    def all(self, game: str | None, status: Status | None, limit: int, cursor: str | None) -> TableList:
        page = self._page(_list_name(game, status), limit, cursor)
        return TableList([_summary(_ROWS.decode(body), with_room=True) for body in page.bodies], page.next)

    def joinable(self, game: str | None, limit: int, cursor: str | None, with_rooms: bool) -> TableList:
        """Returns the `listed` tables that a stranger could join now, and where someone has lately been online."""
        found, now = list[Summary](), self._clock.now()
        for _ in range(MOST_READS):
            page = self._page(_list_name(game, JOINABLE), limit - len(found), cursor)
            for row in map(_ROWS.decode, yielding(page.bodies)):
                if row.listed_until > now:
                    found.append(_summary(row, with_rooms))
                # The listing expired while no node had the table loaded. Waking the table delists it.
                elif row.listed_until:
                    self._wake(row.id)
            if (cursor := page.next) is None or len(found) == limit:
                break
        return TableList(found, cursor)

    def _page(self, name: str, limit: int, cursor: str | None) -> Page:
        if cursor and not CURSOR.fullmatch(cursor):
            raise invalid("cursor", "Give the `next` of the page before, as it stands.")
        return self._store.index.page(name, limit, cursor)

    def annotate(self, state: TableState, record: Record, append: Append) -> None:
        listing = self._listing(state.table)
        state.listing = digest(msgspec.msgpack.encode(listing))
        if state.listing != state.listing_before:
            append.listing = listing

    def _listing(self, table: Table) -> Listing:
        if table.closed:
            return Listing((), table.opened_at, b"")
        game, room = self._games[table.game], table.room
        seats = seats_taken(table), capacity(table, game)
        row = _Row(table.id, table.game, table.status, room.title, *seats, table.opened_at, room)
        if is_open_to_strangers(table, game):
            row.listed_until = FOR_EVER if table.opened_by_key else table.listed_until or 0
        kinds = [None, table.status, *[JOINABLE] * bool(row.listed_until)]
        lists = tuple(_list_name(name, kind) for name in (None, table.game) for kind in kinds)
        return Listing(lists, table.opened_at, msgspec.json.encode(row))


def _summary(row: _Row, with_room: bool) -> Summary:
    room = row.room if with_room else UNSET
    return Summary(row.id, row.game, row.status, row.title, row.players, row.max_players, row.opened_at, room)


def _list_name(game: str | None, kind: str | None) -> str:
    return f"{game or ANY}:{kind or ANY}"
