"""The one greenlet that decides for every table of this process.

The rule is: decide, store, then tell. A job, such as a command or a read, queues at its table. A turn takes all of one
table's jobs and decides them against the state in memory. If that makes events, they become one append. A cycle gives a
turn to every table that is waiting, and submits their appends to the store as one batch.

Nobody is told what a turn decided until its append is stored. Until then the table is STORING: its state is ahead of
its log, so new jobs only queue, each stamped with the time at which it arrived. Other tables take turns meanwhile, and
their appends share the store's next commit. A table has one turn at a time, so nothing needs a lock.

An append is stored only if the log still ends with the entry that the turn began from. That is all the coordination
between nodes. If another node wrote first, the table rolls back, catches up, and decides the same jobs again. A turn
with nothing to store on a shared store sends a head check instead, to learn whether its answers rest on the whole log.

After any fault the state is thrown away, and the turn's jobs are refused. The next turn loads the table from its log.
Loading takes several reads, so it runs in a greenlet of its own.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

import gevent
from gevent.event import Event
from gevent.lock import BoundedSemaphore
from gevent.pool import Group

from ...engine.declare.refusals import ServerFull
from ...store.base import Append, AppendResult, DamagedTable, Overtaken, StoreError
from ..alarms import Alarms
from ..clock import STALL_MS, pause
from ..faults import Faults, contained, keep_running
from ..metrics import Metrics
from ..table.context import TableContext
from ..table.draft import Annotator
from ..table.listeners import Dismissal
from ..table.live import LiveTable
from .jobs import Job
from .shares import WRITE_SECONDS, within_shares
from .turn import Turn

RETRY_MS = 250
LOADS_AT_ONCE = 24
NEXT_PASS_SECONDS = 0.001
RIGHT_OF_WAY_MS = 50
"""How long other nodes leave a deadline to the node that wrote last, so that they do not all race to store it."""


class Phase(Enum):
    """Where a table stands. Only the scheduler changes it.

    UNLOADED -> LOADING -> QUEUED -> DECIDING -> STORING -> IDLE -> QUEUED -> ...

    An append that another node overtook leads from STORING back to QUEUED. A fault leads from anywhere to UNLOADED.
    """

    UNLOADED = auto()
    LOADING = auto()
    IDLE = auto()
    QUEUED = auto()
    DECIDING = auto()
    STORING = auto()


@dataclass(slots=True)
class ScheduledTable:
    """A live table, with its phase and the jobs that wait for it."""

    live: LiveTable
    phase: Phase = Phase.UNLOADED
    jobs: list[Job] = field(default_factory=list)
    has_long_job: bool = False
    wanted_at: int = 0
    payer: str = ""
    """The address that last sent a command. It is charged for the work of the table's computers and timers."""
    must_read_log: bool = False
    heard_of: int = 0
    """The furthest position that another node is said to have written."""


