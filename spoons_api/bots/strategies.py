"""Strategies from outside the package: loading one, and asking it for a move."""

import importlib.util
import sys
import traceback
from collections.abc import Mapping
from itertools import count
from pathlib import Path

import msgspec
import orjson

from ..client import Move, Strategy, View
from ..engine.commands import Back
from ..engine.computers import LEVELS
from ..engine.messages import Command
from ..engine.race import PressMove
from ..engine.refusals import Refusal
from ..engine.units import Level
from ..games import GAMES
from ..schemas.commands import CommandReader
from ..settings import Settings

PACE: Level = "standard"
"""The level at whose pace every outside strategy moves."""

COMMANDS = CommandReader(GAMES, Settings())
_MOVES: Mapping[str, Mapping[str, type[Command]]] = {
    name: {kind.route.name: kind for kind in COMMANDS.all if kind in game.moves} | {Back.route.name: Back}
    for name, game in GAMES.items()
}
_copies = count(1)


class LoadError(Exception):
    """A name on the command line gives no strategy."""


class TooSlow(BaseException):
    """Raised inside a strategy that does not return. Not an Exception, so that its own retry loop lets it through."""


class StrategyFault(Exception):
    """A strategy did something that no player may. `view` is what it had been shown."""

    def __init__(self, what: str, view: View, trace: str = "") -> None:
        super().__init__(what)
        self.what, self.view, self.trace = what, view, trace

    def report(self, name: str, *context: str) -> str:
        view = orjson.dumps(self.view).decode()
        return "\n".join(filter(None, (f"{name} {self.what}", self.trace.rstrip(), *context, "Its view:", view)))


def level_named(name: str) -> Level | None:
    return next((level for level in LEVELS if level == name.lower()), None)


def load(name: str) -> Strategy:
    """Runs `file.py:function` afresh, so that two seats with one strategy share no globals."""
    file, _, function = name.rpartition(":")
    if not file.endswith(".py") or not function.isidentifier():
        raise LoadError(f"{name!r} is not a strategy. Give {', '.join(LEVELS)} or file.py:function.")
    path = Path(file).resolve()
    if not path.is_file():
        raise LoadError(f"There is no file {file}.")
    spec = importlib.util.spec_from_file_location(f"spoons_strategy_{next(_copies)}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # So that it can import its neighbours, as a script can.
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        advice = 'Code that is meant for `python FILE` alone belongs under `if __name__ == "__main__":`.'
        raise LoadError(f"{file} failed as it was loaded.\n{_trace(error)}{advice}") from error
    strategy: Strategy | None = getattr(module, function, None)
    if not callable(strategy):
        raise LoadError(f"{file} has no function `{function}`.")
    return strategy


def ask(strategy: Strategy, view: View) -> Move | None:
    """The strategy's move, well formed and with its round. It gets a copy of the view, as JSON would bring it."""
    try:
        answer: object = strategy(orjson.loads(orjson.dumps(view)))
    except TooSlow as error:
        raise StrategyFault(f"gave {error}.", view, _trace(error)) from None
    except (Exception, SystemExit) as error:
        raise StrategyFault(f"raised {type(error).__name__}.", view, _trace(error)) from error
    if answer is None:
        return None
    moves = _MOVES[view["game"]]
    if not (isinstance(answer, dict) and isinstance(answer.get("type"), str) and answer["type"] in moves):
        wanted = f"None, or a dict whose `type` is one of {', '.join(moves)}"
        raise StrategyFault(f"returned {answer!r:.200}, which is not a move. Return {wanted}.", view)
    body = {"round": view["round"]["number"], **answer}
    kind = moves[body.pop("type")]
    try:
        body = dict(COMMANDS.read(view["game"], kind, body, {}).given)
    except Refusal as refusal:
        raise StrategyFault(f"returned {answer!r:.200}, which is not a move. {refusal.detail}", view) from None
    body.pop("reaction_ms", None)  # Its pace says how quick it was.
    return {"type": kind.route.name, **body}


def is_press(game: str, move: Move) -> bool:
    return issubclass(_MOVES[game][move["type"]], PressMove)


def as_command(game: str, move: Move) -> Command:
    """For a move that `ask` returned."""
    return msgspec.convert(move, _MOVES[game][move["type"]])


def illegal(move: Move, code: str, detail: str, view: View) -> StrategyFault:
    return StrategyFault(f"made the illegal move {orjson.dumps(move).decode()}. {detail} ({code})", view)


def _trace(error: BaseException) -> str:
    """The traceback, less the frames that are not the author's."""
    trace = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parents[1]), "<frozen importlib")
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(ours)]
    return "".join(trace.format())
