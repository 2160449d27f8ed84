"""The interface by which a game turns its rounds into a scorecard's rows, and prints them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic

from ..declare.messages import Event
from ..declare.units import PlayerId
from ..table.state import Options_co, Result, Round_co, Score_co, Table


class Records(ABC, Generic[Options_co, Round_co, Score_co]):
    """Makes and prints a game's scorecard. In each method, `options` are those with which that game was played."""

    @abstractmethod
    def rows(self, events: Iterable[Event], options: Any) -> Iterable[Result]:
        """Makes a scorecard's row for each finished round, from one game's deals, results and corrections."""

    @abstractmethod
    def printed_cell(self, row: Any, player: PlayerId, options: Any) -> list[str]:
        """Returns the lines of one player's cell in a printed row. The first line is printed in bold."""

    def printed_remark(self, row: Any) -> str:
        """Returns the note that is printed under a round's number."""
        return "void" if row.reason == "void" else ""

    def printed_adjustment(self, events: Sequence[Any], options: Any) -> str:
        """Returns the text that sums up the host's changes to one player's score between two results."""
        return ""

    def printed_score(self, player: Any, options: Any) -> str:
        """Returns the score that is printed under a player's column. `player` is that player's `PlayerView`."""
        return ""

    def prepare_steps(self, table: Table[Options_co, Round_co, Score_co], latest_first: Iterator[Event]) -> None:
        """Adds to `table` whatever `round_view` needs from earlier rounds, since a replay starts from a blank table.

        `latest_first` has the game's deals, results and corrections in reverse, starting with that round's result.
        """
