"""Runs the commands and reads of every table in this process, one table at a time.

Theory of operation
-------------------
The order is always: decide, store, then tell. A job, such as a command or a read, queues at its table. A turn takes all
of one table's jobs and decides them against the state in memory. Any events that result become one append to the
table's log. In each cycle, the scheduler's greenlet gives a turn to every waiting table, and submits their appends to
the store as one batch. `beat.py` decides when a cycle begins.

Nobody is told what a turn decided until its append is stored. Until then the table is STORING: its state is ahead of
its log, so new jobs only queue, each with the time at which it arrived. A turn with nothing to append is answered
within the cycle.

The store reports to `_appended`, which sends the events and the answers. Where that method runs depends on the store:

- On SQLite it runs in a callback of the event loop, after the commit, so nothing that it calls may block. Other tables
  take turns during the commit, and their appends share the next one.
- On a Redis cluster it runs in a greenlet for each shard, and other tables likewise take turns meanwhile.
- On a single Redis it runs in the scheduler's greenlet, so the next cycle waits for Redis's reply.

Neither deciding nor answering ever yields, and a table has one turn at a time, so nothing needs a lock.

An append is stored only if the log still ends with the entry that the turn began from. Nodes need no other
coordination. If another node wrote first, the table rolls back, applies that node's entries, and decides the same jobs
again. On a shared store, a turn with jobs but nothing to store sends a head check: an empty append, which shows
whether the jobs were decided on the latest state.

If a turn or its append fails, the table's state is discarded and the turn's jobs are refused. The table is then loaded
again from its log. Loading waits for the store, so it runs in a greenlet of its own.

Each turn's CPU time is charged to a client's address (`limits/cpu.py`), and a table waits while that address is over
its share of the loop. The full cost is known only after the commit, so the cost of the table's last turn is charged in
advance.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import gevent
from gevent.event import Event
from gevent.lock import BoundedSemaphore
from gevent.pool import Group

from ...engine.declare.refusals import InternalError, ServerFull
from ...engine.declare.units import Moment
from ...limits.cpu import NOBODY, THE_SERVICE, yield_to_loop
from ...store.base import Append, AppendResult, DamagedTable, Overtaken, StoreError
from ..alarms import Alarms
from ..faults import Faults, contained, keep_running
from ..metrics import Metrics
from ..node_clock import STALL_MS
from ..table.context import TableContext
from ..table.draft import Annotator
from ..table.listeners import Dismissal, Listener
from ..table.live import Job, LiveTable
from ..table.rendering import Update
from .beat import Beat
from .jobs import Call
from .turn import Turn

D = TypeVar("D")
A = TypeVar("A")

RETRY_MS = 250
LOADS_AT_ONCE = 24
WRITE_SECONDS = 10e-6
"""The estimated time to write to one listener's socket. It is added to a turn's measured time, which omits writes."""
TABLES_IN_ONE_FLUSH = 4
"""How many tables are answered between writes to sockets. More is cheaper, but delays the first tables' frames."""
RIGHT_OF_WAY_MS = 50
"""How long a node waits before firing a deadline if another node wrote last, so that their appends do not conflict."""


class Phase(Enum):
    """A table's step in the scheduler's work. Only the scheduler changes the phase.

    UNLOADED -> LOADING -> QUEUED -> DECIDING -> STORING -> IDLE -> QUEUED -> ...

    A table is DEFERRED before QUEUED if the client address that is charged for it has used its share of CPU time. If
    another node wrote first, STORING leads back to QUEUED. A fault leads from any phase to UNLOADED.
    """

    UNLOADED = auto()
    LOADING = auto()
    IDLE = auto()
    DEFERRED = auto()
    QUEUED = auto()
    DECIDING = auto()
    STORING = auto()


@dataclass(slots=True)
class ScheduledTable:
    """A live table, with its phase and the jobs that wait for it."""

    live: LiveTable
    phase: Phase = Phase.UNLOADED
    jobs: list[Job] = field(default_factory=list)
    wanted_at: int = 0
    payer: str = NOBODY
    """The client address that is charged for the CPU time of turns with no job, such as a computer's move.

    It is the address that sent the last command, or else the one whose request loaded the table.
    """
    turn_payer: str = NOBODY
    """The client address that was charged in advance for the CPU time of the turn under way."""
    last_turn_seconds: float = 0
    must_read_log: bool = False
    heard_of: int = 0
    """The latest log position that another node has announced."""


