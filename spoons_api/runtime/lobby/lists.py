"""Lists of tables, for the operator and for people who look for a game.

A table's summary is stored with the entry that changes it, so a list never loads a table.
"""

import re
import secrets
from typing import Annotated

import gevent
import msgspec
from msgspec import Struct

from ...engine.declare.logged import LoggedEvent
from ...engine.declare.refusals import invalid
from ...engine.declare.units import GameName, Moment, Status
from ...engine.rules.seating import can_join, capacity, seats_taken
from ...engine.table.state import Table
from ...store.base import Append, DamagedTable, Listing, StoreError
from ..faults import Faults
from ..table.context import TableContext
from ..table.receipts import digest
from ..table.replica import Replica
from ..table.snapshots import TableState

ANY = "*"
CURSOR = re.compile(r"[0-9]{15}[A-Z]{1,16}")
CLAIM_MS = 10_000
PAUSE_SECONDS = 0.01
RETRY_SECONDS = 3


class Summary(Struct):
    """A table, as lists show it."""

    id: Annotated[str, "The room code."]
    game: GameName
    status: Status
    title: str | None
    players: Annotated[int, "How many are seated."]
    max_players: int
    opened_at: Moment


class TableList(Struct):
    """A page of tables, the newest first."""

    tables: list[Summary]
    next: Annotated[str | None, "The `cursor` of the next page, or null on the last."]


_SUMMARIES = msgspec.json.Decoder(Summary)


class Directory:
    def __init__(self, context: TableContext, faults: Faults) -> None:
        self._store, self._games, self._faults = context.store, context.games, faults
        self._name = secrets.token_hex(8)
        self._back_filling = gevent.spawn(self._back_fill)

    def all(
        self, game: str | None = None, status: Status | None = None, limit: int = 50, cursor: str | None = None
    ) -> TableList:
        return self._page(_list_name(game, status), limit, cursor)

    def joinable(self, game: str | None = None, limit: int = 50, cursor: str | None = None) -> TableList:
        """The `listed` tables that a stranger could join now."""
        return self._page(_list_name(game, "joinable"), limit, cursor)

    def _page(self, name: str, limit: int, cursor: str | None) -> TableList:
        if cursor and not CURSOR.fullmatch(cursor):
            raise invalid("cursor", "Give the `next` of the page before, as it stands.")
        page = self._store.index.page(name, limit, cursor)
        return TableList([*map(_SUMMARIES.decode, page.bodies)], page.next)

    def annotate(self, state: TableState, events: list[LoggedEvent], append: Append) -> None:
        listing = self._listing(state.table)
        state.listing = digest(msgspec.msgpack.encode(listing))
        if state.listing != state.listing_before:
            append.listing = listing

    def _listing(self, table: Table) -> Listing:
        if table.closed:
            return Listing((), table.opened_at, b"")
        game, seated = self._games[table.game], seats_taken(table)
        summary = Summary(
            table.id, table.game, table.status, table.room.title, seated, capacity(table, game), table.opened_at
        )
        kinds = [None, table.status, *["joinable"] * (table.room.listed and can_join(table, game))]
        lists = tuple(_list_name(name, kind) for name in (None, table.game) for kind in kinds)
        return Listing(lists, table.opened_at, msgspec.json.encode(summary))

    def _back_fill(self) -> None:
        """Lists the tables that an earlier version stored, and looks again until none is left to do."""
        is_done = False
        while not is_done:
            try:
                is_done = self._list_missing()
            except StoreError as error:
                self._faults.refusal("listing earlier tables", error)
            gevent.sleep(0 if is_done else RETRY_SECONDS)

    def _list_missing(self) -> bool:
        is_done = True
        for step in self._store.index.missing():
            gevent.sleep(PAUSE_SECONDS)
            for table_id in step:
                # Nodes that start together share the work.
                is_ours = self._store.point(f"listing:{table_id}", self._name, CLAIM_MS) == self._name
                is_done &= is_ours and self._list(table_id)
                gevent.sleep(PAUSE_SECONDS / 10)
        return is_done

    def _list(self, table_id: str) -> bool:
        """False if someone moved there meanwhile, so that it needs another look."""
        replica = Replica(table_id, self._store, self._games)
        try:
            replica.catch_up()
        except DamagedTable as error:
            self._faults.of_table(table_id, error)
            return True
        state = replica.state
        return not state or self._store.index.add(table_id, replica.head, self._listing(state.table), state.expires_at)

    def close(self) -> None:
        self._back_filling.kill()


def _list_name(game: str | None, kind: str | None) -> str:
    return f"{game or ANY}:{kind or ANY}"
