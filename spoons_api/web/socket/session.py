"""One client's session on a WebSocket. After its hello, the client is sent events and may send moves."""

import socket
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import gevent

from ...engine.declare.logged import ShownEvent
from ...engine.declare.refusals import RateLimited, Refusal
from ...engine.declare.units import OPERATOR, Viewer
from ...limits.cpu import THE_OPERATOR, current_payer, yield_to_loop
from ...runtime.listening.subscription import Subscription
from ...runtime.table.listeners import Dismissal, Presence
from ...runtime.table.rendering import SentView, Update
from ...store.format import encode
from ..service import Service
from .compression import Deflater
from .connection import Connection, WriteBatch
from .frames import HeartbeatFrame, HelloFrame, PresenceFrame, SnapshotFrame
from .incoming import Incoming, text_frame
from .pings import Pinger, Pulse

MAX_UNANSWERED = 64
CROWD = 32
"""Once more clients than this follow a table, new spectators share compressed frames, and need no compressors."""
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
    """The objects that all WebSocket sessions share."""

    service: Service
    read_hello: Callable[[dict[str, object]], HelloFrame]
    batch: WriteBatch
    pinger: Pinger


class Stage(Enum):
    SILENT = auto()
    CATCHING_UP = auto()
    LISTENING = auto()


