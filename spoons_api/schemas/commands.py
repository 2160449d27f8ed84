"""Every command of the games being served, and the reading of one from what a caller sent."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
import orjson
from marshmallow import Schema

from ..engine.declare.fields import Fields
from ..engine.declare.messages import Command, FrameCommand, Move
from ..engine.declare.units import GameName
from ..engine.game import Game, Games
from ..engine.referee import TABLE_COMMANDS
from ..engine.table.commands import OpenTable, Setup
from ..settings import Settings
from .derive import Deriver, Use
from .loading import load

SHORT_MOVE_BYTES = 64


def commands_of(game: Game) -> Iterator[type[Command]]:
    yield from game.moves
    yield from game.host_commands


class CommandReader:
    def __init__(self, games: Games, settings: Settings) -> None:
        self._games = games
        self.all: list[type[Command]] = [
            *TABLE_COMMANDS,
            *(kind for one in games.values() for kind in commands_of(one)),
        ]
        """Two games may each have one of the same name."""
        self.move_names = dict.fromkeys(kind.route.name for kind in self.all if issubclass(kind, FrameCommand))
        self._kinds = {
            name: {kind.route.name: kind for kind in self.all[::-1] + list(commands_of(game))}
            for name, game in games.items()
        }
        self._derivers = {name: Deriver(games, settings, game) for name, game in games.items()}
        self._schemas: dict[tuple[GameName, type[Command]], Schema] = {}
        self._read_short_move = lru_cache(maxsize=2048)(self._read_encoded)

    def kind(self, game: GameName, name: str) -> type[Command]:
        """The game's own command of that name. Failing that it is another game's, which the rules will refuse."""
        return self._kinds[game][name]

    def read(self, game: GameName, kind: type[Command], body: Fields, in_path: Fields) -> Command:
        """Moves repeat, and marshmallow would cost more than the rules do, so short ones are remembered."""
        if issubclass(kind, Move):
            try:
                if len(encoded := orjson.dumps(body)) < SHORT_MOVE_BYTES:
                    return self._read_short_move(game, kind, encoded.decode())
            except orjson.JSONEncodeError:  # Nested too deeply to be a move, as the schema will say.
                pass
        return self._read(self._game_meant(game, kind, body), kind, body, in_path)

    def read_opening(self, body: Fields, kind: type[Command] = OpenTable) -> Command:
        """A command that has no table yet."""
        return self.read(next(iter(self._games)), kind, body, {})

    def _game_meant(self, game: GameName, kind: type[Command], body: Fields) -> GameName:
        """Options are those of the game that is being chosen."""
        named = GameName(str(body.get("game")).strip().lower()) if issubclass(kind, Setup) else game
        return named if named in self._games else game

    def _read_encoded(self, game: GameName, kind: type[Command], encoded: str) -> Command:
        return self._read(game, kind, orjson.loads(encoded), {})

    def _read(self, game: GameName, kind: type[Command], body: Fields, in_path: Fields) -> Command:
        if (game, kind) not in self._schemas:
            name = f"{kind.__module__}.{kind.__name__}"
            self._schemas[game, kind] = self._derivers[game].schema(kind, Use.BODY, name)()
        schema = self._schemas[game, kind]
        return msgspec.convert({**in_path, **load(schema, body)}, kind)
