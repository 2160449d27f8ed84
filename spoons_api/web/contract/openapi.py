"""The OpenAPI document. `python -m spoons_api.web.contract.openapi` prints it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from ... import __version__
from ...engine.messages import Json
from ...engine.refusal import STATUS_OF
from ...schemas.declarations import CommandSpec
from ...schemas.fields import AnyField, Choice, OneOf, answer, nested
from ..paths import TABLES
from .answers import EVENTS, PROBLEM, VIEW
from .commands import COMMANDS, OPEN
from .frames import CLIENT_FRAMES, SERVER_FRAMES
from .reads import READS, SERVICE_READS, ReadSpec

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
4429 over a limit (reconnect later), 1009 frame too large, 1011 a fault, 1012 restarting,
1013 store unavailable (reconnect after any of the last three)."""

_PATH_PARAMETERS = {
    "id": ("The room code. Case, spaces and hyphens do not matter.", {"type": "string"}, "BCDFGH"),
    "player": ("A player id.", {"type": "string"}, "p2"),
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
_AT_ANY_TABLE = ("bad_request", "bad_token", "no_such_table", "not_found", "too_large", "rate_limited")
_FROM_ANY_COMMAND = ("bad_json", "too_slow", "invalid", "key_reused")
_DENIED = {"player": ("players_only",), "host": ("host_only",), "self": ("host_only",)}
_OUTCOME = answer("Outcome", result=Choice(["ok"]), table=nested(VIEW))


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _problems(codes: Sequence[str]) -> Json:
    by_status = defaultdict(list)
    for code in sorted({*codes, "server_full"}, key=list(STATUS_OF).index):
        by_status[STATUS_OF[code]].append(f"`{code}`")
    return {
        str(status): {
            "description": ", ".join(names),
            "content": {"application/problem+json": {"schema": PROBLEM}},
            **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
        }
        for status, names in by_status.items()
    }


def _operation(spec: CommandSpec | ReadSpec, path: str, parameters: list[Json]) -> Json:
    for name in reversed(re.findall(r"{(\w+)}", path)):
        about, schema, example = _PATH_PARAMETERS[name]
        parameters.insert(0, {"name": name, "in": "path", "description": about, "schema": schema, "example": example})
    return {
        "operationId": spec.operation_id,
        "summary": spec.summary,
        "tags": [spec.tag],
        "security": [{}, {"token": []}] if spec.access == "anyone" else [{"token": []}],
        "parameters": parameters,
    }


def _command(spec: CommandSpec, path: str) -> Json:
    success: Json = {"description": "Done, and stored."}
    if spec.status != 204:
        shape = spec.answer or _OUTCOME
        if spec.results != ("ok",):
            shape = answer(f"{spec.name.title()}Outcome", result=Choice(spec.results), table=nested(VIEW))
        success |= {"content": {"application/json": {"schema": shape}}, "headers": _REPLAYED}
    codes = (*_AT_ANY_TABLE, *_FROM_ANY_COMMAND, *_DENIED.get(spec.access, ()), *spec.refusals, "store_unavailable")
    if spec is OPEN:
        codes = tuple(code for code in codes if STATUS_OF[code] not in (401, 404))
    operation = _operation(spec, path, [dict(_KEY)])
    if declared := spec.body().fields:
        operation["requestBody"] = {
            "required": any(field.required for field in declared.values()),
            "content": {"application/json": {"schema": spec.body, "example": spec.example}},
        }
    who = {"anyone": "anyone", "player": "a player", "host": "the host", "self": "that player or the host"}[spec.access]
    return {**operation, "description": f"For {who}.", "responses": {str(spec.status): success, **_problems(codes)}}


def _read(spec: ReadSpec, path: str, common: Sequence[str]) -> Json:
    if isinstance(spec.answer, str):
        content: Json = {spec.answer: {"schema": {"type": "string"}}}
    else:
        content = {"application/json": {"schema": spec.answer}}
    codes = (*common, *spec.refusals, *(["invalid"] if spec.query else []))
    responses = {"200": {"description": spec.summary, "content": content}, **_problems(codes)}
    return {
        **_operation(spec, path, [{"in": "query", "schema": spec.query}] if spec.query else []),
        "responses": responses,
    }


def _stream() -> Json:
    spec = ReadSpec("openStream", "/stream", "Follow and play over a WebSocket", "")
    return {
        **_operation(spec, TABLE, []),
        "description": _STREAM,
        "security": [{}],
        "x-client-frames": _ref("ClientFrame"),
        "x-server-frames": _ref("ServerFrame"),
        "responses": {"101": {"description": "The socket is open."}, **_problems(["bad_request", "not_found"])},
    }


def _describe_one_of(converter: Any, field: AnyField, **kwargs: Any) -> Json:
    if not isinstance(field, OneOf):
        return {}
    if field.union_name:
        return _ref(field.union_name)
    shapes = [converter.resolve_nested_schema(shape) for shape in field.shapes]
    kwargs["ret"].pop("type", None)
    return {"anyOf": shapes + [{"type": "null"}] * field.allow_none}


def _union(converter: Any, shapes: Sequence[type[Schema]]) -> Json:
    refs = [converter.resolve_nested_schema(shape) for shape in shapes]
    names = [shape().fields["type"].validators[0].choices[0] for shape in shapes]  # type: ignore[attr-defined]
    mapping = {name: ref["$ref"] for name, ref in zip(names, refs, strict=True)}
    return {"oneOf": refs, "discriminator": {"propertyName": "type", "mapping": mapping}}


def document() -> Json:
    shapes: dict[str, type[Schema]] = {}

    def name_of(schema: Any) -> str:
        shape = schema if isinstance(schema, type) else type(schema)
        shapes[shape.__name__] = shape
        return shape.__name__

    plugin = MarshmallowPlugin(schema_name_resolver=name_of)
    spec = APISpec("spoons-api", __version__, "3.1.0", [plugin], info={"description": _ABOUT})
    converter: Any = plugin.converter
    converter.add_attribute_function(_describe_one_of)
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.path(TABLES, operations={"post": _command(OPEN, TABLES)})
    for read in READS:
        common = (*_AT_ANY_TABLE, "store_unavailable")
        spec.path(TABLE + read.path, operations={"get": _read(read, TABLE + read.path, common)})
    spec.path(TABLE + "/stream", operations={"get": _stream()})
    for command in COMMANDS:
        spec.path(TABLE + command.path, operations={command.method.lower(): _command(command, TABLE + command.path)})
    for read in SERVICE_READS:
        spec.path(read.path, operations={"get": _read(read, read.path, ())})
    for name, members in {"Event": EVENTS, "ClientFrame": CLIENT_FRAMES, "ServerFrame": SERVER_FRAMES}.items():
        spec.components.schema(name, _union(converter, members))

    built: Json = orjson.loads(orjson.dumps(spec.to_dict()))  # Plain values, so that the YAML has no aliases.
    schemas = built["components"]["schemas"]
    for name, shape in shapes.items():
        if shape.__doc__ and name in schemas:
            schemas[name]["description"] = shape.__doc__
    built["components"]["schemas"] = dict(sorted(schemas.items()))
    return {key: built[key] for key in ("openapi", "info", "paths", "components")}


def as_yaml() -> str:
    header = "# Generated from the code's schemas by `make openapi`.\n"
    return header + yaml.safe_dump(document(), sort_keys=False, allow_unicode=True, width=120)


if __name__ == "__main__":
    print(as_yaml(), end="")
