"""Adds the headers that every answer has, and answers CORS preflights, before Flask sees the request."""

from collections.abc import Callable, Iterable
from typing import Any

from ...settings import Settings
from .request import Environ

Headers = list[tuple[str, str]]
WsgiApp = Callable[[Environ, Any], Iterable[bytes]]

_EXPOSED = ("Access-Control-Expose-Headers", "Idempotent-Replayed, Retry-After, Location")
_NO_SNIFFING = ("X-Content-Type-Options", "nosniff")
_NO_STORE = ("Cache-Control", "no-store")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE, OPTIONS"),
    ("Access-Control-Max-Age", "7200"),
]
_REQUEST_HEADERS = "Authorization, Content-Type, Idempotency-Key"


class CommonHeaders:
    def __init__(self, app: WsgiApp, settings: Settings) -> None:
        self._app, self._origins = app, settings.origins

    def __call__(self, environ: Environ, start_response: Any) -> Iterable[bytes]:
        extra = self._headers(environ)
        if environ["REQUEST_METHOD"] == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ:
            start_response(
                "204 No Content", [*extra, *_PREFLIGHT, ("Access-Control-Allow-Headers", _REQUEST_HEADERS + ", *")]
            )
            return ()

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            return start_response(status, headers + extra, exc_info)

        return self._app(environ, start)

    def _headers(self, environ: Environ) -> Headers:
        headers = [_NO_SNIFFING, _NO_STORE] if environ.get("PATH_INFO", "").startswith("/v1/") else [_NO_SNIFFING]
        if self._origins is None:
            return [*headers, ("Access-Control-Allow-Origin", "*"), _EXPOSED]
        headers.append(("Vary", "Origin"))
        origin = environ.get("HTTP_ORIGIN", "").lower()
        return [*headers, ("Access-Control-Allow-Origin", origin), _EXPOSED] if origin in self._origins else headers
