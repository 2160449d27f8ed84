"""The one greenlet that decides for every table of this process.

Jobs queue at their table. Each cycle decides all that wait, stores them as one batch, and only then
tells anyone. So there are no locks, and moves share a commit if they came while the last was being made.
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
from ...store.base import Append, DamagedTable, Outcome, Overtaken, StoreError
from ..alarms import Alarms
from ..clock import pause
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
"""How long a deadline is left to the node that wrote last. Of nodes that tick at once, all but one work in vain."""


class Phase(Enum):
    """Where a table stands. Only the scheduler changes it.

    UNLOADED -> LOADING -> QUEUED -> DECIDING -> STORING -> IDLE -> QUEUED -> ...

    A lost append leads from STORING back to QUEUED, and a fault from anywhere to UNLOADED.
    """

    UNLOADED = auto()
    LOADING = auto()
    IDLE = auto()
    QUEUED = auto()
    DECIDING = auto()
    STORING = auto()


@dataclass(slots=True)
class Place:
    """A live table's place in the schedule."""

    live: LiveTable
    phase: Phase = Phase.UNLOADED
    jobs: list[Job] = field(default_factory=list)
    has_long_job: bool = False
    wanted_at: int = 0
    payer: str = ""
    """Who last sent it a command, and so pays for what its computers and timers do."""
    must_read_log: bool = False
    heard_of: int = 0
    """The furthest position that another node is said to have written."""


