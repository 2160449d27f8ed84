"""From a declared type to its marshmallow schema, so that no field is written twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from types import NoneType, UnionType
from typing import Literal, NewType, Union, get_args, get_origin, is_typeddict

from marshmallow import EXCLUDE, Schema, fields, validate
from msgspec import Struct, UnsetType

from ..engine.declare.fields import Between, Checked, Example, InPath, Length, Member, RacePhase, members, unwrap
from ..engine.declare.logged import ShownEvent
from ..engine.declare.units import GameName, JoinUrl, Name, PlayerId, PresetName
from ..engine.game import Game, Games, GameTypes
from ..engine.rules.race import Reaction
from ..engine.table.cards import Card, parse_card
from ..engine.table.commands import Deal, OptionChanges
from ..engine.table.names import clean_text
from ..engine.table.options import SharedOptions
from ..engine.table.room import Room, RoomChanges
from ..engine.table.shapes import PlayerView, RoundView, ScorecardRound, You
from ..engine.table.state import Result
from ..settings import Settings
from .fields import (
    Entries,
    Field,
    Flag,
    Items,
    Keyword,
    Milliseconds,
    OneOf,
    Reference,
    WholeNumber,
    clean_join_url,
    cleaned_by,
)
from .loading import RequestSchema


class Use(Enum):
    BODY = auto()
    QUERY = auto()
    ANSWER = auto()


_ANY_GAMES: dict[object, Callable[[GameTypes], type]] = {
    SharedOptions: lambda types: types.options,
    RoundView: lambda types: types.round_view,
    Result: lambda types: types.result,
    ScorecardRound: lambda types: types.scorecard_round,
}
"""Where shared code names one of these, the value has the shape that the table's game gives it."""


def choices_of(annotation: object) -> tuple[object, ...]:
    bare, _ = unwrap(annotation)
    return get_args(bare) if get_origin(bare) in (Union, UnionType) else (bare,)


def choice(values: Iterable[str]) -> Field:
    return Keyword(validate=validate.OneOf(list(values)))


def merge(shapes: Sequence[Sequence[Member]], own: Sequence[Member] | None = None) -> list[Member]:
    """The fields of several games' shapes as one. Where they differ, a field has any of their types, or `own`'s."""
    merged = []
    for name in dict.fromkeys(member.name for shape in shapes for member in shape):
        found = [member for shape in (own or (), *shapes) for member in shape if member.name == name]
        types = {unwrap(member.annotation)[0]: member.annotation for member in found}
        annotation = found[0].annotation if own is not None or len(types) == 1 else Union[*types.values()]
        required = all(any(one.name == name and one.required for one in shape) for shape in shapes)
        merged.append(replace(found[0], annotation=annotation, required=required))
    return merged


