"""The WebSocket route. flask-sock performs the handshake, and a `Session` then takes over the socket."""

import socket

import msgspec
from flask import Blueprint, Flask, g, request
from flask_sock import Sock
from simple_websocket import Server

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
from .handshake import NoReaderThread, agree_on_compression, take_over
from .pings import Pinger
from .session import Session, Sockets

STREAM = "socket.stream"
"""The route's endpoint name in Flask."""


def add_stream(app: Flask, service: Service) -> None:
    hello_schema = Deriver(service.node.games, service.settings).schema(HelloFrame, Use.BODY)()

    def read_hello(frame: dict[str, object]) -> HelloFrame:
        return msgspec.convert(load(hello_schema, frame), HelloFrame)

    sockets = Sockets(service, read_hello, WriteBatch(), Pinger(service.limits.cpu))
    service.node.flush_with(sockets.batch.flush)
    keep_running(sockets.pinger.run_sweeps)
    keep_running(sockets.pinger.run_quick_pings)
    keep_running(sockets.pinger.run_heartbeats, sockets.batch, service.settings.heartbeat_seconds)

    app.config["SOCK_SERVER_OPTIONS"] = {"thread_class": NoReaderThread}
    blueprint = Blueprint("socket", __name__)

    @blueprint.before_request
    def before_handshake() -> None:
        g.deflater = agree_on_compression(request)

    @Sock().route(rule("/stream"), bp=blueprint)  # type: ignore[untyped-decorator]
    def stream(shaken: Server, code: str) -> None:
        _start_session(sockets, take_over(shaken), g.deflater, code)

    app.register_blueprint(blueprint)


def _start_session(sockets: Sockets, sock: socket.socket, deflater: Deflater | None, code: str) -> None:
    """Starts a session, or closes the socket with a reason.

    The handshake itself is not refused, because a browser would hide the reason from the page.
    """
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