class Scheduler:
    def __init__(self, context: TableContext, metrics: Metrics, faults: Faults) -> None:
        self.context, self._metrics, self._faults = context, metrics, faults
        self._store, self._clock, self._cpu = context.store, context.clock, context.limits.cpu
        self.tables: dict[str, ScheduledTable] = {}
        self.annotators: list[Annotator] = []
        self.flush: Callable[[], None] = lambda: None
        """Writes out the frames queued on sockets. It is called after each batch of turns is answered."""
        self.alarms = Alarms(self._clock)
        self.tables_served = 0
        self.is_stopping = False
        self._thread = threading.get_native_id()
        self._watched: set[str] = set()
        self._queued: list[ScheduledTable] = []
        self._storing: dict[str, Turn] = {}
        self._work, self._beat = Event(), Beat(self._clock)
        self._loaders, self._load_slots = Group(), BoundedSemaphore(LOADS_AT_ONCE)
        self._store.clock.is_in_use = lambda: bool(self.tables)
        if peers := self._store.peers:
            peers.broker.on_change, peers.presence.on_notes = self.note_change, self._hear_notes
        self._greenlets = [
            keep_running(self._run_cycles),
            keep_running(self.alarms.run, self._ring),
            keep_running(context.presence_alarms.run, self._spread_presence),
        ]

    def call(
        self, table_id: str, decide: Callable[[LiveTable, Moment], D], answer: Callable[[LiveTable, Update, D], A]
    ) -> A:
        """Submits a job, and waits for its answer."""
        if threading.get_native_id() != self._thread:
            raise InternalError("This app needs gunicorn's gevent worker, without --preload: use `spoons serve`.")
        call = Call(decide, answer, self._clock.reading_ms())
        self.submit(table_id, call)
        return call.wait()

    def submit(self, table_id: str, job: Job) -> None:
        table = self.tables.get(table_id)
        if table is None:
            if len(self.tables) >= self.context.settings.max_live_tables:
                job.refuse(ServerFull("This server holds all the tables it can. Try later.", retry_after=10))
                return
            table = self.tables[table_id] = ScheduledTable(LiveTable(table_id, self.context))
        table.jobs.append(job)
        table.payer = table.payer or job.payer
        table.wanted_at, table.must_read_log = job.arrived, self._store.peers is not None
        if table.phase is Phase.DEFERRED and not self._cpu.is_over_share(job.payer):
            self._enqueue(table)  # Do not delay this caller because another player's address is over its share.
        else:
            self._wake(table)

    def check_log(self, table: ScheduledTable) -> None:
        """Gives the table a turn, which also asks a shared store whether another node has written."""
        table.must_read_log = self._store.peers is not None
        self._wake(table)

    def remove_listener(self, table_id: str, listener: Listener) -> None:
        if table := self.tables.get(table_id):
            table.live.presence.depart(listener)
            table.wanted_at = self._clock.reading_ms()

    def evict(self, table: ScheduledTable) -> None:
        """Removes a table from memory, unless it is loading, waiting for a turn or taking one."""
        if table.phase in (Phase.IDLE, Phase.UNLOADED):
            self._drop(table, Dismissal.TABLE_GONE)

    def stop(self) -> None:
        gevent.killall([*self._greenlets, *self._loaders])

    def _wake(self, table: ScheduledTable) -> None:
        """Queues the table for a turn, or loads it first. A busy table is woken again when its turn ends."""
        if table.phase is Phase.IDLE:
            payer = table.turn_payer = table.jobs[0].payer if table.jobs else table.payer
            if self._cpu.is_over_share(payer) and all(self._cpu.is_over_share(job.payer) for job in table.jobs):
                table.phase = Phase.DEFERRED
                self._cpu.defer(payer, partial(self._end_deferral, table))
            else:
                self._enqueue(table)
        elif table.phase is Phase.UNLOADED:
            table.phase = Phase.LOADING
            self._loaders.spawn(self._load, table)

    def _end_deferral(self, table: ScheduledTable) -> None:
        if table.phase is Phase.DEFERRED:
            self._enqueue(table)

    def _enqueue(self, table: ScheduledTable) -> None:
        self._cpu.charge(table.turn_payer, table.last_turn_seconds)
        self._beat.note_work(table.last_turn_seconds)
        if not self._queued:
            self._work.set()
        table.phase = Phase.QUEUED
        self._queued.append(table)

    def note_change(self, table_id: str, position: int | None) -> None:
        """Wakes a table whose log was written from elsewhere. `position` is the log's new end, or None if unknown."""
        table = self.tables.get(table_id)
        if table and position is None:
            self.check_log(table)
        elif table and position and position > table.live.replica.head.position:
            table.heard_of = position
            self._wake(table)

    def _ring(self, table_id: str, moment: int, now: int) -> None:
        table = self.tables[table_id]
        timer = table.live.timer
        due = timer.due - timer.ahead_ms if timer.due else None
        if due == moment and table.live.replica.follows and not table.live.holds.lines:
            self.alarms.set(table_id, moment + RIGHT_OF_WAY_MS)
            return
        if due and due <= moment:
            self._metrics.lateness.observe((now - due) / 1000)
        self._wake(table)

    def _hear_notes(self, table_id: str, notes: list[bytes]) -> None:
        if table := self.tables.get(table_id):
            table.live.presence.hear(notes)

    def _spread_presence(self, table_id: str, moment: int, now: int) -> None:
        """Sends presence to listeners and other nodes, and wakes the table if its rules depend on who is online."""
        if (table := self.tables.get(table_id)) is None:
            return
        live = table.live
        if live.gone or table.phase not in (Phase.IDLE, Phase.DEFERRED, Phase.QUEUED):
            live.presence.changed()  # The state may hold players who are not stored yet, so try again soon.
            return
        live.presence.spread(live.table, live.tokens.of(live.table))
        self.flush()
        if self.context.referee.heeds_presence(live.table) and not self.is_stopping:
            live.must_heed_presence = True
            self._wake(table)

    def _take_turn(self, table: ScheduledTable) -> Turn:
        turn = Turn(table.live, table.jobs, table.must_read_log)
        table.jobs, table.must_read_log, table.heard_of = [], False, 0
        return turn

    def _load(self, table: ScheduledTable) -> None:
        """Loads a table from its log. It runs in its own greenlet, so that other tables do not wait for its reads."""
        turn = self._take_turn(table)
        try:
            with self._cpu.on_behalf_of(table.payer or THE_SERVICE):
                yield_to_loop()  # Wait for a fair share, since one address can ask for hundreds of tables at once.
                with self._load_slots:
                    table.live.refresh()
        except Exception as error:
            self._fail(turn, error)
        else:
            self._put_back(turn, Phase.IDLE)
        self.flush()

    def _run_cycles(self) -> None:
        while True:
            self._work.wait()
            self._beat.wait()
            self._work.clear()
            tables, self._queued = self._queued, []
            self._cycle(tables)

    def _cycle(self, tables: list[ScheduledTable]) -> None:
        now, reading_now = self._clock.now(), self._clock.reading_ms()
        appends = [append for table in tables if (append := self._decide(table, now, reading_now))]
        if len(appends) < len(tables):  # Send the answers of turns with no append now, ahead of the commit.
            self.flush()
        if not appends:
            return
        self._beat.note_appends(append.table for append in appends)
        try:
            self._store.log.submit(appends, partial(self._appended, time.perf_counter(), self._clock.steady_ms()))
        except Exception as error:
            for append in appends:
                if turn := self._storing.pop(append.table, None):
                    self._fail(turn, error)
            self.flush()

    def _decide(self, table: ScheduledTable, now: int, reading_now: int) -> Append | None:
        live, table.phase = table.live, Phase.DECIDING
        would_lose = table.heard_of > live.replica.head.position
        turn = self._take_turn(table)
        try:
            append = live.head_check() if would_lose else turn.decide(now, reading_now, self.annotators)
            if append is None:
                self._finish(turn, None)
            else:
                table.phase, self._storing[live.id] = Phase.STORING, turn
        except Exception as error:
            self._fail(turn, error)
            return None
        return append

    def _appended(
        self, began: float, began_ms: int, appends: list[Append], results: list[AppendResult | StoreError]
    ) -> None:
        seconds, waited_ms, moves = time.perf_counter() - began, self._clock.steady_ms() - began_ms, 0
        for number, (append, result) in enumerate(zip(appends, results, strict=True), 1):
            turn = self._storing.pop(append.table)
            try:
                if result is True and turn.decided:
                    moves += turn.live.draft.moves
                    if waited_ms > STALL_MS and append.entry:
                        turn.live.timer.note_slow_commit(turn.live.table, waited_ms)
                    self._finish(turn, append)
                elif isinstance(result, StoreError):
                    self._fail(turn, result)
                else:
                    self._catch_up(turn, append, result)
            except Exception as error:
                self._fail(turn, error)
            if not number % TABLES_IN_ONE_FLUSH:
                self.flush()
        self.flush()
        self._metrics.note_commit(seconds, moves)

    def _catch_up(self, turn: Turn, append: Append, result: AppendResult) -> None:
        """Applies the entries that another node stored first, and queues the turn's jobs again.

        The entries come with the append's result. A reload is so slow that the other node could write first again.
        """
        replica = turn.live.replica
        if append.entry:
            self._metrics.conflicts.inc()
            replica.roll_back()
        if isinstance(result, Overtaken) and replica.state:
            turn.live.refresh(result.by)
        self._put_back(turn, Phase.IDLE if result and replica.state else Phase.UNLOADED)

    def _put_back(self, turn: Turn, phase: Phase) -> None:
        table = self.tables[turn.live.id]
        table.jobs, table.phase = turn.unanswered() + table.jobs, phase
        self._wake(table)

    def _finish(self, turn: Turn, append: Append | None) -> None:
        live, table = turn.live, self.tables[turn.live.id]
        turn.answer(append, self._faults)
        self._bill(table, turn, append)
        turn.jobs = []  # The jobs have their answers, so a fault below must not refuse them.
        if live.gone:
            self._drop(table, Dismissal.TABLE_GONE)
            return
        if live.id not in self._watched:
            self._watched.add(live.id)
            self.tables_served += 1
            if peers := self._store.peers:
                peers.broker.watch(live.id)
        if live.timer.due is not None:
            self.alarms.set(live.id, live.timer.due - live.timer.ahead_ms)
        for until in live.holds.until.values():
            self.alarms.set(live.id, until - live.timer.ahead_ms)
        table.phase = Phase.IDLE
        if table.jobs or table.must_read_log or table.heard_of > live.replica.head.position:
            self._wake(table)

    def _bill(self, table: ScheduledTable, turn: Turn, append: Append | None) -> None:
        """Charges client addresses for the bytes that a turn stored, and for any CPU time not charged in advance."""
        table.payer, seconds = turn.commander or table.payer, turn.seconds
        if append and append.entry:
            seconds += WRITE_SECONDS * len(table.live.listeners)
            self.context.limits.stored.charge(table.payer, len(append.entry.body) + len(append.snapshot or b""))
        if seconds > table.last_turn_seconds:
            self._cpu.charge(table.turn_payer, seconds - table.last_turn_seconds)
        table.last_turn_seconds = seconds

    def _fail(self, turn: Turn, error: Exception) -> None:
        """Refuses the turn's jobs and discards the table's state. It never raises, so no other table is harmed."""
        live, table = turn.live, self.tables[turn.live.id]
        live.replica.state, table.phase = None, Phase.UNLOADED
        turn.refuse(self._faults.of_table(live.id, error))
        if isinstance(error, StoreError) and not isinstance(error, DamagedTable) and live.replica.head.position:
            live.break_off()
            # Retry soon. The table's listeners stay connected meanwhile.
            self.alarms.set(live.id, self._clock.now() + RETRY_MS)
            if table.jobs:
                self._wake(table)
        else:
            self._drop(table, Dismissal.FAULT)

    def _drop(self, table: ScheduledTable, reason: Dismissal) -> None:
        table_id = table.live.id
        del self.tables[table_id]
        self.alarms.cancel(table_id)
        self.context.presence_alarms.cancel(table_id)
        table.live.listeners.dismiss(reason)
        with contained(f"table {table_id}"):
            if table_id in self._watched:
                self._watched.remove(table_id)
                if peers := self._store.peers:
                    peers.broker.unwatch(table_id)
                    peers.presence.withdraw(table_id)
            for job in table.live.holds.release() + table.jobs:
                self.submit(table_id, job)
