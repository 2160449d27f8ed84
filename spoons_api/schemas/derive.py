"""Derives a marshmallow schema from a declared type, so that no field is written twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from types import NoneType, UnionType
from typing import Literal, NewType, Union, get_args, get_origin, is_typeddict

from marshmallow import EXCLUDE, Schema, fields, validate
from msgspec import Struct, UnsetType

from ..engine.declare.fields import Between, Checked, Example, InPath, Length, Member, RacePhase, members, unwrap
from ..engine.declare.units import GameName, JoinUrl, Name, PlayerId, PresetName
from ..engine.game import Game, Games, GameTypes
from ..engine.rules.race import Reaction
from ..engine.table.cards import Card, parse_card
from ..engine.table.commands import Deal, OptionChanges
from ..engine.table.names import clean_text
from ..engine.table.options import SharedOptions
from ..engine.table.room import Room, RoomChanges
from ..settings import Settings
from .fields import (
    Entries,
    Field,
    Flag,
    Items,
    Keyword,
    Milliseconds,
    OneOf,
    WholeNumber,
    clean_join_url,
    cleaned_by,
)
from .loading import RequestSchema


class Use(Enum):
    BODY = auto()
    QUERY = auto()
    ANSWER = auto()


def choices_of(annotation: object) -> tuple[object, ...]:
    bare, _ = unwrap(annotation)
    return get_args(bare) if get_origin(bare) in (Union, UnionType) else (bare,)


def choice(values: Iterable[str]) -> Field:
    return Keyword(validate=validate.OneOf(list(values)))


def merge(shapes: Sequence[Sequence[Member]], own: Sequence[Member] | None = None) -> list[Member]:
    """Merges several games' lists of fields into one.

    `own` is the list of the table's own game, and its type for a field wins. Without `own`, a field accepts any of the
    types that the games give it.
    """
    merged = []
    for name in dict.fromkeys(member.name for shape in shapes for member in shape):
        found = [member for shape in (own or (), *shapes) for member in shape if member.name == name]
        types = {unwrap(member.annotation)[0]: member.annotation for member in found}
        annotation = found[0].annotation if own is not None or len(types) == 1 else Union[*types.values()]
        required = all(any(one.name == name and one.required for one in shape) for shape in shapes)
        merged.append(replace(found[0], annotation=annotation, required=required))
    return merged


class Deriver:
    """Makes schemas. With `game`, they check input for that game's tables. Without it, they describe all the games.

    Schemas are cached by their declared class, never by its name: two games may each have a `PileView`.
    """

    def __init__(self, games: Games, settings: Settings, game: Game | None = None) -> None:
        self._games = list(games.values())
        self._names, self._game, self._settings = list(games), game, settings
        self._cache: dict[tuple[object, Use], type[Schema]] = {}
        self.made: list[type[Schema]] = []
        self.special: dict[object, Callable[[], Field]] = {}
        """Functions that make the field for a given type.

        The caller adds those for types that this module does not know.
        """

    def schema(self, declared: type, use: Use, name: str = "") -> type[Schema]:
        if (declared, use) not in self._cache:
            name = name or declared.__name__.removesuffix("View") or declared.__name__
            self._cache[declared, use] = self.schema_of(name, declared.__doc__, self.members_of(declared, use), use)
        return self._cache[declared, use]

    @staticmethod
    def members_of(declared: type, use: Use) -> list[Member]:
        if use is Use.ANSWER and issubclass(declared, Struct):  # An answer always includes a field that has a default.
            return [replace(one, required=UnsetType not in choices_of(one.annotation)) for one in members(declared)]
        return [member for member in members(declared) if not member.mark(InPath)]

    def schema_of(self, name: str, about: str | None, declared: Sequence[Member], use: Use) -> type[Schema]:
        """Makes a new schema from a list of fields. The result can be used in an annotation, like a declared type."""
        namespace: dict[str, object] = {member.name: self._member(member, use) for member in declared}
        if use is Use.BODY:
            optional = (one for one in declared if not one.required)
            unset = frozenset(one.name for one in optional if NoneType not in choices_of(one.annotation))
            schema = type(name, (RequestSchema,), {**namespace, "__doc__": about, "unset_by_null": unset})
        else:  # Ignore unknown fields: later versions may add to an answer, and a URL may have unrelated parameters.
            meta = type("Meta", (), {"unknown": EXCLUDE, "register": False})
            schema = type(name, (Schema,), {**namespace, "__doc__": about, "Meta": meta})
        self.made.append(schema)
        return schema

    def _member(self, member: Member, use: Use) -> Field:
        field = self._field(member.annotation, use)
        field.required = member.required
        if not member.required and use is not Use.ANSWER:
            field.allow_none = use is Use.BODY
        return field

    def _field(self, annotation: object, use: Use) -> Field:
        choices = choices_of(annotation)
        kinds = [kind for kind in choices if kind is not NoneType and kind is not UnsetType]
        if len(choices) == 1:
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
        if isinstance(kind, type) and issubclass(kind, Schema):
            return fields.Nested(kind)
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
        """Returns the field for a type with rules of its own, such as a card, or None for any other type."""
        named: dict[object, Callable[[], Field]] = {
            PlayerId: _player_id,
            Card: lambda: cleaned_by(parse_card, fields.String(metadata={"examples": ["9H", "10D"]})),
            Name: self._name,
            JoinUrl: lambda: cleaned_by(clean_join_url, fields.String()),
            Reaction: lambda: Milliseconds(metadata={"type": "number", "format": "double", "examples": [312]}),
            GameName: lambda: choice(self._names),
            PresetName: lambda: choice(dict.fromkeys(name for game in self._games for name in game.presets)),
            OptionChanges: lambda: self._of_all_games(
                "OptionChanges", "Any of the options of the table's game.", lambda types: types.options
            ),
            Deal: lambda: self._of_all_games(
                "Deal", "The cards of one round, in the fields of its game.", lambda types: types.deal
            ),
            RoomChanges: lambda: fields.Nested(self.schema(Room, Use.BODY, "RoomChanges")),
            **self.special,
        }
        return named[kind]() if kind in named else None

    def _of_all_games(self, name: str, about: str, pick: Callable[[GameTypes], type]) -> Field:
        """Returns a nested field that accepts every game's fields. A rule then refuses those of the wrong game."""
        if (name, Use.BODY) not in self._cache:
            shapes = [self.members_of(pick(game.types), Use.BODY) for game in self._games]
            own = self.members_of(pick(self._game.types), Use.BODY) if self._game else None
            shared_last = sorted(merge(shapes, own), key=lambda one: one.name in SharedOptions.__struct_fields__)
            self._cache[name, Use.BODY] = self.schema_of(name, about, shared_last, Use.BODY)
        return fields.Nested(self._cache[name, Use.BODY])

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
