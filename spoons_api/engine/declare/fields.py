"""Marks to put in a field's `Annotated` type. They drive validation, the API reference, secrecy and storage.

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
"""A JSON object whose fields are not known statically, such as a request's body or a game's options."""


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
    """Validates a field with `clean`, which returns the value to keep or raises ValueError to say what is wrong."""

    clean: Callable[[Any], object]


@dataclass(frozen=True)
class Example:
    value: str | int


@dataclass(frozen=True)
class RacePhase:
    """Names the value of a round's `phase` that means a race is on. Clients time reactions from that phase's start."""

    name: str


@dataclass(frozen=True)
class InPath:
    """Marks a command's field that comes from the request's path, not from its body."""


@dataclass(frozen=True)
class SeenBy:
    """Marks an event's field that only one player sees. `player_field` names the field that holds that player's id."""

    player_field: str
    instead_of: str = ""
    """The name of a public field. If given, the one player sees the marked field's value in that public field."""


@dataclass(frozen=True)
class EachTheirOwn:
    """Marks an event's field that maps player ids to values. Each player is shown only their own value."""


@dataclass(frozen=True)
class Unseen:
    """Marks an event's field that is stored in the log and sent to nobody."""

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
    """Splits an annotation into its bare type and the marks on it."""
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
    """Maps each command or event class to its handler, going by the type of each handler's last parameter."""
    return {_parameter_types(handler)[-1]: handler for handler in handlers}


def _parameter_types(function: Callable[..., object]) -> list[type]:
    return [hint for name, hint in get_type_hints(function).items() if name != "return"]


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", class_name).lower()
