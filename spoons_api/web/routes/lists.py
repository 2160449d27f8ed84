"""The routes that list tables, and the operator's route for closing any table."""

from typing import Annotated

from flask import Flask, Response, request
from msgspec import Struct

from ...engine.declare.fields import Between
from ...engine.declare.units import GameName, Status
from ...engine.table.commands import CloseTable
from ...runtime.lobby.lists import TableList
from ...schemas.derive import Deriver
from ...store.format import encode
from ..http.paths import ADMIN_TABLES, TABLES
from ..http.request import address, bearer, has_key, require_key
from ..service import Service
from .commands import run_command
from .reading import query_reader

LONGEST_PAGE = 100


class ListQuery(Struct):
    game: GameName | None = None
    limit: Annotated[int, Between(1), "Tables on a page: 50 unless given, and more than 100 counts as 100."] = 50
    cursor: Annotated[str | None, "The previous page's `next`."] = None


class AdminListQuery(ListQuery):
    status: Status | None = None


def add_listing_routes(app: Flask, service: Service) -> None:
    deriver, directory = Deriver(service.node.games, service.settings), service.node.directory
    read_query, read_admin_query = query_reader(deriver, ListQuery), query_reader(deriver, AdminListQuery)

    @app.get(TABLES)
    def list_tables() -> Response:
        if has_key(request.environ):
            _admit_operator(service)
        else:
            service.limits.lists.take(address(request.environ))
        query = read_query()
        limit = min(query.limit, LONGEST_PAGE)
        return _page(directory.joinable(query.game, limit, query.cursor, with_rooms=has_key(request.environ)))

    @app.get(ADMIN_TABLES)
    def list_all_tables() -> Response:
        _admit_operator(service)
        query = read_admin_query()
        return _page(directory.all(query.game, query.status, min(query.limit, LONGEST_PAGE), query.cursor))

    @app.delete(f"{ADMIN_TABLES}/<code>")
    def close_any_table(code: str) -> Response:
        _admit_operator(service)
        return run_command(service, CloseTable.route, code)


def _admit_operator(service: Service) -> None:
    environ = request.environ
    if not has_key(environ):
        service.limits.address.take(address(environ))
    require_key(service, environ, "This route")
    service.limits.token.take(bearer(environ) or "")


def _page(tables: TableList) -> Response:
    return Response(encode(tables), content_type="application/json")
