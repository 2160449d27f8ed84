"""A route for each command: parse, send it to the table, answer."""

from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from flask import Flask, Response, request

from ...engine.declare.fields import Fields
from ...engine.declare.messages import Route
from ...engine.declare.refusals import Refusal
from ...engine.table.commands import AdvanceClock, ReplaceHostToken
from ...runtime.table.commands import CommandRequest, carry_out, replace_host_token
from ...runtime.table.live import Accepted, LiveTable
from ...runtime.table.rendering import Update
from ...store.format import encode
from ..http.bodies import json_object
from ..http.paths import path_fields, rule
from ..http.request import identify, read_body
from ..service import Service
from .answers import FORMS, Answering

KEY_HEADER = "Idempotency-Key"


def add_command_routes(app: Flask, service: Service) -> None:
    for route in {kind.route.operation_id: kind.route for kind in service.node.context.commands.all}.values():
        app.add_url_rule(
            rule(route.path), route.operation_id, partial(_command, service, route), methods=[route.method]
        )


class Answered(NamedTuple):
    """What a table's turn gives the request that waited for it."""

    body: object
    replayed: bool


def answered(route: Route, token: str | None, live: LiveTable, update: Update, accepted: Accepted) -> Answered:
    body = FORMS[route.answer].body
    return Answered(body and body(Answering(live, update, accepted.outcome, token)), accepted.replayed)


def respond(route: Route, answer: Answered) -> Response:
    status, body, finish = FORMS[route.answer]
    if body is None:
        response = Response(status=status)
        del response.headers["Content-Type"]
        return response
    response = Response(encode(finish(answer.body) if finish else answer.body), status, content_type="application/json")
    if answer.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def _command(service: Service, route: Route, code: str, **in_path: str) -> Response:
    environ = request.environ
    data = read_body(environ, service.settings)
    table_id, token = identify(service, environ, code, route.name)
    key, moves_clock = environ.get("HTTP_IDEMPOTENCY_KEY"), route is AdvanceClock.route
    command = CommandRequest(route.name, _object_or_refusal(data), token, key, KEY_HEADER, path_fields(in_path))
    decide = partial(replace_host_token if route is ReplaceHostToken.route else carry_out, command)

    def answer(live: LiveTable, update: Update, accepted: Accepted) -> Answered:
        if moves_clock and token and accepted.events > 1:
            service.limits.token.charge(token, accepted.events - 1)
        return answered(route, token, live, update, accepted)

    with service.work.costly() if moves_clock or FORMS[route.answer].finish else nullcontext():
        return respond(route, service.node.call(table_id, decide, answer, is_long=moves_clock))


def _object_or_refusal(data: bytes) -> Fields | Refusal:
    try:
        return json_object(data)
    except Refusal as refusal:
        return refusal
