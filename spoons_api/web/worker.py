"""gunicorn's gevent worker, extended to refuse connections when full, drop silent ones, and stop gracefully."""

import gc
import math
import signal
import time
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.body import ChunkedReader
from gunicorn.http.errors import ParseException
from gunicorn.util import close_graceful
from gunicorn.workers.ggevent import GeventWorker
from msgspec.json import encode

from ..engine.declare.refusals import BadRequest, Refusal
from ..limits.cpu import NOBODY
from ..limits.policy import network_of
from .http.paths import HEALTH_PATHS
from .http.problems import MEDIA_TYPE, problem
from .server.clients import MOST_TURNED_AWAY, Client, Clients

if TYPE_CHECKING:  # gunicorn imports this module before gevent has patched the standard library.
    from .service import Service

DRAIN_SECONDS = 2.5
SPARE_CONNECTIONS = 2 * MOST_TURNED_AWAY
"""Connections accepted beyond the limit, so that their callers get a refusal instead of hanging."""
MOST_BYTES_DISCARDED = 2**20
"""The most unread input that is read and discarded before a connection is closed.

Closing with unread input sends a TCP reset, which can lose the answer.
"""
_CLIENT: ContextVar[Client] = ContextVar("client")


def _refuse(client: Any, refusal: Refusal) -> None:
    body = problem(refusal)
    retry = f"Retry-After: {refusal.retry_after}\r\n" if refusal.retry_after else ""
    head = (
        f"HTTP/1.1 {refusal.status} {body['title']}\r\nContent-Type: {MEDIA_TYPE}\r\n{retry}Connection: close\r\n"
        f"Access-Control-Allow-Origin: *\r\nContent-Length: {len(encode(body))}\r\n\r\n"
    )
    with suppress(OSError), gevent.Timeout(1, TimeoutError):
        client.sendall(head.encode() + encode(body))
    _hang_up(client)


def _hang_up(client: Any) -> None:
    close_graceful(client, timeout=1, max_drain=MOST_BYTES_DISCARDED)


def _declares_over(req: Any, most_bytes: int) -> bool:
    return any(name == "CONTENT-LENGTH" and int(value) > most_bytes for name, value in req.headers)


def _has_more_than(req: Any, most_bytes: int, seconds: int) -> bool:
    """Discards the unread rest of a request's body. Returns True if the rest was too long or could not be read."""
    with suppress(Exception), gevent.Timeout(seconds, TimeoutError):
        return len(req.body.read(most_bytes + 1)) > most_bytes
    return True


