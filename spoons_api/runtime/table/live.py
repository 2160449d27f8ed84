"""One table in memory, which carries out commands and sends their events to its listeners once they are stored.

The scheduler runs the table's waiting jobs in a batch, called a turn. `begin` starts an empty draft, and `tick` and
`execute` change the state and add events to the draft. The draft is then appended to the log as one entry, and `stored`
tells the listeners. If the append fails, or another node wrote first, the state is discarded or rolled back, and
`refresh` brings it up to date.
"""

import secrets
from typing import Protocol

from ...engine.declare.messages import Caller, Command, Grant, Move, Outcome
from ...engine.declare.refusals import BadToken, NoSuchTable, Refusal
from ...engine.declare.units import HOST, HOST_SEAT, JOINING_MS, OPERATOR, Moment, Viewer
from ...engine.game import Game
from ...engine.referee import Opening
from ...engine.rules.race import PressMove
from ...engine.table.commands import AdvanceClock, FindMatch, OpenTable
from ...engine.table.state import GameSummary, Table
from ...store.base import Append, Entry
from ...store.record import Receipt
from . import tokens
from .context import TableContext
from .draft import Draft
from .holds import Held, Holds
from .listeners import Listeners, Presence
from .presence import PresenceTracker
from .receipts import NO_TOKEN, Accepted, new_receipt
from .rendering import Update, ViewCache
from .replica import NO_NEWS, News, Replica
from .snapshots import TableState
from .timer import UNKNOWN, Timer


class Job(Protocol):
    """One piece of work at a table, such as a command or a read."""

    arrived: int
    """When the job was read from its socket, by `NodeClock.reading_ms`."""
    payer: str
    """The client's address, which is charged for the job's CPU time."""

    def decide(self, live: "LiveTable", arrived: Moment) -> None:
        """Does the job's work, or raises a Refusal.

        A job is decided again if another node got to the log first, so this method must send nothing to anyone.
        """

    def answer(self, live: "LiveTable", update: Update) -> None:
        """Answers the caller, once the decision is stored and listeners have been told. May raise a Refusal."""

    def refuse(self, refusal: Refusal) -> None: ...


