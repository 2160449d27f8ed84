"""Every live table of this process, and the one greenlet that decides for them.

Jobs queue at their table. Each cycle decides all that wait, stores them as one batch, and only then
tells anyone. So there are no locks, and the busier the node, the more moves share a commit.
"""

import time
from collections.abc import Callable

import gevent
from gevent.event import Event
from gevent.lock import BoundedSemaphore
from gevent.pool import Group

from ..engine.refusal import Refusal
from ..store.base import Append, DamagedTable, Outcome, Overtaken, StoreError
from .alarms import Alarms
from .audience import Dismissal, Listener
from .faults import Faults, keep_running
from .jobs import Job, monotonic_ms
from .live import Services
from .memory import Reclaimer
from .metrics import Metrics
from .resident import Resident, Turn

RETRY_MS = 250
POLL_EVERY_SWEEPS = 2
LOADS_AT_ONCE = 24
GATHER_SECONDS = 0.005
"""While many tables are moving, cycles start at least this far apart, so that their moves share a commit."""
RIGHT_OF_WAY_MS = 50
"""How long a deadline is left to the node that wrote last. Of nodes that tick at once, all but one work in vain."""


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
        self._work = Event()
        self._alarms = Alarms(self.tables, self.store.now, self._ring)
        self._loads, self._load_slots = Group(), BoundedSemaphore(LOADS_AT_ONCE)
        self.store.on_change = self._changed
        self._greenlets = [keep_running(run) for run in (self._run_cycles, self._alarms.run, self._run_sweeps)]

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
        live.wanted_at, live.checked = job.arrived, False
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
        gevent.killall([*self._greenlets, *self._loads])
        self.store.close()

    def _schedule(self, live: Resident) -> None:
        if not self._ready:
            self._work.set()
        self._ready[live.id] = live

    def _look_at_log(self, live: Resident) -> None:
        live.checked = False
        self._schedule(live)

    def _changed(self, table_id: str, position: int | None) -> None:
        live = self.tables.get(table_id)
        if live and position is None:
            self._look_at_log(live)
        elif live and position and position > live.ledger.position:
            live.heard_of = position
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
        turns: list[Turn] = []
        appends: list[Append] = []
        now = self.store.now()
        offset = now - monotonic_ms()
        for live in ready:
            if live.busy or self.tables.get(live.id) is not live:
                continue
            would_lose = live.heard_of > live.head.position
            turn = live.take_turn()
            if live.stale:
                self._loads.spawn(self._load, turn)
                continue
            try:
                append = live.question() if would_lose else turn.decide(now, offset)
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
        self._flush()

    def _load(self, turn: Turn) -> None:
        """Runs beside the cycles: it takes several round trips, in which other tables would fall behind."""
        try:
            with self._load_slots:
                turn.live.refresh()
        except Exception as error:
            self._fail(turn, error)
            self._flush()
        else:
            turn.live.stale = False
            self._put_back(turn)

    def _store(self, turns: list[Turn], appends: list[Append]) -> None:
        began = time.perf_counter()
        try:
            outcomes: list[Outcome | Exception] = [*self.store.append(appends)]
        except Exception as error:
            outcomes = [error] * len(appends)
        self.metrics.append_time.observe(time.perf_counter() - began)
        moves = 0
        for turn, append, outcome in zip(turns, appends, outcomes, strict=True):
            if isinstance(outcome, Exception):
                self._fail(turn, outcome)
            elif outcome is not True:
                self._catch_up(turn, append, outcome)
            elif turn.refusals is None:
                self._put_back(turn)
            else:
                moves += turn.live.moves
                self._finish(turn, append)
        if moves:
            self.metrics.moves.inc(moves)

    def _catch_up(self, turn: Turn, append: Append, outcome: Outcome) -> None:
        """Another node got to the log first. Working from memory, this one can try again before the next does."""
        live = turn.live
        try:
            if append.entry:
                self.metrics.conflicts.inc()
                live.roll_back()
            if isinstance(outcome, Overtaken) and live.table:
                live.refresh(outcome.by)
            else:
                live.stale = True
        except Exception as error:
            self._fail(turn, error)
        else:
            self._put_back(turn)

    def _put_back(self, turn: Turn) -> None:
        live = turn.live
        live.jobs, live.busy = turn.jobs + live.jobs, False
        self._schedule(live)

    def _finish(self, turn: Turn, append: Append | None) -> None:
        live, refusals = turn.live, turn.refusals
        try:
            update = live.stored(append) if append and append.entry else live.update() if live.table else None
        except Exception as error:
            self._fail(turn, error)
            return
        for index, job in enumerate(turn.jobs):
            try:
                if refusals and index in refusals:
                    job.refuse(refusals[index])
                else:
                    assert update is not None
                    job.answer(live, update)
            except Exception as error:
                job.refuse(self.faults.refusal(f"table {live.id}", error))
        live.busy = live.checked = False
        if live.gone:
            self._drop(live, Dismissal.TABLE_GONE)
        else:
            if not live.watched:
                live.watched = True
                self.tables_served += 1
                self.store.watch(live.id)
            if live.due is not None and not live.open_table.manual_clock:
                self._alarms.set(live, live.due)

    def _fail(self, turn: Turn, error: Exception) -> None:
        live = turn.live
        live.discard()
        live.stale, live.busy = True, False
        refusal = self.faults.refusal(f"table {live.id}", error)
        for job in turn.jobs:
            job.refuse(refusal)
        if isinstance(error, StoreError) and not isinstance(error, DamagedTable) and live.head.position:
            self._alarms.set(live, self.store.now() + RETRY_MS)  # Listeners stay, and go on when it heals.
            if live.jobs:
                self._schedule(live)
        else:
            self._drop(live, Dismissal.FAULT)

    def _drop(self, live: Resident, reason: Dismissal) -> None:
        live.audience.dismiss(reason)
        del self.tables[live.id]
        if live.watched:
            self.store.unwatch(live.id)
        for job in live.jobs:
            self.submit(live.id, job)

    def _ring(self, live: Resident, moment: int, now: int) -> None:
        if live.due == moment and live.follows:
            self._alarms.set(live, moment + RIGHT_OF_WAY_MS)
            return
        if live.due and live.due <= moment:
            self.metrics.lateness.observe((now - live.due) / 1000)
        self._schedule(live)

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
                    self._look_at_log(live)
            elif live.wanted_at < unwanted_before and not live.jobs and not live.busy:
                self._drop(live, Dismissal.TABLE_GONE)
        self._alarms.forget_superseded()
        self.metrics.tables.set(len(self.tables))
        self._reclaimer.note(len(self.tables))
