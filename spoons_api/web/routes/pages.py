"""Everything outside `/v1`: the web client, the API reference, health and metrics."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal, TypedDict

import flask_swagger_ui
from flask import Flask, Response, abort, request, send_from_directory
from gevent.lock import Semaphore
from prometheus_client import CONTENT_TYPE_LATEST

from ...engine.declare.refusals import StoreUnavailable
from ...limits.cpu import in_thread
from ..http.paths import METRICS
from ..http.proxies import is_local
from ..http.request import require_key
from ..service import Service
from .web_client import add_web_client

_WEB = Path(__file__).parents[1]
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_OWN_LINK = re.compile('="/(?=static/|docs/)')
_REFERENCE_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


class Health(TypedDict):
    status: Literal["ok"]


@cache
def _reference_html() -> str:
    return (_WEB / "reference" / "index.html").read_text()


def _reference_page() -> Response:
    """Serves the API reference with relative links, so that it works under any prefix that a proxy adds."""
    to_root = "../" * (request.path.count("/") - 1)
    response = Response(_OWN_LINK.sub(f'="{to_root}', _reference_html()), mimetype="text/html")
    response.headers.update({"Content-Security-Policy": _REFERENCE_POLICY, "Referrer-Policy": "no-referrer"})
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


def add_pages(app: Flask, service: Service, make_openapi_yaml: Callable[[], str]) -> None:
    making_openapi = Semaphore()

    @cache
    def openapi_yaml() -> str:
        return in_thread(make_openapi_yaml)

    if service.settings.web_client:
        add_web_client(app)

    app.add_url_rule("/docs", "reference", _reference_page)

    @app.get("/docs/<name>")
    def reference_file(name: str) -> Response:
        return send_from_directory(_WEB / "reference" if name == "start.js" else _SWAGGER_UI, name)

    @app.get("/openapi.yaml")
    def openapi() -> Response:
        with making_openapi:
            return Response(openapi_yaml(), content_type="application/yaml; charset=utf-8")

    @app.get("/healthz")
    def health() -> Health:
        return {"status": "ok"}

    @app.get("/readyz")
    def readiness() -> Health:
        if service.leaving or service.node.is_stopping:
            raise StoreUnavailable("This server is shutting down.", retry_after=1)
        service.node.check_store()
        return {"status": "ok"}

    @app.get(METRICS)
    def metrics() -> Response:
        if request.environ["PATH_INFO"] != METRICS:  # A proxy that blocks /metrics may let /metrics/ through.
            abort(404)
        # The metrics are not public, since the count of moves could reveal a grab that `peek` hides.
        if not is_local(request.environ):
            require_key(service, request.environ, "Reading the metrics from another machine")
        service.node.metrics.tables.set(service.node.tables_in_memory)
        return Response(service.node.metrics.exposition(), content_type=CONTENT_TYPE_LATEST)
