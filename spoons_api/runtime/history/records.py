"""Reads a table's scorecards, standings and replays from its log.

A job at the table only notes where the log ends. The request reads the log afterwards, so other tables do not wait.
"""

import weakref
from bisect import bisect_left
from collections import UserList
from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple

import gevent

from ...engine.declare.logged import LoggedEvent
from ...engine.declare.refusals import NoSuchRound, NotAllowed, NotFound, RoundNotOver
from ...engine.declare.units import Moment, PlayerId
from ...engine.records import scorecards
from ...engine.records.scorecards import GameRecord, IndexedEvent, indexed_among
from ...engine.records.standings import standings
from ...engine.records.steps import step_page
from ...engine.records.summaries import summarise
from ...engine.table.events import RoundDealt, RoundEnded
from ...engine.table.shapes import RecordHeading, Replay, Standings, StepPage
from ...engine.table.state import GameSummary, Result
from ...limits.cpu import THE_SERVICE, yielding
from ...store.base import Store
from ...store.format import decode
from .. import pager
from ..table.context import TableContext
from ..table.live import LiveTable
from ..table.snapshots import PastGame

_BEFORE_THE_FIRST = PastGame(last_round=0, last_seq=0, ended_in=1)
FREED_AT_ONCE = 100


class _YieldingList(UserList[IndexedEvent]):
    """A list whose iterator yields to the event loop, so that the engine can read a long game without blocking."""

    def __iter__(self) -> Iterator[IndexedEvent]:
        return yielding(self.data)


class _YieldingRecord(GameRecord):
    def make_rows(self) -> Iterator[Result]:
        return yielding(super().make_rows())


def _free_gradually(context: TableContext, events: list[IndexedEvent]) -> None:
    """Empties the list in small steps. Freeing thousands of decoded events at once takes tens of milliseconds."""
    with context.limits.cpu.on_behalf_of(THE_SERVICE):
        for _ in yielding(range(0, len(events), FREED_AT_ONCE)):
            del events[-FREED_AT_ONCE:]


def summaries_in(store: Store, table_id: str, position: int) -> Mapping[int, GameSummary]:
    """Returns the game summaries that the log entry at `position` holds, by game number."""
    [entry] = pager.forwards(store, table_id, position, position)
    return {summary.number: summary for summary in decode(entry.body).games}


class History(NamedTuple):
    """Reads a table's scorecards, standings and replays, as they stood at one entry of its log."""

    context: TableContext
    table_id: str
    heading: RecordHeading
    games: list[PastGame]
    """Where each game lies in the log, oldest first. The last is the current game."""
    in_memory: Mapping[int, GameSummary]
    """The game summaries that are not in the log yet, by game number."""
    names: Mapping[PlayerId, str]
    round_in_play: bool

    @classmethod
    def of(cls, live: LiveTable) -> "History":
        state, table = live.state, live.table
        return cls(
            live.context,
            live.id,
            RecordHeading(sandbox=table.sandbox is not None, kept_until=Moment(state.kept_until)),
            [*state.games, PastGame(table.rounds_dealt, table.public_seq, state.position)],
            {**table.past_games, table.game_number: summarise(table, live.game)},
            {person.id: person.name for person in table.people()},
            table.round_in_play,
        )

    def game(self, number: int | None = None) -> GameRecord:
        """Reads the record of a game, by default the current one."""
        number = number or len(self.games)
        if number > len(self.games):
            raise NotFound(f"There is no game {number}. This table is on game {len(self.games)}.")
        settings, [summary] = self.context.settings, self.summaries(range(number, number + 1))
        most = settings.max_scorecard_events if settings.rate_limits else None
        indexed = list(islice(self._indexed(number), most and most + 1))
        if most and len(indexed) > most:
            raise NotAllowed(f"A game of over {most} deals, results and rulings is too long to read round by round.")
        record = _YieldingRecord(self.context.games[summary.game], summary, _YieldingList(indexed))
        if len(indexed) > FREED_AT_ONCE:
            weakref.finalize(record, gevent.spawn, _free_gradually, self.context, indexed)
        return record

    def summaries(self, numbers: range) -> Iterator[GameSummary]:
        def recorded_in(number: int) -> int | None:
            return None if number in self.in_memory else self.games[number - 1].recorded_in

        for position, together in groupby(yielding(numbers), recorded_in):
            found = summaries_in(self.context.store, self.table_id, position) if position else self.in_memory
            yield from (found[number] for number in together)

    def standings(self) -> Standings:
        return standings(self.summaries(range(1, len(self.games) + 1)), self.names, self.heading)

    def replay(self, number: int) -> Replay:
        return scorecards.replay(*self._round(number), number, self.heading["sandbox"])

    def steps(self, number: int, first: int) -> StepPage:
        return step_page(*self._round(number), number, first, self.heading["sandbox"])

    def _indexed(self, number: int) -> Iterator[IndexedEvent]:
        """Reads the events for a game's scorecard. One entry can span two games, so events are picked by `seq`."""
        before, game = self.games[number - 2] if number > 1 else _BEFORE_THE_FIRST, self.games[number - 1]
        for entry in pager.indexed(self.context.store, self.table_id, before.ended_in, game.ended_in):
            record = decode(entry.body)
            found = indexed_among(record.events, entry.position, record.public_seq)
            yield from (one for one in found if before.last_seq < one.seq <= game.last_seq)

    def _round(self, number: int) -> tuple[GameRecord, Iterator[LoggedEvent]]:
        rounds_dealt = self.games[-1].last_round
        if not 1 <= number <= rounds_dealt:
            raise NoSuchRound(f"That round has not been dealt. This table has dealt {rounds_dealt}.")
        if number == rounds_dealt and self.round_in_play:
            raise RoundNotOver("A round's cards stay hidden until it is over. Wait for `round_ended`.")
        record = self.game(bisect_left(self.games, number, key=lambda game: game.last_round) + 1)
        first, last = (record.find(kind, number).position for kind in (RoundDealt, RoundEnded))
        entries = pager.forwards(self.context.store, self.table_id, first, last)
        return record, yielding(event for entry in entries for event in decode(entry.body).events)
