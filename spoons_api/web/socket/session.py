"""One client's conversation on a WebSocket: hello, then events out and moves in."""

import socket
from collections.abc import Callable
from enum import Enum, auto

import gevent

from ...engine.logged import ShownEvent
from ...engine.refusals import Invalid, Refusal, TooFarBehind
from ...engine.units import Moment, Viewer
from ...runtime.jobs import Job
from ...runtime.listeners import Dismissal
from ...runtime.live import LiveTable
from ...runtime.rendering import Update
from ...runtime.resuming import resume
from ...store.base import DamagedTable
from ...store.format import encode
from ..service import Service
from .connection import Connection
from .frames import HeartbeatFrame, HelloFrame, SnapshotFrame
from .incoming import Incoming, text_frame

MAX_UNANSWERED = 64
_CLOSE_FOR_STATUS = {400: 4400, 422: 4400, 401: 4401, 404: 4404, 429: 4429, 503: 1013}
_CLOSE_FOR_DISMISSAL = {
    Dismissal.TOKEN_WITHDRAWN: 4401,
    Dismissal.TABLE_GONE: 4404,
    Dismissal.EVICTED: 4409,
    Dismissal.RESTARTING: 1012,
    Dismissal.FAULT: 1013,
}

HelloReader = Callable[[dict[str, object]], HelloFrame]


class Stage(Enum):
    SILENT = auto()
    CATCHING_UP = auto()
    LISTENING = auto()


class Session:
    __slots__ = (
        *("_early", "_hello_timer", "_read_hello", "_stage", "_unanswered", "address", "connection", "seq"),
        *("service", "table_id", "token", "viewer", "with_views"),
    )

    def __init__(
        self, service: Service, sock: socket.socket, table_id: str, address: str, read_hello: HelloReader
    ) -> None:
        settings = service.settings
        self.service, self.table_id, self.address, self._read_hello = service, table_id, address, read_hello
        self.connection = Connection(
            sock, service.write_batch, settings.max_body_bytes, settings.max_backlog_bytes, self._hear
        )
        self.token: str | None = None
        self.viewer: Viewer = None
        self.seq = 0
        self.with_views = True
        self._stage = Stage.SILENT
        self._early: list[Job] = []
        """Frames that came before the answer to hello, which they must not overtake."""
        self._unanswered = 0
        self._hello_timer = gevent.get_hub().loop.timer(settings.hello_seconds)

    def run(self) -> None:
        service = self.service
        service.sockets.add(self)
        service.node.metrics.sockets.inc()
        service.silent_sockets[self.address] += 1
        self._hello_timer.start(self.connection.close, 4400, "no hello in time")
        try:
            self.connection.run()
        finally:
            self._end_silence()
            service.node.leave(self.table_id, self)
            service.node.metrics.sockets.dec()
            service.sockets.discard(self)

    def turn_away(self, refusal: Refusal) -> None:
        refusal = self.service.counted(refusal, self.address)
        self.connection.close(_CLOSE_FOR_STATUS.get(refusal.status, 1011), f"{refusal.code}: {refusal.detail}")

    def tell(self, update: Update, seq: int) -> None:
        self.connection.send(update.news(self.viewer, self.seq, self.with_views))
        self.seq = seq

    def rewind(self, update: Update) -> None:
        self.seq = update.table.seq(self.viewer)
        self.connection.send(encode(SnapshotFrame(type="snapshot", table=update.view(self.viewer))))

    def dismiss(self, reason: Dismissal) -> None:
        self.connection.close(_CLOSE_FOR_DISMISSAL[reason], reason.value)

    def has_hung_up(self) -> bool:
        return not self.connection.open

    def beat(self) -> None:
        node = self.service.node
        live, now = node.in_memory(self.table_id), Moment(node.store.now())
        if live and live.replica.state:
            now = live.replica.state.table.now(now + live.timer.ahead_ms)
        self.connection.send(encode(HeartbeatFrame(type="heartbeat", seq=self.seq, now=now)))

    def answered(self) -> None:
        self._unanswered -= 1
        if self._unanswered == MAX_UNANSWERED - 1:
            self.connection.resume_reading()

    def _hear(self, data: bytes, is_text: bool) -> None:
        try:
            if self._stage is Stage.SILENT:
                self._hear_hello(data, is_text)
            else:
                self._submit(Incoming(self, data, is_text))
        except Exception as error:
            self.turn_away(self.service.node.faults.refusal("a frame", error))

    def _submit(self, job: Job) -> None:
        self._unanswered += 1
        if self._unanswered == MAX_UNANSWERED:
            self.connection.pause_reading()
        if self._stage is Stage.LISTENING:
            self.service.node.scheduler.submit(self.table_id, job)
        else:
            self._early.append(job)

    def _end_silence(self) -> None:
        if self._stage is Stage.SILENT:
            self._stage = Stage.CATCHING_UP
            self._hello_timer.close()
            silent = self.service.silent_sockets
            silent[self.address] -= 1
            if not silent[self.address]:
                del silent[self.address]

    def _hear_hello(self, data: bytes, is_text: bool) -> None:
        self._end_silence()
        hello = self._read_hello(text_frame(data, is_text))
        self.token, self.with_views = hello.token, hello.views
        self.service.admit(self.table_id, self.token, self.address)
        gevent.spawn(self._greet, hello.after)

    def _greet(self, after: int | None) -> None:
        """Runs in a greenlet of its own, since what the client missed may have to be read from the store."""
        node = self.service.node
        try:
            if after is None or not self._resume(after):
                node.call(self.table_id, lambda live, arrived: live.viewer(self.token), self._listen_afresh)
        except Exception as error:
            self.turn_away(node.faults.refusal("a hello", error))

    def _resume(self, after: int) -> bool:
        try:
            resume(self.service.node, self.table_id, self.token, after, self._listen_on)
        except (TooFarBehind, Invalid, DamagedTable):
            return False  # Too old, unreadable, or from a tail that the log has lost: a snapshot mends all.
        return True

    def _listen_afresh(self, live: LiveTable, update: Update, _: object) -> None:
        self._listen(live, live.viewer(self.token))
        self.rewind(update)

    def _listen_on(self, live: LiveTable, update: Update, viewer: Viewer, missed: list[ShownEvent]) -> None:
        self._listen(live, viewer)
        self.seq = update.table.seq(viewer)
        self.connection.send(update.events_frame(viewer, missed, self.with_views))

    def _listen(self, live: LiveTable, viewer: Viewer) -> None:
        self.viewer = viewer
        if self.connection.open:
            live.listeners.add(self)
        self._stage = Stage.LISTENING
        while self._early:
            self.service.node.scheduler.submit(self.table_id, self._early.pop(0))
