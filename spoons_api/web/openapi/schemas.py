"""The document's schemas: the shared ones, each game's own, and the unions that choose between the games' schemas."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import chain, count
from typing import Literal, NamedTuple, get_args, get_type_hints

from marshmallow import Schema
from msgspec import Raw

from ...engine.declare.fields import Member, members, unwrap
from ...engine.declare.logged import ShownEvent
from ...engine.declare.messages import Command, FrameCommand, Move
from ...engine.declare.refusals import SHARED_REFUSALS, Refusal
from ...engine.game import Game, Games
from ...engine.referee import TABLE_COMMANDS
from ...engine.table.shapes import RoundView, Scorecard, View, You
from ...engine.table.state import Result
from ...schemas.commands import commands_of
from ...schemas.derive import Deriver, Use, choice, merge
from ...schemas.fields import Reference
from ...settings import Settings
from ..http.problems import ErrorCode
from ..routes.answers import FORMS, WithResult
from ..socket.frames import OTHER_CLIENT_FRAMES, SERVER_FRAMES, MoveFrame, MoveResult
from .games import Form, GameSchemas, pascal_case, required

Namesakes = Sequence[type[Command]]
"""The command classes that share one route, because several games have a command of that name."""
Shape = type[Schema] | str
"""A schema, or the name of a union. apispec takes either."""

_UNION_OF: Mapping[object, str] = {
    Raw: "View",
    Scorecard: "Scorecard",
    You: "You",
    RoundView: "Round",
    Result: "RoundResult",
    ShownEvent: "Event",
}
"""Maps a type that differs from game to game to the name of the union of the games' schemas for it."""


class Union(NamedTuple):
    about: str | None
    variants: Mapping[str, Shape]
    """The variants, keyed by the discriminator's value, or by game if there is no discriminator."""
    discriminator: str | None = None
    exclusive: bool = True
    """Whether every value fits just one variant."""


class Body(NamedTuple):
    shape: Shape
    required: bool


