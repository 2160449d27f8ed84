"""A table's past. Its turn only notes where it stands: the log is read afterwards, beside the loop."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.declare.logged import LoggedEvent
from ...engine.declare.refusals import NoSuchRound, NotFound, RoundNotOver
from ...engine.declare.units import Moment
from ...engine.game import Games
from ...engine.records import scorecards as records
from ...engine.records.scorecards import GameRecord
from ...engine.records.standings import standings
from ...engine.records.steps import step_page
from ...engine.table.events import GameOver, RoundDealt, RoundEnded
from ...engine.table.shapes import FinalScore, Replay, Standings, StepPage
from ...store.base import DamagedTable, Entry, Store
from ...store.format import decode
from ..clock import free_in_slices, in_slices
from ..table.live import LiveTable
from .landmarks import Landmarks

READ_ENTRIES = 256


def read_entries(store: Store, table_id: str, first: int, last: int) -> list[Entry]:
    entries = store.read(table_id, first, last)
    if len(entries) != last - first + 1:
        raise DamagedTable("an entry of the log is missing")
    return entries


class History(NamedTuple):
    """A table's past, up to one entry of its log."""

    log: Landmarks
    games: Games
    game_number: int
    score: FinalScore
    sandbox: bool
    rounds_dealt: int
    round_in_play: bool

    @classmethod
    def of(cls, live: LiveTable) -> "History":
        table, games, settings = live.table, live.context.games, live.context.settings
        most_in_a_game = settings.max_scorecard_events if settings.rate_limits else None
        log = Landmarks(live.context.store, live.id, live.replica.head.position, most_in_a_game)
        score, sandbox = records.score_of(table, games), table.sandbox is not None
        return cls(log, games, table.game_number, score, sandbox, table.rounds_dealt, table.round_in_play)

    def game(self, number: int) -> GameRecord:
        if number > self.game_number:
            raise NotFound(f"There is no game {number}. This table is on game {self.game_number}.")
        return next(self._records(self.log.from_game(number, self.game_number)))

    def standings(self) -> Standings:
        return standings(self._records(self.log.onwards(1)), self._next_game_over)

    def replay(self, number: int) -> Replay:
        return records.replay(*self._round(number), number)

    def steps(self, number: int, first: int) -> StepPage:
        return step_page(*self._round(number), number, first)

    def _round(self, number: int) -> tuple[GameRecord, Iterator[LoggedEvent]]:
        if not 1 <= number <= self.rounds_dealt:
            raise NoSuchRound(f"That round has not been dealt. This table has dealt {self.rounds_dealt}.")
        if number == self.rounds_dealt and self.round_in_play:
            raise RoundNotOver("A round's cards stay hidden until it is over. Wait for `round_ended`.")
        record = next(self._records(self.log.from_game_of_round(number, self.rounds_dealt)))
        return record, self._events(*(record.find(kind, number).position for kind in (RoundDealt, RoundEnded)))

    def _records(self, landmarks: Iterator[records.Landmark]) -> Iterator[GameRecord]:
        for record in records.game_records(landmarks, self.score, self.games, in_slices):
            free_in_slices(record.landmarks, after=record)
            yield record

    def _next_game_over(self, position: int) -> Moment:
        return next(event.at for event in self._events(position + 1, self.log.last) if event.type == GameOver.type)

    def _events(self, first: int, last: int) -> Iterator[LoggedEvent]:
        for start in range(first, last + 1, READ_ENTRIES):
            page = read_entries(self.log.store, self.log.table_id, start, min(last, start + READ_ENTRIES - 1))
            for entry in in_slices(page):
                yield from decode(entry.body).events
