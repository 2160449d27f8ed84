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

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

# fmt: off

Json: TypeAlias = Any
"""Whatever an app has put there."""'''
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
NOT_MOVES = ("hello", "ping", "say")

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
    },
    total=False,
)
Schemas = dict[str, Schema]


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def name_of(schema: Schema) -> str:
    return schema.get("$ref", "").rpartition("/")[2]


def narrow_by_game(schemas: Schemas, name: str) -> None:
    """Splits a schema that has a `game` into one for each game, with only that game's options and rounds."""
    whole = schemas[name]
    games = [str(game).title() for game in whole["properties"]["game"]["enum"]]

    def narrow(schema: Schema, others: tuple[str, ...]) -> Schema:
        if "items" in schema:
            return {**schema, "items": narrow(schema["items"], others)}
        if "anyOf" in schema:
            return {**schema, "anyOf": [each for each in schema["anyOf"] if not name_of(each).startswith(others)]}
        return schema

    for game in games:
        others = tuple(other for other in games if other != game)
        fields = {field: narrow(schema, others) for field, schema in whole["properties"].items()}
        schemas[game + name] = {**whole, "properties": fields | {"game": {"enum": [game.lower()]}}}
    schemas[name] = {"oneOf": [ref(game + name) for game in games]}


def frames_to_moves(schemas: Schemas) -> None:
    """The client has no socket. Its move is a frame less `id` and `key`, and it fills in `round` by itself."""
    frames = [schemas[name_of(frame)] for frame in schemas["ClientFrame"]["oneOf"]]
    by_type = {str(frame["properties"]["type"]["enum"][0]): frame for frame in frames}
    moves = {type_: frame for type_, frame in by_type.items() if type_ not in NOT_MOVES}
    for name in [name for name in schemas if name.endswith("Frame")]:
        del schemas[name]
    for type_, frame in moves.items():
        schemas[f"{type_.title()}Move"] = {
            **frame,
            "properties": {field: each for field, each in frame["properties"].items() if field not in ("id", "key")},
            "required": [field for field in frame["required"] if field != "round"],
        }
    schemas["Move"] = {"oneOf": [ref(f"{type_.title()}Move") for type_ in moves]}
    schemas["You"]["properties"]["can"]["items"] = {"enum": list(moves)}


def add_strategy_views(schemas: Schemas) -> None:
    """A strategy is handed its seat's view with one field more, `events`."""
    variants = []
    for name in map(name_of, schemas["View"]["oneOf"]):
        view, variant = schemas[name], name.replace("View", "StrategyView")
        schemas[variant] = {
            "description": "A seat's view, with the events that the seat was shown since its strategy was last asked.",
            "properties": {**view["properties"], "events": {"type": "array", "items": ref("Event")}},
            "required": [*view["required"], "events"],
        }
        variants.append(ref(variant))
    schemas["StrategyView"] = {"oneOf": variants}


class Module:
    """Declarations in the order that Python needs: each after those that it names."""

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
        """`name` is for an object that the document leaves unnamed."""
        if named := name_of(schema):
            return self._declare(named, self._schemas[named])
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
    narrow_by_game(schemas, "View")
    narrow_by_game(schemas, "Scorecard")
    frames_to_moves(schemas)
    add_strategy_views(schemas)
    return f"{Module(schemas)}\n"


if __name__ == "__main__":
    print(source(), end="")
