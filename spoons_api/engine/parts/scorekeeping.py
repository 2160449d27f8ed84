"""The interface of a game that is played at a real table, where the host reports each round's result.

At such a table no computer can play or stand in, and the table is never listed publicly. A player who leaves is out at
once, and the host can bring them back. The host can also correct the winner of an earlier game.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic

from ..declare.messages import Event
from ..table.events import PlayerReturned
from ..table.state import Options_co, Round_co, Score_co, Table


@dataclass(frozen=True)
class Scorekeeping(ABC, Generic[Options_co, Round_co, Score_co]):
    max_players: int
    """The most players allowed when the host reports the results. It replaces `Game.max_players`."""
    takes_guests: bool
    """Whether people can play without a device."""

    @abstractmethod
    def readmit(self, table: Table[Options_co, Round_co, Score_co], returned: PlayerReturned) -> Iterable[Event]:
        """Returns the events that bring a departed player back into the game. The first is `returned`."""

    @abstractmethod
    def host_can(self, table: Table[Options_co, Round_co, Score_co]) -> list[str]:
        """Returns the names of the game's own host commands that would have an effect now."""
