"""Fields that are strict about types and forgiving about spelling."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from marshmallow import EXCLUDE, RAISE, Schema, ValidationError, fields, validate

from ..engine.cards import parse_card
from ..settings import is_web_address

AnyField = fields.Field[Any]

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def _described(about: str, **more: Any) -> dict[str, Any]:
    return {"description": about, **more} if about else more


def whole(about: str = "", least: int | None = None, most: int | None = None, **kwargs: Any) -> AnyField:
    bounds = [] if least is None else [validate.Range(least, most)]
    bounds += kwargs.pop("validate", [])
    return fields.Integer(strict=True, validate=bounds, metadata=_described(about), **kwargs)


def text(about: str = "", **kwargs: Any) -> AnyField:
    return fields.String(metadata=_described(about), **kwargs)


def many(item: AnyField, about: str = "", most: int | None = None, **kwargs: Any) -> AnyField:
    if most is not None:
        kwargs["validate"] = validate.Length(max=most)
    return fields.List(item, metadata=_described(about), **kwargs)


def by_player(value: AnyField, about: str = "By player id.", **kwargs: Any) -> AnyField:
    return fields.Dict(keys=PlayerId(), values=value, metadata=_described(about), **kwargs)


def nested(schema: type[Schema], about: str = "", **kwargs: Any) -> AnyField:
    return fields.Nested(schema, metadata=_described(about), **kwargs)


class Flag(fields.Boolean):
    def __init__(self, about: str = "", **kwargs: Any) -> None:
        super().__init__(metadata=_described(about), **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Choice(fields.String):
    def __init__(self, values: Iterable[str], about: str = "", **kwargs: Any) -> None:
        super().__init__(validate=validate.OneOf(list(values)), metadata=_described(about), **kwargs)

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(*args, **kwargs).strip().lower()


class PlayerId(fields.String):
    def __init__(self, about: str = "", **kwargs: Any) -> None:
        validator = validate.Regexp(r"^p[0-9]{1,9}$", error="Must be a player id, such as p1.")
        super().__init__(validate=validator, metadata=_described(about, examples=["p1"]), **kwargs)

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(*args, **kwargs).strip().lower()


class Card(fields.String):
    def __init__(self, about: str = "", **kwargs: Any) -> None:
        super().__init__(metadata=_described(about, examples=["9H", "10D"]), **kwargs)

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        card = parse_card(super()._deserialize(*args, **kwargs))
        if card is None:
            raise ValidationError("Must be a card: rank then suit, such as AS, 9H, 10D or KC.")
        return card


class Name(fields.String):
    def __init__(self, about: str = "", **kwargs: Any) -> None:
        about = f"{about} 1 to 24 characters, in any script; unique at the table, ignoring case.".strip()
        super().__init__(metadata=_described(about, examples=["Ash"]), **kwargs)

    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        name = unicodedata.normalize("NFC", super()._deserialize(*args, **kwargs).strip())
        kinds = {unicodedata.category(character) for character in name}
        if kinds & {"Cc", "Zl", "Zp"} or not _DIRECTION_OVERRIDES.isdisjoint(name):
            raise ValidationError("Must not hold control characters.")
        if kinds <= {"Cf", "Zs", "Mn"}:
            raise ValidationError("Must hold at least one visible character.")
        return name


class Word(fields.String):
    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        word = unicodedata.normalize("NFC", super()._deserialize(*args, **kwargs).strip().upper())
        if not (word.isalpha() and len(word) <= 12):
            raise ValidationError("Must be 1 to 12 letters, such as PIG.")
        return word


class JoinUrl(fields.String):
    def _deserialize(self, *args: Any, **kwargs: Any) -> str:
        url = super()._deserialize(*args, **kwargs).strip()
        if "{id}" not in url or not is_web_address(url.replace("{id}", "BCDFGH")):
            raise ValidationError("Must be an http(s) address with {id} in it.")
        if len(url.replace("{id}", "BCDFGH").encode()) > 1000:
            raise ValidationError("Must be at most 1,000 bytes, to fit a QR code.")
        return url


class Reaction(fields.Field[int]):
    """Any number will do: the race rules bound it, and a refusal would cost the player the race."""

    def __init__(self) -> None:
        about = "Your own measure, from showing the start of the race to the press. Fractions are rounded."
        super().__init__(allow_none=True, metadata=_described(about, type="number", examples=[312]))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError("Must be a number of milliseconds.")
        return int(min(max(value, 0), 10**9) + 0.5)


class OneOf(fields.Raw):
    """Describes a value that has one of several shapes. A union with a `name` is told apart by `type`."""

    def __init__(self, shapes: Sequence[type[Schema]], about: str = "", name: str = "", **kwargs: Any) -> None:
        super().__init__(metadata=_described(about), **kwargs)
        self.shapes, self.union_name = shapes, name


def _schema(name: str, about: str, unknown: str, declared: dict[str, AnyField]) -> type[Schema]:
    meta = type("Meta", (), {"unknown": unknown, "register": False})
    return type(name, (Schema,), {"__doc__": about, "Meta": meta, **declared})


def request(name: str, about: str = "", /, **declared: AnyField) -> type[Schema]:
    return _schema(name, about, RAISE, declared)


def answer(name: str, about: str = "", optional: Iterable[str] = (), /, **declared: AnyField) -> type[Schema]:
    """Every field is always sent unless listed in `optional`, and later versions may send more."""
    for field_name, field in declared.items():
        field.required = field_name not in optional
    return _schema(name, about, EXCLUDE, declared)
