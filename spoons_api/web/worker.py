"""gunicorn's gevent worker, taught to refuse when full, to drop silent connections and to stop quickly."""

import gc
import socket
from contextlib import suppress
from functools import partial
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker
from orjson import dumps

from ..engine.refusals import BadRequest, Refusal, ServerFull
from .http.problems import MEDIA_TYPE, problem

DRAIN_SECONDS = 2.5
SPARE_CONNECTIONS = 128
"""Room above the limit, in which callers are told that the server is full instead of left hanging."""
_TCP_OPTIONS = {
    "TCP_USER_TIMEOUT": 60_000,  # Heartbeats then uncover a peer that has vanished or stopped reading.
    "TCP_NOTSENT_LOWAT": 65536,  # Or the kernel would hold megabytes for each slow reader, before our own limit.
}


def _refuse(client: Any, refusal: Refusal) -> None:
    body = problem(refusal)
    retry = f"Retry-After: {refusal.retry_after}\r\n" if refusal.retry_after else ""
    head = (
        f"HTTP/1.1 {refusal.status} {body['title']}\r\nContent-Type: {MEDIA_TYPE}\r\n{retry}Connection: close\r\n"
        f"Access-Control-Allow-Origin: *\r\nContent-Length: {len(dumps(body))}\r\n\r\n"
    )
    with suppress(OSError), gevent.Timeout(1, TimeoutError):
        client.sendall(head.encode() + dumps(body))
        client.shutdown(socket.SHUT_WR)
        while client.recv(65536):  # Closing on unread bytes would reset the connection, and lose the answer.
            pass


class Worker(GeventWorker):  # type: ignore[misc]
    def run(self) -> None:
        self._service = self.wsgi.extensions["spoons"]
        self._pool = Pool(self.worker_connections + SPARE_CONNECTIONS)
        # What start-up made lives for ever, and a move makes no cycles: collecting often would only stall the loop.
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        servers = [self._listen(listener) for listener in self.sockets]
        while self.alive and not self._service.spent:
            self.notify()
            gevent.sleep(0.2)
        for server in servers:
            server.close()
        self._service.drain(DRAIN_SECONDS)
        gevent.sleep(0.05)  # Lets the last answers be written.
        self._pool.kill(timeout=0.5)
        self._service.close()

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C stops as SIGTERM does, which is quick enough."""
        self.alive = False

    def _listen(self, listener: Any) -> StreamServer:
        listener.setblocking(True)
        for name, value in _TCP_OPTIONS.items():
            with suppress(AttributeError, OSError):  # Not every system has them, nor a Unix socket.
                listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        server = StreamServer(listener, partial(self.handle, listener), spawn=self._pool)
        if self.cfg.workers > 1:
            server.max_accept = 1
        server.start()
        return server

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        if len(self._pool) > self.worker_connections:
            self._service.node.metrics.refusals.labels("server_full").inc()
            _refuse(client, ServerFull("This server has all the connections it can take.", retry_after=5))
        else:
            super().handle(listener, client, addr)

    def timeout_ctx(self) -> Any:
        """A new connection gets little time for its headers; one that has made a request may idle."""
        connection: Any = gevent.getcurrent()
        is_new, connection.has_asked = not hasattr(connection, "has_asked"), True
        seconds = self._service.settings.body_seconds if is_new else self.cfg.keepalive
        return gevent.Timeout(seconds, False)  # type: ignore[arg-type]

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        if isinstance(exc, ParseException):  # gunicorn would log the offending header, which may hold a token.
            _refuse(client, BadRequest(f"This is not a well-formed HTTP request ({type(exc).__name__})."))
        elif not isinstance(exc, gevent.GreenletExit):
            super().handle_error(req, client, addr, exc)
