"""This process's live tables, as the web layer sees them, and their upkeep."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TypeVar

import gevent

from ..engine.declare.refusals import InternalError
from ..engine.declare.units import Moment
from .clock import in_slices
from .faults import Faults, keep_running
from .lobby.lists import Directory
from .loop.jobs import Call
from .loop.scheduler import Phase, Scheduler
from .memory import Reclaimer
from .metrics import Metrics
from .migration import migrate
from .table.context import TableContext
from .table.listeners import Dismissal, Listener
from .table.live import LiveTable
from .table.rendering import Update
from .webhook_messages import add_messages
from .webhooks import Webhooks

D = TypeVar("D")
A = TypeVar("A")

POLL_EVERY_SWEEPS = 2


class Node:
    def __init__(self, context: TableContext, flush: Callable[[], None]) -> None:
        self.context, self.store, self.clock = context, context.store, context.clock
        self.metrics = Metrics()
        self.faults = Faults()
        self.scheduler = Scheduler(context, self.metrics, self.faults, flush)
        self.directory = Directory(context, self._wake)
        self.scheduler.annotators.append(self.directory.annotate)
        self._webhooks = None
        if context.settings.webhook_url:
            self._webhooks = Webhooks(context.settings, self.store, self.metrics, self.faults)
            self.scheduler.annotators.append(partial(add_messages, self.store))
        self.costly: Callable[[], AbstractContextManager[None]] = nullcontext
        """Entered around long work, of which an address may have only so much under way."""
        self.stopping = False
        self._reclaimer = Reclaimer()
        self._thread = threading.get_native_id()
        self._greenlets = [keep_running(run) for run in (self.clock.run, self._run_sweeps, self._run_upkeep)]
        self._greenlets.append(keep_running(context.presence_alarms.run, self._spread_presence))
        self._greenlets.append(gevent.spawn(migrate, context, self.scheduler.annotators, self.faults))
        self._flush, self.store.on_notes = flush, self._hear_notes

    def __len__(self) -> int:
        return len(self.scheduler.tables)

    def in_memory(self, table_id: str) -> LiveTable | None:
        scheduled = self.scheduler.tables.get(table_id)
        return scheduled.live if scheduled else None

    def call(
        self,
        table_id: str,
        decide: Callable[[LiveTable, Moment], D],
        answer: Callable[[LiveTable, Update, D], A],
        is_long: bool = False,
    ) -> A:
        """Submits a job, and waits for its answer."""
        if threading.get_native_id() != self._thread:
            raise InternalError("This app needs gunicorn's gevent worker, without --preload: use `spoons serve`.")
        call = Call(decide, answer, self.clock.now(), is_long)
        self.scheduler.submit(table_id, call)
        return call.wait()

    def _wake(self, table_id: str) -> None:
        self.scheduler.submit(
            table_id, Call(lambda live, arrived: live.viewer(None), lambda *_: None, self.clock.now(), False)
        )

    def leave(self, table_id: str, listener: Listener) -> None:
        if scheduled := self.scheduler.tables.get(table_id):
            scheduled.live.presence.depart(listener)
            scheduled.wanted_at = self.clock.now()

    def stop_listening(self) -> None:
        """Sends every listener away. Requests under way are still answered."""
        self.stopping = True
        for scheduled in list(self.scheduler.tables.values()):
            scheduled.live.listeners.dismiss(Dismissal.RESTARTING)

    def close(self) -> None:
        gevent.killall(self._greenlets)
        self.scheduler.stop()
        if self._webhooks:
            self._webhooks.close()
        self.store.close()

    def _hear_notes(self, table_id: str, notes: list[bytes]) -> None:
        if live := self.in_memory(table_id):
            live.presence.hear(notes)

    def _spread_presence(self, table_id: str, moment: int, now: int) -> None:
        scheduled = self.scheduler.tables.get(table_id)
        if scheduled and scheduled.phase in (Phase.IDLE, Phase.QUEUED) and not scheduled.live.gone:
            live = scheduled.live
            live.presence.spread(live.table, live.tokens.of(live.table))
            self._flush()
            if self.context.referee.heeds_presence(live.table) and not self.stopping:
                live.must_heed_presence = True
                self.scheduler.wake(scheduled)
        elif scheduled:  # Its state may hold players who are not stored yet.
            scheduled.live.presence.changed()

    def _run_sweeps(self) -> None:
        sweeps = 0
        while True:
            gevent.sleep(1)
            sweeps += 1
            self._sweep(poll=self.store.shared and sweeps % POLL_EVERY_SWEEPS == 0)

    def _run_upkeep(self) -> None:
        while True:
            gevent.sleep(1)
            try:
                self.store.maintain()
            except Exception as error:
                self.faults.refusal("upkeep", error)

    def _sweep(self, poll: bool) -> None:
        scheduler = self.scheduler
        now, unwanted_before = self.store.running_time(), self.clock.now() - self.context.settings.linger_seconds * 1000
        for scheduled in filter(None, map(scheduler.tables.get, in_slices(list(scheduler.tables)))):
            state = scheduled.live.replica.state
            if not scheduled.live.listeners:
                if scheduled.wanted_at < unwanted_before:
                    scheduler.evict(scheduled)
            # Polling covers a lost hint; a turn is also what notices that a table has expired.
            elif state and (0 < state.expires_at < now or (poll and state.table.status != "finished")):
                scheduler.look_at_log(scheduled)
        scheduler.alarms.forget_superseded()
        self.context.presence_alarms.forget_superseded()
        self.metrics.settle()
        self.metrics.tables.set(len(self))
        self._reclaimer.note(len(self))