class LiveTable:
    __slots__ = (
        *("id", "context", "replica", "timer", "tokens", "listeners", "presence", "must_heed_presence"),
        *("holds", "draft", "_views", "_told_of_revision"),
    )

    def __init__(self, table_id: str, context: TableContext) -> None:
        self.id, self.context = table_id, context
        self.replica = Replica(table_id, context.store, context.games)
        self.timer = Timer(context)
        self.tokens = tokens.Tokens()
        self.listeners = Listeners(context.settings)
        self.presence = PresenceTracker(table_id, context, self.listeners)
        self.must_heed_presence = False
        """Whether someone may have come online or gone offline since presence was last passed to the rules."""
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
        """The table's state, which must be loaded. Call `viewer` first: it refuses the caller if there is no table."""
        assert self.replica.state is not None
        return self.replica.state

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def game(self) -> Game:
        return self.context.games[self.table.game]

    def viewer(self, token: str | None, is_redeeming: bool = False) -> Viewer:
        """Returns whose token this is, or None for a spectator. Refuses a bad token, or a missing or hidden table."""
        state = self.replica.state
        if state is None or state.table.closed or self.timer.expired:
            raise NoSuchTable(self.id)
        table = state.table
        viewer = self.tokens.viewer(table, token)
        if viewer is HOST:
            self.presence.note_request(token)
        elif viewer is None:
            if table.room.private and not (is_redeeming or self.tokens.leaver(table, token)):
                raise NoSuchTable(self.id)
            if token is not None:
                raise BadToken("This token does not work at this table. If you left with it, join again with it.")
        return viewer

    def survey(self) -> Presence:
        return self.presence.survey(self.table, self.tokens.of(self.table))

    def refresh(self, entries: list[Entry] | None = None) -> None:
        """Loads the table, or applies what other nodes have appended, and tells the listeners."""
        news, now = self.replica.catch_up(entries), self.context.clock.now()
        state = self.replica.state
        self.timer.set(state, now)
        self.timer.due, self.must_heed_presence = UNKNOWN, True
        if state and news is None:
            self.timer.loaded(state.table, now)
            # After a restart, give a match's players time to reconnect.
            if state.table.match and self.timer.broken_off:
                self.presence.note_outage()
            self._note_revision(state.table)
            self.listeners.rewind(self.update())
            if peers := self.context.store.peers:
                self.presence.hear(peers.presence.read(self.id))
        elif news and news.logged:
            self.timer.note_news(self.table)
            self._publish(news)

    def begin(self, now: int) -> None:
        """Prepares the table for a batch of jobs: sets its time, and starts an empty draft."""
        state = self.replica.state
        self.timer.set(state, now)
        if state is None:
            self.draft = Draft()
        else:
            self.draft = Draft(state.table.public_seq)
            self.timer.begin(state.table, self.draft.events)
            if self.must_heed_presence and not self.timer.expired:
                self._heed_presence(state.table)

    def _heed_presence(self, table: Table) -> None:
        self.survey()
        before, self.must_heed_presence = len(self.draft.events), False
        self.context.referee.heed_presence(table, self.presence.connections, self.timer.now, self.draft.events)
        self.timer.note_events(self.draft.events[before:])

    def break_off(self) -> None:
        """Records a store outage, so that nobody loses a race or a seat because of it."""
        self.timer.break_off()
        self.presence.note_outage()

    def tick(self, due_by: int) -> None:
        state, timer = self.replica.state, self.timer
        if state and timer.due is not None and timer.due <= due_by:
            timer.tick(state.table, due_by, self.draft.events, self.presence.connections)

    def open(self, command: OpenTable | FindMatch, origin: str, key: str | None, token: str | None) -> Accepted | None:
        """Opens a table under this room code. Returns None if another table has the code."""
        receipt = new_receipt(NO_TOKEN, key, command) if key else None
        if self.replica.state is not None:
            earlier = receipt and not self.gone and self.state.receipts.earlier(receipt)
            return Accepted(command, earlier.outcome, replayed=True) if earlier else None
        opening = Opening(self.id, secrets.token_hex(32), secrets.token_hex(32), origin, by_key=token is OPERATOR)
        table = self.context.referee.open(opening, command, self.timer.now, self.draft.events)
        self.replica.state = TableState(table)
        self.presence.note_opened()
        self.presence.note_request(tokens.token(table, tokens.holder(table, HOST)))
        opener = next(iter(table.players.values())) if command.name else None
        return self._accept(command, receipt, Grant(opener.id, opener.token_serial) if opener else None, 0)

    def execute(
        self, command: Command, caller: Caller, key: str | None, token: str | None, past_game: GameSummary | None = None
    ) -> Accepted:
        """Carries out a command, unless its key shows it to be a retry. Raises Held for a move that must wait."""
        state, timer, draft, receipt = self.state, self.timer, self.draft, None
        table, is_move = state.table, isinstance(command, Move)
        if timer.broken_off:
            timer.go_on(table, draft.events)
        if key:
            receipt = new_receipt(tokens.holder(table, caller.viewer) if caller.viewer else NO_TOKEN, key, command)
            if earlier := state.receipts.earlier(receipt):
                return Accepted(command, earlier.outcome, replayed=True)
        if not is_move:  # A move does not mark its player as online, or presence would reveal a hidden grab.
            self.presence.note_request(token)
            self._heed_presence(table)
        elif table.options.level_lag or table.options.min_move_ms:
            self._hold_if_early(table, command, caller)
        before = len(draft.events)
        if type(command) is AdvanceClock:  # Only set the target. `move_clock_towards` advances the clock.
            return self._accept(command, receipt, self.context.referee.clock_target(table, command), before)
        outcome = self.context.referee.execute(
            table, command, caller, timer.now, draft.events, self.presence.connections, past_game
        )
        draft.moves += is_move
        return self._accept(command, receipt, outcome, before)

    def move_clock_towards(self, target: Moment, most_events: int) -> bool:
        """Advances a manual clock until about `most_events` have happened. Returns whether the clock reached `target`.

        All deadlines that fall at the same time fire together, so that no other job finds a deadline that is due but
        has not fired.
        """
        table, referee, log = self.table, self.context.referee, self.draft.events
        enough, self.timer.due = len(log) + most_events, UNKNOWN
        while referee.step_clock(table, target, log):
            if len(log) >= enough and (due := referee.next_deadline(table)) and table.time < due <= target:
                return False
        return True

    def _hold_if_early(self, table: Table, move: Command, caller: Caller) -> None:
        if self.holds.lines and not self._races(table, move, caller.viewer):
            self.holds.queue_behind(caller.viewer)
        until = self.context.referee.held_until(table, move, caller, self.presence.connections)
        if until is not None and until > self.timer.now:
            raise Held(caller.viewer, until)

    def _races(self, table: Table, move: Command, viewer: Viewer) -> bool:
        """Whether the move is a press (a grab or a slap) in a race that its player can see.

        Such a press goes ahead of the player's delayed moves, since behind them it would miss the race's window.
        """
        is_on = table.round is not None and table.round.race is not None
        return isinstance(move, PressMove) and is_on and not self.game.covered(table, viewer)

    def _accept(self, command: Command, receipt: Receipt | None, outcome: Outcome, events_before: int) -> Accepted:
        self.draft.commands += 1
        events = self.draft.events[events_before:]
        self.timer.note_events(events)
        if receipt:
            self.file(receipt, outcome)
        if isinstance(outcome, Grant) and outcome.token_serial is not None:
            new_token = tokens.token(self.table, tokens.granted_holder(outcome))
            self.presence.note_request(new_token, 0 if outcome.player == HOST_SEAT else JOINING_MS)
        return Accepted(command, outcome, False, len(events))

    def file(self, receipt: Receipt, outcome: Outcome) -> None:
        receipt.outcome = outcome
        self.state.receipts.file(receipt)
        self.draft.receipts.append(receipt)

    def head_check(self) -> Append:
        """Returns an append that stores nothing, and fetches any entries that this copy of the log lacks."""
        return Append(self.id, self.replica.head, None)

    def stored(self, entry: Entry, snapshot: bytes | None) -> Update:
        """Notes that the draft has been stored as this entry, and tells the listeners."""
        self.replica.advance(entry)
        if snapshot:
            self.replica.note_snapshot(snapshot)
        return self._publish(News(self.draft.events, self.draft.logged))

    def update(self) -> Update:
        return self._views.update(self.table, self.timer.now, NO_NEWS)

    def _publish(self, news: News) -> Update:
        table = self.state.table
        update = self._views.update(table, self.timer.now, news)
        if table.revision != self._told_of_revision:
            self._note_revision(table)
        self.listeners.tell(update)
        return update

    def _note_revision(self, table: Table) -> None:
        """Dismisses listeners whose tokens have stopped working, since the players may have changed."""
        self._told_of_revision = table.revision
        self.listeners.dismiss_withdrawn(self.tokens.of(table), table.room.private)
        self.presence.changed()
