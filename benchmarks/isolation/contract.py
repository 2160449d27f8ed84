"""The routes and frames in `openapi.yaml`, and the most laborious wrong input that each one's schema suggests."""

import re

from tests.support.contract import document

ROOM_BYTES = 15_000
"""What a body or a frame has room for."""
UNKNOWN_FIELDS = {f"{number:x}": 0 for number in range(ROOM_BYTES // 8)}
LONG_TEXTS = ("a" + "\u0301\u0316" * (ROOM_BYTES // 4), "🇳🇿" * (ROOM_BYTES // 8), "\ufdfa" * (ROOM_BYTES // 3))


def _resolved(schema):
    while reference := schema.get("$ref") or next((one["$ref"] for one in _choices(schema) if "$ref" in one), None):
        schema = document()["components"]["schemas"][reference.rpartition("/")[2]]
    return schema


def _choices(schema):
    return [one for keyword in ("allOf", "anyOf", "oneOf") for one in schema.get(keyword, ())]


def route_name(method, path):
    """Such as `PUT ~/rounds/{}/result`, from a path as OpenAPI or Flask writes it."""
    return f"{method.upper()} " + re.sub(r"{\w+}|<[\w:]+>", "{}", path).replace("/v1/tables/{}", "~")


def routes():
    """Each route, with the schema of its body or None."""
    found = {}
    for path, item in document()["paths"].items():
        for method in item.keys() & {"get", "post", "put", "patch", "delete"}:
            body = item[method].get("requestBody")
            found[route_name(method, path)] = body and _resolved(body["content"]["application/json"]["schema"])
    return found


def frames():
    """Each frame that a client may send, written as `frame pass`, with its schema."""
    schemas = map(_resolved, _choices(document()["components"]["schemas"]["ClientFrame"]))
    return {f"frame {schema['properties']['type']['enum'][0]}": schema for schema in schemas}


def oversized(schema):
    """Values that fill a body, each in one place that the schema has."""
    schema = _resolved(schema)
    kinds = schema.get("type", ())
    if "object" in kinds:
        yield UNKNOWN_FIELDS
        inner = schema.get("additionalProperties")
        for name, field in {**schema.get("properties", {}), **({"p1": inner} if type(inner) is dict else {})}.items():
            yield from ({name: value} for value in oversized(field))
    elif "array" in kinds:
        yield from ([0] * (ROOM_BYTES // 2), [{}] * (ROOM_BYTES // 3))
        yield from ([value] for value in oversized(schema["items"]))
    elif "string" in kinds:
        yield from LONG_TEXTS[: 1 if "enum" in schema else None]
