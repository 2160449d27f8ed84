"""The two routes that can create a table: opening one, and asking for a match."""

from functools import partial
from typing import TypeVar

from flask import Flask, Response, request

from ...engine.declare.messages import Access, Route
from ...engine.declare.refusals import NotAllowed
from ...engine.declare.units import OPERATOR
from ...engine.table.commands import FindMatch, OpenTable
from ...limits.cpu import in_thread
from ...limits.rates import Rate
from ...runtime.table.receipts import checked_key
from ..http.bodies import json_object, read_body
from ..http.paths import MATCHES, TABLES
from ..http.request import address, has_key, require_key
from ..service import Service
from .answers import Asker
from .commands import KEY_HEADER, Answered, answered, respond

Opener = TypeVar("Opener", OpenTable, FindMatch)

LONG_BODY_BYTES = 2048
"""A longer body, such as a sandbox's with many preset deals, is validated in a thread, off the event loop."""


def add_opening_routes(app: Flask, service: Service) -> None:
    app.add_url_rule(TABLES, OpenTable.route.operation_id, partial(_open_table, service), methods=["POST"])
    app.add_url_rule(MATCHES, FindMatch.route.operation_id, partial(_find_match, service), methods=["POST"])


def _open_table(service: Service) -> Response:
    data, asker, route = _admitted_body(service), _asker(service), OpenTable.route
    with service.limits.cpu.costly():
        command, key = _read(service, OpenTable, data)
        if command.sandbox is not None:
            _require_sandboxes_allowed(service)
        _count_new_table(service, service.limits.new_tables)
        answer = service.node.open_table(command, asker.origin, key, asker.token, partial(answered, route, asker))
        return _created(route, answer)


def _find_match(service: Service) -> Response:
    data, asker, route = _admitted_body(service), _asker(service), FindMatch.route
    with service.limits.cpu.costly():
        command, key = _read(service, FindMatch, data)
        _count_new_table(service, service.limits.matches)
        answer = service.node.find_match(command, asker.origin, key, asker.token, partial(answered, route, asker))
        return _created(route, answer)


def _admitted_body(service: Service) -> bytes:
    data = read_body(request.environ, service.settings)
    if not has_key(request.environ):
        service.limits.address.take(address(request.environ))
    if service.settings.open_tables == "key":
        require_key(service, request.environ, "Opening a table or a match")
    return data


def _asker(service: Service) -> Asker:
    token = OPERATOR if has_key(request.environ) else None
    return Asker(token, request.root_url.rstrip("/"), service.settings.public_url)


def _read(service: Service, kind: type[Opener], data: bytes) -> tuple[Opener, str | None]:
    """Returns the command, and its idempotency key."""
    body = json_object(data)
    if kind.access(body) is Access.KEY:
        require_key(service, request.environ, "`user`")
    read = partial(service.node.commands.read_opening, body, kind)
    command = in_thread(read) if len(data) > LONG_BODY_BYTES else read()
    assert isinstance(command, kind)
    return command, checked_key(request.environ.get("HTTP_IDEMPOTENCY_KEY"), KEY_HEADER, has_token=False)


def _require_sandboxes_allowed(service: Service) -> None:
    if service.settings.sandbox == "off":
        raise NotAllowed("This service opens no sandboxes. Leave `sandbox` out.")
    if service.settings.sandbox == "key":
        require_key(service, request.environ, "Opening a sandbox")


def _count_new_table(service: Service, rate: Rate) -> None:
    if not has_key(request.environ):
        service.limits.stored.check(address(request.environ))
        rate.take(address(request.environ))


def _created(route: Route, answer: Answered) -> Response:
    response = respond(route, answer)
    response.headers["Location"] = f"{request.script_root}{TABLES}/{answer.table_id}"
    return response
