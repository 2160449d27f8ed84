"""Asks a bot author's strategy for a move, validates the answer, and explains any mistake."""

import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast

import msgspec

from ..client import Event, Move, Strategy, StrategyView, View
from ..engine.declare.logged import ShownEvent
from ..engine.declare.messages import Command
from ..engine.declare.refusals import Refusal
from ..engine.declare.units import GameName, Level
from ..engine.rules.race import PressMove
from ..engine.table.commands import Back
from ..games import GAMES
from ..schemas.commands import CommandReader
from ..settings import Settings

PACE: Level = "standard"
"""Bot authors' strategies may move no faster than a built-in computer of this level."""

COMMANDS = CommandReader(GAMES, Settings())
_MOVES: Mapping[str, Mapping[str, type[Command]]] = {
    name: {kind.route.name: kind for kind in COMMANDS.all if kind in game.moves} | {Back.route.name: Back}
    for name, game in GAMES.items()
}


class BadAnswer(Exception):
    """An `exec:` program gave no usable answer. The message is printed after the program's name."""


class TooSlow(BaseException):
    """Interrupts a strategy that takes too long. As a BaseException, it gets past the author's `except Exception`."""


class StrategyFault(Exception):
    """A strategy crashed, hung or broke a rule. `view` is the last view that the strategy was given."""

    def __init__(self, what: str, view: View, trace: str = "") -> None:
        super().__init__(what)
        self.what, self.view, self.trace = what, view, trace

    def report(self, name: str, *context: str) -> str:
        view = msgspec.json.encode(self.view).decode()
        return "\n".join(filter(None, (f"{name} {self.what}", self.trace.rstrip(), *context, "Its view:", view)))


def with_events(view: View, events: Sequence[Event] | Sequence[ShownEvent]) -> StrategyView:
    return cast(StrategyView, {**view, "events": events})


def ask(strategy: Strategy, view: StrategyView) -> Move | None:
    """Calls the strategy with a copy of the view, and returns the validated move with its round number filled in."""
    try:
        answer: object = strategy(msgspec.json.decode(msgspec.json.encode(view)))
    except BadAnswer as error:
        raise StrategyFault(str(error), view) from None
    except TooSlow as error:
        raise StrategyFault(f"gave {error}.", view, author_traceback(error)) from None
    except (Exception, SystemExit) as error:
        raise StrategyFault(f"raised {type(error).__name__}.", view, author_traceback(error)) from error
    if answer is None:
        return None
    moves = _MOVES[view["game"]]
    if not (isinstance(answer, dict) and isinstance(answer.get("type"), str) and answer["type"] in moves):
        wanted = f"A move's `type` is one of {', '.join(moves)}. To wait, return None (null in JSON)."
        raise StrategyFault(f"returned {answer!r:.200}, which is not a move. {wanted}", view)
    assert view["round"], "it is asked only when it has a move"
    body = {"round": view["round"]["number"], **answer}
    kind = moves[body.pop("type")]
    try:
        body = COMMANDS.read(GameName(view["game"]), kind, body, {}).as_body()
    except Refusal as refusal:
        raise StrategyFault(f"returned {answer!r:.200}, which is not a move. {refusal.detail}", view) from None
    except TypeError as error:  # The answer holds a value that is not JSON.
        raise StrategyFault(f"returned {answer!r:.200}, which is not a move. {error}.", view) from None
    body.pop("reaction_ms", None)  # A strategy may not claim its own reaction time.
    return cast(Move, {"type": kind.route.name, **body})


def is_press(game: str, move: Move) -> bool:
    return issubclass(_MOVES[game][move["type"]], PressMove)


def as_command(game: str, move: Move) -> Command:
    """Turns a move that `ask` returned into the engine's command."""
    return msgspec.convert(move, _MOVES[game][move["type"]])


def illegal(move: Move, code: str, detail: str, view: View) -> StrategyFault:
    return StrategyFault(f"made the illegal move {msgspec.json.encode(move).decode()}. {detail} ({code})", view)


def author_traceback(error: BaseException) -> str:
    """Formats an error's traceback without this package's frames, so that the author sees only their own code."""
    trace = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parents[1]), "<frozen importlib")
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(ours)]
    return "".join(trace.format())
