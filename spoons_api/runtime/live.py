"""One table in this process. In a turn it decides what has come in, seals that as one entry, and tells of it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..engine.commands import OpenTable
from ..engine.game import Game
from ..engine.logged import LoggedEvent, logged
from ..engine.messages import Caller, Command, Event, Grant, Move, Outcome
from ..engine.race import PressMove
from ..engine.records import LANDMARKS
from ..engine.referee import Opening
from ..engine.refusals import BadToken, NoSuchTable
from ..engine.table import Table
from ..engine.units import HOST, Viewer
from ..schemas.commands import Parsed
from ..store.base import Append, Entry
from ..store.format import FORMAT, Receipt, Record, encode
from .access import Tokens, holder
from .context import TableContext
from .holds import Held, Holds
from .listeners import Listeners
from .presence import Attendance, Presence
from .receipts import NO_TOKEN, write_receipt
from .rendering import Update, ViewCache
from .replica import NO_NEWS, News, Replica
from .snapshots import TableState, take_snapshot
from .timer import UNKNOWN, Timer

if TYPE_CHECKING:
    from .jobs import Job

SNAPSHOT_EVERY_ENTRIES = 100
CLOSED_KEEP_MS = 10_000
"""Long enough for other nodes to read `table_closed`."""

Annotator = Callable[[TableState, list[LoggedEvent], Append], None]
"""Adds to an append whatever must be stored with its entry, or not at all."""


class Accepted(NamedTuple):
    outcome: Outcome
    replayed: bool
    """Whether it is that of an earlier command with the same key."""
    events: int = 0
    """How many it caused."""


@dataclass(slots=True)
class Draft:
    """What a turn has decided so far, which nobody may be told yet."""

    record: Record
    events: list[Event] = field(default_factory=list)
    commands: int = 0
    moves: int = 0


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
        self.draft = Draft(_first_record())
        self._views = ViewCache(context.settings.public_url or None)
        self._told_of_revision = -1

    @property
    def gone(self) -> bool:
        state, timer = self.replica.state, self.timer
        return state is None or state.table.closed or 0 < state.expires_at < timer.now - timer.ahead_ms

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
        if self.gone:
            raise NoSuchTable(self.id)
        if token is None:
            return None
        viewer = self.tokens.of(self.state.table).get(token)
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
        self.timer.set(state.table if state else None, now)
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
        table = self.replica.state.table if self.replica.state else None
        self.timer.set(table, store_now)
        self.draft = Draft(Record(FORMAT, table.public_seq, [], table.private_seq.copy()) if table else _first_record())
        if table and not self.gone:
            self.timer.begin(table, self.draft.events)

    def tick(self, due_by: int) -> None:
        if not self.gone:
            self.timer.tick(self.state.table, due_by, self.draft.events, self.attendance.connections)

    def open(self, parsed: Parsed, origin: str, key: str | None) -> Accepted | None:
        """None if the room code is another table's."""
        receipt = write_receipt(NO_TOKEN, key, parsed) if key else None
        if self.replica.state is not None:
            earlier = receipt and not self.gone and self.state.receipts.earlier(self.table, receipt)
            return Accepted(earlier.outcome, replayed=True) if earlier else None
        command, opening = parsed.command, Opening(self.id, secrets.token_hex(32), secrets.token_hex(32), origin)
        assert isinstance(command, OpenTable)
        table = self.context.referee.open(opening, command, self.timer.now, self.draft.events)
        self.replica.state = TableState(table)
        self.attendance.note_request(next(token for token, who in self.tokens.of(table).items() if who is HOST))
        opener = next(iter(table.players.values())) if command.name else None
        return self._accept(self.replica.state, receipt, Grant(opener.id, opener.token_serial) if opener else None, 0)

    def execute(self, parsed: Parsed, caller: Caller, key: str | None) -> Accepted:
        state, events = self.state, self.draft.events
        table, receipt = state.table, None
        self.timer.go_on(table, events)
        if key:
            receipt = write_receipt(holder(table, caller.viewer) if caller.viewer else NO_TOKEN, key, parsed)
            if earlier := state.receipts.earlier(table, receipt):
                return Accepted(earlier.outcome, replayed=True)
        command, before = parsed.command, len(events)
        if is_move := isinstance(command, Move):
            self._hold_if_early(table, command, caller)
        else:
            self.presence()  # So that `connections` says how long the host has been offline by now.
        connections = self.attendance.connections
        outcome = self.context.referee.execute(table, command, caller, self.timer.now, events, connections)
        self.draft.moves += is_move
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
        self.timer.due = UNKNOWN
        if receipt:
            receipt.outcome = outcome
            state.receipts.file(receipt)
            self.draft.record.receipts.append(receipt)
        return Accepted(outcome, False, len(self.draft.events) - events_before)

    def seal(self, annotators: list[Annotator]) -> Append | None:
        """The append that would store all that has been decided since `begin`."""
        draft, replica = self.draft, self.replica
        record, state = draft.record, replica.state
        if state is None or not (draft.events or draft.commands):
            return None
        record.expires_at = self._new_expiry(state)
        if not (draft.events or record.receipts or record.expires_at):
            return None
        record.events = [*map(logged, draft.events)]
        entry = Entry(replica.head.position + 1, next(self.context.entry_ids), encode(record))
        revised = state.revision != state.table.revision
        state.reach(entry, record)
        append = Append(self.id, replica.head, entry, state.expires_at, record.expires_at is not None)
        if revised or entry.position == 1:  # Most entries hold moves alone, which change nothing outside the round.
            append.landmark = any(event.type in LANDMARKS for event in record.events)
            for annotate in annotators:
                annotate(state, record.events, append)
        if append.landmark or entry.position - replica.snapshot_position >= SNAPSHOT_EVERY_ENTRIES:
            append.snapshot = take_snapshot(state, self.context.games)
        return append

    def _new_expiry(self, state: TableState) -> int | None:
        now = self.timer.now - self.timer.ahead_ms
        if state.table.closed:
            return now + CLOSED_KEEP_MS
        settings, finished = self.context.settings, state.table.status == "finished"
        if not (self.draft.commands or finished):
            return None
        keep_ms = 1000 * (settings.keep_finished_seconds if finished else settings.keep_seconds)
        slack = keep_ms // 1000  # So that most moves need not write a new expiry.
        return None if 0 <= state.expires_at - now - keep_ms <= slack else now + keep_ms + slack

    def question(self) -> Append:
        """Asks whether the log ends where this copy does, and if not, for the rest."""
        return Append(self.id, self.replica.head, None)

    def stored(self, entry: Entry, with_snapshot: bool) -> Update:
        self.replica.advance(entry)
        if with_snapshot:
            self.replica.snapshot_position = entry.position
        draft = self.draft
        news, draft.events, draft.record.events = News(draft.events, draft.record.events), [], []
        return self._publish(news)

    def update(self, news: News = NO_NEWS) -> Update:
        assert self.replica.state is not None
        table = self.replica.state.table
        return Update(table, self.context.games[table.game], self._views, table.now(self.timer.now), news)

    def _publish(self, news: News) -> Update:
        update = self.update(news)
        if update.table.revision != self._told_of_revision or not news.events:
            self._note_revision(update.table)
        self.listeners.tell(update)
        return update

    def _note_revision(self, table: Table) -> None:
        """The players may have changed, and with them the tokens."""
        self._told_of_revision = table.revision
        self.listeners.dismiss_withdrawn(self.tokens.of(table))
        self.attendance.changed()


def _first_record() -> Record:
    return Record(FORMAT, 0, [])
