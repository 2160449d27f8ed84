"""Validates input against a schema, and reports what is wrong with each field."""

from collections.abc import Iterable, Mapping
from itertools import islice

from marshmallow import RAISE, Schema, ValidationError, pre_load

from ..engine.declare.fields import Fields
from ..engine.declare.refusals import Invalid
from .fields import FAULTS_NAMED, Field, Keyword, OneOf


class RequestSchema(Schema):
    class Meta:
        unknown = RAISE
        register = False

    unset_by_null: frozenset[str] = frozenset()
    """The optional fields for which null means the same as leaving the field out."""

    @pre_load
    def _leave_out_unset(self, body: object, **kwargs: object) -> object:
        """Drops the fields that mean "not set". Generated clients send those as null, or as "" for an enumeration."""
        if not isinstance(body, dict):
            return body
        # The body will be refused, so keep only a few unknown fields to report.
        if len(body) > len(self.fields) + FAULTS_NAMED:
            unknown = islice((name for name in body if name not in self.fields), FAULTS_NAMED)
            body = {name: body[name] for name in (*self.fields, *unknown) if name in body}
        return {name: value for name, value in body.items() if not self._is_unset(name, value)}

    def _is_unset(self, name: str, value: object) -> bool:
        if value is None:
            return name in self.unset_by_null
        field = self.fields.get(name)
        return value == "" and field is not None and not field.required and _is_enumerated(field)


def _is_enumerated(field: Field) -> bool:
    return any(map(_is_enumerated, field.options)) if isinstance(field, OneOf) else isinstance(field, Keyword)


def load(schema: Schema, body: Fields) -> dict[str, object]:
    try:
        loaded: dict[str, object] = schema.load(body)
    except ValidationError as error:
        errors = dict(islice(_by_field(error.messages, ()), FAULTS_NAMED))
        detail = " ".join(f"{name}: {messages[0]}" for name, messages in list(errors.items())[:3])
        raise Invalid(detail, errors) from None
    return loaded


def _by_field(messages: Iterable[object], path: tuple[str, ...]) -> Iterable[tuple[str, list[str]]]:
    if not isinstance(messages, Mapping):
        yield ".".join(path) or "body", list(map(str, messages))
        return
    for key, inner in messages.items():
        yield from _by_field(inner, path if key == "_schema" else (*path, str(key)))
