"""How a command, an event and a game's share of the wire are declared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from marshmallow import Schema, ValidationError

from ..engine.messages import Json
from ..engine.refusal import Refusal
from .fields import AnyField, Choice, Reaction, answer, request, whole


def load(schema: Schema, body: Any) -> Json:
    try:
        loaded: Json = schema.load(body)
    except ValidationError as error:
        errors = dict(_by_field(error.messages, ()))
        detail = " ".join(f"{name}: {messages[0]}" for name, messages in list(errors.items())[:3])
        raise Refusal("invalid", detail, errors) from None
    return loaded


def _by_field(messages: Any, path: tuple[str, ...]) -> Iterable[tuple[str, list[str]]]:
    if not isinstance(messages, dict):
        yield ".".join(path) or "body", list(messages)
        return
    for key, inner in messages.items():
        # marshmallow wraps a mapping's errors in `key` or `value`, and an object's own in `_schema`.
        wrapper = key == "_schema" or (key in ("key", "value") and bool(path) and inner != ["Unknown field."])
        yield from _by_field(inner, path if wrapper else (*path, str(key)))


@dataclass(frozen=True)
class CommandSpec:
    """A command, declared once. Its route, its frame and its OpenAPI entry all come from this."""

    name: str
    operation_id: str
    method: str
    path: str
    """Below the table's own path."""
    access: str
    """`anyone`, `player`, `host`, or `self` for the player in the path and the host."""
    summary: str
    body: type[Schema]
    example: Json = field(default_factory=dict)
    results: tuple[str, ...] = ("ok",)
    status: int = 200
    answer: type[Schema] | None = None
    """Where it is not `{result, table}`."""
    refusals: tuple[str, ...] = ()
    tag: str = "Tables"
    check: Callable[[Json], None] | None = None
    """For what the fields cannot check one by one."""

    @cached_property
    def _schema(self) -> Schema:
        return self.body()

    def load(self, body: Json) -> Json:
        args = load(self._schema, body)
        if self.check:
            self.check(args)
        return args


NO_BODY = request("Empty", "No fields. The body may be left out.")
_IN_PLAY = ("not_allowed", "not_playing", "paused")


def move(
    name: str, summary: str, tag: str, refusals: tuple[str, ...], example: Json, **declared: AnyField
) -> CommandSpec:
    declared["round"] = whole("The round that the move is meant for.", 0, allow_none=True)
    body = request(f"{name.title()}Move", summary, **declared)
    codes = (*_IN_PLAY, "wrong_round", "round_over", *refusals) if name != "back" else ()
    return CommandSpec(name, name, "POST", f"/{name}", "player", summary, body, example, refusals=codes, tag=tag)


def press(name: str, summary: str, tag: str, refusals: tuple[str, ...], results: tuple[str, ...]) -> CommandSpec:
    round_ = whole("The round that the press is meant for, so that a delayed one does no harm.", 0, required=True)
    body = request(f"{name.title()}Move", summary, round=round_, reaction_ms=Reaction())
    example, codes = {"round": 1, "reaction_ms": 312}, (*_IN_PLAY, "too_soon", *refusals)
    return CommandSpec(
        name, name, "POST", f"/{name}", "player", summary, body, example, results, refusals=codes, tag=tag
    )


def event(type_: str, about: str, optional: Iterable[str] = (), /, **declared: AnyField) -> type[Schema]:
    return answer(
        type_.title().replace("_", "") + "Event",
        about,
        optional,
        seq=whole("Counts the events that this viewer is shown, without gaps."),
        at=whole("When it happened, by the table's clock."),
        type=Choice([type_]),
        **declared,
    )


@dataclass(frozen=True)
class GameWire:
    """What a game adds to the wire. Fields come from functions, since a field belongs to one schema."""

    options: Callable[[], dict[str, AnyField]]
    deal: Callable[[], dict[str, AnyField]]
    round: type[Schema]
    result: type[Schema]
    scorecard_round: type[Schema]
    commands: tuple[CommandSpec, ...]
    events: tuple[type[Schema], ...]
    scorecard_cell: Callable[[Json, Json], list[str]]
    """From a scorecard's round and one of its players, the lines of that cell in the printed table."""
    you: Callable[[], dict[str, AnyField]] = dict
    round_dealt: Callable[[], dict[str, AnyField]] = dict