class Deriver:
    """Makes each schema once. With `game`, they check input for a table of that game; without, they describe any."""

    def __init__(self, games: Games, settings: Settings, game: Game | None = None) -> None:
        self._games = list(games.values())
        self._names, self._game, self._settings = list(games), game, settings
        self.made: dict[str, type[Schema]] = {}
        self.special: dict[object, Callable[[], Field]] = {}
        """Fields for types that only the caller knows."""

    def schema(self, declared: type, use: Use, name: str = "") -> type[Schema]:
        name = name or declared.__name__.removesuffix("View") or declared.__name__
        return self.schema_of(name, declared.__doc__, self.members_of(declared, use), use)

    @staticmethod
    def members_of(declared: type, use: Use) -> list[Member]:
        if use is Use.ANSWER and issubclass(declared, Struct):  # Even a field with a default is always sent.
            return [replace(one, required=UnsetType not in choices_of(one.annotation)) for one in members(declared)]
        return [member for member in members(declared) if not member.mark(InPath)]

    def schema_of(self, name: str, about: str | None, declared: Sequence[Member], use: Use) -> type[Schema]:
        if name not in self.made:
            namespace: dict[str, object] = {member.name: self._member(member, use) for member in declared}
            if use is Use.BODY:
                optional = (one for one in declared if not one.required)
                unset = frozenset(one.name for one in optional if NoneType not in choices_of(one.annotation))
                self.made[name] = type(name, (RequestSchema,), {**namespace, "__doc__": about, "unset_by_null": unset})
            else:  # Later versions may send more, and a query may carry what is not ours.
                meta = type("Meta", (), {"unknown": EXCLUDE, "register": False})
                self.made[name] = type(name, (Schema,), {**namespace, "__doc__": about, "Meta": meta})
        return self.made[name]

    def nested(self, annotation: object, use: Use) -> fields.Nested:
        field = self._field(annotation, use)
        assert isinstance(field, fields.Nested)
        return field

    def _member(self, member: Member, use: Use) -> Field:
        field = self._field(member.annotation, use)
        field.required = member.required
        if not member.required and use is not Use.ANSWER:
            field.allow_none = use is Use.BODY
        return field

    def _field(self, annotation: object, use: Use) -> Field:
        if annotation in _ANY_GAMES:
            return OneOf([self._field(_ANY_GAMES[annotation](game.types), use) for game in self._games])
        choices = choices_of(annotation)
        kinds = [kind for kind in choices if kind is not NoneType and kind is not UnsetType]
        if len(choices) == 1 and kinds[0] not in _ANY_GAMES:
            field = self._plain(kinds[0], use)
        else:
            options = [self._field(kind, use) for kind in kinds]
            field = options[0] if len(options) == 1 else OneOf(options)
        field.allow_none |= NoneType in choices
        for mark in unwrap(annotation)[1]:
            _apply(mark, field)
        return field

    def _plain(self, kind: object, use: Use) -> Field:
        if field := self._named(kind, use):
            return field
        origin, arguments = get_origin(kind), get_args(kind)
        if isinstance(kind, NewType):
            return self._field(kind.__supertype__, use)
        if origin is Literal and isinstance(arguments[0], int):
            return WholeNumber(strict=use is not Use.QUERY, validate=validate.Range(min(arguments), max(arguments)))
        if origin is Literal:
            return choice(arguments)
        if origin in (list, Sequence):
            return Items(self._field(arguments[0], use))
        if origin is dict:
            return Entries(self._field(arguments[0], use), self._field(arguments[1], use))
        if isinstance(kind, type) and (issubclass(kind, Struct) or is_typeddict(kind)):
            return fields.Nested(self.schema(kind, use))
        plain: dict[object, Callable[[], Field]] = {
            str: fields.String,
            int: partial(WholeNumber, strict=use is not Use.QUERY),
            float: fields.Float,
            bool: fields.Boolean if use is Use.QUERY else Flag,
            object: partial(fields.Raw, allow_none=True),
        }
        return plain[kind]()

    def _named(self, kind: object, use: Use) -> Field | None:
        """The field of a type that means more than the type under it."""
        named: dict[object, Callable[[], Field]] = {
            PlayerId: _player_id,
            Card: lambda: cleaned_by(parse_card, fields.String(metadata={"examples": ["9H", "10D"]})),
            Name: self._name,
            JoinUrl: lambda: cleaned_by(clean_join_url, fields.String()),
            Reaction: lambda: Milliseconds(metadata={"type": "number", "examples": [312]}),
            GameName: lambda: choice(self._names),
            PresetName: lambda: choice(dict.fromkeys(name for game in self._games for name in game.presets)),
            ShownEvent: lambda: Reference("Event"),
            You: lambda: self._of_all_games("You", You.__doc__, lambda types: types.you, use),
            PlayerView: lambda: self._of_all_games("Player", None, lambda types: types.player_view, use),
            OptionChanges: lambda: self._of_all_games(
                "OptionChanges", "Any of the options of the table's game.", lambda types: types.options, Use.BODY
            ),
            Deal: lambda: self._of_all_games(
                "Deal", "The cards of one round, in the fields of its game.", lambda types: types.deal, Use.BODY
            ),
            RoomChanges: lambda: fields.Nested(self.schema(Room, Use.BODY, "RoomChanges")),
            **self.special,
        }
        return named[kind]() if kind in named else None

    def _of_all_games(self, name: str, about: str | None, pick: Callable[[GameTypes], type], use: Use) -> Field:
        """Input may name another game's fields, so that the rules can say whose they are not."""
        shapes = [self.members_of(pick(game.types), use) for game in self._games]
        own = self.members_of(pick(self._game.types), use) if self._game else None
        shared_last = sorted(merge(shapes, own), key=lambda one: one.name in SharedOptions.__struct_fields__)
        return fields.Nested(self.schema_of(name, about, shared_last, use))

    def _name(self) -> Field:
        longest = self._settings.max_name_length
        about = f"1 to {longest} graphemes, in any script; unique at the table, ignoring case, width and spacing."
        field = fields.String(metadata={"description": about, "examples": ["Ash"]})
        return cleaned_by(partial(clean_text, longest), field)


def _player_id() -> Field:
    validator = validate.Regexp(r"^p[0-9]{1,9}$", error="Must be a player id, such as p1.")
    return Keyword(validate=validator, metadata={"examples": ["p1"]})


def _apply(mark: object, field: Field) -> None:
    match mark:
        case str():
            about = f"{mark} {field.metadata.get('description', '')}".strip()
            field.metadata = {**field.metadata, "description": about}
        case Example(value):
            field.metadata = {**field.metadata, "examples": [value]}
        case RacePhase(name):
            field.metadata = {**field.metadata, "x-race-phase": name}
        case Between(least, most):
            field.validators.append(validate.Range(least, most))
        case Length(most, exactly):
            field.validators.append(validate.Length(max=most, equal=exactly))
        case Checked(clean):
            cleaned_by(clean, field)
