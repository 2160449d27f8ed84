"""The OpenAPI document. `spoons openapi` prints it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, get_type_hints

import msgspec
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema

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
from ...schemas.fields import Entries, Field, OneOf, Reference
from ..http.paths import ADMIN_TABLES, MATCHES, TABLES
from ..http.problems import MEDIA_TYPE, Problem
from ..routes.answers import FORMS
from ..routes.lists import AdminListQuery, ListQuery
from ..routes.pages import Health
from ..routes.reading import NoQuery, ReadRoute
from ..routes.reads import READ_ROUTES
from . import webhook
from .schemas import Namesakes, Schemas

Node = dict[str, Any]
"""A part of the document, as apispec takes it."""
Refusals = Sequence[type[Refusal]]

TABLE = TABLES + "/{id}"

_ABOUT = """One authoritative engine for Spoons and Spit.

Open a table, then send its tokens as `Authorization: Bearer TOKEN`. Without a token you are a spectator.
Draw the view, and offer what `you.can` offers: a client needs no rules of its own.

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
A name that is taken gets a number.
Someone who goes offline in its lobby has left it, so listen or poll at once."""
_FOR_OPERATOR = {"tags": ["Operator"], "security": [{"key": []}]}

_PATH_PARAMETERS = {
    "id": ("The room code. Case, spaces and hyphens do not matter.", {"type": "string"}, "BCDFGH"),
    "player": ("A player id.", {"type": "string"}, "p2"),
    "game_number": ("A game's number.", {"type": "integer", "minimum": 1}, 1),
    "round": ("A round's number.", {"type": "integer", "minimum": 1}, 1),
}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat has no second effect. Without a token it must be random, and at least 22 characters.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_REPLAYED = {"Idempotent-Replayed": {"description": "`true` on a repeat.", "schema": {"type": "string"}}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}}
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
        "Metrics for Prometheus: for loopback, or the key",
        [refusals.BadKey, refusals.RateLimited],
        "text/plain",
    ),
)


def _ref(name: str) -> Node:
    return {"$ref": f"#/components/schemas/{name}"}


def _operation(operation_id: str, summary: str | None, tag: str, access: Access, path: str, *more: Node) -> Node:
    parameters = []
    for name in re.findall(r"{(\w+)}", path):
        about, schema, example = _PATH_PARAMETERS[name]
        parameters.append({"name": name, "in": "path", "description": about, "schema": schema, "example": example})
    return {
        "operationId": operation_id,
        "summary": summary,
        "tags": [tag],
        "security": [*[{}] * (access is Access.ANYONE), {"token": []}, *[{"key": []}] * (access is not Access.PLAYER)],
        "parameters": [*parameters, *map(dict, more)],
    }


class _Operations:
    def __init__(self, games: Games, schemas: Schemas) -> None:
        self._games, self._schemas = games, schemas

    def all(self) -> Iterable[tuple[str, str, Node]]:
        """Each with its path and method."""
        yield TABLES, "post", self._opening(OpenTable, TABLES, _ABOUT_OPENING)
        yield TABLES, "get", self._list("listTables", "List the tables that anyone can join now", ListQuery)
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
            yield one.path, "get", _operation(one.operation_id, one.summary, "Service", Access.ANYONE, "") | responses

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
        if declared := (body := self._schemas.body(kinds))().fields:
            operation["requestBody"] = {
                "required": any(field.required for field in declared.values()),
                "content": {"application/json": {"schema": body, "example": route.example}},
            }
        success: Node = {"description": "Done, and stored.", "headers": _REPLAYED}
        if shape := self._schemas.success(kinds):
            success |= {"content": {"application/json": {"schema": shape}}}
        own = [refusal for kind in kinds for refusal in kind.route.refusals]
        problems = self._problems([*common, *_FROM_A_COMMAND, *_DENIED.get(route.access, ()), *own])
        responses = {str(FORMS[route.answer].status): success, **problems}
        return {**operation, "description": f"For {route.access.value}.", "responses": responses}

    def _opening(self, kind: type[Command], path: str, about: str) -> Node:
        operation = self._command([kind], path, [*_ANYWHERE, refusals.BadKey])
        return operation | {"description": about, "security": [{}, {"key": []}]}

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
            "security": [{}],
            "x-client-frames": _ref("ClientFrame"),
            "x-server-frames": _ref("ServerFrame"),
            "responses": {"101": {"description": "The socket is open."}, **problems},
        }


def _describe_own_fields(converter: OpenAPIConverter, field: Field, ret: Node) -> Node:
    if isinstance(field, Reference):
        return _ref(field.schema_name)
    if isinstance(field, Entries) and "maxLength" in ret:  # apispec takes any length but a list's for a string's.
        return {"maxProperties": ret.pop("maxLength")}
    if not isinstance(field, OneOf):
        return {}
    ret.pop("type", None)
    return {"anyOf": [*map(converter.field2property, field.options)] + [{"type": "null"}] * field.allow_none}


def _union(converter: Any, shapes: Sequence[type[Schema]]) -> Node:
    refs = [converter.resolve_nested_schema(shape) for shape in shapes]
    names = [converter.field2property(shape().fields["type"])["enum"][0] for shape in shapes]
    mapping = {name: ref["$ref"] for name, ref in zip(names, refs, strict=True)}
    return {"oneOf": refs, "discriminator": {"propertyName": "type", "mapping": mapping}}


def _webhook(converter: Any, schemas: Schemas) -> Node:
    message = converter.resolve_nested_schema(schemas.answer(WebhookMessage))
    return {
        "summary": "Tell the operator's receiver what happened at a table",
        "description": webhook.ABOUT,
        "tags": ["Operator"],
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": about, "schema": {"type": "string"}}
            for name, about in webhook.HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": message}}},
        "responses": {"2XX": {"description": "Taken. After any other answer, or none, it is sent again."}},
    }


def _schema_name(schema: Schema | type[Schema]) -> str:
    return schema.__name__ if isinstance(schema, type) else type(schema).__name__


def document(games: Games) -> Node:
    plugin, schemas = MarshmallowPlugin(schema_name_resolver=_schema_name), Schemas(games)
    spec = APISpec("spoons-api", __version__, "3.1.0", [plugin], info={"description": _ABOUT})
    converter: Any = plugin.converter
    converter.add_attribute_function(_describe_own_fields)
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.components.security_scheme("key", {"type": "http", "scheme": "bearer", "description": "The operator's."})
    for path, method, operation in _Operations(games, schemas).all():
        spec.path(path, operations={method: operation})
    for name, shapes in schemas.unions().items():
        spec.components.schema(name, _union(converter, shapes))
    webhooks = {"tableEvent": {"post": _webhook(converter, schemas)}}

    # Plain values, so that the YAML has no aliases.
    built: Node = msgspec.json.decode(msgspec.json.encode({**spec.to_dict(), "webhooks": webhooks}))
    described = built["components"]["schemas"]
    for name, shape in schemas.deriver.made.items():
        if shape.__doc__ and name in described:
            described[name]["description"] = shape.__doc__
    built["components"]["schemas"] = dict(sorted(described.items()))
    return {key: built[key] for key in ("openapi", "info", "paths", "webhooks", "components")}


def as_yaml(games: Games) -> str:
    header = "# Generated from the code's declarations by `make openapi`.\n"
    return header + yaml.safe_dump(document(games), sort_keys=False, allow_unicode=True, width=120)
