"""Prints `spoons_api/client/types.py`: a TypedDict for each schema of `openapi.yaml`."""

import json
import keyword
import textwrap
from pathlib import Path
from typing import TypedDict

import yaml

DOCUMENT = Path(__file__).parents[2] / "openapi.yaml"
WIDTH = 120
HEADER = '''"""The API's views, moves, events and answers. Generated from openapi.yaml by `make generated`."""

from typing import Any, Literal, Never, NotRequired, TypeAlias, TypedDict

# fmt: off

Json: TypeAlias = Any
"""Any JSON value that an app has stored."""'''
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
NOT_MOVES = ("hello", "ping", "say")
READ_WITHOUT_NARROWING = ("You", "Player", "RoundDealtEvent")

Schema = TypedDict(
    "Schema",
    {
        "$ref": str,
        "type": str | list[str],
        "enum": list[str | int | None],
        "description": str,
        "properties": dict[str, "Schema"],
        "required": list[str],
        "additionalProperties": "Schema | bool",
        "items": "Schema",
        "anyOf": list["Schema"],
        "oneOf": list["Schema"],
        "x-absent": bool,
    },
    total=False,
)
Schemas = dict[str, Schema]


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def name_of(schema: Schema) -> str:
    return schema.get("$ref", "").rpartition("/")[2]


def variants(schemas: Schemas, name: str) -> list[str]:
    """Returns the names of a union's variants, or the schema's own name if it is no union."""
    choices = schemas[name].get("oneOf") or schemas[name].get("anyOf")
    return [each for choice in choices for each in variants(schemas, name_of(choice))] if choices else [name]


def allow_reading_without_narrowing(schemas: Schemas, name: str) -> None:
    """Adds the other games' fields to each variant as absent, so that `you["hand"]` type-checks on any `You`."""
    shapes = [schemas[variant]["properties"] for variant in variants(schemas, name)]
    for field in [field for shape in shapes for field in shape]:
        for shape in shapes:
            shape.setdefault(field, {"x-absent": True})


def frames_to_moves(schemas: Schemas) -> None:
    """Replaces the socket frames with `Move` types. A move is a frame without `id` and `key`; `round` is optional."""
    moves, types = [], []
    for name in variants(schemas, "ClientFrame"):
        frame, move = schemas[name], name.removesuffix("Frame") + "Move"
        if (type_ := frame["properties"]["type"]["enum"][0]) not in NOT_MOVES:
            fields = {field: each for field, each in frame["properties"].items() if field not in ("id", "key")}
            required = [field for field in frame["required"] if field != "round"]
            schemas[move] = {**frame, "properties": fields, "required": required}
            moves.append(ref(move))
            types.append(type_)
    for name in [name for name in schemas if name.endswith("Frame")]:
        del schemas[name]
    schemas["Move"] = {"oneOf": moves}
    for name in variants(schemas, "You"):
        schemas[name]["properties"]["can"]["items"] = {"enum": list(dict.fromkeys(types))}


def add_strategy_views(schemas: Schemas) -> None:
    """Adds the `StrategyView` types: a seat's view with one more field, `events`."""
    views = []
    for name in variants(schemas, "View"):
        view, variant = schemas[name], name.replace("View", "StrategyView")
        schemas[variant] = {
            "description": "A seat's view, with the events that the seat was shown since its strategy was last asked.",
            "properties": {**view["properties"], "events": {"type": "array", "items": ref("Event")}},
            "required": [*view["required"], "events"],
        }
        views.append(ref(variant))
    schemas["StrategyView"] = {"oneOf": views}


class Module:
    """The generated module. Each type is declared after the types that it refers to."""

    def __init__(self, schemas: Schemas) -> None:
        self._schemas = schemas
        self._declared: dict[str, str] = {}
        for name, schema in schemas.items():
            self._declare(name, schema)

    def __str__(self) -> str:
        return "\n\n\n".join([HEADER, *self._declared.values()])

    def _declare(self, name: str, schema: Schema) -> str:
        if name not in self._declared:
            is_dict = "properties" in schema
            self._declared[name] = self._typed_dict(name, schema) if is_dict else self._alias(name, schema)
        return name

    def _alias(self, name: str, schema: Schema) -> str:
        return f"{name}: TypeAlias = (\n{wrap(self._type(schema, name))}\n)"

    def _typed_dict(self, name: str, schema: Schema) -> str:
        fields = {}
        for field, each in schema["properties"].items():
            type_ = self._type(each, name + field.title().replace("_", ""))
            fields[field] = type_ if field in schema.get("required", ()) else f"NotRequired[{type_}]"
        if any(map(keyword.iskeyword, fields)):
            lines = [wrap(f'"{field}": {type_},') for field, type_ in fields.items()]
            return "\n".join([f'{name} = TypedDict("{name}", {{', *lines, "})"])
        lines = [docstring(schema), *(wrap(f"{field}: {type_}", "    ") for field, type_ in fields.items())]
        return "\n".join([f"class {name}(TypedDict):", *([line for line in lines if line] or ["    pass"])])

    def _type(self, schema: Schema, name: str) -> str:
        """Returns the Python type of a schema. If the schema is an unnamed object, declares it as `name`."""
        if named := name_of(schema):
            return self._declare(named, self._schemas[named])
        if "x-absent" in schema:
            return "Never"
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return " | ".join(self._type(choice, f"{name}{place}") for place, choice in enumerate(choices, 1))
        if values := schema.get("enum"):
            literal = f"Literal[{', '.join(json.dumps(value) for value in values if value is not None)}]"
            return f"{literal} | None" if None in values else literal
        match schema.get("type"):
            case list(kinds):
                return " | ".join(self._type({**schema, "type": kind}, name) for kind in kinds)
            case "array":
                return f"list[{self._type(schema['items'], name)}]"
            case "object" if schema.get("properties"):
                return self._declare(name, schema)
            case "object":
                each = schema.get("additionalProperties")
                return f"dict[str, {self._type(each, name) if isinstance(each, dict) else 'Json'}]"
            case kind:
                return SCALARS.get(kind or "", "Json")


def wrap(text: str, hanging: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent="    ", subsequent_indent="    " + hanging, break_on_hyphens=False)


def docstring(schema: Schema) -> str:
    return wrap(f'"""{schema["description"]}"""') if "description" in schema else ""


def source() -> str:
    schemas: Schemas = yaml.load(DOCUMENT.read_text(), yaml.CSafeLoader)["components"]["schemas"]
    for name in READ_WITHOUT_NARROWING:
        allow_reading_without_narrowing(schemas, name)
    frames_to_moves(schemas)
    add_strategy_views(schemas)
    return f"{Module(schemas)}\n"


if __name__ == "__main__":
    print(source(), end="")
