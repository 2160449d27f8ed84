"""The Flask application."""

from collections.abc import Callable
from functools import partial

from flask import Flask, Response, request
from werkzeug import exceptions

from ..engine.declare.refusals import BadRequest, MethodNotAllowed, NotFound, Refusal
from ..engine.game import Games
from ..runtime.node_clock import NodeClock
from ..settings import Settings
from ..store.base import Store
from .http.command_log import HttpCommandLog
from .http.gate import Gate, refuse
from .http.headers import CommonHeaders
from .routes.commands import add_command_routes
from .routes.lists import add_listing_routes
from .routes.opening import add_opening_routes
from .routes.pages import add_pages
from .routes.reads import add_read_routes
from .service import Service
from .socket.route import STREAM, add_stream


def create_app(settings: Settings, games: Games, make_clock: Callable[[Store], NodeClock] = NodeClock) -> Flask:
    service = Service(settings, games, make_clock)
    app = Flask(__name__, static_folder="../static" if settings.web_client else None)
    app.extensions["spoons"] = service
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    add_opening_routes(app, service)
    add_listing_routes(app, service)
    add_command_routes(app, service)
    add_read_routes(app, service)
    add_stream(app, service)
    add_pages(app, service, partial(_openapi_yaml, games))
    app.register_error_handler(Exception, lambda error: _problem_response(service, error))
    gate = Gate(app.wsgi_app, service)
    logged = HttpCommandLog(gate, service.node, app.url_map) if service.logs_commands else gate
    app.wsgi_app = CommonHeaders(logged, settings)  # type: ignore[method-assign]
    return app


def _openapi_yaml(games: Games) -> str:
    from .openapi.document import as_yaml  # apispec is loaded only if someone asks for the document.

    return as_yaml(games)


def _as_refusal(service: Service, error: Exception) -> Refusal:
    if isinstance(error, exceptions.MethodNotAllowed):
        return MethodNotAllowed(f"This path takes {', '.join(sorted(error.valid_methods or ()))}.")
    if isinstance(error, exceptions.HTTPException) and error.code == 404:
        return NotFound("There is nothing at this path. /docs lists the routes.")
    # An error on the /stream route means that the WebSocket handshake failed.
    if isinstance(error, exceptions.HTTPException) or request.endpoint == STREAM:
        if request.path.endswith("/stream") or "Upgrade" in request.headers:
            return BadRequest("A table's /stream takes a WebSocket handshake, and no other path does.")
        return BadRequest("The request is malformed. Check its headers.")
    return service.node.faults.refusal(f"route {request.endpoint}", error)


def _problem_response(service: Service, error: Exception) -> Response:
    response = refuse(service, _as_refusal(service, error), request.environ)
    if isinstance(error, exceptions.MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response
