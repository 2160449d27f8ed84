"""The OpenAPI document. `spoons openapi` prints it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, get_type_hints

import msgspec
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from ... import __version__
from ...engine.declare import refusals
from ...engine.declare.messages import Access, Command, FrameCommand
from ...engine.declare.refusals import Refusal
from ...engine.game import Games
from ...engine.table.commands import AddPlayer, FindMatch, OpenTable
from ...runtime.lobby.lists import TableList
from ...runtime.webhook_messages import WebhookMessage
from ...schemas.commands import commands_of
from ...schemas.derive import Use
from ..http.paths import ADMIN_TABLES, MATCHES, TABLES
from ..http.problems import MEDIA_TYPE, Problem
from ..routes.answers import FORMS
from ..routes.lists import AdminListQuery, ListQuery
from ..routes.pages import Health
from ..routes.reading import NoQuery, ReadRoute
from ..routes.reads import READ_ROUTES
from . import webhook
from .components import Node, add_components, describe_own_fields, ref, schema_name
from .schemas import Namesakes, Schemas

Refusals = Sequence[type[Refusal]]

TABLE = TABLES + "/{id}"

_ABOUT = """One authoritative engine for Spoons and Spit.

Open a table, then send its tokens as `Authorization: Bearer TOKEN`. Without a token you are a spectator.
Draw the view, and offer what `you.can` offers, so that a client need not work out what is legal.

The API only grows. Ignore fields, event types, `can` entries, enumerated values and error codes that you do not know.
Times are integer milliseconds. Enumerated values take any letter case on input."""

_STREAM = """A WebSocket of JSON text frames. Send `HelloFrame` first, then any `ClientFrame`.
Each frame that you are sent is a `ServerFrame`.

Close codes: 4400 bad or no hello, 4401 bad or withdrawn token, 4403 origin not allowed, 4404 no such table or closed,
4408 too slow a reader (reconnect with `after`), 4409 evicted by newer sockets (do not reconnect),
4429 over a limit (reconnect later), 1007 text that is not UTF-8, 1009 frame too large,
1011 a fault, 1012 restarting, 1013 store unavailable (reconnect after any of the last three)."""

_ABOUT_OPENING = "For anyone, unless the operator asks for a key. A key lifts the limits on the caller's address."
_ABOUT_MATCHES = """Callers share a table if they ask for the same game, size and `pool`, and are all programs or all
people.
It has no host. It starts when it is full, or with computers at the view's `starts_at`.
If your name is taken there, a number is added to it.
Going offline in the lobby counts as leaving, so open a WebSocket or long-poll at once."""

_TOKEN, _OPERATORS_KEY, _NOTHING = {"token": ()}, {"key": ()}, dict[str, tuple[()]]()
_SECURITY = {
    Access.ANYONE: [_NOTHING, _TOKEN, _OPERATORS_KEY],
    Access.TOKEN: [_TOKEN, _OPERATORS_KEY],
    Access.PLAYER: [_TOKEN],
    Access.HOST: [_TOKEN, _OPERATORS_KEY],
    Access.SELF: [_TOKEN, _OPERATORS_KEY],
    Access.OPENER: [_TOKEN, _OPERATORS_KEY],
    Access.KEY: [_OPERATORS_KEY],
}
"""The credentials that each level of access accepts. The operator's key acts as the host at any table."""
_OPTIONAL_KEY = {"security": [_NOTHING, _OPERATORS_KEY]}
_FOR_OPERATOR = {"tags": ["Operator"], "security": [_OPERATORS_KEY]}
_SCHEMES = {
    "token": "A player's or a host's token. It is good at one table.",
    "key": "One of the operator's keys. It acts as the host at any table, and is shown no hand.",
}

_NUMBER = {"type": "integer", "format": "int64", "minimum": 1}
_PATH_PARAMETERS = {
    "id": ("The room code. Case, spaces and hyphens do not matter.", {"type": "string"}, "BCDFGH"),
    "player": ("A player id.", {"type": "string"}, "p2"),
    "game_number": ("A game's number.", _NUMBER, 1),
    "round": ("A round's number.", _NUMBER, 1),
}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Repeating a request with the same key has no second effect. "
    "Without a token, the key must be random and at least 22 characters.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_REPLAYED = {"Idempotent-Replayed": {"description": "`true` on a repeat.", "schema": {"type": "string"}}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer", "format": "int64"}}}