class Scheduler:
    def __init__(self, context: TableContext, metrics: Metrics, faults: Faults, flush: Callable[[], None]) -> None:
        """`flush` is called when a batch is answered, so that each socket gets one write for it."""
        self._context, self._store, self._metrics, self._faults = context, context.store, metrics, faults
        self._flush = flush
        self.tables: dict[str, ScheduledTable] = {}
        self.annotators: list[Annotator] = []
        self.charge: Callable[[str, float, int], None] | None = None
        """Told an address, and the seconds of the loop and the bytes of the store that it has used."""
        self.tables_served = 0
        self._watched: set[str] = set()
        self._queued: list[ScheduledTable] = []
        self._storing: dict[str, Turn] = {}
        self._work = Event()
        self.alarms = Alarms(self._store.now)
        self._beside, self._load_slots = Group(), BoundedSemaphore(LOADS_AT_ONCE)
        self._store.on_change = self._changed
        self._greenlets = [keep_running(self._run_cycles), keep_running(self.alarms.run, self._ring)]

    def submit(self, table_id: str, job: Job) -> None:
        table = self.tables.get(table_id)
        if table is None:
            if len(self.tables) >= self._context.settings.max_live_tables:
                job.refuse(ServerFull("This server holds all the tables it can. Try later.", retry_after=10))
                return
            table = self.tables[table_id] = ScheduledTable(LiveTable(table_id, self._context))
        table.jobs.append(job)
        table.has_long_job |= job.is_long
        table.wanted_at, table.must_read_log = job.arrived, self._store.shared
        self.wake(table)

    def look_at_log(self, table: ScheduledTable) -> None:
        table.must_read_log = self._store.shared
        self.wake(table)

    def evict(self, table: ScheduledTable) -> None:
        """Removes a table from memory, unless it is in the middle of a turn."""
        if table.phase in (Phase.IDLE, Phase.UNLOADED):
            self._drop(table, Dismissal.TABLE_GONE)

    def stop(self) -> None:
        gevent.killall([*self._greenlets, *self._beside])

    def wake(self, table: ScheduledTable) -> None:
        """Gives the table a turn. If one is under way, that turn looks for more work when it ends."""
        if table.phase is Phase.IDLE:
            if not self._queued:
                self._work.set()
            table.phase = Phase.QUEUED
            self._queued.append(table)
        elif table.phase is Phase.UNLOADED:
            table.phase = Phase.LOADING
            self._beside.spawn(self._load, table)

    def _changed(self, table_id: str, position: int | None) -> None:
        table = self.tables.get(table_id)
        if table and position is None:
            self.look_at_log(table)
        elif table and position and position > table.live.replica.head.position:
            table.heard_of = position
            self.wake(table)

    def _ring(self, table_id: str, moment: int, now: int) -> None:
        table = self.tables[table_id]
        timer = table.live.timer
        due = timer.due - timer.ahead_ms if timer.due else None
        if due == moment and table.live.replica.follows and not table.live.holds.lines:
            self.alarms.set(table_id, moment + RIGHT_OF_WAY_MS)
            return
        if due and due <= moment:
            self._metrics.lateness.observe((now - due) / 1000)
        self.wake(table)

    def _take_turn(self, table: ScheduledTable) -> Turn:
        turn = Turn(table.live, table.jobs, table.must_read_log, self._give_way if table.has_long_job else None)
        table.jobs, table.has_long_job, table.must_read_log, table.heard_of = [], False, False, 0
        return turn

    def _give_way(self) -> None:
        self._flush()
        pause()

    def _load(self, table: ScheduledTable) -> None:
        """Loads a table from its log. It runs beside the cycles, so that other tables do not wait for its reads."""
        turn = self._take_turn(table)
        try:
            with self._load_slots:
                table.live.refresh()
        except Exception as error:
            self._fail(turn, error)
        else:
            self._put_back(turn, Phase.IDLE)
        self._flush()

    def _run_cycles(self) -> None:
        while True:
            self._work.wait()
            self._work.clear()
            tables, self._queued = self._queued, []
            if not self.charge or len(tables) == 1:
                self._cycle(tables)
                continue
            put_off: list[ScheduledTable] = []
            self._cycle(within_shares(tables, put_off))
            if put_off:
                self._queued[:0] = put_off
                self._work.set()
                gevent.sleep(NEXT_PASS_SECONDS)

    def _cycle(self, tables: Iterable[ScheduledTable]) -> None:
        appends: list[Append] = []
        store_now, reading_now = self._store.now(), self._context.clock.now()
        turns = 0
        for table in tables:
            turns += 1
            if table.has_long_job and table.phase is Phase.QUEUED:
                table.phase = Phase.DECIDING
                self._beside.spawn(self._cycle, [table])
            elif append := self._decide(table, store_now, reading_now):
                appends.append(append)
        if len(appends) < turns:  # Those that stored nothing are answered, and need not wait for the commit.
            self._flush()
        if not appends:
            return
        try:
            self._store.submit(appends, partial(self._appended, time.perf_counter()))
        except Exception as error:
            for append in appends:
                if turn := self._storing.pop(append.table, None):
                    self._fail(turn, error)
            self._flush()

    def _decide(self, table: ScheduledTable, store_now: int, reading_now: int) -> Append | None:
        live, table.phase = table.live, Phase.DECIDING
        would_lose = table.heard_of > live.replica.head.position
        turn = self._take_turn(table)
        try:
            append = live.head_check() if would_lose else turn.decide(store_now, reading_now, self.annotators)
            if append is None:
                self._finish(turn, None)
            else:
                table.phase, self._storing[live.id] = Phase.STORING, turn
        except Exception as error:
            self._fail(turn, error)
            return None
        return append

    def _appended(self, began: float, appends: list[Append], results: list[AppendResult | StoreError]) -> None:
        seconds, moves = time.perf_counter() - began, 0
        for append, result in zip(appends, results, strict=True):
            turn = self._storing.pop(append.table)
            try:
                if result is True and turn.decided:
                    moves += turn.live.draft.moves
                    if seconds > STALL_MS / 1000 and append.entry:
                        turn.live.timer.note_slow_commit(turn.live.table, int(seconds * 1000))
                    if turn.give_way:
                        self._beside.spawn(self._finish_beside, turn, append)
                    else:
                        self._finish(turn, append)
                elif isinstance(result, StoreError):
                    self._fail(turn, result)
                else:
                    self._catch_up(turn, append, result)
            except Exception as error:
                self._fail(turn, error)
        self._flush()
        self._metrics.note_commit(seconds, moves)

    def _finish_beside(self, turn: Turn, append: Append) -> None:
        try:
            self._finish(turn, append)
        except Exception as error:
            self._fail(turn, error)
        self._flush()

    def _catch_up(self, turn: Turn, append: Append, result: AppendResult) -> None:
        """Applies what another node stored first, and queues the jobs again. A reload would be too slow to win."""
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
        table.has_long_job = any(job.is_long for job in table.jobs)
        self.wake(table)

    def _finish(self, turn: Turn, append: Append | None) -> None:
        live, table = turn.live, self.tables[turn.live.id]
        turn.answer(append, self._faults)
        if self.charge:
            self._bill(self.charge, table, turn, append)
        turn.jobs = []  # They are answered, whatever happens next.
        if live.gone:
            self._drop(table, Dismissal.TABLE_GONE)
            return
        if live.id not in self._watched:
            self._watched.add(live.id)
            self.tables_served += 1
            self._store.watch(live.id)
        if live.timer.due is not None:
            self.alarms.set(live.id, live.timer.due - live.timer.ahead_ms)
        for until in live.holds.until.values():
            self.alarms.set(live.id, until - live.timer.ahead_ms)
        table.phase = Phase.IDLE
        if table.jobs or table.must_read_log or table.heard_of > live.replica.head.position:
            self.wake(table)

    @staticmethod
    def _bill(
        charge: Callable[[str, float, int], None], table: ScheduledTable, turn: Turn, append: Append | None
    ) -> None:
        """Charges a turn that stored something to the last sender of a command, and any other turn to its readers."""
        if turn.commander:
            table.payer = turn.commander
        if append and append.entry:
            charge(
                table.payer,
                turn.seconds + WRITE_SECONDS * len(table.live.listeners),
                len(append.entry.body) + len(append.snapshot or b""),
            )
        else:
            for job in turn.jobs:
                charge(job.payer, turn.seconds / len(turn.jobs), 0)

    def _fail(self, turn: Turn, error: Exception) -> None:
        """Refuses the turn's jobs and discards the table's state. It never raises, so no other table is harmed."""
        live, table = turn.live, self.tables[turn.live.id]
        live.replica.state, table.phase = None, Phase.UNLOADED
        turn.refuse(self._faults.of_table(live.id, error))
        if isinstance(error, StoreError) and not isinstance(error, DamagedTable) and live.replica.head.position:
            live.break_off()
            self.alarms.set(live.id, self._store.now() + RETRY_MS)  # Listeners stay until the store heals.
            if table.jobs:
                self.wake(table)
        else:
            self._drop(table, Dismissal.FAULT)

    def _drop(self, table: ScheduledTable, reason: Dismissal) -> None:
        table_id = table.live.id
        del self.tables[table_id]
        self.alarms.cancel(table_id)
        self._context.presence_alarms.cancel(table_id)
        table.live.listeners.dismiss(reason)
        with contained(f"table {table_id}"):
            if table_id in self._watched:
                self._watched.remove(table_id)
                self._store.unwatch(table_id)
            for job in table.live.holds.release() + table.jobs:
                self.submit(table_id, job)
