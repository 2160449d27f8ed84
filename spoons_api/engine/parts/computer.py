"""The interface of a game's computer players.

`rules/computers.py` times their moves, in the same way for every game.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple

from typing_extensions import TypeVar

from ..declare.logged import ShownEvent
from ..declare.messages import Move
from ..declare.units import Level, PlayerId, PlayTime
from ..table.chance import Chance
from ..table.state import Options_co, Player, Round_co, Score_co, Table

Tempo = Literal["instant", "pace", "notice"]


class Cue(NamedTuple):
    """A kind of move that a computer is about to make. It is due at `since` plus a delay whose range `tempo` sets."""

    move: str
    tempo: Tempo
    since: PlayTime
    nth: int = 0
    """Tells apart a round's cues for the same kind of move, so that each gets its own random delay."""


_Options = TypeVar("_Options", default=Any)
_RoundView = TypeVar("_RoundView", default=Any)
_You = TypeVar("_You", default=Any)
_Memory = TypeVar("_Memory", default=Any)


@dataclass(slots=True)
class Situation(Generic[_Options, _RoundView, _You, _Memory]):
    """Everything that a computer may use to choose a move.

    It comes from the seat's view, so no hidden card is in it.
    """

    cue: str
    """The kind of move that is due."""
    options: _Options
    round: _RoundView
    you: _You
    """What `Game.own_view` returns for the seat, with the seat's id added as `player`."""
    memory: _Memory
    level: Level
    chance: Chance
    """Random numbers that differ for each move."""
    mood: Chance
    """Random numbers that are the same for every move of a round."""


class Computer(ABC, Generic[Options_co, Round_co, Score_co]):
    """Chooses moves for computer players, for people who are away, and for the `spoons bot` command."""

    @abstractmethod
    def cues(self, table: Table[Options_co, Round_co, Score_co], player: Player) -> Iterator[Cue]:
        """Yields a cue for each kind of move that a computer in this seat would now make. A round is in play."""

    @abstractmethod
    def choose(self, situation: Situation) -> Move:
        """Returns a move of the kind that `situation.cue` names. The move must be legal, and must cause an event."""

    def memory(self, table: Table[Options_co, Round_co, Score_co], player: Player) -> object:
        """Returns what `choose` gets as `situation.memory`: facts that this seat was shown earlier in the round."""
        return None

    def cues_in_view(self, round_: Any, you: Any) -> dict[str, Tempo]:
        """Maps each kind of move that a computer would now make to its tempo, using only the seat's view.

        `spoons bot` uses this in place of `cues`.
        """
        return dict.fromkeys(you["can"], "pace")

    def recall(self, events: Sequence[ShownEvent], player: PlayerId) -> object:
        """Builds a computer's memory from the round's events so far. `spoons bot` uses this in place of `memory`."""
        return None
