"""Everything outside `/v1`: the web client, the API reference, health and metrics."""

import re
from functools import cache, partial
from pathlib import Path
from typing import Literal, TypedDict

import flask_swagger_ui
from flask import Flask, Response, abort, request, send_from_directory
from gevent.lock import Semaphore
from prometheus_client import CONTENT_TYPE_LATEST

from ...engine.declare.refusals import StoreUnavailable
from ...engine.game import Games
from ...store.base import StoreError
from ..beside import beside_the_loop
from ..http.paths import METRICS
from ..http.proxies import is_local
from ..http.request import require_key
from ..service import Service

_WEB = Path(__file__).parents[1]
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_OWN_LINK = re.compile('="/(?=static/|docs/)')
_CLIENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_REFERENCE_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


class Health(TypedDict):
    status: Literal["ok"]


@cache
def _template(folder: str) -> str:
    return (_WEB / folder / "index.html").read_text()


def _page(folder: str, policy: str) -> Response:
    """Its links are made relative, so that it works under any prefix, even one that we are not told of."""
    to_root = "../" * (request.path.count("/") - 1)
    response = Response(_OWN_LINK.sub(f'="{to_root}', _template(folder)), mimetype="text/html")
    response.headers.update({"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"})
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


def _openapi_yaml(games: Games) -> str:
    from ..openapi.document import as_yaml  # apispec is loaded only if someone asks.

    return as_yaml(games)


def add_pages(app: Flask, service: Service) -> None:
    making_openapi = Semaphore()

    @cache
    def openapi_yaml() -> str:
        return beside_the_loop(partial(_openapi_yaml, service.node.context.games))

    if service.settings.web_client:

        @app.get("/")
        @app.get("/join/<code>")
        def web_client(code: str = "") -> Response:
            return _page("../static", _CLIENT_POLICY)

        @app.get("/service-worker.js")  # A service worker serves only the paths beside and below its own.
        def service_worker() -> Response:
            return app.send_static_file("service-worker.js")

    @app.get("/docs")
    def reference() -> Response:
        return _page("reference", _REFERENCE_POLICY)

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
        if service.leaving or service.node.stopping:
            raise StoreUnavailable("This server is shutting down.", retry_after=1)
        try:
            service.node.store.check()
        except StoreError as error:
            raise service.node.faults.refusal("/readyz", error) from None
        return {"status": "ok"}

    @app.get(METRICS)
    def metrics() -> Response:
        if request.environ["PATH_INFO"] != METRICS:  # A proxy that denies this path may pass its other spellings.
            abort(404)
        if not is_local(request.environ):  # The count of moves would betray a covered grab.
            require_key(service, request.environ, "Reading the metrics from another machine")
        service.node.metrics.tables.set(len(service.node))
        return Response(service.node.metrics.exposition(), content_type=CONTENT_TYPE_LATEST)
