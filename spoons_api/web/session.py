"""One client's conversation on a WebSocket: hello, then events out and moves in."""

from typing import Any

import gevent
from orjson import JSONEncodeError, dumps

from ..engine.messages import Command, Json
from ..engine.refusal import Refusal, invalid
from ..runtime import history
from ..runtime.audience import Dismissal
from ..runtime.faults import log_bug
from ..runtime.jobs import Job, monotonic_ms
from ..runtime.live import LiveTable
from ..runtime.render import Update
from ..schemas.declarations import load
from ..store.base import DamagedTable
from .contract.commands import MOVES
from .contract.frames import HELLO
from .intake import check_key, json_object, load_move, require_access
from .problems import problem
from .service import Service
from .wire import Wire

MAX_UNANSWERED = 64
_HELLO = HELLO()
_CLOSE_FOR_STATUS = {400: 4400, 422: 4400, 401: 4401, 404: 4404, 429: 4429, 503: 1013}
_CLOSE_FOR_DISMISSAL = {
    Dismissal.TOKEN_WITHDRAWN: 4401,
    Dismissal.TABLE_GONE: 4404,
    Dismissal.EVICTED: 4409,
    Dismissal.RESTARTING: 1012,
    Dismissal.FAULT: 1013,
}


class Session:
    __slots__ = (
        *("_greeted", "_hello_timer", "_unanswered", "address", "seq", "service", "table_id", "token"),
        *("viewer", "wire", "with_views"),
    )

    def __init__(self, service: Service, sock: Any, table_id: str, address: str) -> None:
        settings = service.settings
        self.service, self.table_id, self.address = service, table_id, address
        self.wire = Wire(sock, service.outbox, settings.max_body_bytes, settings.max_backlog_bytes, self._hear)
        self.token: str | None = None
        self.viewer: str | None = None
        self.seq = 0
        self.with_views = True
        self._greeted = False
        self._unanswered = 0
        self._hello_timer: Any = gevent.get_hub().loop.timer(settings.hello_seconds)

    def run(self) -> None:
        service = self.service
        service.sockets.add(self)
        service.node.metrics.sockets.inc()
        service.silent_sockets[self.address] += 1
        self._hello_timer.start(self.wire.close, 4400, "no hello in time")
        try:
            self.wire.run()
        finally:
            self._end_silence()
            service.node.leave(self.table_id, self)
            service.node.metrics.sockets.dec()
            service.sockets.discard(self)

    def _end_silence(self) -> None:
        if not self._greeted:
            self._greeted = True
            self._hello_timer.close()
            silent = self.service.silent_sockets
            silent[self.address] -= 1
            if not silent[self.address]:
                del silent[self.address]

    def turn_away(self, refusal: Refusal) -> None:
        refusal = self.service.counted(refusal, self.address)
        self.wire.close(_CLOSE_FOR_STATUS.get(refusal.status, 1011), f"{refusal.code}: {refusal.detail}")

    def tell(self, update: Update, seq: int) -> None:
        self.wire.send(update.news(self.viewer, self.seq, self.with_views))
        self.seq = seq

    def rewind(self, update: Update) -> None:
        self.seq = update.table.seq(self.viewer)
        self.wire.send(b'{"type":"snapshot","table":%b}' % update.view(self.viewer))

    def dismiss(self, reason: Dismissal) -> None:
        self.wire.close(_CLOSE_FOR_DISMISSAL[reason], reason.value)

    def has_hung_up(self) -> bool:
        return not self.wire.open

    def beat(self) -> None:
        node = self.service.node
        live, now = node.tables.get(self.table_id), node.store.now()
        self.wire.send(
            b'{"type":"heartbeat","seq":%d,"now":%d}' % (self.seq, live.table.now(now) if live and live.table else now)
        )

    def answered(self) -> None:
        self._unanswered -= 1
        if self._unanswered == MAX_UNANSWERED - 1:
            self.wire.resume_reading()

    def _hear(self, data: bytes, is_text: bool) -> None:
        try:
            job: Job = Frame(self, data, is_text) if self._greeted else self._hello(data, is_text)
        except Refusal as refusal:
            self.turn_away(refusal)
        except Exception as error:
            self.turn_away(log_bug("a frame", error))
        else:
            self._unanswered += 1
            if self._unanswered == MAX_UNANSWERED:
                self.wire.pause_reading()
            self.service.node.submit(self.table_id, job)

    def _hello(self, data: bytes, is_text: bool) -> "Hello":
        self._end_silence()
        hello = load(_HELLO, _text_frame(data, is_text))
        self.token, self.with_views = hello.get("token"), hello.get("views", True)
        self.service.admit(self.table_id, self.token, self.address)
        return Hello(self, hello.get("after"))