_ANYWHERE = (refusals.BadRequest, refusals.TooLarge, refusals.RateLimited, refusals.StoreUnavailable)
_AT_A_TABLE = (*_ANYWHERE, refusals.BadToken, refusals.NoSuchTable, refusals.NotFound)
_FROM_A_COMMAND = (refusals.BadJson, refusals.TooSlow, refusals.Invalid, refusals.KeyReused, refusals.NotAllowed)
_DENIED: dict[Access, Refusals] = {
    Access.PLAYER: [refusals.PlayersOnly],
    Access.HOST: [refusals.HostOnly],
    Access.SELF: [refusals.HostOnly],
    Access.OPENER: [refusals.HostOnly, refusals.OpenerOnly],
}


class _ServiceRoute(NamedTuple):
    operation_id: str
    path: str
    summary: str
    refusals: Refusals = ()
    media_type: str = "application/json"


_SERVICE_ROUTES = (
    _ServiceRoute("getHealth", "/healthz", "Whether the process answers"),
    _ServiceRoute("getReadiness", "/readyz", "Whether the store takes writes", [refusals.StoreUnavailable]),
    _ServiceRoute(
        "getMetrics",
        "/metrics",
        "Prometheus metrics, for callers on loopback or with the operator's key",
        [refusals.BadKey, refusals.RateLimited],
        "text/plain",
    ),
)


def _operation(operation_id: str, summary: str | None, tag: str, access: Access, path: str, *more: Node) -> Node:
    parameters = []
    for name in re.findall(r"{(\w+)}", path):
        about, schema, example = _PATH_PARAMETERS[name]
        parameters.append({"name": name, "in": "path", "description": about, "schema": schema, "example": example})
    return {
        "operationId": operation_id,
        "summary": summary,
        "tags": [tag],
        "security": _SECURITY[access],
        "parameters": [*parameters, *map(dict, more)],
    }


class _Operations:
    def __init__(self, games: Games, schemas: Schemas) -> None:
        self._games, self._schemas = games, schemas

    def all(self) -> Iterable[tuple[str, str, Node]]:
        """Yields each operation with its path and its method."""
        yield TABLES, "post", self._opening(OpenTable, TABLES, _ABOUT_OPENING)
        joinable = self._list("listTables", "List the tables that anyone can join now", ListQuery)
        yield TABLES, "get", joinable | _OPTIONAL_KEY
        yield MATCHES, "post", self._opening(FindMatch, MATCHES, f"{_ABOUT_MATCHES}\n\n{_ABOUT_OPENING}")
        for read in READ_ROUTES:
            yield TABLE + read.path, "get", self._read(read)
        yield TABLE + "/stream", "get", self._stream()
        for kinds in self._schemas.commands:
            route = kinds[0].route
            yield TABLE + route.path, route.method.lower(), self._command(kinds, TABLE + route.path, _AT_A_TABLE)
        every_table = self._list("listAllTables", "List every table", AdminListQuery, refusals.BadKey)
        yield ADMIN_TABLES, "get", every_table | _FOR_OPERATOR
        yield ADMIN_TABLES + "/{id}", "delete", self._close_any() | _FOR_OPERATOR
        for one in _SERVICE_ROUTES:
            responses = self._responses(one.summary, one.media_type, Health, one.refusals)
            security = _OPTIONAL_KEY if refusals.BadKey in one.refusals else {"security": [_NOTHING]}
            operation = _operation(one.operation_id, one.summary, "Service", Access.ANYONE, "")
            yield one.path, "get", operation | security | responses

    def _problems(self, possible: Refusals) -> Node:
        by_status: dict[int, list[str]] = defaultdict(list)
        for refusal in self._schemas.refusals:
            if refusal in possible or refusal is refusals.ServerFull:
                by_status[refusal.status].append(f"`{refusal.code}`")
        return {
            str(status): {
                "description": ", ".join(names),
                "content": {MEDIA_TYPE: {"schema": self._schemas.answer(Problem)}},
                **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
            }
            for status, names in by_status.items()
        }

    def _responses(self, about: str | None, media_type: str, answer: object, possible: Refusals) -> Node:
        schema = self._schemas.answer(answer) if media_type == "application/json" else {"type": "string"}
        success = {"description": about, "content": {media_type: {"schema": schema}}}
        return {"responses": {"200": success, **self._problems(possible)}}

    def _tag(self, kind: type[Command]) -> str:
        of_games = [game.title for game in self._games.values() if kind in commands_of(game)]
        about_players = kind.route.path.startswith(AddPlayer.route.path) or issubclass(kind, FrameCommand)
        return of_games[0] if of_games else "Players" if about_players else "Tables"

    def _command(self, kinds: Namesakes, path: str, common: Refusals) -> Node:
        first, route = kinds[0], kinds[0].route
        operation = _operation(route.operation_id, first.__doc__, self._tag(first), route.access, path, _KEY)
        if body := self._schemas.body(kinds):
            content = {"application/json": {"schema": body.shape, "example": route.example}}
            operation["requestBody"] = {"required": body.required, "content": content}
        success: Node = {"description": "Done, and stored.", "headers": _REPLAYED}
        if shape := self._schemas.success(kinds):
            success |= {"content": {"application/json": {"schema": shape}}}
        own = [refusal for kind in kinds for refusal in kind.route.refusals]
        problems = self._problems([*common, *_FROM_A_COMMAND, *_DENIED.get(route.access, ()), *own])
        responses = {str(FORMS[route.answer].status): success, **problems}
        return {**operation, "description": f"For {route.access.value}.", "responses": responses}

    def _opening(self, kind: type[Command], path: str, about: str) -> Node:
        operation = self._command([kind], path, [*_ANYWHERE, refusals.BadKey])
        return operation | {"description": about} | _OPTIONAL_KEY

    def _list(self, operation_id: str, summary: str, query: type, *own: type[Refusal]) -> Node:
        in_query = {"in": "query", "schema": self._schemas.deriver.schema(query, Use.QUERY)}
        responses = self._responses(summary, "application/json", TableList, [*_ANYWHERE, refusals.Invalid, *own])
        return _operation(operation_id, summary, "Tables", Access.ANYONE, "", in_query) | responses

    def _close_any(self) -> Node:
        problems = self._problems(
            [*_ANYWHERE, *_FROM_A_COMMAND, refusals.BadKey, refusals.NoSuchTable, refusals.NotFound]
        )
        operation = _operation("closeAnyTable", "Close any table for good", "Tables", Access.ANYONE, TABLE, _KEY)
        return operation | {"responses": {"204": {"description": "Done, and stored."}, **problems}}

    def _read(self, route: ReadRoute) -> Node:
        hints, summary = get_type_hints(route.handler), route.handler.__doc__
        operation = _operation(route.operation_id, summary, route.tag, route.access, TABLE + route.path)
        possible = [*_AT_A_TABLE, *route.refusals]
        if hints["query"] is not NoQuery:
            operation["parameters"] += [
                {"in": "query", "schema": self._schemas.deriver.schema(hints["query"], Use.QUERY)}
            ]
            possible.append(refusals.Invalid)
        return operation | self._responses(summary, route.media_type, hints["return"], possible)

    def _stream(self) -> Node:
        problems = self._problems([refusals.BadRequest, refusals.NotFound, refusals.RateLimited])
        return {
            **_operation("openStream", "Follow and play over a WebSocket", "Following", Access.ANYONE, TABLE),
            "description": _STREAM,
            "security": [_NOTHING],
            "x-client-frames": ref("ClientFrame"),
            "x-server-frames": ref("ServerFrame"),
            "responses": {"101": {"description": "The socket is open."}, **problems},
        }


