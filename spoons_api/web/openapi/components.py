"""Writes the schemas and their unions as JSON Schema, in the forms that client generators read correctly."""

from itertools import permutations
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema

from ...schemas.fields import Entries, Field, OneOf, Reference, WholeNumber
from .schemas import Schemas, Union

Node = dict[str, Any]
"""A JSON object in the OpenAPI document, as apispec takes it."""

_INT32 = 2**31
_ABSENT = "Forbidden here: only another game has this field. Its type is for generated clients, which ignore `not`."


def ref(name: str) -> Node:
    return {"$ref": f"#/components/schemas/{name}"}


def schema_name(schema: Schema | type[Schema]) -> str:
    return schema.__name__ if isinstance(schema, type) else type(schema).__name__


def describe_own_fields(converter: OpenAPIConverter, field: Field, ret: Node) -> Node:
    """Returns extra JSON Schema keywords for this project's own field types. `ret` is apispec's description so far."""
    if isinstance(field, Reference):
        return ref(field.schema_name)
    if isinstance(field, WholeNumber):  # Without a format, generators use 32 bits, which is too few for a timestamp.
        is_narrow = ret.get("minimum", -_INT32) > -_INT32 and ret.get("maximum", _INT32) < _INT32
        return {"format": "int32" if is_narrow else "int64"}
    # apispec writes a mapping's length limit as `maxLength`, which is for strings.
    if isinstance(field, Entries) and "maxLength" in ret:
        return {"maxProperties": ret.pop("maxLength")}
    if not isinstance(field, OneOf):
        return {}
    ret.pop("type", None)
    options = [*map(converter.field2property, field.options)] + [{"type": "null"}] * field.allow_none
    is_exclusive = len({str(option.get("type")) for option in options}) == len(options)
    return {"oneOf" if is_exclusive else "anyOf": options}  # Swift's generator merges the options of an `anyOf`.


def add_components(spec: APISpec, converter: Any, schemas: Schemas) -> None:
    """Adds the unions to the document, and the descriptions and presets that apispec leaves out of schemas."""
    described = spec.components.schemas
    for name, union in schemas.unions.items():
        refs = {
            key: ref(shape) if isinstance(shape, str) else converter.resolve_nested_schema(shape)
            for key, shape in union.variants.items()
        }
        spec.components.schema(name, _union(union, refs))
        if union.exclusive and not union.discriminator:
            _tell_apart([described[shape.__name__] for shape in union.variants.values() if isinstance(shape, type)])
    for schema in schemas.deriver.made:
        if schema.__doc__ and schema.__name__ in described:
            described[schema.__name__]["description"] = schema.__doc__
    for game in schemas.games:
        if presets := game.presets():
            described[game.options.__name__]["x-presets"] = presets


def _union(union: Union, refs: dict[str, Node]) -> Node:
    mapping = {key: one["$ref"] for key, one in refs.items()}
    node: Node = {"oneOf" if union.exclusive else "anyOf": [{"$ref": one} for one in dict.fromkeys(mapping.values())]}
    if union.discriminator:
        node["discriminator"] = {"propertyName": union.discriminator, "mapping": mapping}
    return node | ({"description": union.about} if union.about else {})


def _tell_apart(variants: list[Node]) -> None:
    """Stops a union's smaller variant from matching the values of a larger one, which has the same fields and more.

    A value must fit exactly one variant of a `oneOf`, and Spit's `round_dealt` is Spoons' with fewer fields. So the
    smaller variant forbids one of the larger's fields, by `not: {}`. Generated clients ignore `not` and
    `additionalProperties`, but check types, so the forbidden field is also given a type that it never has.
    """
    for smaller, larger in permutations(variants, 2):
        fields, needed = smaller["properties"], larger.get("required", ())
        further = [name for name in needed if name not in fields or fields[name].get("x-absent")]
        is_open = smaller.get("additionalProperties", True)
        if is_open and further and set(smaller.get("required", ())) <= larger["properties"].keys():
            is_list = "array" in larger["properties"][further[0]].get("type", "")
            unfit = {"type": "boolean"} if is_list else {"type": "array", "items": {"type": "string"}, "maxItems": 0}
            fields[further[0]] = {**unfit, "not": {}, "x-absent": True, "description": _ABSENT}
