"""The WebSocket route: after the handshake, a session takes over."""

import socket

import msgspec
from flask import Flask, request

from ...engine.declare.refusals import NoSuchTable
from ...runtime.faults import keep_running
from ...runtime.lobby.room_codes import parse_room_code
from ...runtime.table.listeners import Dismissal
from ...schemas.derive import Deriver, Use
from ...schemas.loading import load
from ..http.paths import rule
from ..http.request import address
from ..service import Service
from .compression import Deflater
from .connection import WriteBatch
from .frames import HelloFrame
from .handshake import HangUp, shake_hands
from .pings import Pinger
from .session import Session, Sockets

STREAM = "stream"
"""The route's endpoint."""


def add_stream(app: Flask, service: Service) -> None:
    hello_schema = Deriver(service.node.games, service.settings).schema(HelloFrame, Use.BODY)()

    def read_hello(frame: dict[str, object]) -> HelloFrame:
        return msgspec.convert(load(hello_schema, frame), HelloFrame)

    sockets = Sockets(service, read_hello, WriteBatch(), Pinger(service.limits.cpu))
    service.node.flush_with(sockets.batch.flush)
    keep_running(sockets.pinger.run_sweeps)
    keep_running(sockets.pinger.run_quick_pings)
    keep_running(sockets.pinger.run_heartbeats, sockets.batch, service.settings.heartbeat_seconds)

    @app.route(rule("/stream"), endpoint=STREAM, websocket=True)
    def stream(code: str) -> HangUp:
        sock, deflater = shake_hands(request)
        _start_session(sockets, sock, deflater, code)
        return HangUp()


def _start_session(sockets: Sockets, sock: socket.socket, deflater: Deflater | None, code: str) -> None:
    """Refusals come after the upgrade, since a browser shows no reason for one before it."""
    service = sockets.service
    settings, table_id = service.settings, parse_room_code(code)
    caller, origin = address(request.environ), request.headers.get("Origin")
    session = Session(sockets, sock, deflater, table_id or "", caller)
    if service.node.is_stopping:
        session.dismiss(Dismissal.RESTARTING)
    elif origin and settings.origins is not None and origin.lower() not in (*settings.origins, request.host_url[:-1]):
        session.connection.close(4403, "this origin is not allowed")
    elif table_id is None:
        session.turn_away(NoSuchTable())
    session.start()
