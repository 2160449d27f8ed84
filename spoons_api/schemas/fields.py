"""Fields that are strict about types and forgiving about spelling."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from marshmallow import ValidationError, fields

from ..settings import is_web_address

Field = fields.Field[Any]

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Flag(fields.Boolean):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Keyword(fields.String):
    """Text in which case and the space around it mean nothing."""

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(*args, **kwargs).strip().lower()


class Milliseconds(fields.Field[int]):
    """Any number, rounded and held in range."""

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError("Must be a number of milliseconds.")
        return int(min(max(value, 0), 10**9) + 0.5)


class OneOf(fields.Raw):
    """Describes a value that has one of several shapes. It checks nothing."""

    def __init__(self, options: Sequence[Field]) -> None:
        super().__init__()
        self.options = options


class Reference(fields.Raw):
    """Describes a value by the name of a schema that the document defines elsewhere."""

    def __init__(self, schema_name: str) -> None:
        super().__init__()
        self.schema_name = schema_name


def cleaned_by(clean: Callable[[Any], object], field: Field) -> Field:
    """Passes what the field loads through `clean`, whose ValueError is the message."""

    def check(value: object) -> object:
        try:
            return clean(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None

    field.post_load.append(check)
    return field


def clean_name(longest: int, text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip())
    kinds = {unicodedata.category(character) for character in name}
    if kinds & {"Cc", "Zl", "Zp"} or not _DIRECTION_OVERRIDES.isdisjoint(name):
        raise ValueError("Must not hold control characters.")
    if kinds <= {"Cf", "Zs", "Mn"}:
        raise ValueError("Must hold at least one visible character.")
    if len(name) > longest:
        raise ValueError(f"Must be at most {longest} characters.")
    return name


def clean_join_url(text: str) -> str:
    url = text.strip()
    if "{id}" not in url or not is_web_address(url.replace("{id}", "BCDFGH")):
        raise ValueError("Must be an http(s) address with {id} in it.")
    if len(url.replace("{id}", "BCDFGH").encode()) > 1000:
        raise ValueError("Must be at most 1,000 bytes, to fit a QR code.")
    return url