def _webhook(message: Node) -> Node:
    return {
        "summary": "Tell the operator's receiver what happened at a table",
        "description": webhook.ABOUT,
        # Client generators write one file for each tag. If routes shared this tag, the webhook would overwrite theirs.
        "tags": ["Webhooks"],
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": about, "schema": {"type": "string"}}
            for name, about in webhook.HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": message}}},
        "responses": {"2XX": {"description": "Received. After any other answer, or none, the message is sent again."}},
    }


def document(games: Games) -> Node:
    schemas = Schemas(games)
    operations, message = [*_Operations(games, schemas).all()], schemas.answer(WebhookMessage)
    schemas.settle_names()

    plugin = MarshmallowPlugin(schema_name_resolver=schema_name)
    spec = APISpec("spoons-api", __version__, "3.1.0", [plugin], info={"description": _ABOUT})
    converter: Any = plugin.converter
    converter.add_attribute_function(describe_own_fields)
    for name, about in _SCHEMES.items():
        spec.components.security_scheme(name, {"type": "http", "scheme": "bearer", "description": about})
    for path, method, operation in operations:
        spec.path(path, operations={method: operation})
    webhooks = {"tableEvent": {"post": _webhook(converter.resolve_nested_schema(message))}}
    add_components(spec, converter, schemas)

    # A round trip through JSON copies every shared object, so that the YAML has no anchors or aliases.
    built: Node = msgspec.json.decode(msgspec.json.encode({**spec.to_dict(), "webhooks": webhooks}))
    built["components"]["schemas"] = dict(sorted(built["components"]["schemas"].items()))
    return {key: built[key] for key in ("openapi", "info", "paths", "webhooks", "components")}


def as_yaml(games: Games) -> str:
    header = "# Generated from the code's declarations by `make openapi`.\n"
    return header + yaml.safe_dump(document(games), sort_keys=False, allow_unicode=True, width=120)
