"""How a game's computer players play. When they act is the same for every game: see `rules/computers.py`."""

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
    """Something that a seat has been shown, on which a computer would act after a delay."""

    move: str
    tempo: Tempo
    since: PlayTime
    nth: int = 0
    """Tells apart a round's cues for one move, so that each gets its own delay."""


_Options = TypeVar("_Options", default=Any)
_RoundView = TypeVar("_RoundView", default=Any)
_You = TypeVar("_You", default=Any)
_Memory = TypeVar("_Memory", default=Any)


@dataclass(slots=True)
class Situation(Generic[_Options, _RoundView, _You, _Memory]):
    """All that a computer has to go on: parts of its seat's view, never the table itself (T4)."""

    cue: str
    """The kind of move that is due."""
    options: _Options
    round: _RoundView
    you: _You
    """What `own_view` returns for the seat, and `player`."""
    memory: _Memory
    level: Level
    chance: Chance
    """Fresh for each move."""
    mood: Chance
    """The same all through a round."""


class Computer(ABC, Generic[Options_co, Round_co, Score_co]):
    """Plays for computer players, for people who are away, and for `spoons bot`."""

    @abstractmethod
    def cues(self, table: Table[Options_co, Round_co, Score_co], player: Player) -> Iterator[Cue]:
        """What this seat would act on now, in a round in play."""

    @abstractmethod
    def choose(self, situation: Situation) -> Move:
        """The move that answers a cue. It must be legal, and must change something."""

    def memory(self, table: Table[Options_co, Round_co, Score_co], player: Player) -> object:
        """What this seat was shown earlier in the round that `choose` may want."""
        return None

    def cues_in_view(self, round_: Any, you: Any) -> dict[str, Tempo]:
        """`cues`, for a computer that sits at a table over the API, and so has only its view."""
        return dict.fromkeys(you["can"], "pace")

    def recall(self, events: Sequence[ShownEvent], player: PlayerId) -> object:
        """`memory`, for such a computer, from the round's events so far."""
        return None
