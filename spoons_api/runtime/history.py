"""Scorecards and replays. A table's turn only notes where it stands: the log is read afterwards, beside the loop."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine import records
from ..engine.events import RoundDealt, RoundEnded
from ..engine.logged import LoggedEvent
from ..engine.refusals import NoSuchRound, NotFound, RoundNotOver
from ..engine.shapes import FinalScore, Replay, Scorecard
from ..engine.views import players_view
from ..store.base import DamagedTable, Entry, Store
from ..store.format import decode
from .clock import in_slices
from .context import TableContext
from .live import LiveTable

READ_ENTRIES = 256


def read_entries(store: Store, table_id: str, first: int, last: int) -> list[Entry]:
    entries = store.read(table_id, first, last)
    if len(entries) != last - first + 1:
        raise DamagedTable("an entry of the log is missing")
    return entries


class History(NamedTuple):
    """A table's past, up to one entry of its log."""

    context: TableContext
    table_id: str
    position: int
    game_number: int
    score: FinalScore
    rounds_dealt: int
    round_in_play: bool

    @classmethod
    def of(cls, live: LiveTable) -> "History":
        table, position = live.table, live.replica.head.position
        score: FinalScore = {"game": table.game, "players": players_view(table, live.game), "winner": table.winner}
        return cls(live.context, live.id, position, table.game_number, score, table.rounds_dealt, table.round_in_play)

    def scorecard(self, game_number: int | None) -> Scorecard:
        if game_number is not None and game_number > self.game_number:
            raise NotFound(f"There is no game {game_number}. This table is on game {self.game_number}.")
        landmarks = (event for _, event in self._landmarks())
        return records.scorecard(landmarks, game_number or self.game_number, self.score, self.context.games)

    def replay(self, number: int) -> Replay:
        if not 1 <= number <= self.rounds_dealt:
            raise NoSuchRound(f"That round has not been dealt. This table has dealt {self.rounds_dealt}.")
        if number == self.rounds_dealt and self.round_in_play:
            raise RoundNotOver("A round's cards stay hidden until it is over. Wait for `round_ended`.")
        landmarks = list(self._landmarks())
        first, last = (
            next(position for position, event in landmarks if records.is_about(event, kind, number))
            for kind in (RoundDealt, RoundEnded)
        )
        events = [event for _, event in _events(self._entries(first, last))]
        return records.replay(events, [event for _, event in landmarks], number)

    def _landmarks(self) -> Iterator[tuple[int, LoggedEvent]]:
        return _events(self.context.store.landmarks(self.table_id, 1, self.position))

    def _entries(self, first: int, last: int) -> Iterator[Entry]:
        for start in range(first, last + 1, READ_ENTRIES):
            yield from read_entries(self.context.store, self.table_id, start, min(last, start + READ_ENTRIES - 1))


def _events(entries: Iterable[Entry]) -> Iterator[tuple[int, LoggedEvent]]:
    return ((entry.position, event) for entry in in_slices(entries) for event in decode(entry.body).events)
