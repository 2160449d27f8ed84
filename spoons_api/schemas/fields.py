"""marshmallow fields that are strict about JSON types, and lenient about case and spacing."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from marshmallow import ValidationError, fields, validate

from ..settings import is_web_address

Field = fields.Field[Any]

FAULTS_NAMED = 8
"""Validation of a list or an object stops at this many errors, since an error costs more CPU than a good value."""
MOST_ITEMS = 256
"""The most items in a list or an object that declares no length of its own."""
LONGEST_TEXT = 2000


class Flag(fields.Boolean):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Keyword(fields.String):
    """A string field that ignores case and surrounding spaces."""

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(*args, **kwargs).strip().lower()


def whole_number(value: object) -> int | None:
    """Returns a JSON number as an int, or None unless it is a whole number that fits in 64 bits, signed or unsigned.

    Some languages write 3 as `3.0`, so `3.0` is accepted.
    """
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value) if -(2**63) <= value < 2**64 else None
    return None


def written_number(text: str) -> int | None:
    """Parses a whole number from a query string or a path, or returns None."""
    for read in (int, float):
        with suppress(ValueError):
            return whole_number(read(text))
    return None


class WholeNumber(fields.Integer):
    """An integer field. With `strict` off it also reads text, as in a query string."""

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> int:
        number = written_number(value) if isinstance(value, str) and not self.strict else whole_number(value)
        if number is None:
            raise self.make_error("invalid")
        return number


def _load_each(field: Field, size: int, items: Iterable[tuple[Any, Any]], load: Callable[[Any], Any]) -> list[Any]:
    """Loads each item of a list or an object. It checks the size first, and stops after `FAULTS_NAMED` errors."""
    for check in field.validators:
        if isinstance(check, validate.Length):
            check(range(size))
    validate.Length(max=MOST_ITEMS)(range(size))
    loaded, faults = [], {}
    for place, item in items:
        try:
            loaded.append(load(item))
        except ValidationError as error:
            faults[place] = error.messages
            if len(faults) == FAULTS_NAMED:
                break
    if faults:
        raise ValidationError(faults)
    return loaded


class Items(fields.List[Any]):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        return _load_each(self, len(value), enumerate(value), self.inner.deserialize)


class Entries(fields.Dict):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> dict[Any, Any]:
        if not isinstance(value, dict):
            raise self.make_error("invalid")
        return dict(_load_each(self, len(value), zip(value, value.items(), strict=True), self._load_entry))

    def _load_entry(self, entry: tuple[str, object]) -> tuple[object, object]:
        assert self.key_field and self.value_field
        return self.key_field.deserialize(entry[0]), self.value_field.deserialize(entry[1])


class Milliseconds(fields.Field[int]):
    """A field for a duration. It accepts any number, rounds it, and clamps it to between 0 and 10**9."""

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError("Must be a number of milliseconds.")
        return int(min(max(value, 0), 10**9) + 0.5)


class OneOf(fields.Raw):
    """A value that has one of several shapes. It is loaded as the first shape in `options` that it fits."""

    def __init__(self, options: Sequence[Field]) -> None:
        super().__init__()
        self.options = options

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> object:
        faults: list[object] = []
        for option in self.options:
            try:
                return option.deserialize(value)
            except ValidationError as error:
                faults += error.messages
        raise ValidationError(" Or: ".join(map(str, faults)))


class Reference(fields.Raw):
    """Describes a value by the name of a schema that the OpenAPI document defines elsewhere."""

    def __init__(self, schema_name: str) -> None:
        super().__init__()
        self.schema_name = schema_name


def cleaned_by(clean: Callable[[Any], object], field: Field) -> Field:
    """Makes a field pass its value through `clean`. A ValueError from `clean` becomes the validation message."""

    def check(value: object) -> object:
        if isinstance(value, str) and len(value) > LONGEST_TEXT and len(value.strip()) > LONGEST_TEXT:
            raise ValidationError("Far too long.")
        try:
            return clean(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None

    field.post_load.append(check)
    return field


def clean_join_url(text: str) -> str:
    url = text.strip()
    if "{id}" not in url or not is_web_address(url.replace("{id}", "BCDFGH")):
        raise ValueError("Must be an http(s) address with {id} in it.")
    if len(url.replace("{id}", "BCDFGH").encode()) > 1000:
        raise ValueError("Must be at most 1,000 bytes, to fit a QR code.")
    return url
