"""One client's conversation on a WebSocket: hello, then events out and moves in."""

import socket
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import gevent

from ...engine.declare.logged import ShownEvent
from ...engine.declare.refusals import Invalid, Refusal, TooFarBehind
from ...engine.declare.units import OPERATOR, Moment, Viewer
from ...runtime.history.resuming import resume
from ...runtime.loop.jobs import Job
from ...runtime.table.listeners import Dismissal, Presence
from ...runtime.table.live import LiveTable
from ...runtime.table.rendering import SentView, Update
from ...store.base import DamagedTable
from ...store.format import encode
from ..service import Service
from .connection import Connection
from .frames import HeartbeatFrame, HelloFrame, PresenceFrame, SnapshotFrame
from .incoming import Incoming, text_frame
from .pulse import Pinger, Pulse

MAX_UNANSWERED = 64
NOISE_BYTES_A_SECOND = 2048
NOISE_SECONDS_PER_BYTE = 1e-6
_CLOSE_FOR_STATUS = {400: 4400, 422: 4400, 401: 4401, 404: 4404, 429: 4429, 503: 1013}
_CLOSE_FOR_DISMISSAL = {
    Dismissal.TOKEN_WITHDRAWN: 4401,
    Dismissal.TABLE_GONE: 4404,
    Dismissal.EVICTED: 4409,
    Dismissal.RESTARTING: 1012,
    Dismissal.FAULT: 1013,
}

PRESENCE_EVERY_MS = 1000


class Sockets(NamedTuple):
    """What all sessions share."""

    service: Service
    read_hello: Callable[[dict[str, object]], HelloFrame]
    pinger: Pinger


class Stage(Enum):
    SILENT = auto()
    CATCHING_UP = auto()
    LISTENING = auto()


class Session:
    __slots__ = (
        *("_early", "_hello_timer", "_presence", "_presence_due", "_sent", "_sockets", "_stage", "_unanswered"),
        *("address", "connection", "_pulse", "seq", "service", "table_id", "token", "viewer", "with_views"),
    )
    comes_back = False

    def __init__(self, sockets: Sockets, sock: socket.socket, table_id: str, address: str) -> None:
        service, settings = sockets.service, sockets.service.settings
        self.service, self.table_id, self.address, self._sockets = service, table_id, address, sockets
        work = service.work if settings.rate_limits else None
        self.connection = Connection(
            sock, service.write_batch, settings.max_body_bytes, settings.max_backlog_bytes, self, work, address
        )
        self.token: str | None = None
        self.viewer: Viewer = None
        self.seq = 0
        self.with_views = True
        self._pulse: Pulse | None = None
        self._sent: SentView | None = None
        """Kept only for a socket that is sent changes."""
        self._presence: Presence | None = None
        self._presence_due: int | None = None
        """When it may next be sent, if it was asked for."""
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
            if self._pulse:
                self._sockets.pinger.remove(self._pulse)

    def turn_away(self, refusal: Refusal) -> None:
        refusal = self.service.counted(refusal, self.address)
        self.connection.close(_CLOSE_FOR_STATUS.get(refusal.status, 1011), f"{refusal.code}: {refusal.detail}")

    def tell(self, update: Update, seq: int) -> None:
        if self._sent:
            frame = update.changes_frame(self.viewer, update.shown(self.viewer, self.seq), self._sent)
        else:
            frame = update.news(self.viewer, self.seq, self.with_views)
        self.connection.send(frame)
        self.seq = seq

    def rewind(self, update: Update) -> None:
        self.seq = update.table.seq(self.viewer)
        self.connection.send(encode(SnapshotFrame(type="snapshot", table=update.view(self.viewer))))
        if self._sent:
            update.changes(self.viewer, self._sent)

    def offer_presence(self, presence: Presence, now: int) -> int | None:
        if self._presence_due is None or presence == self._presence:
            return None
        if now < self._presence_due:
            return self._presence_due
        self._presence, self._presence_due = presence, now + PRESENCE_EVERY_MS
        self.connection.send(encode(PresenceFrame(type="presence", presence=presence)))
        return None

    @property
    def round_trip(self) -> int | None:
        return self.connection.round_trip.ms

    @property
    def responsive(self) -> bool:
        return self._pulse is None or self._pulse.responsive

    def hear_pong(self) -> None:
        if self._pulse:
            self._sockets.pinger.hear_pong(self._pulse)

    def hear_noise(self, size: int) -> None:
        if self.service.settings.rate_limits:
            self.service.work.charge(self.address, size * NOISE_SECONDS_PER_BYTE)
            self.connection.rest(size / NOISE_BYTES_A_SECOND)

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

    def hear(self, data: bytes, is_text: bool) -> None:
        try:
            if self._stage is Stage.SILENT:
                with self.service.work.on_behalf_of(self.address):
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
        hello = self._sockets.read_hello(text_frame(data, is_text))
        self.token = OPERATOR if self.service.accepts_key(hello.token, self.address) else hello.token
        self.with_views = hello.views is not False
        self._sent = SentView() if hello.views == "changes" else None
        self._presence_due = 0 if hello.presence else None
        self.service.admit(self.table_id, self.token, self.address)
        gevent.spawn(self._greet, hello.after)

    def _greet(self, after: int | None) -> None:
        """Runs in a greenlet of its own, since what the client missed may have to be read from the store."""
        node, work = self.service.node, self.service.work
        try:
            with work.on_behalf_of(self.address):
                work.take_turn(self.address)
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
        self._after_welcome(live)

    def _listen_on(self, live: LiveTable, update: Update, viewer: Viewer, missed: list[ShownEvent]) -> None:
        self._listen(live, viewer)
        self.seq = update.table.seq(viewer)
        if self._sent:
            self.connection.send(update.changes_frame(viewer, missed, self._sent))
        else:
            self.connection.send(update.events_frame(viewer, missed, self.with_views))
        self._after_welcome(live)

    def _listen(self, live: LiveTable, viewer: Viewer) -> None:
        self.viewer = viewer
        if self.connection.open:
            live.presence.arrive(self)

    def _after_welcome(self, live: LiveTable) -> None:
        if self._presence_due is not None:
            self.offer_presence(live.survey(), self.service.node.store.now())
        self.connection.flush()  # So that the answer to hello comes before the first ping.
        if self.connection.open:
            self._pulse = Pulse(self.connection, live, self.viewer)
            self._sockets.pinger.add(self._pulse)
        self._stage = Stage.LISTENING
        while self._early:
            self.service.node.scheduler.submit(self.table_id, self._early.pop(0))
