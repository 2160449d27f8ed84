"""The marks that annotate a field's type. Schemas, the API reference, secrecy and storage all follow from them.

A plain string in an `Annotated` is the field's description.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NotRequired, TypeVar, get_args, get_origin, get_type_hints

import msgspec

T = TypeVar("T")

Fields = Mapping[str, object]
"""A JSON object whose shape only the table's game knows."""


@dataclass(frozen=True)
class Between:
    least: int
    most: int | None = None


@dataclass(frozen=True)
class Length:
    most: int | None = None
    exactly: int | None = None


@dataclass(frozen=True)
class Checked:
    """Input passes through `clean`, which returns the value to keep or raises ValueError with what to do."""

    clean: Callable[[Any], object]


@dataclass(frozen=True)
class Example:
    value: str | int


@dataclass(frozen=True)
class RacePhase:
    """Names the value of a round's `phase` during a race. A client measures its reaction time from seeing it."""

    name: str


@dataclass(frozen=True)
class InPath:
    """The field of a command comes from the request's path, not from its body."""


@dataclass(frozen=True)
class SeenBy:
    """The field of an event is shown only to the player whom another of its fields names."""

    player_field: str
    instead_of: str = ""
    """A public field that it replaces for that player."""


@dataclass(frozen=True)
class EachTheirOwn:
    """The field of an event holds a value for each player, who is shown their own alone."""


@dataclass(frozen=True)
class Unseen:
    """The field of an event is stored, and sent to nobody."""

    stored_as: str = ""


Hidden = Annotated[T, Unseen()]


@dataclass(frozen=True)
class Member:
    """One field of a Struct or a TypedDict."""

    attribute: str
    name: str
    """The field's name in JSON."""
    annotation: object
    required: bool
    default: object = msgspec.NODEFAULT

    def mark(self, kind: type[T]) -> T | None:
        return next((mark for mark in unwrap(self.annotation)[1] if isinstance(mark, kind)), None)


def unwrap(annotation: object) -> tuple[object, tuple[object, ...]]:
    """A type, and the marks on it."""
    if get_origin(annotation) is Annotated:
        bare, *marks = get_args(annotation)
        return bare, tuple(marks)
    return annotation, ()


@cache
def members(declared: type) -> tuple[Member, ...]:
    if issubclass(declared, msgspec.Struct):
        fields = msgspec.structs.fields(declared)
        return tuple(Member(one.name, one.encode_name, one.type, one.required, one.default) for one in fields)
    return tuple(
        Member(name, name, get_args(hint)[0], False)
        if get_origin(hint) is NotRequired
        else Member(name, name, hint, True)
        for name, hint in get_type_hints(declared, include_extras=True).items()
    )


def by_message(*handlers: Callable[..., T]) -> dict[type, Callable[..., T]]:
    """Files each function under the type of its last parameter: the command or the event that it handles."""
    return {_parameter_types(handler)[-1]: handler for handler in handlers}


def _parameter_types(function: Callable[..., object]) -> list[type]:
    return [hint for name, hint in get_type_hints(function).items() if name != "return"]


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", class_name).lower()
