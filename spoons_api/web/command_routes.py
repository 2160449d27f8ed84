"""A route for each command: parse, send it to the table, answer."""

from functools import partial
from typing import Any

from flask import Flask, Response, request
from orjson import dumps

from ..engine.messages import HOST, Command, Json
from ..engine.refusal import Refusal, invalid
from ..runtime import credentials
from ..runtime.live import LiveTable
from ..runtime.render import Update
from ..schemas.declarations import CommandSpec
from .caller import address, identify, read_body
from .contract.commands import COMMANDS, MOVES, OPEN
from .intake import check_key, json_object, load_move, require_access
from .paths import TABLES, path_arguments, rule
from .service import Service

KEY_HEADER = "Idempotency-Key"


def add_command_routes(app: Flask, service: Service) -> None:
    app.add_url_rule(TABLES, OPEN.operation_id, partial(_open_table, service), methods=["POST"])
    for spec in COMMANDS:
        app.add_url_rule(rule(spec.path), spec.operation_id, partial(_command, service, spec), methods=[spec.method])


def _respond(status: int, body: bytes, replayed: bool) -> Response:
    response = Response(body, status, content_type="application/json")
    if status == 204:
        del response.headers["Content-Type"]
    if replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def _check_name(service: Service, args: Json) -> None:
    if len(args.get("name", "")) > service.settings.max_name_length:
        raise invalid("name", f"Must be at most {service.settings.max_name_length} characters.")


def _seat(update: Update, seat: Json) -> Json:
    if seat["token_serial"] is None:
        return {"player": seat["player"]}
    return {"player": seat["player"], "token": credentials.token(update.table, credentials.seat_holder(seat))}


def _with_view(fields: Json, live: LiveTable, update: Update, token: str | None) -> bytes:
    # A token withdrawn a moment after its command was accepted gets what a spectator gets.
    return b'%b,"table":%b}' % (dumps(fields)[:-1], update.view(live.tokens().get(token or "")))


def _open_table(service: Service) -> Response:
    environ = request.environ
    data, key, origin = read_body(environ, service.settings), environ.get("HTTP_IDEMPOTENCY_KEY"), request.root_url
    service.limits.address.take(address(environ))
    args = OPEN.load(json_object(data))
    _check_name(service, args)
    check_key(key, KEY_HEADER, has_token=False)
    service.limits.new_tables.check(address(environ))

    def answer(live: LiveTable, update: Update, opened: tuple[Json | None, bool] | None) -> Response | None:
        if opened is None:
            return None
        seat, replayed = opened
        fields = {"host_token": credentials.token(update.table, HOST), **(_seat(update, seat) if seat else {})}
        response = _respond(201, _with_view(fields, live, update, fields.get("token", fields["host_token"])), replayed)
        response.headers["Location"] = f"{TABLES}/{live.id}"
        return response

    service.limits.new_tables.charge(address(environ))
    for code in credentials.room_codes(key):
        if response := service.call(code, lambda live, arrived: live.open(args, origin.rstrip("/"), key), answer):
            return response
    raise Refusal("server_full", "No free room code was found. Try again, with a new key.", retry_after=1)


def _command(service: Service, spec: CommandSpec, code: str, **in_path: str) -> Response:
    environ = request.environ
    data, key = read_body(environ, service.settings), environ.get("HTTP_IDEMPOTENCY_KEY")
    table_id, token = identify(service, environ, code)
    access, args, fault = spec.access, path_arguments(in_path), None
    try:
        body = json_object(data)
        if spec.name == "join" and ("bot" in body or body.get("guest")):
            access = "host"
        args |= load_move(spec.name, body) if spec.name in MOVES else spec.load(body)
        _check_name(service, args)
        check_key(key, KEY_HEADER, token is not None)
    except Refusal as refusal:
        fault = refusal  # It is told only to a caller who has the table, the token and the right.

    def decide(live: LiveTable, arrived: int) -> tuple[Any, bool, int]:
        viewer = live.viewer(token)
        require_access(access, viewer, args.get("player"))
        if fault:
            raise fault
        before = live.unsaved_events
        result, replayed = live.execute(Command(spec.name, args, viewer, arrived), None if spec.status == 204 else key)
        return result, replayed, live.unsaved_events - before

    def answer(live: LiveTable, update: Update, decision: tuple[Any, bool, int]) -> tuple[bytes, bool]:
        result, replayed, events = decision
        if spec.name == "clock" and token and events > 1:
            service.limits.token.charge(token, events - 1)
        if spec.status == 204:
            return b"", False
        if isinstance(result, str):
            return _with_view({"result": result}, live, update, token), replayed
        seat = _seat(update, result)
        return _with_view(seat, live, update, seat.get("token", token)) if spec.status == 201 else dumps(seat), replayed

    return _respond(spec.status, *service.call(table_id, decide, answer))
