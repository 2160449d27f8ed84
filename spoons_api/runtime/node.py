"""Every live table of this process, and the one greenlet that works on them.

Jobs queue at their table. Each cycle decides all that wait, stores them as one batch, and only then
tells anyone. So there are no locks, and the busier the node, the more moves share a commit.
"""

import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass

import gevent
from gevent.event import Event
from gevent.pool import Pool

from ..engine.refusal import Refusal
from ..store.base import Append, DamagedTable, StoreError
from .audience import Dismissal, Listener
from .faults import Faults, keep_running
from .jobs import Job, monotonic_ms
from .live import LiveTable, Services
from .memory import Reclaimer
from .metrics import Metrics

RETRY_MS = 250
POLL_EVERY_SWEEPS = 2
READS_AT_ONCE = 24
GATHER_SECONDS = 0.005
"""While many tables are moving, cycles start at least this far apart, so that their moves share a commit."""


class Resident(LiveTable):
    """A live table with its place in the node's schedule."""

    __slots__ = ("alarm", "busy", "jobs", "stale", "wanted_at", "watched")

    def __init__(self, table_id: str, services: Services) -> None:
        super().__init__(table_id, services)
        self.jobs: list[Job] = []
        self.alarm: int | None = None
        self.busy = False
        self.stale = True
        self.watched = False
        self.wanted_at = 0


@dataclass(slots=True)
class Turn:
    live: Resident
    jobs: list[Job]
    refusals: dict[int, Refusal]
    reads_log: bool


