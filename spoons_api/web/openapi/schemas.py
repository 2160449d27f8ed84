"""The document's schemas: those of the declared types, and those that several games' types make together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Literal, get_args, get_type_hints

from marshmallow import Schema, fields
from msgspec import Raw

from ...engine.declare.fields import Member, members, unwrap
from ...engine.declare.logged import secrecy
from ...engine.declare.messages import Command, Event, FrameCommand, InternalEvent, Move
from ...engine.declare.refusals import SHARED_REFUSALS, Refusal
from ...engine.evolve import event_types
from ...engine.game import Games
from ...engine.table.shapes import View
from ...schemas.commands import CommandReader
from ...schemas.derive import Deriver, Use, choice, merge
from ...settings import Settings
from ..http.problems import ErrorCode
from ..routes.answers import FORMS, WithResult
from ..socket.frames import OTHER_CLIENT_FRAMES, SERVER_FRAMES, MoveFrame, MoveResult

Namesakes = Sequence[type[Command]]
"""The commands that share one route: a game's own, and other games' of the same name."""


def _member(name: str, annotation: object) -> Member:
    return Member(name, name, annotation, required=True)


def _title(name: str) -> str:
    return name.title().replace("_", "")


class Schemas:
    def __init__(self, games: Games) -> None:
        self._games = games
        self.deriver = Deriver(games, Settings())
        by_route: dict[str, list[type[Command]]] = defaultdict(list)
        for kind in CommandReader(games, Settings()).all:
            by_route[kind.route.operation_id].append(kind)
        self.commands: list[Namesakes] = [*by_route.values()]
        routes = [kind.route for kinds in self.commands for kind in kinds]
        known = dict.fromkeys([*SHARED_REFUSALS, *(refusal for route in routes for refusal in route.refusals)])
        self.refusals: list[type[Refusal]] = sorted(known, key=lambda refusal: refusal.status)
        self.deriver.special = {
            Raw: lambda: fields.Nested(self.deriver.schema(View, Use.ANSWER)),
            ErrorCode: lambda: choice(dict.fromkeys(refusal.code for refusal in self.refusals)),
            MoveResult: lambda: choice(dict.fromkeys(result for route in routes for result in route.results)),
        }

    def answer(self, annotation: object) -> type[Schema]:
        schema = self.deriver.nested(annotation, Use.ANSWER).nested
        assert isinstance(schema, type)
        return schema

    def body(self, kinds: Namesakes) -> type[Schema]:
        first = kinds[0]
        name = f"{_title(first.route.name)}Move" if issubclass(first, Move) else first.__name__
        return self.deriver.schema_of(name, first.__doc__, self._fields(kinds), Use.BODY)

    def success(self, kinds: Namesakes) -> type[Schema] | None:
        route = kinds[0].route
        body = FORMS[route.answer].body
        shape = body and get_type_hints(body)["return"]
        if shape is not WithResult:
            return self.answer(shape) if shape else None
        results = tuple(dict.fromkeys(result for kind in kinds for result in kind.route.results))
        declared = [_member("result", Literal[results]), *members(WithResult)[1:]]
        name = "Outcome" if results == ("ok",) else f"{_title(route.name)}Outcome"
        return self.deriver.schema_of(name, None, declared, Use.ANSWER)

    def unions(self) -> dict[str, list[type[Schema]]]:
        """The shapes that are told apart by `type`."""
        moves = [self._move_frame(kinds) for kinds in self.commands if issubclass(kinds[0], FrameCommand)]
        return {
            "Event": self._events(),
            "ClientFrame": [*(self.deriver.schema(frame, Use.BODY) for frame in OTHER_CLIENT_FRAMES), *moves],
            "ServerFrame": [self.deriver.schema(frame, Use.ANSWER) for frame in SERVER_FRAMES],
        }

    def _fields(self, kinds: Namesakes) -> list[Member]:
        return merge([self.deriver.members_of(kind, Use.BODY) for kind in kinds])

    def _move_frame(self, kinds: Namesakes) -> type[Schema]:
        name = kinds[0].route.name
        declared = [_member("type", Literal[name]), *members(MoveFrame), *self._fields(kinds)]
        return self.deriver.schema_of(f"{_title(name)}Frame", kinds[0].__doc__, declared, Use.BODY)

    def _events(self) -> list[type[Schema]]:
        by_type: dict[str, list[type[Event]]] = defaultdict(list)
        for game in self._games.values():
            for name, kind in event_types(game).items():
                if not issubclass(kind, InternalEvent):
                    by_type[name].append(kind)
        return [self._event(name, kinds) for name, kinds in by_type.items()]

    def _event(self, name: str, kinds: list[type[Event]]) -> type[Schema]:
        declared = [
            _member("seq", Annotated[int, "Counts the events that this viewer is shown, without gaps."]),
            _member("at", Annotated[int, "When it happened, by the table's clock."]),
            _member("type", Literal[name]),
            *merge([[*self._shown_fields(kind)] for kind in kinds]),
        ]
        about = next(base.__doc__ for base in kinds[0].__mro__ if base.__doc__)
        return self.deriver.schema_of(f"{_title(name)}Event", about, declared, Use.ANSWER)

    def _shown_fields(self, kind: type[Event]) -> Iterable[Member]:
        public, for_one, for_each, _ = secrecy(kind)
        sent = {member.name: member for member in self.deriver.members_of(kind, Use.ANSWER)}
        yield from (sent[name] for name, _ in public)
        yield from (replace(member, required=False) for name, member, _ in for_one if name == member.name)
        for _, member in for_each:
            by_player, marks = unwrap(member.annotation)
            yield replace(member, annotation=Annotated[get_args(by_player)[1], *marks], required=False)
