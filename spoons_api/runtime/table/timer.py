"""Keeps a live table's time: when its next deadline is, and which time must not count as play.

Theory of operation
-------------------
The rules have no clock. The scheduler runs a table's jobs in a batch, called a turn, and first passes the node's time
to `set`. The resulting `now` is the time of every event in the turn. A table's time never goes back: if the clock is
behind the table's last event, the timer runs `ahead_ms` in front of the clock.

The rules can compute the next deadline, but asking after every move would be costly. So `due` is only a lower bound. A
routine event, such as a pass, cannot set a deadline sooner than `min_ms_to_deadline` away. Any other event, and any
event while a computer plays, sets `due` to UNKNOWN. That is a time in the past, so the same turn calls `tick`, which
fires what is due and gets the exact next deadline. The scheduler then sets the table's alarm for `due`.

Time in which the server could not read moves must not count against players, so a `TimeSkipped` event removes it from
play. There are two cases:

- A stall is a short time in which the process was frozen or the event loop was blocked. The node's clock adds up
  stalls, and each turn skips those since the table's last turn. A slow commit of a race's start counts as a stall too.
- An outage is a restart, a failure of the store, a stall longer than `OUTAGE_MS`, or a deadline overdue by that much.
  The table is then `broken_off`, and all the time since its last event is skipped. If a race may be on, play is first
  paused until someone sends a command or `RECONNECT_MS` passes, so that computers do not win while people reconnect.
"""

from ...engine.declare.messages import Connections, Event
from ...engine.declare.units import Moment
from ...engine.referee import OUTAGE_MS
from ...engine.table.state import Table
from .context import TableContext
from .snapshots import TableState

RECONNECT_MS = 5000
"""How long a race stays paused after an outage, so that people can reconnect before the computers press."""
CLOCKS_AGREE_MS = 1000
UNKNOWN = Moment(0)


class Timer:
    __slots__ = (
        *("_context", "_failed_at", "_held_until", "_lost_seen", "_min_ms_to_deadline"),
        *("ahead_ms", "broken_off", "due", "expired", "now"),
    )

    def __init__(self, context: TableContext) -> None:
        self._context = context
        self.now = Moment(0)
        self.due: Moment | None = None
        """A moment before which no deadline falls, or None if the table has no deadline."""
        self._min_ms_to_deadline = 0
        self.ahead_ms = 0
        """How far the table's clock is ahead of the store's clock. It grows when the store's clock is set back."""
        self._lost_seen = context.clock.lost_ms
        self.broken_off = False
        """Whether an outage has come between the table's last event and now."""
        self._failed_at = 0
        """When the store last failed for this table."""
        self._held_until = 0
        """When a race that is paused after an outage resumes, unless someone sends a command first."""
        self.expired = False

    def set(self, state: TableState | None, node_now: int) -> None:
        """Sets `now` for the next batch of jobs, and notes whether the table has expired."""
        self.expired = state is not None and self._context.store.has_expired(state.expires_at)
        if state and state.table.time > node_now + self.ahead_ms and not state.table.manual_clock:
            self.ahead_ms = state.table.time - node_now
        self.now = Moment(node_now + self.ahead_ms)

    def loaded(self, table: Table, node_now: int) -> None:
        """Records an outage if the table's last event predates this process, or lies in the future.

        The first means that the service restarted, and the second that the clock was set back.
        """
        self.broken_off |= not -CLOCKS_AGREE_MS <= node_now - table.time <= self._context.clock.uptime_ms()

    def break_off(self) -> None:
        self.broken_off, self._held_until, self._failed_at = True, 0, self.now

    def note_news(self, table: Table) -> None:
        """Ends an outage if another node has stored events since the outage began.

        The new entries may instead be this node's own append, stored although it timed out. Those do not end the
        outage.
        """
        if table.time > self._failed_at:
            self.broken_off, self._held_until = False, 0

    def begin(self, table: Table, log: list[Event]) -> None:
        """Takes any stall or outage since the last call out of play time. After an outage, a race is paused first."""
        lost_ms = self._context.clock.lost_ms - self._lost_seen
        self._lost_seen += lost_ms
        if self.expired:
            self.due = None
        elif self.broken_off or lost_ms > OUTAGE_MS or (self.now - table.time > OUTAGE_MS and self._is_overdue(table)):
            self.broken_off = True
            if self._race_may_be_on(table):
                self._held_until = self._held_until or self.now + RECONNECT_MS
            self.due = Moment(self._held_until)
            if self.now >= self._held_until:
                self.go_on(table, log)
        elif lost_ms:
            self._skip(table, lost_ms, log, stall=True)

    def go_on(self, table: Table, log: list[Event]) -> None:
        """Resumes play after an outage, skipping all the time since the table's last event."""
        self.broken_off, self._held_until = False, 0
        self._skip(table, self.now - table.time, log)

    def note_slow_commit(self, table: Table, ms: int) -> None:
        """Counts a slow commit as a stall if it started a race, since no person could see the race yet.

        This is rule R6 in docs/rules.md. A race that `peek` hides is left alone, as shifted deadlines would reveal it.
        """
        race = table.round.race if table.round else None
        is_new = race is not None and race.interrupted_at is None and race.started_at >= table.play_time(self.now)
        if is_new and not self._context.games[table.game].covered(table, None):
            self._lost_seen -= ms
            self.due = UNKNOWN

    def note_events(self, events: list[Event]) -> None:
        """Makes `due` early enough to cover any deadline that these events could have set."""
        for event in events:
            if not (event.is_routine and self._min_ms_to_deadline):
                self.due = UNKNOWN
            elif self.due is None or self.due > event.at + self._min_ms_to_deadline:
                self.due = Moment(event.at + self._min_ms_to_deadline)

    def tick(self, table: Table, due_by: int, log: list[Event], connections: Connections) -> None:
        if not self.broken_off:
            self.due = self._context.referee.tick(table, due_by, self.now, log, connections)
            self._min_ms_to_deadline = self._context.referee.min_ms_to_deadline(table)
            if table.sandbox and table.sandbox.manual_clock:
                self.due = None  # Real time never fires a manual clock's deadlines.

    def _skip(self, table: Table, ms: int, log: list[Event], stall: bool = False) -> None:
        self._context.referee.skip(table, ms, self.now, log, stall)
        self.due = UNKNOWN

    def _is_overdue(self, table: Table) -> bool:
        due = None if table.manual_clock else self._context.referee.next_deadline(table)
        return due is not None and self.now - due > OUTAGE_MS

    def _race_may_be_on(self, table: Table) -> bool:
        """Whether a race is on, or `peek` may be hiding one. Pausing only for real races would reveal a hidden one."""
        if table.manual_clock or not table.round_in_play:
            return False
        return table.current.race is not None or self._context.games[table.game].covered(table, None)
