"""The two ways to a new table: opening one, and asking for a match."""

from contextlib import suppress
from functools import partial

from flask import Flask, Response, request

from ...engine.declare.messages import Command
from ...engine.declare.refusals import NoSuchTable, NotAllowed, ServerFull
from ...engine.declare.units import Moment
from ...engine.table.commands import FindMatch, OpenTable
from ...runtime.clock import pause
from ...runtime.lobby.room_codes import is_offensive, room_codes
from ...runtime.table.live import Accepted, LiveTable
from ...runtime.table.receipts import checked_key
from ...runtime.table.rendering import Update
from ...schemas.commands import Parsed
from ...schemas.fields import giving_way
from ..http.bodies import json_object
from ..http.paths import MATCHES, TABLES
from ..http.request import address, has_key, read_body, require_key
from ..rate import Rate
from ..service import Service
from .commands import KEY_HEADER, Answered, answered, respond


def add_opening_routes(app: Flask, service: Service) -> None:
    app.add_url_rule(TABLES, OpenTable.route.operation_id, partial(_open_table, service), methods=["POST"])
    app.add_url_rule(MATCHES, FindMatch.route.operation_id, partial(_find_match, service), methods=["POST"])


def _let_in(service: Service) -> bytes:
    """Returns the request's body."""
    data = read_body(request.environ, service.settings)
    if not has_key(request.environ):
        service.limits.address.take(address(request.environ))
    if service.settings.open_tables == "key":
        require_key(service, request.environ, "Opening a table or a match")
    return data


def _read(service: Service, kind: type[Command], data: bytes) -> tuple[Parsed, str | None]:
    """The command, and its idempotency key."""
    with giving_way(pause):
        parsed = service.node.context.commands.read_opening(json_object(data), kind)
    return parsed, checked_key(request.environ.get("HTTP_IDEMPOTENCY_KEY"), KEY_HEADER, has_token=False)


def _charge(service: Service, rate: Rate) -> None:
    if not has_key(request.environ):
        service.limits.stored.check(address(request.environ))
        rate.take(address(request.environ))


def _created(response: Response, table_id: str) -> Response:
    response.headers["Location"] = f"{request.script_root}{TABLES}/{table_id}"
    return response


def _open_table(service: Service) -> Response:
    data = _let_in(service)
    with service.work.costly():
        parsed, key = _read(service, OpenTable, data)
        if "sandbox" in parsed.given:
            _allow_sandbox(service)
        _charge(service, service.limits.new_tables)
        return _open(service, parsed, request.root_url.rstrip("/"), key)


def _allow_sandbox(service: Service) -> None:
    if service.settings.sandbox == "off":
        raise NotAllowed("This service opens no sandboxes. Leave `sandbox` out.")
    if service.settings.sandbox == "key":
        require_key(service, request.environ, "Opening a sandbox")


def _open(service: Service, parsed: Parsed, origin: str, key: str | None) -> Response:
    def open_at(live: LiveTable, arrived: Moment) -> Accepted | None:
        # An offensive code is still looked at: an earlier version may have given it to this key's first try.
        if live.replica.state is None and is_offensive(live.id):
            raise NoSuchTable
        return live.open(parsed, origin, key)

    def answer(live: LiveTable, update: Update, opened: Accepted | None) -> Answered | None:
        return None if opened is None else answered(OpenTable.route, None, live, update, opened)

    for code in room_codes(key):
        with suppress(NoSuchTable):
            if opened := service.node.call(code, open_at, answer):
                return _created(respond(OpenTable.route, opened), code)
    raise ServerFull("No free room code was found. Try again, with a new key.", retry_after=1)


def _find_match(service: Service) -> Response:
    def answer(live: LiveTable, update: Update, seated: Accepted) -> tuple[str, Answered]:
        return live.id, answered(FindMatch.route, None, live, update, seated)

    data = _let_in(service)
    with service.work.costly():
        parsed, key = _read(service, FindMatch, data)
        _charge(service, service.limits.matches)
        table_id, seated = service.matchmaker.seat(parsed, request.root_url.rstrip("/"), key, answer)
        return _created(respond(FindMatch.route, seated), table_id)
