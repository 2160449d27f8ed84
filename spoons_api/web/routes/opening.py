"""The two ways to a new table: opening one, and asking for a match."""

from contextlib import suppress
from functools import partial
from typing import TypeVar

from flask import Flask, Response, request

from ...engine.declare.messages import Access
from ...engine.declare.refusals import NotAllowed, ServerFull, TableDamaged
from ...engine.declare.units import OPERATOR, Moment
from ...engine.table.commands import FindMatch, OpenTable
from ...runtime.clock import pause
from ...runtime.lobby.room_codes import room_codes
from ...runtime.table.live import Accepted, LiveTable
from ...runtime.table.receipts import checked_key
from ...runtime.table.rendering import Update
from ...schemas.fields import giving_way
from ..http.bodies import json_object
from ..http.paths import MATCHES, TABLES
from ..http.request import address, has_key, read_body, require_key
from ..rate import Rate
from ..service import Service
from .answers import Asker
from .commands import KEY_HEADER, Answered, answered, respond

Opener = TypeVar("Opener", OpenTable, FindMatch)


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


def _read(service: Service, kind: type[Opener], data: bytes) -> tuple[Opener, str | None]:
    """The command, and its idempotency key."""
    body = json_object(data)
    if kind.access(body) is Access.KEY:
        require_key(service, request.environ, "`user`")
    with giving_way(pause):
        command = service.node.context.commands.read_opening(body, kind)
    assert isinstance(command, kind)
    return command, checked_key(request.environ.get("HTTP_IDEMPOTENCY_KEY"), KEY_HEADER, has_token=False)


def _asker() -> Asker:
    return Asker(OPERATOR if has_key(request.environ) else None, request.root_url.rstrip("/"))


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
        command, key = _read(service, OpenTable, data)
        if command.sandbox is not None:
            _allow_sandbox(service)
        _charge(service, service.limits.new_tables)
        return _open(service, command, _asker(), key)


def _allow_sandbox(service: Service) -> None:
    if service.settings.sandbox == "off":
        raise NotAllowed("This service opens no sandboxes. Leave `sandbox` out.")
    if service.settings.sandbox == "key":
        require_key(service, request.environ, "Opening a sandbox")


def _open(service: Service, command: OpenTable, asker: Asker, key: str | None) -> Response:
    def open_at(live: LiveTable, arrived: Moment) -> Accepted | None:
        return live.open(command, asker.origin, key, asker.token)

    def answer(live: LiveTable, update: Update, opened: Accepted | None) -> Answered | None:
        return None if opened is None else answered(OpenTable.route, asker, live, update, opened)

    for code in room_codes(key):
        with suppress(TableDamaged):  # The code is taken, by a table that cannot say whose key opened it.
            if opened := service.node.call(code, open_at, answer):
                return _created(respond(OpenTable.route, opened), code)
    raise ServerFull("No free room code was found. Try again, with a new key.", retry_after=1)


def _find_match(service: Service) -> Response:
    def answer(live: LiveTable, update: Update, seated: Accepted) -> tuple[str, Answered]:
        return live.id, answered(FindMatch.route, asker, live, update, seated)

    data, asker = _let_in(service), _asker()
    with service.work.costly():
        command, key = _read(service, FindMatch, data)
        _charge(service, service.limits.matches)
        table_id, seated = service.matchmaker.seat(command, asker.origin, key, asker.token, answer)
        return _created(respond(FindMatch.route, seated), table_id)
