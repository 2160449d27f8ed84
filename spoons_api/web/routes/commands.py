"""Adds an HTTP route for each command. The route parses the request, sends the command to its table, and answers."""

from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from flask import Flask, Response, request

from ...engine.declare.fields import Fields
from ...engine.declare.messages import Route
from ...engine.declare.refusals import Refusal
from ...engine.declare.units import OPERATOR
from ...engine.table.commands import AdvanceClock, RenamePlayer
from ...runtime.loop.jobs import Stored
from ...runtime.table.commands import CommandRequest
from ...store.format import encode
from ..http.bodies import json_object, read_body
from ..http.command_log import LATE
from ..http.padding import pad_cards
from ..http.paths import path_fields, rule
from ..http.request import OUTCOME, address, identify
from ..service import Service
from .answers import FORMS, Answering, Asker

KEY_HEADER = "Idempotency-Key"


def add_command_routes(app: Flask, service: Service) -> None:
    for route in {kind.route.operation_id: kind.route for kind in service.node.commands.all}.values():
        app.add_url_rule(
            rule(route.path), route.operation_id, partial(run_command, service, route), methods=[route.method]
        )


class Answered(NamedTuple):
    """A command's result, built while the scheduler runs the table, and handed back to the waiting request."""

    table_id: str
    body: object
    replayed: bool
    late: bool


def answered(route: Route, asker: Asker, stored: Stored) -> Answered:
    make_body, accepted = FORMS[route.answer].body, stored.accepted
    body = make_body and make_body(Answering(*stored, asker))
    return Answered(stored.update.table.id, body, accepted.replayed, accepted.outcome == LATE)


def respond(route: Route, answer: Answered) -> Response:
    status, body, finish = FORMS[route.answer]
    if body is None:
        response = Response(status=status)
        del response.headers["Content-Type"]
    else:
        content = encode(finish(answer.body) if finish else answer.body)
        response = Response(pad_cards(content), status, content_type="application/json")
    if answer.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    elif answer.late:
        request.environ[OUTCOME] = LATE
    return response


def run_command(service: Service, route: Route, code: str, **in_path: str) -> Response:
    environ = request.environ
    data = read_body(environ, service.settings)
    table_id, token = identify(service, environ, code, route.name)
    key = environ.get("HTTP_IDEMPOTENCY_KEY")
    command = CommandRequest(route.name, _object_or_refusal(data), token, key, KEY_HEADER, path_fields(in_path))
    makes_link = FORMS[route.answer].finish is not None
    asker = Asker(token, request.root_url.rstrip("/") if makes_link else "", service.settings.public_url)
    if route.name == RenamePlayer.route.name and command.fields.get("name") and token and token is not OPERATOR:
        service.limits.chat.take(token)  # Everyone is shown a new name, so a rename counts as chat.
    with service.limits.cpu.costly() if makes_link or route is AdvanceClock.route else nullcontext():
        if route is AdvanceClock.route:
            return respond(route, _advance_clock(service, table_id, command, asker))
        return respond(route, service.node.command(table_id, command, partial(answered, route, asker)))


def _advance_clock(service: Service, table_id: str, command: CommandRequest, asker: Asker) -> Answered:
    """Advances a sandbox's manual clock. That can cause thousands of events, so each event is charged as a request."""

    def answer(stored: Stored) -> Answered:
        if command.token and command.token is not OPERATOR and stored.accepted.events > 1:
            service.limits.token.charge(command.token, stored.accepted.events - 1)
        return answered(AdvanceClock.route, asker, stored)

    if command.token is not OPERATOR:
        service.limits.stored.check(address(request.environ))
    return service.node.advance_clock(table_id, command, answer)


def _object_or_refusal(data: bytes) -> Fields | Refusal:
    try:
        return json_object(data)
    except Refusal as refusal:
        return refusal