class Scheduler:
    def __init__(self, context: TableContext, metrics: Metrics, faults: Faults, flush: Callable[[], None]) -> None:
        """`flush` is called when a batch is answered, so that each socket gets one write for it."""
        self._context, self._store, self._metrics, self._faults = context, context.store, metrics, faults
        self._flush = flush
        self.places: dict[str, Place] = {}
        self.annotators: list[Annotator] = []
        self.charge: Callable[[str, float, int], None] | None = None
        """Told an address, and the seconds of the loop and the bytes of the store that it has used."""
        self.tables_served = 0
        self._watched: set[str] = set()
        self._queued: list[Place] = []
        self._storing: dict[str, Turn] = {}
        self._work = Event()
        self.alarms = Alarms(self._store.now)
        self._beside, self._load_slots = Group(), BoundedSemaphore(LOADS_AT_ONCE)
        self._store.on_change = self._changed
        self._greenlets = [keep_running(self._run_cycles), keep_running(self.alarms.run, self._ring)]

    def submit(self, table_id: str, job: Job) -> None:
        place = self.places.get(table_id)
        if place is None:
            if len(self.places) >= self._context.settings.max_live_tables:
                job.refuse(ServerFull("This server holds all the tables it can. Try later.", retry_after=10))
                return
            place = self.places[table_id] = Place(LiveTable(table_id, self._context))
        place.jobs.append(job)
        place.has_long_job |= job.is_long
        place.wanted_at, place.must_read_log = job.arrived, self._store.shared
        self.wake(place)

    def look_at_log(self, place: Place) -> None:
        place.must_read_log = self._store.shared
        self.wake(place)

    def evict(self, place: Place) -> None:
        """Frees a table that nobody wants, unless it is in the middle of a turn."""
        if place.phase in (Phase.IDLE, Phase.UNLOADED):
            self._drop(place, Dismissal.TABLE_GONE)

    def stop(self) -> None:
        gevent.killall([*self._greenlets, *self._beside])

    def wake(self, place: Place) -> None:
        """Gives the table a turn. If one is under way, that turn looks for more work when it ends."""
        if place.phase is Phase.IDLE:
            if not self._queued:
                self._work.set()
            place.phase = Phase.QUEUED
            self._queued.append(place)
        elif place.phase is Phase.UNLOADED:
            place.phase = Phase.LOADING
            self._beside.spawn(self._load, place)

    def _changed(self, table_id: str, position: int | None) -> None:
        place = self.places.get(table_id)
        if place and position is None:
            self.look_at_log(place)
        elif place and position and position > place.live.replica.head.position:
            place.heard_of = position
            self.wake(place)

    def _ring(self, table_id: str, moment: int, now: int) -> None:
        place = self.places[table_id]
        timer = place.live.timer
        due = timer.due - timer.ahead_ms if timer.due else None
        if due == moment and place.live.replica.follows and not place.live.holds.lines:
            self.alarms.set(table_id, moment + RIGHT_OF_WAY_MS)
            return
        if due and due <= moment:
            self._metrics.lateness.observe((now - due) / 1000)
        self.wake(place)

    def _take_turn(self, place: Place) -> Turn:
        turn = Turn(place.live, place.jobs, place.must_read_log, self._give_way if place.has_long_job else None)
        place.jobs, place.has_long_job, place.must_read_log, place.heard_of = [], False, False, 0
        return turn

    def _give_way(self) -> None:
        self._flush()
        pause()

    def _load(self, place: Place) -> None:
        """Runs beside the cycles: it takes several round trips, in which other tables would fall behind."""
        turn = self._take_turn(place)
        try:
            with self._load_slots:
                place.live.refresh()
        except Exception as error:
            self._fail(turn, error)
        else:
            self._put_back(turn, Phase.IDLE)
        self._flush()

    def _run_cycles(self) -> None:
        while True:
            self._work.wait()
            self._work.clear()
            places, self._queued = self._queued, []
            if not self.charge or len(places) == 1:
                self._cycle(places)
                continue
            put_off: list[Place] = []
            self._cycle(within_shares(places, put_off))
            if put_off:
                self._queued[:0] = put_off
                self._work.set()
                gevent.sleep(NEXT_PASS_SECONDS)

    def _cycle(self, places: Iterable[Place]) -> None:
        appends: list[Append] = []
        store_now, reading_now = self._store.now(), self._context.clock.now()
        for place in places:
            if place.has_long_job and place.phase is Phase.QUEUED:
                place.phase = Phase.DECIDING
                self._beside.spawn(self._cycle, [place])
            elif append := self._decide(place, store_now, reading_now):
                appends.append(append)
        if not appends:
            self._flush()
            return
        try:
            self._store.submit(appends, partial(self._appended, time.perf_counter()))
        except Exception as error:
            for append in appends:
                if turn := self._storing.pop(append.table, None):
                    self._fail(turn, error)
            self._flush()

    def _decide(self, place: Place, store_now: int, reading_now: int) -> Append | None:
        live, place.phase = place.live, Phase.DECIDING
        would_lose = place.heard_of > live.replica.head.position
        turn = self._take_turn(place)
        try:
            append = live.question() if would_lose else turn.decide(store_now, reading_now, self.annotators)
            if append is None:
                self._finish(turn, None)
            else:
                place.phase, self._storing[live.id] = Phase.STORING, turn
        except Exception as error:
            self._fail(turn, error)
            return None
        return append

    def _appended(self, began: float, appends: list[Append], outcomes: list[Outcome | StoreError]) -> None:
        seconds, moves = time.perf_counter() - began, 0
        for append, outcome in zip(appends, outcomes, strict=True):
            turn = self._storing.pop(append.table)
            try:
                if outcome is True and turn.decided:
                    moves += turn.live.draft.moves
                    if turn.give_way:
                        self._beside.spawn(self._finish_beside, turn, append)
                    else:
                        self._finish(turn, append)
                elif isinstance(outcome, StoreError):
                    self._fail(turn, outcome)
                else:
                    self._catch_up(turn, append, outcome)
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

    def _catch_up(self, turn: Turn, append: Append, outcome: Outcome) -> None:
        """Another node got to the log first. Working from memory, this one can try again before the next does."""
        replica = turn.live.replica
        if append.entry:
            self._metrics.conflicts.inc()
            replica.roll_back()
        if isinstance(outcome, Overtaken) and replica.state:
            turn.live.refresh(outcome.by)
        self._put_back(turn, Phase.IDLE if outcome and replica.state else Phase.UNLOADED)

    def _put_back(self, turn: Turn, phase: Phase) -> None:
        place = self.places[turn.live.id]
        place.jobs, place.phase = turn.unanswered() + place.jobs, phase
        place.has_long_job = any(job.is_long for job in place.jobs)
        self.wake(place)

    def _finish(self, turn: Turn, append: Append | None) -> None:
        live, place = turn.live, self.places[turn.live.id]
        turn.answer(append, self._faults)
        if self.charge:
            self._bill(self.charge, place, turn, append)
        turn.jobs = []  # They are answered, whatever happens next.
        if live.gone:
            self._drop(place, Dismissal.TABLE_GONE)
            return
        if live.id not in self._watched:
            self._watched.add(live.id)
            self.tables_served += 1
            self._store.watch(live.id)
        if live.timer.due is not None:
            self.alarms.set(live.id, live.timer.due - live.timer.ahead_ms)
        for until in live.holds.until.values():
            self.alarms.set(live.id, until - live.timer.ahead_ms)
        place.phase = Phase.IDLE
        if place.jobs or place.must_read_log or place.heard_of > live.replica.head.position:
            self.wake(place)

    @staticmethod
    def _bill(charge: Callable[[str, float, int], None], place: Place, turn: Turn, append: Append | None) -> None:
        """Whoever set the table moving pays for a turn that stores something. Readers share any other."""
        if turn.commander:
            place.payer = turn.commander
        if append and append.entry:
            charge(
                place.payer,
                turn.seconds + WRITE_SECONDS * len(place.live.listeners),
                len(append.entry.body) + len(append.snapshot or b""),
            )
        else:
            for job in turn.jobs:
                charge(job.payer, turn.seconds / len(turn.jobs), 0)

    def _fail(self, turn: Turn, error: Exception) -> None:
        """A table's fault ends with that table. This never raises."""
        live, place = turn.live, self.places[turn.live.id]
        live.replica.state, place.phase = None, Phase.UNLOADED
        turn.refuse(self._faults.of_table(live.id, error))
        if isinstance(error, StoreError) and not isinstance(error, DamagedTable) and live.replica.head.position:
            live.timer.break_off()
            self.alarms.set(live.id, self._store.now() + RETRY_MS)  # Listeners stay, and go on when it heals.
            if place.jobs:
                self.wake(place)
        else:
            self._drop(place, Dismissal.FAULT)

    def _drop(self, place: Place, reason: Dismissal) -> None:
        table_id = place.live.id
        del self.places[table_id]
        self.alarms.cancel(table_id)
        self._context.presence_alarms.cancel(table_id)
        place.live.listeners.dismiss(reason)
        with contained(f"table {table_id}"):
            if table_id in self._watched:
                self._watched.remove(table_id)
                self._store.unwatch(table_id)
            for job in place.live.holds.release() + place.jobs:
                self.submit(table_id, job)
