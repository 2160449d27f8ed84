"""Builds one game's own schemas: its view, its scorecard and its events.

Shared code declares a view with placeholder types, such as `You` and `RoundView`. Here each placeholder is replaced by
the game's own type, so nothing that one game declares can reach another game's schemas.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from types import UnionType
from typing import Annotated, Literal, NamedTuple, Union, get_args, get_origin

import msgspec
from marshmallow import Schema

from ...engine.declare.fields import Member, unwrap
from ...engine.declare.logged import secrecy
from ...engine.declare.messages import Event, InternalEvent
from ...engine.declare.units import GameName, Moment
from ...engine.evolve import event_types
from ...engine.game import Game
from ...engine.table.options import SharedOptions
from ...engine.table.shapes import PlayerView, RoundView, Scorecard, ScorecardRound, View, You
from ...engine.table.state import Result
from ...schemas.derive import Deriver, Use


class Form(NamedTuple):
    """One game's fields for a move or an event. If several games use the same name, each has its own `Form`."""

    game: Game | None
    about: str | None
    fields: Sequence[Member]


def required(name: str, annotation: object) -> Member:
    return Member(name, name, annotation, required=True)


def pascal_case(name: str) -> str:
    return name.title().replace("_", "").replace("-", "")


class GameSchemas:
    def __init__(self, game: Game, deriver: Deriver) -> None:
        self.game, self._deriver = game, deriver
        types = game.types
        self.options = deriver.schema(types.options, Use.ANSWER)
        self.round = deriver.schema(types.round_view, Use.ANSWER)
        self.result = deriver.schema(types.result, Use.ANSWER)
        self._own: dict[object, object] = {
            SharedOptions: self.options,
            RoundView: self.round,
            Result: self.result,
            ScorecardRound: types.scorecard_round,
        }
        self.you = self._own[You] = self._schema("You", You.__doc__, You, types.you)
        self.player = self._own[PlayerView] = self._schema("Player", None, types.player_view)
        self.view = self._schema("View", View.__doc__, View)
        self.scorecard = self._schema("Scorecard", None, Scorecard)

    def presets(self) -> dict[str, dict[str, object]]:
        """Returns the options that each preset sets."""
        shared = SharedOptions.__struct_fields__
        return {
            name: {option: value for option, value in msgspec.to_builtins(preset).items() if option not in shared}
            for name, preset in self.game.presets.items()
        }

    def events(self) -> Iterator[tuple[str, Form]]:
        """Yields each event that a viewer can be shown at a table of this game, with its `type`."""
        for name, kind in event_types(self.game).items():
            if not issubclass(kind, InternalEvent):
                fields = [
                    required("seq", Annotated[int, "Counts the events that this viewer is shown, without gaps."]),
                    required("at", Annotated[Moment, "When it happened, by the table's clock."]),
                    required("type", Literal[name]),
                    *self._narrowed(self._shown_fields(kind)),
                ]
                yield name, Form(self.game, next(base.__doc__ for base in kind.__mro__ if base.__doc__), fields)

    def _schema(self, name: str, about: str | None, *parts: type) -> type[Schema]:
        declared = {member.name: member for part in parts for member in self._deriver.members_of(part, Use.ANSWER)}
        if "game" in declared and declared["game"].annotation is GameName:
            declared["game"] = required("game", Literal[self.game.name])
        fields = self._narrowed(declared.values())
        return self._deriver.schema_of(pascal_case(self.game.name) + name, about, fields, Use.ANSWER)

    def _narrowed(self, fields: Iterable[Member]) -> list[Member]:
        return [replace(member, annotation=self._narrow(member.annotation)) for member in fields]

    def _narrow(self, annotation: object) -> object:
        """Returns the annotation with this game's own types in place of the placeholder types."""
        origin, arguments = get_origin(annotation), get_args(annotation)
        if annotation in self._own:
            return self._own[annotation]
        if origin is Annotated:
            return Annotated[self._narrow(arguments[0]), *arguments[1:]]
        if origin in (Union, UnionType):
            return Union[*map(self._narrow, arguments)]
        return origin[self._narrow(arguments[0])] if origin in (list, Sequence) else annotation

    def _shown_fields(self, kind: type[Event]) -> Iterator[Member]:
        public, for_one, for_each, _ = secrecy(kind)
        sent = {member.name: member for member in self._deriver.members_of(kind, Use.ANSWER)}
        yield from (sent[name] for name, _ in public)
        yield from (replace(member, required=False) for name, member, _ in for_one if name == member.name)
        for _, member in for_each:
            by_player, marks = unwrap(member.annotation)
            yield replace(member, annotation=Annotated[get_args(by_player)[1], *marks], required=False)
