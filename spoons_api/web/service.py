"""The running service: the one place where its parts are wired together."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Protocol, TypeVar

import gevent

from ..catalog import COMPUTERS, GAMES
from ..engine.referee import Referee
from ..engine.refusal import Refusal
from ..runtime.audience import Dismissal
from ..runtime.faults import keep_running
from ..runtime.jobs import Call
from ..runtime.live import LiveTable, NoSuchTable, Services
from ..runtime.node import Node
from ..runtime.render import Update
from ..settings import Settings
from ..store import open_store
from .limits import Limits
from .wire import Outbox, Wire

D = TypeVar("D")
A = TypeVar("A")

HEARTBEAT_SWEEP_SECONDS = 0.25


class Socket(Protocol):
    wire: Wire

    def beat(self) -> None: ...

    def dismiss(self, reason: Dismissal) -> None: ...


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits = Limits(settings)
        self.outbox = Outbox()
        referee = Referee(GAMES, COMPUTERS, settings.max_round_events, settings.max_table_events)
        self.node = Node(Services(open_store(settings.store, settings.durable), referee, settings), self.outbox.flush)
        self.sockets: set[Socket] = set()
        self.silent_sockets: Counter[str] = Counter()
        self.requests_under_way = 0
        self._thread = threading.get_native_id()
        self._upkeep = keep_running(self._run_upkeep)

    def call(
        self, table_id: str, decide: Callable[[LiveTable, int], D], answer: Callable[[LiveTable, Update, D], A]
    ) -> A:
        if threading.get_native_id() != self._thread:
            raise Refusal(
                "internal_error", "This app needs gunicorn's gevent worker, without --preload: use `spoons serve`."
            )
        call = Call(decide, answer)
        self.node.submit(table_id, call)
        return call.wait()

    def admit(self, table_id: str, token: str | None, address: str) -> None:
        """Charges a request or a frame. A token counts as one only once it is known to work."""
        live = self.node.tables.get(table_id)
        if token is not None and live is not None and token in live.known_tokens:
            self.limits.token.take(token)
            return
        self.limits.address.take(address)
        if token is None:  # Or whoever is guessing would still learn which codes exist.
            self.limits.unknown_codes.check(address)

    def counted(self, refusal: Refusal, address: str) -> Refusal:
        """Notes a refusal on its way out. It may turn into a refusal to go on guessing room codes."""
        if refusal.code in ("no_such_table", "bad_token"):
            missed = refusal
            try:
                self.limits.unknown_codes.check(address)
            except Refusal as limited:
                refusal = limited
            if isinstance(missed, NoSuchTable):  # Past the limit too, or guesses sent all at once would be free.
                self.limits.note_wrong_code(address, missed.table_id)
        self.node.metrics.refusals.labels(refusal.code).inc()
        return refusal

    @property
    def spent(self) -> bool:
        """A crowd has come and gone. Python keeps most of the memory that it took, and a new process would not."""
        crowd_came = 0 < self.settings.renew_after_tables <= self.node.tables_served
        return crowd_came and not (self.node.tables or self.sockets or self.requests_under_way)

    def drain(self, seconds: float) -> None:
        """Closes the sockets, answers the long polls, and waits for what is under way."""
        self.node.stop_listening()
        for socket in list(self.sockets):
            socket.dismiss(Dismissal.RESTARTING)
        give_up = time.monotonic() + seconds
        while (self.sockets or self.requests_under_way) and time.monotonic() < give_up:
            gevent.sleep(0.02)

    def close(self) -> None:
        self._upkeep.kill()
        self.node.close()

    def _run_upkeep(self) -> None:
        while True:
            for _ in range(round(10 / HEARTBEAT_SWEEP_SECONDS)):
                gevent.sleep(HEARTBEAT_SWEEP_SECONDS)
                silent_since = time.monotonic() - self.settings.heartbeat_seconds
                for socket in [socket for socket in self.sockets if socket.wire.spoke_at < silent_since]:
                    socket.beat()
                self.outbox.flush()
            self.limits.forget_idle()
