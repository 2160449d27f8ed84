"""Prints `spoons_api/client/routes.py`: a method for each route of `openapi.yaml`."""

import keyword
import re
from pathlib import Path
from typing import NotRequired, TypedDict

import yaml

DOCUMENT = Path(__file__).parents[2] / "openapi.yaml"
HEADER = '''"""A method for each route except the moves. Generated from openapi.yaml by `make generated`."""

import typing

from . import types
from .transport import Call, segment

# fmt: off


class Routes:
    def __init__(self, call: Call) -> None:
        self._call = call'''
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}

Schema = TypedDict("Schema", {"$ref": str, "type": str, "enum": list[str]}, total=False)
Parameter = TypedDict("Parameter", {"name": str, "in": str, "required": NotRequired[bool], "schema": Schema})


class Media(TypedDict):
    schema: Schema


class Payload(TypedDict, total=False):
    content: dict[str, Media]


class Operation(TypedDict):
    operationId: str
    summary: str
    parameters: NotRequired[list[Parameter]]
    requestBody: NotRequired[Payload]
    responses: dict[str, Payload]


def snake_case(name: str) -> str:
    return re.sub("(?=[A-Z])", "_", name).lower()


def argument(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def type_of(schema: Schema) -> str:
    if "$ref" in schema:
        return f"types.{schema['$ref'].rpartition('/')[2]}"
    if "enum" in schema:
        return "typing.Literal[" + ", ".join(f'"{value}"' for value in schema["enum"]) + "]"
    return SCALARS[schema["type"]]


def json_type(payload: Payload) -> str | None:
    media = payload.get("content", {}).get("application/json")
    return type_of(media["schema"]) if media else None


def method(verb: str, path: str, operation: Operation, success: Payload) -> str:
    """Returns the source of a route's method. Path parameters are positional; query and body fields are keywords."""
    in_path, in_query = (
        [each for each in operation.get("parameters", []) if each["in"] == place] for place in ("path", "query")
    )
    answer = json_type(success) or ("str" if "content" in success else None)
    address = re.sub(r"\{(\w+)\}", r"{segment(\1)}", path)
    taken = ["self", *(f"{each['name']}: {type_of(each['schema'])}" for each in in_path), "/"]
    given = [f'"{verb}"', f'f"{address}"' if in_path else f'"{path}"']
    if in_query:
        taken.append("*")
        for each in in_query:
            unless_given = "" if each.get("required") else " | None = None"
            taken.append(f"{argument(each['name'])}: {type_of(each['schema'])}{unless_given}")
        given.append("query={" + ", ".join(f'"{each["name"]}": {argument(each["name"])}' for each in in_query) + "}")
    if body := json_type(operation.get("requestBody", {})):
        taken.append(f"**body: typing.Unpack[{body}]")
        given.append("body=body")
    if answer == "str":
        given.append("text=True")
    lines = [
        *bracketed(f"    def {snake_case(operation['operationId'])}(", taken, f") -> {answer}:"),
        f'        """{operation["summary"]}.\n\n        `{verb} {path}`\n        """',
        *bracketed(f"        {f'answer: {answer} = ' if answer else ''}self._call(", given, ")"),
        *(["        return answer"] if answer else []),
    ]
    return "\n".join(lines)


def bracketed(opening: str, parts: list[str], closing: str) -> list[str]:
    if len(line := opening + ", ".join(parts) + closing) <= 120:
        return [line]
    indent = opening.removesuffix(opening.lstrip())
    return [opening, *(f"{indent}    {part}," for part in parts), indent + closing]


def source() -> str:
    paths: dict[str, dict[str, Operation]] = yaml.load(DOCUMENT.read_text(), yaml.CSafeLoader)["paths"]
    methods = [
        method(verb.upper(), path, operation, success)
        for path, operations in paths.items()
        for verb, operation in operations.items()
        for success in [each for status, each in operation["responses"].items() if status.startswith("2")][:1]
        if not (json_type(operation.get("requestBody", {})) or "").endswith("Move")  # Moves use `Client.move`.
    ]
    return "\n\n".join([HEADER, *methods]) + "\n"


if __name__ == "__main__":
    print(source(), end="")
