"""Everything outside `/v1`: the web client, the API reference and the operator's routes."""

from functools import cache
from pathlib import Path
from typing import Literal, TypedDict

import flask_swagger_ui
from flask import Flask, Response, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST

from ...engine.refusals import StoreUnavailable
from ...store.base import StoreError
from ..service import Service

_WEB = Path(__file__).parents[1]
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_CLIENT_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_REFERENCE_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


class Health(TypedDict):
    status: Literal["ok"]


def _page(folder: str, policy: str) -> Response:
    response = send_from_directory(_WEB / folder, "index.html")
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def add_pages(app: Flask, service: Service) -> None:
    @cache
    def openapi_yaml() -> str:
        from ..contract.openapi import as_yaml  # apispec is loaded only if someone asks.

        return as_yaml(service.node.context.games)

    @app.get("/")
    @app.get("/join/<code>")
    def web_client(code: str = "") -> Response:
        return _page("../static", _CLIENT_POLICY)

    @app.get("/docs")
    def reference() -> Response:
        return _page("reference", _REFERENCE_POLICY)

    @app.get("/docs/<name>")
    def reference_file(name: str) -> Response:
        return send_from_directory(_WEB / "reference" if name == "start.js" else _SWAGGER_UI, name)

    @app.get("/openapi.yaml")
    def openapi() -> Response:
        return Response(openapi_yaml(), content_type="application/yaml; charset=utf-8")

    @app.get("/healthz")
    def health() -> Health:
        return {"status": "ok"}

    @app.get("/readyz")
    def readiness() -> Health:
        if service.node.stopping:
            raise StoreUnavailable("This server is shutting down.", retry_after=1)
        try:
            service.node.store.check()
        except StoreError as error:
            raise service.node.faults.refusal("/readyz", error) from None
        return {"status": "ok"}

    @app.get("/metrics")
    def metrics() -> Response:
        service.node.metrics.tables.set(len(service.node))
        return Response(service.node.metrics.exposition(), content_type=CONTENT_TYPE_LATEST)
