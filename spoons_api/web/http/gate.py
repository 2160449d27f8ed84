"""WSGI middleware that runs before Flask: finds the caller's address, checks for the operator's key, applies limits."""

from collections.abc import Iterable
from typing import Any

import gevent
from flask import Response

from ...engine.declare.refusals import RateLimited, Refusal
from ...limits.cpu import NOBODY, THE_OPERATOR, yield_to_loop
from ...limits.policy import too_many_connections
from ...runtime.table.tokens import TOKEN_SHAPE
from ...store.format import encode
from ..service import Service
from .headers import WsgiApp
from .padding import pad_cards
from .paths import HEALTH_PATHS, TABLES
from .problems import MEDIA_TYPE, problem
from .proxies import believe_proxies, check_headers
from .request import OUTCOME, Environ, address, bearer, check_key, has_key

REFUSAL_SECONDS = 0.05
"""How long a 429 is delayed, so that a client which ignores it cannot ask again at full speed."""


class Gate:
    def __init__(self, app: WsgiApp, service: Service) -> None:
        self._app, self._service, self._limits = app, service, service.limits
        self._has_keys = bool(service.settings.keys)

    def __call__(self, environ: Environ, start_response: Any) -> Iterable[bytes]:
        service = self._service
        if service.settings.trusted_proxies:
            believe_proxies(environ, service.settings.trusted_proxies)
        service.requests_under_way += 1
        try:
            check_headers(environ)
            if self._has_keys:
                check_key(service, environ)
            return (self._within_limits if self._limits.enabled else self._app)(environ, start_response)
        except Refusal as refusal:
            return refuse(service, refusal, environ)(environ, start_response)
        finally:
            service.requests_under_way -= 1

    def _within_limits(self, environ: Environ, start_response: Any) -> Iterable[bytes]:
        limits, caller = self._limits, THE_OPERATOR if has_key(environ) else address(environ)
        is_exempt = caller is THE_OPERATOR or environ["PATH_INFO"] in HEALTH_PATHS
        is_budgeted = not (is_exempt or _is_play(environ))
        try:
            if not (limits.requests_under_way.add(caller) or is_exempt):
                raise too_many_connections()
            with limits.cpu.on_behalf_of(caller, is_budgeted):
                if is_budgeted:
                    limits.cpu.wait_for_budget(caller)
                yield_to_loop()
                return self._app(environ, start_response)
        finally:
            limits.requests_under_way.remove(caller)


def _is_play(environ: Environ) -> bool:
    """Whether the request is from someone at a table, and so does not wait for its address's CPU budget.

    Such a request has a token, or opens a socket, on which the token comes later. The token is not checked here, since
    its table may not be in memory. A wrong token is later counted against the address's rate limit.
    """
    path = environ["PATH_INFO"]
    is_handshake = "HTTP_UPGRADE" in environ and path.endswith("/stream")
    return path.startswith(f"{TABLES}/") and (is_handshake or bool(TOKEN_SHAPE.fullmatch(bearer(environ) or "")))


def refuse(service: Service, refusal: Refusal, environ: Environ) -> Response:
    refusal = service.record_refusal(refusal, NOBODY if has_key(environ) else address(environ))
    environ[OUTCOME] = refusal.code
    if isinstance(refusal, RateLimited):
        gevent.sleep(REFUSAL_SECONDS)
    response = Response(pad_cards(encode(problem(refusal))), refusal.status, content_type=MEDIA_TYPE)
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