class Session:
    __slots__ = (
        *("_early", "_hello_timer", "_presence", "_presence_due", "_sent", "_sockets", "_stage", "_unanswered"),
        *("_counted_under", "_fd", "_pulse", "_subscription", "_with_views"),
        *("address", "connection", "seq", "service", "table_id", "token", "viewer"),
    )
    comes_back = False

    def __init__(
        self, sockets: Sockets, sock: socket.socket, deflater: Deflater | None, table_id: str, address: str
    ) -> None:
        service, settings = sockets.service, sockets.service.settings
        self.service, self.table_id, self.address, self._sockets = service, table_id, address, sockets
        self.connection = Connection(sock, deflater, sockets.batch, settings, self, service.limits.cpu, address)
        self._fd, self._counted_under = sock.fileno(), current_payer()
        self.token: str | None = None
        self.viewer: Viewer = None
        self.seq = 0
        self._with_views = True
        self._subscription: Subscription | None = None
        self._pulse: Pulse | None = None
        self._sent: SentView | None = None
        """The view that was last sent, kept only if the hello asked for `"views": "changes"`."""
        self._presence: Presence | None = None
        self._presence_due: int | None = None
        """The earliest time for the next `presence` frame, or None if the hello did not ask for those frames."""
        self._stage = Stage.SILENT
        self._early: list[Incoming] = []
        """Frames that arrived before the hello was answered. They wait, so that replies stay in order."""
        self._unanswered = 0
        self._hello_timer = gevent.get_hub().loop.timer(settings.hello_seconds)

    def start(self) -> None:
        service = self.service
        service.sockets.add(self)
        service.node.metrics.sockets.inc()
        service.limits.requests_under_way.add(self._counted_under)
        if not service.limits.silent_sockets.add(self.address):
            self.turn_away(RateLimited("Too many sockets from this address have not said hello."))
        self._hello_timer.start(self.connection.close, 4400, "no hello in time")
        self.connection.start()

    def end(self) -> None:
        service = self.service
        self._end_silence()
        service.node.metrics.sockets.dec()
        service.sockets.discard(self)
        service.limits.requests_under_way.remove(self._counted_under)
        service.on_socket_closed(self._fd)
        if self._pulse:
            self._sockets.pinger.remove(self._pulse)
        service.node.unsubscribe(self.table_id, self)

    def turn_away(self, refusal: Refusal) -> None:
        refusal = self.service.record_refusal(refusal, self.address)
        self.connection.close(_CLOSE_FOR_STATUS.get(refusal.status, 1011), f"{refusal.code}: {refusal.detail}")

    # The `Subscriber` interface, which the table calls

    def welcome(self, subscription: Subscription, update: Update, missed: list[ShownEvent] | None) -> None:
        self._subscription, self.seq = subscription, update.table.seq(self.viewer)
        if self.viewer is None and subscription.listeners > CROWD and self.connection.deflater:
            self.connection.deflater.keeps_context = False
        if missed is None:
            self.rewind(update)
        elif self._sent:
            self.connection.send(update.changes_frame(self.viewer, missed, self._sent))
        else:
            self.connection.send(update.events_frame(self.viewer, missed, self._with_views))
        if self._presence_due is not None:
            self.offer_presence(subscription.presence(), self.service.node.clock.now())
        self.connection.flush()  # Flush now, so that the answer to hello comes before the first ping.
        if self.connection.open:
            self._pulse = Pulse(self.connection, subscription, self.viewer, self.send_heartbeat)
            self._sockets.pinger.add(self._pulse)
        self._stage = Stage.LISTENING
        while self._early:
            self.service.node.submit(self.table_id, self._early.pop(0))

    def tell(self, update: Update, seq: int) -> None:
        if self._sent:
            frame = update.news_as_changes(self.viewer, self.seq, seq, self._sent)
        else:
            frame = update.news(self.viewer, self.seq, self._with_views)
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

    def dismiss(self, reason: Dismissal) -> None:
        self.connection.close(_CLOSE_FOR_DISMISSAL[reason], reason.value)

    def has_hung_up(self) -> bool:
        return not self.connection.open

    # The `Peer` and `Sender` interfaces, which `Connection` and `Incoming` call

    def hear(self, data: bytes, is_text: bool) -> None:
        try:
            if self._stage is Stage.SILENT:
                self._hear_hello(data, is_text)
            else:
                self._submit(Incoming(self, data, is_text))
        except Exception as error:
            self.turn_away(self.service.node.faults.refusal("a frame", error))

    def hear_pong(self) -> None:
        if self._pulse:
            self._sockets.pinger.hear_pong(self._pulse)

    def send_heartbeat(self) -> None:
        assert self._subscription is not None
        now = self._subscription.table_time()
        self.connection.send(encode(HeartbeatFrame(type="heartbeat", seq=self.seq, now=now)))

    def note_answered(self) -> None:
        self._unanswered -= 1
        if self._unanswered == MAX_UNANSWERED - 1:
            self.connection.resume_reading()

    def _submit(self, job: Incoming) -> None:
        self._unanswered += 1
        if self._unanswered == MAX_UNANSWERED:
            self.connection.pause_reading()
        if self._stage is Stage.LISTENING:
            self.service.node.submit(self.table_id, job)
        else:
            self._early.append(job)

    def _end_silence(self) -> None:
        if self._stage is Stage.SILENT:
            self._stage = Stage.CATCHING_UP
            self._hello_timer.close()
            self.service.limits.silent_sockets.remove(self.address)

    def _hear_hello(self, data: bytes, is_text: bool) -> None:
        self._end_silence()
        with self.service.limits.cpu.on_behalf_of(self.address):
            hello = self._sockets.read_hello(text_frame(data, is_text))
        self.token = OPERATOR if self.service.accepts_key(hello.token, self.address) else hello.token
        self._with_views = hello.views is not False
        self._sent = SentView() if hello.views == "changes" else None
        self._presence_due = 0 if hello.presence else None
        self.service.admit(self.table_id, self.token, self.address)
        gevent.spawn(self._subscribe, hello.after)

    def _subscribe(self, after: int | None) -> None:
        """Answers the hello. Runs in its own greenlet, since missed events may have to be read from the store."""
        service = self.service
        try:
            with service.limits.cpu.on_behalf_of(THE_OPERATOR if self.token is OPERATOR else self.address):
                yield_to_loop()
                service.node.subscribe(self.table_id, self, after)
        except Exception as error:
            self.turn_away(service.node.faults.refusal("a hello", error))