class Node:
    def __init__(self, services: Services, flush: Callable[[], None]) -> None:
        """`flush` is called when a cycle is done, so that each socket gets one write for it."""
        self.services, self.store, self.settings = services, services.store, services.settings
        self.metrics = Metrics()
        self.faults = Faults()
        self.tables: dict[str, Resident] = {}
        self.tables_served = 0
        self.stopping = False
        self._flush = flush
        self._reclaimer = Reclaimer()
        self._ready: dict[str, Resident] = {}
        self._alarms: list[tuple[int, str]] = []
        self._work, self._earlier_alarm = Event(), Event()
        self.store.on_change = self._changed
        self._greenlets = [keep_running(run) for run in (self._run_cycles, self._run_alarms, self._run_sweeps)]

    def submit(self, table_id: str, job: Job) -> None:
        live = self.tables.get(table_id)
        if live is None:
            if len(self.tables) >= self.settings.max_live_tables:
                job.refuse(
                    Refusal("server_full", "This server holds all the tables it can. Try later.", retry_after=10)
                )
                return
            live = self.tables[table_id] = Resident(table_id, self.services)
        live.jobs.append(job)
        live.wanted_at = job.arrived
        self._schedule(live)

    def leave(self, table_id: str, listener: Listener) -> None:
        if live := self.tables.get(table_id):
            live.audience.remove(listener)
            live.wanted_at = monotonic_ms()

    def stop_listening(self) -> None:
        """Sends every listener away. Requests under way are still answered."""
        self.stopping = True
        for live in list(self.tables.values()):
            live.audience.dismiss(Dismissal.RESTARTING)

    def close(self) -> None:
        gevent.killall(self._greenlets)
        self.store.close()

    def _schedule(self, live: Resident) -> None:
        if not self._ready:
            self._work.set()
        self._ready[live.id] = live

    def _changed(self, table_id: str, position: int | None) -> None:
        live = self.tables.get(table_id)
        if live and (position is None or position > live.ledger.position):
            live.stale = True
            self._schedule(live)

    def _run_cycles(self) -> None:
        ready: dict[str, Resident] = {}
        began = 0.0
        while True:
            self._work.wait()
            # One table's quick succession of moves is never held up: it would have nothing to share with.
            if not self._ready.keys() <= ready.keys() and (spare := began + GATHER_SECONDS - time.monotonic()) > 0:
                gevent.sleep(spare)
            self._work.clear()
            ready, self._ready, began = self._ready, {}, time.monotonic()
            self._cycle(list(ready.values()))

    def _cycle(self, ready: list[Resident]) -> None:
        level: list[Turn] = []
        behind: list[Turn] = []
        for live in ready:
            if self.tables.get(live.id) is live:
                (behind if live.stale else level).append(Turn(live, live.jobs, {}, live.stale))
                live.jobs, live.busy, live.stale = [], True, False
        if behind:
            # Read one after another, a busy node's tables would each wait for all the round trips before theirs.
            each = Pool(READS_AT_ONCE).map if self.store.shared and len(behind) > 1 else map
            level += [turn for turn in each(self._refresh, behind) if turn]
        turns: list[Turn] = []
        appends: list[Append] = []
        now = self.store.now()
        offset = now - monotonic_ms()
        for turn in level:
            try:
                append = self._decide(turn, now, offset)
            except Exception as error:
                self._fail(turn, error)
                continue
            if append is None:
                self._finish(turn, None)
            else:
                turns.append(turn)
                appends.append(append)
        if appends:
            self._store(turns, appends)
        for live in ready:
            live.busy = False
        self._flush()

    def _store(self, turns: list[Turn], appends: list[Append]) -> None:
        began = time.perf_counter()
        try:
            outcomes: list[bool | Exception] = [*self.store.append(appends)]
        except Exception as error:
            outcomes = [error] * len(appends)
        self.metrics.append_time.observe(time.perf_counter() - began)
        moves = 0
        for turn, append, outcome in zip(turns, appends, outcomes, strict=True):
            if outcome is True:
                moves += turn.live.moves
                self._finish(turn, append)
            elif outcome is False:
                self._retry(turn, append)
            else:
                self._fail(turn, outcome)
        if moves:
            self.metrics.moves.inc(moves)

    def _refresh(self, turn: Turn) -> Turn | None:
        try:
            turn.live.refresh()
        except Exception as error:
            self._fail(turn, error)
            return None
        return turn

    def _decide(self, turn: Turn, now: int, offset: int) -> Append | None:
        """`offset` turns a job's arrival into the store's time."""
        live = turn.live
        live.begin(now)
        for index, job in enumerate(turn.jobs):
            arrived = min(job.arrived + offset, now)
            if live.due is not None and live.due <= arrived:
                live.tick(arrived)
            try:
                job.decide(live, arrived)
            except Refusal as refusal:
                turn.refusals[index] = refusal
        live.tick(now)
        append = live.seal()
        if append is None and self.store.shared and not turn.reads_log:
            return Append(live.id, live.head, None)  # Even a read or a refusal must rest on the whole log.
        return append

    def _finish(self, turn: Turn, append: Append | None) -> None:
        live = turn.live
        try:
            update = live.stored(append.entry) if append and append.entry else live.update() if live.table else None
        except Exception as error:
            self._fail(turn, error)
            return
        for index, job in enumerate(turn.jobs):
            try:
                if index in turn.refusals:
                    job.refuse(turn.refusals[index])
                else:
                    assert update is not None
                    job.answer(live, update)
            except Exception as error:
                job.refuse(self.faults.refusal(f"table {live.id}", error))
        if live.gone:
            self._drop(live, Dismissal.TABLE_GONE)
        else:
            if not live.watched:
                live.watched = True
                self.tables_served += 1
                self.store.watch(live.id)
            if (
                live.due is not None
                and (live.alarm is None or live.due < live.alarm)
                and not live.open_table.manual_clock
            ):
                self._set_alarm(live, live.due)

    def _retry(self, turn: Turn, append: Append) -> None:
        live = turn.live
        if append.entry:
            self.metrics.conflicts.inc()
            live.discard()
        live.stale = True
        live.jobs = turn.jobs + live.jobs
        self._schedule(live)

    def _fail(self, turn: Turn, error: Exception) -> None:
        live = turn.live
        live.discard()
        live.stale = True
        refusal = self.faults.refusal(f"table {live.id}", error)
        for job in turn.jobs:
            job.refuse(refusal)
        if isinstance(error, StoreError) and not isinstance(error, DamagedTable) and live.head.position:
            self._set_alarm(live, self.store.now() + RETRY_MS)  # Listeners stay, and go on when it heals.
        else:
            self._drop(live, Dismissal.FAULT)

    def _drop(self, live: Resident, reason: Dismissal) -> None:
        live.audience.dismiss(reason)
        del self.tables[live.id]
        if live.watched:
            self.store.unwatch(live.id)
        for job in live.jobs:
            self.submit(live.id, job)

    def _set_alarm(self, live: Resident, due: int) -> None:
        """An alarm that proves early costs one empty turn, which is less than moving it on every move."""
        if live.alarm is None or due < live.alarm:
            live.alarm = due
            heapq.heappush(self._alarms, (due, live.id))
            if self._alarms[0][0] == due:
                self._earlier_alarm.set()

    def _run_alarms(self) -> None:
        while True:
            now = self.store.now()
            while self._alarms and self._alarms[0][0] <= now:
                due, table_id = heapq.heappop(self._alarms)
                live = self.tables.get(table_id)
                if live and live.alarm == due:
                    live.alarm = None
                    if live.due == due:
                        self.metrics.lateness.observe((now - due) / 1000)
                    self._schedule(live)
            self._earlier_alarm.clear()
            self._earlier_alarm.wait(min(self._alarms[0][0] - now, 1000) / 1000 if self._alarms else 1)

    def _run_sweeps(self) -> None:
        sweeps = 0
        while True:
            gevent.sleep(1)
            sweeps += 1
            self._sweep(poll=self.store.shared and sweeps % POLL_EVERY_SWEEPS == 0)
            try:
                self.store.maintain()
            except Exception as error:
                self.faults.refusal("upkeep", error)

    def _sweep(self, poll: bool) -> None:
        now, unwanted_before = self.store.now(), monotonic_ms() - self.settings.linger_seconds * 1000
        for live in list(self.tables.values()):
            if live.audience:
                # Polling covers a lost hint; a turn is also what notices that a table has expired.
                if 0 < live.ledger.expires_at < now or (poll and live.table and live.table.status != "finished"):
                    self._schedule(live)
            elif live.wanted_at < unwanted_before and not live.jobs and not live.busy:
                self._drop(live, Dismissal.TABLE_GONE)
        if len(self._alarms) > 4 * len(self.tables) + 64:
            self._alarms = sorted((live.alarm, live.id) for live in self.tables.values() if live.alarm is not None)
        self.metrics.tables.set(len(self.tables))
        self._reclaimer.note(len(self.tables))