def _text_frame(data: bytes, is_text: bool) -> Json:
    if not is_text:
        raise Refusal("bad_json", "Send JSON in text frames, not binary ones.")
    return json_object(data)


class Hello:
    def __init__(self, session: Session, after: int | None) -> None:
        self._session, self._after = session, after
        self.arrived = monotonic_ms()

    def decide(self, live: LiveTable, arrived: int) -> None:
        live.viewer(self._session.token)

    def answer(self, live: LiveTable, update: Update) -> None:
        session = self._session
        viewer = session.viewer = live.viewer(session.token)
        missed = None
        if self._after is not None:
            try:
                missed = history.events_after(live, viewer, self._after)
            except (Refusal, DamagedTable):
                missed = None  # Too old, unreadable, or from a tail that the log has lost: a snapshot mends all.
        if session.wire.open:
            live.audience.add(session)
        if missed is None:
            session.rewind(update)
        else:
            session.seq = update.table.seq(viewer)
            session.wire.send(update.events_frame(viewer, missed, session.with_views))
        session.answered()

    def refuse(self, refusal: Refusal) -> None:
        self._session.turn_away(refusal)


class Frame:
    """A move or a ping. Even a bad frame waits its turn at the table, so that replies keep their order."""

    __slots__ = ("_args", "_fault", "_id", "_key", "_name", "_outcome", "_session", "arrived")

    def __init__(self, session: Session, data: bytes, is_text: bool) -> None:
        self.arrived = monotonic_ms()
        self._session = session
        self._id, self._name, self._key = b"null", "", None
        self._fault: Refusal | None = None
        try:
            self._read(data, is_text)
        except Refusal as refusal:
            self._fault = refusal
        if session.service.settings.rate_limits:
            try:
                session.service.admit(session.table_id, session.token, session.address)
            except Refusal as refusal:
                self._name, self._fault = "", refusal

    def _read(self, data: bytes, is_text: bool) -> None:
        body = _text_frame(data, is_text)
        if "id" in body:
            try:
                self._id = dumps(body.pop("id"))
            except JSONEncodeError:
                raise invalid("id", "Nested too deeply to be echoed.") from None
        name = body.pop("type", None)
        name = name.strip().lower() if type(name) is str else None
        if name != "ping" and name not in MOVES:
            raise invalid("type", f"Must be one of: {', '.join(MOVES)}, ping.")
        self._name = name
        if name != "ping":
            self._key = body.pop("key", None)
            self._args = load_move(name, body)
            check_key(self._key, "key", has_token=True)

    def decide(self, live: LiveTable, arrived: int) -> None:
        viewer = live.viewer(self._session.token)
        if self._name in MOVES:
            require_access("player", viewer)
        if self._fault:
            raise self._fault
        if self._name != "ping":
            self._outcome = live.execute(Command(self._name, self._args, viewer, arrived), self._key)

    def answer(self, live: LiveTable, update: Update) -> None:
        session = self._session
        if self._name == "ping":
            session.beat()
        else:
            result, replayed = self._outcome
            marker = b',"replayed":true' if replayed else b""
            session.wire.send(
                b'{"type":"reply","id":%b,"result":"%b","seq":%d%b}' % (self._id, result.encode(), session.seq, marker)
            )
        session.answered()

    def refuse(self, refusal: Refusal) -> None:
        session = self._session
        session.service.node.metrics.refusals.labels(refusal.code).inc()
        session.wire.send(b'{"type":"reply","id":%b,"error":%b}' % (self._id, dumps(problem(refusal))))
        session.answered()
