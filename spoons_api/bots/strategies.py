"""Asking a strategy from outside the package for a move, and saying what it did wrong."""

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
"""The level at whose pace every outside strategy moves."""

COMMANDS = CommandReader(GAMES, Settings())
_MOVES: Mapping[str, Mapping[str, type[Command]]] = {
    name: {kind.route.name: kind for kind in COMMANDS.all if kind in game.moves} | {Back.route.name: Back}
    for name, game in GAMES.items()
}


class Misbehaved(Exception):
    """What a program did instead of answering, in words that follow its name."""


class TooSlow(BaseException):
    """Raised inside a strategy that does not return. Not an Exception, so that its own retry loop lets it through."""


class StrategyFault(Exception):
    """A strategy did something that no player may. `view` is what it had been shown."""

    def __init__(self, what: str, view: View, trace: str = "") -> None:
        super().__init__(what)
        self.what, self.view, self.trace = what, view, trace

    def report(self, name: str, *context: str) -> str:
        view = msgspec.json.encode(self.view).decode()
        return "\n".join(filter(None, (f"{name} {self.what}", self.trace.rstrip(), *context, "Its view:", view)))


def with_events(view: View, events: Sequence[Event] | Sequence[ShownEvent]) -> StrategyView:
    return cast(StrategyView, {**view, "events": events})


def ask(strategy: Strategy, view: StrategyView) -> Move | None:
    """The strategy's move, well formed and with its round. It gets a copy of the view, as JSON would bring it."""
    try:
        answer: object = strategy(msgspec.json.decode(msgspec.json.encode(view)))
    except Misbehaved as error:
        raise StrategyFault(str(error), view) from None
    except TooSlow as error:
        raise StrategyFault(f"gave {error}.", view, authors_trace(error)) from None
    except (Exception, SystemExit) as error:
        raise StrategyFault(f"raised {type(error).__name__}.", view, authors_trace(error)) from error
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
    except TypeError as error:  # It holds something that JSON cannot.
        raise StrategyFault(f"returned {answer!r:.200}, which is not a move. {error}.", view) from None
    body.pop("reaction_ms", None)  # Its pace says how quick it was.
    return cast(Move, {"type": kind.route.name, **body})


def is_press(game: str, move: Move) -> bool:
    return issubclass(_MOVES[game][move["type"]], PressMove)


def as_command(game: str, move: Move) -> Command:
    """Turns a move that `ask` returned into the engine's command."""
    return msgspec.convert(move, _MOVES[game][move["type"]])


def illegal(move: Move, code: str, detail: str, view: View) -> StrategyFault:
    return StrategyFault(f"made the illegal move {msgspec.json.encode(move).decode()}. {detail} ({code})", view)


def authors_trace(error: BaseException) -> str:
    """The traceback, less the frames that are not the author's."""
    trace = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parents[1]), "<frozen importlib")
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(ours)]
    return "".join(trace.format())
