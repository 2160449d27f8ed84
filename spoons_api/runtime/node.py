"""The runtime's interface to the web layer, and the background upkeep of this process's tables.

A method that takes `answer` or `reader` calls that function when the scheduler next runs the table, perhaps in a
callback of the event loop. Every other table waits meanwhile, so the function must be quick and must never block.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar

import gevent

from ..engine.declare.messages import Access
from ..engine.declare.refusals import ServerFull, TableDamaged
from ..engine.declare.units import OPERATOR, Moment, Viewer
from ..engine.game import Games
from ..engine.table.commands import FindMatch, OpenTable
from ..limits.cpu import THE_SERVICE, yielding
from ..limits.policy import Limits
from ..settings import Settings
from ..store.base import Store, StoreError
from .faults import Faults, keep_running
from .history.records import History, summaries_in
from .listening.long_poll import EventPage, PollRequest, long_poll
from .listening.subscription import Subscriber, subscribe
from .lobby.lists import Directory
from .lobby.matchmaker import Matchmaker
from .lobby.room_codes import room_codes
from .loop.jobs import Call, FrameJob, Stored, answering
from .loop.manual_clock import ManualClocks
from .loop.scheduler import Scheduler
from .metrics import Metrics
from .migration import migrate
from .node_clock import NodeClock
from .table.commands import CommandRequest, GameUnread, carry_out
from .table.context import TableContext
from .table.listeners import Dismissal, Listener, Presence
from .table.live import LiveTable
from .table.receipts import Accepted
from .table.rendering import Update
from .table.tokens import require_access
from .webhook_messages import add_messages
from .webhooks import Webhooks

A = TypeVar("A")

CHECK_LOGS_EVERY_SWEEPS = 2
FORGET_CALLERS_EVERY_SWEEPS = 10


class Node:
    def __init__(self, settings: Settings, games: Games, store: Store, limits: Limits, clock: NodeClock) -> None:
        self._context = context = TableContext(settings, games, store, limits, clock)
        self._store, self._limits = store, limits
        self.games, self.commands, self.clock = games, context.commands, clock
        self.metrics, self.faults = Metrics(), Faults()
        self._scheduler = scheduler = Scheduler(context, self.metrics, self.faults)
        self._matchmaker, self._manual_clocks = Matchmaker(scheduler), ManualClocks(scheduler)
        self.directory = Directory(context, self._give_turn)
        scheduler.annotators.append(self.directory.annotate)
        self._webhooks = None
        if settings.webhook_url:
            self._webhooks = Webhooks(settings, store, self.metrics, self.faults)
            scheduler.annotators.append(partial(add_messages, store))
        self._greenlets = [keep_running(run) for run in (clock.run_pulse, self._run_sweeps, self._run_store_upkeep)]
        self._greenlets.append(gevent.spawn(self._migrate))

    # Commands

    def open_table(
        self, command: OpenTable, origin: str, key: str | None, token: str | None, answer: Callable[[Stored], A]
    ) -> A:
        def answer_if_opened(live: LiveTable, update: Update, opened: Accepted | None) -> A | None:
            return answer(Stored(update, opened, live.tokens)) if opened else None

        for code in room_codes(key):
            with suppress(TableDamaged):  # A damaged table has this code, so try the next code.
                found = self._scheduler.call(
                    code, lambda live, arrived: live.open(command, origin, key, token), answer_if_opened
                )
                if found is not None:
                    return found
        raise ServerFull("No free room code was found. Try again, with a new key.", retry_after=1)

    def find_match(
        self, command: FindMatch, origin: str, key: str | None, token: str | None, answer: Callable[[Stored], A]
    ) -> A:
        return self._matchmaker.seat(command, origin, key, token, answering(answer))

    def command(self, table_id: str, request: CommandRequest, answer: Callable[[Stored], A]) -> A:
        """Carries out a command. If the command needs a past game, reads that game from the log and tries again."""
        while True:
            try:
                return self._scheduler.call(table_id, partial(carry_out, request), answering(answer))
            except GameUnread as unread:
                request.summaries[unread.position] = summaries_in(self._store, table_id, unread.position)

    def advance_clock(self, table_id: str, request: CommandRequest, answer: Callable[[Stored], A]) -> A:
        return self._manual_clocks.advance(table_id, request, answer)

    def submit(self, table_id: str, frame: FrameJob) -> None:
        """Queues a socket's frame at its table, without waiting for the reply."""
        self._scheduler.submit(table_id, frame)

    # Reading

    def read(self, table_id: str, token: str | None, access: Access, reader: Callable[[Update, Viewer], A]) -> A:
        return self._read(table_id, token, access, lambda live, update: reader(update, live.viewer(token)))

    def history(self, table_id: str, token: str | None) -> History:
        return self._read(table_id, token, Access.ANYONE, lambda live, update: History.of(live))

    def presence(self, table_id: str, token: str | None) -> Presence:
        return self._read(table_id, token, Access.ANYONE, lambda live, update: live.survey())

    def knows_token(self, table_id: str, token: str | None) -> bool:
        """Whether the token worked when the scheduler last ran the table. False for a table that is not in memory."""
        table = self._scheduler.tables.get(table_id)
        return table is not None and token in table.live.tokens.known

    def viewer_of(self, table_id: str, token: str | None) -> Viewer:
        """Returns whose token this was when the scheduler last ran the table, or None if this process cannot tell."""
        if token is OPERATOR:
            return OPERATOR
        table = self._scheduler.tables.get(table_id)
        return table.live.tokens.known.get(token or "") if table else None

    def _read(self, table_id: str, token: str | None, access: Access, reader: Callable[[LiveTable, Update], A]) -> A:
        def let_in(live: LiveTable, arrived: Moment) -> None:
            viewer = live.viewer(token)
            require_access(access, live.table, viewer)
            live.presence.note_request(token)

        def answer(live: LiveTable, update: Update, _: None) -> A:
            live.viewer(token)  # A later job in this batch may have closed the table, or withdrawn the token.
            return reader(live, update)

        return self._scheduler.call(table_id, let_in, answer)

    # Listening

    def long_poll(self, table_id: str, request: PollRequest) -> EventPage:
        return long_poll(self._scheduler, table_id, request)

    def subscribe(self, table_id: str, subscriber: Subscriber, after: int | None) -> None:
        subscribe(self._scheduler, table_id, subscriber, after)

    def unsubscribe(self, table_id: str, listener: Listener) -> None:
        self._scheduler.remove_listener(table_id, listener)

    def flush_with(self, flush: Callable[[], None]) -> None:
        """Registers the function that writes out queued frames. It is called once for each batch of tables answered."""
        self._scheduler.flush = flush

    # The process

    @property
    def tables_in_memory(self) -> int:
        return len(self._scheduler.tables)

    @property
    def tables_served(self) -> int:
        return self._scheduler.tables_served

    @property
    def is_stopping(self) -> bool:
        return self._scheduler.is_stopping

    def check_store(self) -> None:
        """Raises a refusal unless the store takes writes."""
        try:
            self._store.check()
        except StoreError as error:
            raise self.faults.refusal("/readyz", error) from None

    def stop_listening(self) -> None:
        """Disconnects every listener, for a shutdown. Requests under way are still answered."""
        self._scheduler.is_stopping = True
        for table in list(self._scheduler.tables.values()):
            table.live.listeners.dismiss(Dismissal.RESTARTING)

    def close(self) -> None:
        gevent.killall(self._greenlets)
        self._scheduler.stop()
        if self._webhooks:
            self._webhooks.close()
        self._store.close()

    # Upkeep

    def _give_turn(self, table_id: str) -> None:
        job = Call(lambda live, arrived: live.viewer(None), lambda *_: None, self.clock.reading_ms())
        self._scheduler.submit(table_id, job)

    def _migrate(self) -> None:
        with self._limits.cpu.on_behalf_of(THE_SERVICE):
            migrate(self._scheduler, self.faults)

    def _run_store_upkeep(self) -> None:
        while True:
            gevent.sleep(1)
            try:
                self._store.maintain()
            except Exception as error:
                self.faults.refusal("upkeep", error)

    def _run_sweeps(self) -> None:
        for sweeps in count(1):
            gevent.sleep(1)
            with self._limits.cpu.on_behalf_of(THE_SERVICE):
                self._sweep_tables(check_logs=self._store.peers is not None and sweeps % CHECK_LOGS_EVERY_SWEEPS == 0)
            self._scheduler.alarms.forget_superseded()
            self._context.presence_alarms.forget_superseded()
            self.metrics.tables.set(self.tables_in_memory)
            if sweeps % FORGET_CALLERS_EVERY_SWEEPS == 0:
                self._limits.forget_idle()

    def _sweep_tables(self, check_logs: bool) -> None:
        """Evicts unused tables from memory, and wakes tables with listeners if their state may be stale.

        Until it is woken, a table cannot notice that it has expired, or that it missed news of another node's write.
        """
        scheduler, has_expired = self._scheduler, self._store.has_expired
        unwanted_before = self.clock.reading_ms() - self._context.settings.linger_seconds * 1000
        for table in filter(None, map(scheduler.tables.get, yielding(list(scheduler.tables)))):
            state = table.live.replica.state
            if not table.live.listeners:
                if table.wanted_at < unwanted_before:
                    scheduler.evict(table)
            elif state and (has_expired(state.expires_at) or (check_logs and state.table.status != "finished")):
                scheduler.check_log(table)
