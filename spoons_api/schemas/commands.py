"""Lists the commands of the games being served, and parses a request's body into a command."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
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
        """Every command of every game. Two games may each have a command of the same name."""
        self.move_names = dict.fromkeys(kind.route.name for kind in self.all if issubclass(kind, FrameCommand))
        self._kinds = {
            name: {kind.route.name: kind for kind in self.all[::-1] + list(commands_of(game))}
            for name, game in games.items()
        }
        self._derivers = {name: Deriver(games, settings, game) for name, game in games.items()}
        self._schemas: dict[tuple[GameName, type[Command]], Schema] = {}
        self._read_short_move = lru_cache(maxsize=2048)(self._read_encoded)

    def kind(self, game: GameName, name: str) -> type[Command]:
        """Returns the game's command of that name.

        If only another game has a command of that name, returns that command, which the referee will then refuse.
        """
        return self._kinds[game][name]

    def read(self, game: GameName, kind: type[Command], body: Fields, in_path: Fields) -> Command:
        """Validates a body and returns its command.

        Short moves are cached, since validating one costs more than playing it.
        """
        if issubclass(kind, Move) and len(encoded := msgspec.json.encode(body)) < SHORT_MOVE_BYTES:
            return self._read_short_move(game, kind, encoded)
        return self._read(self._game_meant(game, kind, body), kind, body, in_path)

    def read_opening(self, body: Fields, kind: type[Command] = OpenTable) -> Command:
        """Parses a command that opens a table or asks for a match, and so has no table to say which game it is for."""
        return self.read(next(iter(self._games)), kind, body, {})

    def _game_meant(self, game: GameName, kind: type[Command], body: Fields) -> GameName:
        """Returns the game whose schema checks the body: the game that the body names, or else the table's game."""
        named = GameName(str(body.get("game")).strip().lower()) if issubclass(kind, Setup) else game
        return named if named in self._games else game

    def _read_encoded(self, game: GameName, kind: type[Command], encoded: bytes) -> Command:
        return self._read(game, kind, msgspec.json.decode(encoded), {})

    def _read(self, game: GameName, kind: type[Command], body: Fields, in_path: Fields) -> Command:
        if (game, kind) not in self._schemas:
            self._schemas[game, kind] = self._derivers[game].schema(kind, Use.BODY)()
        schema = self._schemas[game, kind]
        return msgspec.convert({**in_path, **load(schema, body)}, kind)
