"""One table in this process. In a turn it decides what has come in, seals that as one entry, and tells of it."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from ...engine.declare.messages import Caller, Command, Grant, Move, Outcome
from ...engine.declare.refusals import BadToken, NoSuchTable
from ...engine.declare.units import HOST, Viewer
from ...engine.game import Game
from ...engine.referee import Opening
from ...engine.rules.race import PressMove
from ...engine.table.commands import FindMatch, OpenTable
from ...engine.table.state import Table
from ...schemas.commands import Parsed
from ...store.base import Append, Entry
from ...store.format import Receipt
from .context import TableContext
from .draft import Draft
from .holds import Held, Holds
from .listeners import Listeners
from .presence import Attendance, Presence
from .receipts import NO_TOKEN, write_receipt
from .rendering import Update, ViewCache
from .replica import NO_NEWS, News, Replica
from .snapshots import TableState
from .timer import UNKNOWN, Timer
from .tokens import Tokens, holder

if TYPE_CHECKING:
    from ..loop.jobs import Job


class Accepted(Struct):
    outcome: Outcome
    replayed: bool
    """Whether it is that of an earlier command with the same key."""
    events: int = 0
    """How many it caused."""


class LiveTable:
    __slots__ = (
        *("_told_of_revision", "_views", "attendance", "context", "draft", "holds", "id", "listeners", "replica"),
        *("timer", "tokens"),
    )

    def __init__(self, table_id: str, context: TableContext) -> None:
        self.id, self.context = table_id, context
        self.replica = Replica(table_id, context.store, context.games)
        self.timer = Timer(context)
        self.tokens = Tokens()
        self.listeners = Listeners(context.settings)
        self.attendance = Attendance(table_id, context, self.listeners)
        self.holds: Holds[Job] = Holds()
        self.draft = Draft()
        self._views = ViewCache(context.games, context.settings.public_url or None)
        self._told_of_revision = -1

    @property
    def gone(self) -> bool:
        state = self.replica.state
        return state is None or state.table.closed or self.timer.expired

    @property
    def state(self) -> TableState:
        """For callers who have been through `viewer`, and so know that there is a table."""
        assert self.replica.state is not None
        return self.replica.state

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def game(self) -> Game:
        return self.context.games[self.table.game]

    def viewer(self, token: str | None) -> Viewer:
        """Who is calling. Every job asks this first."""
        state = self.replica.state
        if state is None or state.table.closed or self.timer.expired:
            raise NoSuchTable(self.id)
        if token is None:
            return None
        viewer = self.tokens.of(state.table).get(token)
        if viewer is None:
            raise BadToken("This token does not work at this table. Ask the host for a new one, or join.")
        if viewer is HOST:
            self.attendance.note_request(token)
        return viewer

    def presence(self) -> Presence:
        return self.attendance.survey(self.table, self.tokens.of(self.table))

    def refresh(self, entries: list[Entry] | None = None) -> None:
        """Reads what others have appended, and passes it on."""
        store = self.context.store
        news, now = self.replica.catch_up(entries), store.now()
        state = self.replica.state
        self.timer.set(state, now)
        self.timer.due = UNKNOWN
        if state and news is None:
            self.timer.loaded(state.table, now)
            self._note_revision(state.table)
            self.listeners.rewind(self.update())
            if store.shared:
                self.attendance.hear(store.notes(self.id))
        elif news and news.logged:
            self.timer.played_on_elsewhere()
            self._publish(news)

    def begin(self, store_now: int) -> None:
        state = self.replica.state
        self.timer.set(state, store_now)
        if state is None:
            self.draft = Draft()
        else:
            self.draft = Draft(state.table.public_seq, state.table.private_seq.copy())
            self.timer.begin(state.table, self.draft.events)

    def tick(self, due_by: int) -> None:
        state, timer = self.replica.state, self.timer
        if state and timer.due is not None and timer.due <= due_by:
            timer.tick(state.table, due_by, self.draft.events, self.attendance.connections)

    def open(self, parsed: Parsed, origin: str, key: str | None) -> Accepted | None:
        """None if the room code is another table's."""
        receipt = write_receipt(NO_TOKEN, key, parsed) if key else None
        if self.replica.state is not None:
            earlier = receipt and not self.gone and self.state.receipts.earlier(self.table, receipt)
            return Accepted(earlier.outcome, replayed=True) if earlier else None
        command, opening = parsed.command, Opening(self.id, secrets.token_hex(32), secrets.token_hex(32), origin)
        assert isinstance(command, OpenTable | FindMatch)
        table = self.context.referee.open(opening, command, self.timer.now, self.draft.events)
        self.replica.state = TableState(table)
        self.attendance.note_request(next((token for token, who in self.tokens.of(table).items() if who is HOST), None))
        opener = next(iter(table.players.values())) if command.name else None
        return self._accept(self.replica.state, receipt, Grant(opener.id, opener.token_serial) if opener else None, 0)

    def execute(self, state: TableState, parsed: Parsed, caller: Caller, key: str | None) -> Accepted:
        table, timer, draft, receipt = state.table, self.timer, self.draft, None
        if timer.broken_off:
            timer.go_on(table, draft.events)
        if key:
            receipt = write_receipt(holder(table, caller.viewer) if caller.viewer else NO_TOKEN, key, parsed)
            if earlier := state.receipts.earlier(table, receipt):
                return Accepted(earlier.outcome, replayed=True)
        command, before = parsed.command, len(draft.events)
        if not (is_move := isinstance(command, Move)):
            self.presence()  # So that `connections` says how long the host has been offline by now.
        elif table.options.level_lag or table.options.min_move_ms:
            self._hold_if_early(table, command, caller)
        connections = self.attendance.connections
        outcome = self.context.referee.execute(table, command, caller, timer.now, draft.events, connections)
        draft.moves += is_move
        return self._accept(state, receipt, outcome, before)

    def _hold_if_early(self, table: Table, move: Command, caller: Caller) -> None:
        if self.holds.lines and not self._races(table, move, caller.viewer):
            self.holds.queue_behind(caller.viewer)
        until = self.context.referee.held_until(table, move, caller, self.attendance.connections)
        if until is not None and until > self.timer.now:
            raise Held(caller.viewer, until)

    def _races(self, table: Table, move: Command, viewer: Viewer) -> bool:
        """A press in a race that its player can see does not wait behind their cards, or it would miss its window."""
        is_on = table.round is not None and table.round.race is not None
        return isinstance(move, PressMove) and is_on and not self.game.covered(table, viewer)

    def _accept(self, state: TableState, receipt: Receipt | None, outcome: Outcome, events_before: int) -> Accepted:
        self.draft.commands += 1
        events = self.draft.events[events_before:]
        self.timer.note_events(events)
        if receipt:
            receipt.outcome = outcome
            state.receipts.file(receipt)
            self.draft.receipts.append(receipt)
        return Accepted(outcome, False, len(events))

    def head_check(self) -> Append:
        """Asks whether the log ends where this copy does, and if not, for the rest."""
        return Append(self.id, self.replica.head, None)

    def stored(self, entry: Entry, with_snapshot: bool, give_way: Callable[[], None] | None) -> Update:
        self.replica.advance(entry)
        if with_snapshot:
            self.replica.snapshot_position = entry.position
        return self._publish(News(self.draft.events, self.draft.logged), give_way)

    def update(self) -> Update:
        return self._views.update(self.table, self.timer.now, NO_NEWS)

    def _publish(self, news: News, give_way: Callable[[], None] | None = None) -> Update:
        table = self.state.table
        update = self._views.update(table, self.timer.now, news)
        if table.revision != self._told_of_revision:
            self._note_revision(table)
        self.listeners.tell(update, give_way)
        return update

    def _note_revision(self, table: Table) -> None:
        """The players may have changed, and with them the tokens."""
        self._told_of_revision = table.revision
        self.listeners.dismiss_withdrawn(self.tokens.of(table))
        self.attendance.changed()