class Schemas:
    def __init__(self, games: Games) -> None:
        self.deriver = Deriver(games, Settings())
        self.unions: dict[str, Union] = {}
        self._owners: dict[type[Schema], Game] = {}
        self._game_of = {kind: game for game in reversed([*games.values()]) for kind in commands_of(game)}
        by_route: dict[str, list[type[Command]]] = defaultdict(list)
        for kind in chain(TABLE_COMMANDS, *map(commands_of, games.values())):
            by_route[kind.route.operation_id].append(kind)
        self.commands: list[Namesakes] = [*by_route.values()]
        routes = [kind.route for kinds in self.commands for kind in kinds]
        known = dict.fromkeys([*SHARED_REFUSALS, *(refusal for route in routes for refusal in route.refusals)])
        self.refusals: list[type[Refusal]] = sorted(known, key=lambda refusal: refusal.status)
        self.deriver.special = {
            **{declared: partial(Reference, name) for declared, name in _UNION_OF.items()},
            ErrorCode: lambda: choice(dict.fromkeys(refusal.code for refusal in self.refusals)),
            MoveResult: lambda: choice(dict.fromkeys(result for route in routes for result in route.results)),
        }
        self.games: list[GameSchemas] = []
        for game in games.values():
            with self._owned_by(game):
                self.games.append(GameSchemas(game, self.deriver))
        self._add_views()
        self._add_events()
        self._add_frames()

    def answer(self, annotation: object) -> Shape:
        declared, _ = unwrap(annotation)
        assert isinstance(declared, type)
        return _UNION_OF.get(declared) or self.deriver.schema(declared, Use.ANSWER)

    def body(self, kinds: Namesakes) -> Body | None:
        """Returns the body of a command's route, or None if the command has no fields."""
        first, forms = kinds[0], self._forms(kinds)
        if not any(form.fields for form in forms):
            return None
        name = f"{pascal_case(first.route.name)}Move" if issubclass(first, Move) else first.__name__
        is_required = all(any(member.required for member in form.fields) for form in forms)
        return Body(self._by_game(name, forms, Use.BODY), is_required)

    def success(self, kinds: Namesakes) -> Shape | None:
        route = kinds[0].route
        body = FORMS[route.answer].body
        shape = body and get_type_hints(body)["return"]
        if shape is not WithResult:
            return self.answer(shape) if shape else None
        results = tuple(dict.fromkeys(result for kind in kinds for result in kind.route.results))
        return self._ok if results == ("ok",) else self._outcome(f"{pascal_case(route.name)}Outcome", results)

    @cached_property
    def _ok(self) -> type[Schema]:
        return self._outcome("Outcome", ("ok",))

    def _outcome(self, name: str, results: tuple[str, ...]) -> type[Schema]:
        declared = [required("result", Literal[results]), *members(WithResult)[1:]]
        return self.deriver.schema_of(name, None, declared, Use.ANSWER)

    def settle_names(self) -> None:
        """Renames schemas until every name is unique. Call it after the last schema has been made.

        Shared schemas keep their names, and so does the first game that uses a name. A later game's schema is prefixed
        with that game's name, so adding a game renames nothing in the other games.
        """
        taken = set(self.unions)
        for game in (None, *(one.game for one in self.games)):
            for schema in (one for one in self.deriver.made if self._owners.get(one) is game):
                prefixed = pascal_case(game.name if game else "") + schema.__name__
                names = chain([schema.__name__, prefixed], map(f"{prefixed}{{}}".format, count(2)))
                schema.__name__ = next(name for name in names if name not in taken)
                taken.add(schema.__name__)

    @contextmanager
    def _owned_by(self, game: Game | None) -> Iterator[None]:
        """Records the schemas that are made inside the `with` block as belonging to `game`."""
        before = len(self.deriver.made)
        yield
        if game:
            self._owners |= dict.fromkeys(self.deriver.made[before:], game)

    def _add_views(self) -> None:
        games = {str(one.game.name): one for one in self.games}
        self.unions |= {
            "View": Union(View.__doc__, {name: one.view for name, one in games.items()}, "game"),
            "Scorecard": Union(None, {name: one.scorecard for name, one in games.items()}, "game"),
            "You": Union(You.__doc__, {name: one.you for name, one in games.items()}),
            "Round": Union("A round of any game.", {name: one.round for name, one in games.items()}),
            "RoundResult": Union("How a round ended.", {name: one.result for name, one in games.items()}),
            "Player": Union(None, {name: one.player for name, one in games.items()}, exclusive=False),
        }

    def _add_events(self) -> None:
        by_type: dict[str, list[Form]] = defaultdict(list)
        for game in self.games:
            for name, form in game.events():
                by_type[name].append(form)
        shapes = {
            name: self._by_game(f"{pascal_case(name)}Event", forms, Use.ANSWER) for name, forms in by_type.items()
        }
        self.unions["Event"] = Union(None, shapes, "type")

    def _add_frames(self) -> None:
        sent: dict[str, Shape] = {_type_of(one): self.deriver.schema(one, Use.BODY) for one in OTHER_CLIENT_FRAMES}
        for kinds in self.commands:
            if issubclass(kinds[0], FrameCommand):
                name = kinds[0].route.name
                envelope = [required("type", Literal[name]), *members(MoveFrame)]
                forms = [form._replace(fields=[*envelope, *form.fields]) for form in self._forms(kinds)]
                sent[name] = self._by_game(f"{pascal_case(name)}Frame", forms, Use.BODY)
        received = {_type_of(one): self.deriver.schema(one, Use.ANSWER) for one in SERVER_FRAMES}
        self.unions |= {"ClientFrame": Union(None, sent, "type"), "ServerFrame": Union(None, received, "type")}

    def _forms(self, kinds: Namesakes) -> list[Form]:
        """Returns a command's fields for each game. A shared command gets one `Form`, with all games' fields merged."""
        fields = [self.deriver.members_of(kind, Use.BODY) for kind in kinds]
        if kinds[0] not in self._game_of:
            return [Form(None, kinds[0].__doc__, merge(fields))]
        return [Form(self._game_of[kind], kind.__doc__, own) for kind, own in zip(kinds, fields, strict=True)]

    def _by_game(self, name: str, forms: Sequence[Form], use: Use) -> Shape:
        """Returns one schema if all games have the same fields, or else a union of one schema per set of fields."""
        distinct: dict[frozenset[object], Form] = {}
        for form in forms:
            distinct.setdefault(frozenset(map(_without_description, form.fields)), form)
        variants: dict[str, Shape] = {}
        for form in distinct.values():
            game = str(form.game.name) if form.game and len(distinct) > 1 else ""
            with self._owned_by(form.game):
                variants[game] = self.deriver.schema_of(pascal_case(game) + name, form.about, form.fields, use)
        if len(variants) == 1:
            return variants[""]
        self.unions[name] = Union(forms[0].about, variants)
        return name


def _without_description(member: Member) -> object:
    bare, marks = unwrap(member.annotation)
    return member.name, member.required, bare, tuple(mark for mark in marks if not isinstance(mark, str))


def _type_of(frame: type) -> str:
    (name,) = get_args(get_type_hints(frame)["type"])
    return str(name)
