"""Keeping the score of a game that is played at a real table.

The host reports each round there. So no computer can play or stand in, whoever leaves is out at once and can be brought
back, the table is never offered to strangers, and the winner of an earlier game can be put right.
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
    """The most players at such a table. It replaces `Game.max_players`."""
    takes_guests: bool
    """Whether people can play without a device."""

    @abstractmethod
    def readmit(self, table: Table[Options_co, Round_co, Score_co], returned: PlayerReturned) -> Iterable[Event]:
        """Puts someone who left back into the game."""

    @abstractmethod
    def host_can(self, table: Table[Options_co, Round_co, Score_co]) -> list[str]:
        """Which of the game's own commands for the host would now do something."""
