"""What a request meets before Flask does: who sent it is settled, and it waits for that address's turn."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import gevent
from flask import Response
from orjson import dumps

from ...engine.declare.refusals import RateLimited, Refusal
from ...runtime.payer import NOBODY
from ..service import Service
from .headers import WsgiApp
from .limits import HEALTH_PATHS, too_many_connections
from .problems import MEDIA_TYPE, problem
from .proxies import believe_proxies, check_headers
from .request import Environ, address, check_key, has_key

REFUSAL_SECONDS = 0.05
"""A 429 comes this late, so that a client which ignores it cannot ask again at full speed."""


class Gate:
    def __init__(self, app: WsgiApp, service: Service) -> None:
        self._app, self._service, self._settings = app, service, service.settings
        self._under_way: Counter[str] = Counter()
        """Requests and sockets, by address. Behind a proxy these are all that is seen of an address's connections."""

    def __call__(self, environ: Environ, start_response: Any) -> Iterable[bytes]:
        if self._settings.trusted_proxies:
            believe_proxies(environ, self._settings.trusted_proxies)
        try:
            check_headers(environ)
            check_key(self._service, environ)
            if not self._settings.rate_limits:
                return self._app(environ, start_response)
            return self._in_turn(environ, start_response)
        except Refusal as refusal:
            return refuse(self._service, refusal, environ)(environ, start_response)

    def _in_turn(self, environ: Environ, start_response: Any) -> Iterable[bytes]:
        work, caller = self._service.work, NOBODY if has_key(environ) else address(environ)
        with work.on_behalf_of(caller):
            self._under_way[caller] += 1
            try:
                if caller and environ["PATH_INFO"] not in HEALTH_PATHS:
                    if self._under_way[caller] > self._settings.connections_per_address:
                        raise too_many_connections()
                    work.await_budget(caller)
                work.take_turn(caller)
                return self._app(environ, start_response)
            finally:
                self._under_way[caller] -= 1
                if not self._under_way[caller]:
                    del self._under_way[caller]


def refuse(service: Service, refusal: Refusal, environ: Environ) -> Response:
    refusal = service.counted(refusal, NOBODY if has_key(environ) else address(environ))
    if isinstance(refusal, RateLimited):
        gevent.sleep(REFUSAL_SECONDS)
    response = Response(dumps(problem(refusal)), refusal.status, content_type=MEDIA_TYPE)
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
