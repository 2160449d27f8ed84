"""The Flask application."""

from flask import Flask, Response, request
from orjson import dumps
from werkzeug import exceptions
from werkzeug.middleware.proxy_fix import ProxyFix
from wsproto.utilities import RemoteProtocolError

from ..engine.game import Games
from ..engine.refusals import BadRequest, MethodNotAllowed, NotFound, Refusal
from ..settings import Settings
from .http.commands import add_command_routes
from .http.headers import CommonHeaders, WsgiApp
from .http.pages import add_pages
from .http.problems import MEDIA_TYPE, problem
from .http.reads import add_read_routes
from .http.request import address
from .service import Service
from .socket.route import add_stream


def create_app(settings: Settings, games: Games) -> Flask:
    service = Service(settings, games)
    app = Flask(__name__, static_folder="../static")
    app.extensions["spoons"] = service
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    add_command_routes(app, service)
    add_read_routes(app, service)
    add_stream(app, service)
    add_pages(app, service)
    app.register_error_handler(Exception, lambda error: _problem_response(service, error))
    wsgi: WsgiApp = CommonHeaders(app.wsgi_app, service)
    if proxies := settings.trusted_proxies:
        wsgi = ProxyFix(wsgi, x_for=proxies, x_proto=1, x_host=1)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]
    return app


def _as_refusal(service: Service, error: Exception) -> Refusal:
    if isinstance(error, exceptions.MethodNotAllowed):
        return MethodNotAllowed(f"This path takes {', '.join(sorted(error.valid_methods or ()))}.")
    if isinstance(error, exceptions.HTTPException) and error.code == 404:
        return NotFound("There is nothing at this path. /docs lists the routes.")
    if isinstance(error, exceptions.HTTPException | RemoteProtocolError):
        if request.path.endswith("/stream") or "Upgrade" in request.headers:
            return BadRequest("A table's /stream takes a WebSocket handshake, and no other path does.")
        return BadRequest("The request is malformed. Check its headers.")
    return service.node.faults.refusal(f"route {request.endpoint}", error)


def _problem_response(service: Service, error: Exception) -> Response:
    refusal = service.counted(_as_refusal(service, error), address(request.environ))
    response = Response(dumps(problem(refusal)), refusal.status, content_type=MEDIA_TYPE)
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, exceptions.MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response
