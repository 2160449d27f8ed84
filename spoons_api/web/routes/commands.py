"""A route for each command: parse, send it to the table, answer."""

from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from flask import Flask, Response, request

from ...engine.declare.fields import Fields
from ...engine.declare.messages import Route
from ...engine.declare.refusals import Refusal
from ...engine.declare.units import OPERATOR
from ...engine.table.commands import AdvanceClock, RenamePlayer
from ...runtime.table.commands import CommandRequest, carry_out
from ...runtime.table.live import Accepted, LiveTable
from ...runtime.table.rendering import Update
from ...store.format import encode
from ..http.bodies import json_object
from ..http.paths import path_fields, rule
from ..http.request import identify, read_body
from ..service import Service
from .answers import FORMS, Answering, Asker

KEY_HEADER = "Idempotency-Key"


def add_command_routes(app: Flask, service: Service) -> None:
    for route in {kind.route.operation_id: kind.route for kind in service.node.context.commands.all}.values():
        app.add_url_rule(
            rule(route.path), route.operation_id, partial(run_command, service, route), methods=[route.method]
        )


class Answered(NamedTuple):
    """What a table's turn gives the request that waited for it."""

    body: object
    replayed: bool


def answered(route: Route, asker: Asker, live: LiveTable, update: Update, accepted: Accepted) -> Answered:
    body = FORMS[route.answer].body
    return Answered(body and body(Answering(live, update, accepted, asker)), accepted.replayed)


def respond(route: Route, answer: Answered) -> Response:
    status, body, finish = FORMS[route.answer]
    if body is None:
        response = Response(status=status)
        del response.headers["Content-Type"]
    else:
        content = encode(finish(answer.body) if finish else answer.body)
        response = Response(content, status, content_type="application/json")
    if answer.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def run_command(service: Service, route: Route, code: str, **in_path: str) -> Response:
    environ = request.environ
    data = read_body(environ, service.settings)
    table_id, token = identify(service, environ, code, route.name)
    key, moves_clock = environ.get("HTTP_IDEMPOTENCY_KEY"), route is AdvanceClock.route
    command = CommandRequest(route.name, _object_or_refusal(data), token, key, KEY_HEADER, path_fields(in_path))
    makes_link = FORMS[route.answer].finish is not None
    asker = Asker(token, request.root_url.rstrip("/") if makes_link else "")
    if route.name == RenamePlayer.route.name and command.fields.get("name") and token and token is not OPERATOR:
        service.limits.chat.take(token)  # Everyone reads a new name, so renaming is a way of talking.

    def answer(live: LiveTable, update: Update, accepted: Accepted) -> Answered:
        if moves_clock and token and token is not OPERATOR and accepted.events > 1:
            service.limits.token.charge(token, accepted.events - 1)
        return answered(route, asker, live, update, accepted)

    with service.work.costly() if moves_clock or makes_link else nullcontext():
        return respond(route, service.node.call(table_id, partial(carry_out, command), answer, is_long=moves_clock))


def _object_or_refusal(data: bytes) -> Fields | Refusal:
    try:
        return json_object(data)
    except Refusal as refusal:
        return refusal