class Worker(GeventWorker):  # type: ignore[misc]
    _told_to_stop_at = math.inf

    @classmethod
    def check_config(cls, cfg: Any, log: Any) -> None:
        """Refuses to start with a flag that this worker cannot honour. gunicorn prints the error and exits with 1."""
        if cfg.is_ssl:
            raise RuntimeError(
                "This worker speaks plain HTTP only. Leave out --certfile and --keyfile, "
                "and put a proxy with TLS in front: see docs/deployment.md."
            )
        if cfg.preload_app:
            raise RuntimeError("The service must be loaded in each worker, after gevent's patch. Leave out --preload.")

    def init_signals(self) -> None:
        super().init_signals()
        # Closing a terminal sends SIGHUP to every process. Ignore it here, and let the master stop the workers.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def run(self) -> None:
        self._service: Service = self.wsgi.extensions["spoons"]
        self._pool = Pool(self.worker_connections + SPARE_CONNECTIONS)
        self._clients = Clients(self.worker_connections, self._service.settings.connections_per_address)
        self._service.on_socket_closed = self._clients.remove_detached
        gc.freeze()  # Objects made during start-up are never freed, so collections need not look at them.
        # Collect young objects often, which is quick, and make slow full collections rare.
        gc.set_threshold(1000, 3, 2000)
        servers = [self._listen(listener) for listener in self.sockets]
        notice = self._service.settings.stop_notice_ms / 1000
        while self.alive and not self._service.should_restart and time.monotonic() < self._told_to_stop_at + notice:
            self._service.leaving = self._told_to_stop_at < math.inf
            self.notify()
            gevent.sleep(0.05)
        self._stop(servers)

    def _stop(self, servers: list[StreamServer]) -> None:
        self.alive = False  # From here on each answer closes its connection.
        service, give_up = self._service, time.monotonic() + DRAIN_SECONDS
        for server in servers:
            # First accept the waiting connections, since closing the port would reset them.
            while service.leaving and not self._pool.full() and (waiting := server.do_read()):
                server.do_handle(*waiting)
            server.close()
        service.drain(DRAIN_SECONDS)
        if service.leaving and service.settings.trusted_proxies:
            # Wait for the proxy to close its idle connections. A move sent just as we closed one would be lost.
            self._pool.join(timeout=max(give_up - time.monotonic(), 0))
        gevent.sleep(0.05)  # Lets the last answers be written.
        self._pool.kill(timeout=0.5)
        service.node.close()

    def handle_exit(self, sig: int, frame: Any) -> None:
        self._told_to_stop_at = min(self._told_to_stop_at, time.monotonic())

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Stops gracefully on Ctrl-C, as on SIGTERM, but without waiting for `stop_notice_ms`."""
        self.alive = False

    def _listen(self, listener: Any) -> StreamServer:
        listener.setblocking(True)
        server = StreamServer(listener, partial(self.handle, listener), spawn=self._pool)
        if self.cfg.workers > 1:
            server.max_accept = 1
        server.start()
        return server

    def handle(self, listener: Any, accepted: Any, addr: Any) -> None:
        limits = self._service.limits
        is_a_caller = limits.enabled and addr and not self._service.settings.trusted_proxies
        client = Client(accepted, network_of(addr[0]) if is_a_caller else NOBODY, self._clients.detached)
        _CLIENT.set(client)
        self._clients.add(client)
        try:
            with limits.cpu.on_behalf_of(client.address):
                super().handle(listener, client, addr)
        finally:
            if not client.is_detached:
                self._clients.remove(client)

    def timeout_ctx(self) -> Any:
        """Limits the wait for a request's headers: to `body_seconds` on a new connection, and then to `keepalive`."""
        client = _CLIENT.get()
        if client.has_asked:
            self._clients.note_idle(client)
        seconds = self.cfg.keepalive if client.has_asked else self._service.settings.body_seconds
        return gevent.Timeout(seconds, False)

    def handle_request(self, listener_name: Any, req: Any, client: Client, addr: Any) -> None:
        """Serves one request. Raising StopIteration tells gunicorn to close the connection."""
        if client.is_dropped:
            raise StopIteration
        client.has_asked = True
        self._clients.note_busy(client)
        if client.refusal and req.path not in HEALTH_PATHS:
            self._service.node.metrics.refusals.labels(client.refusal.code).inc()
            _refuse(client, client.refusal)
            raise StopIteration
        settings = self._service.settings
        is_too_large = _declares_over(req, settings.max_body_bytes)
        if client.refusal or is_too_large:
            req.force_close()
        try:
            super().handle_request(listener_name, req, client, addr)
            # Left to itself, gunicorn would read a body of any size to its end, to reach the next request.
            is_chunked = isinstance(req.body.reader, ChunkedReader)
            if is_too_large := is_chunked and _has_more_than(req, settings.max_body_bytes, settings.body_seconds):
                raise StopIteration
        finally:
            if is_too_large:
                _hang_up(client)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        if isinstance(exc, ParseException):  # gunicorn would log the offending header, which may hold a token.
            _refuse(client, BadRequest(f"This is not a well-formed HTTP request ({type(exc).__name__})."))
        elif not isinstance(exc, gevent.GreenletExit):
            super().handle_error(req, client, addr, exc)
