"""Makes scorecards and replays from a table's events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

import msgspec

from ..declare.logged import LoggedEvent, ShownEvent, as_event
from ..declare.messages import Event
from ..evolve import event_types
from ..game import Game
from ..table.commands import Deal
from ..table.events import ResultCorrected, RoundDealt, RoundEnded, Said, ScoreSet
from ..table.names import is_one_emoji
from ..table.options import SharedOptions
from ..table.shapes import PlayerView, RecordHeading, Replay, Scorecard
from ..table.state import GameSummary, Result

INDEXED_TYPES = frozenset(kind.type for kind in (RoundDealt, RoundEnded, ResultCorrected, ScoreSet))
"""The types of event that a scorecard needs. The store indexes them, so that reading a scorecard skips the moves."""


class IndexedEvent(NamedTuple):
    position: int
    """The position of the log entry that holds the event."""
    seq: int
    """The event's `seq` as a spectator sees it, counting only public events."""
    event: LoggedEvent

    def is_about(self, kind: type[RoundDealt | RoundEnded | ResultCorrected], round_number: int) -> bool:
        return self.event.type == kind.type and self.event.shown["round"] == round_number


def indexed_among(events: Iterable[LoggedEvent], position: int = 0, seq: int = 0) -> Iterator[IndexedEvent]:
    for event in events:
        seq += event.only is None
        if event.type in INDEXED_TYPES:
            yield IndexedEvent(position, seq, event)


@dataclass
class GameRecord:
    """One game of a table, finished or not: its summary, and the events of its deals, results and corrections."""

    rules: Game
    summary: GameSummary
    indexed: Sequence[IndexedEvent]

    @property
    def players(self) -> list[PlayerView]:
        return cast(list[PlayerView], self.summary.players)

    @cached_property
    def options(self) -> SharedOptions:
        return msgspec.convert(self.summary.options, self.rules.types.options)

    def typed(self, event: LoggedEvent) -> Event:
        return as_event(event, event_types(self.rules)[event.type])

    def events(self) -> Iterator[Event]:
        return (self.typed(mark.event) for mark in self.indexed)

    def make_rows(self) -> Iterable[Result]:
        return self.rules.records.rows(self.events(), self.options)

    @cached_property
    def rows(self) -> list[Result]:
        return list(self.make_rows())

    def find(self, kind: type[RoundDealt | RoundEnded], round_number: int) -> IndexedEvent:
        return next(mark for mark in self.indexed if mark.is_about(kind, round_number))

    def shown(self, wanted: Callable[[IndexedEvent], bool]) -> list[ShownEvent]:
        return [in_full(mark.event, mark.seq) for mark in self.indexed if wanted(mark)]

    @property
    def first_round(self) -> int:
        return cast(int, self.indexed[0].event.shown["round"])


def scorecard(record: GameRecord, heading: RecordHeading) -> Scorecard:
    return {
        "game": record.summary.game,
        "game_number": record.summary.number,
        "players": record.players,
        "winner": record.summary.winner,
        "winner_was": record.summary.winner_was,
        "host_scored": record.summary.host_scored,
        "results": record.summary.results,
        "rounds": record.rows,
        "adjustments": record.shown(lambda mark: mark.event.type == ScoreSet.type),
        **heading,
    }


def is_replayed(event: LoggedEvent) -> bool:
    """Whether a replay includes this event. It includes players' private events, but no internal event or text chat."""
    return event.only != [] and (event.type != Said.type or is_one_emoji(str(event.shown["text"])))


def round_events(events: Iterable[LoggedEvent], number: int) -> Iterator[LoggedEvent]:
    """Yields the events from a round's deal to its end.

    It stops there because the log entry that ends a round can also hold the next round's deal, which is still secret.
    """
    has_begun = False
    for event in events:
        has_begun = has_begun or (event.type == RoundDealt.type and event.shown["round"] == number)
        if has_begun:
            yield event
            if event.type == RoundEnded.type:
                return


def replay(record: GameRecord, events: Iterable[LoggedEvent], number: int, sandbox: bool) -> Replay:
    """Returns a finished round with every card shown. `events` must cover the round from its deal to its end."""
    told = filter(is_replayed, round_events(events, number))
    row, shape = record.rows[number - record.first_round], record.rules.types.result
    return {
        "number": number,
        "sandbox": sandbox,
        "deal": cast(Deal, (record.find(RoundDealt, number).event.hidden or {})["deal"]),
        "events": [in_full(event, seq) for seq, event in enumerate(told, 1)],
        "result": msgspec.convert(msgspec.to_builtins(row), shape),
        "corrections": record.shown(lambda mark: mark.is_about(ResultCorrected, number)),
    }


def in_full(event: LoggedEvent, seq: int) -> ShownEvent:
    """Returns an event as a replay shows it, with the private fields of the player whom it is about."""
    own = (event.own or {}).get(str(event.shown.get("player")), {})
    return ShownEvent({"seq": seq, "at": event.at, "type": event.type, **own, **event.shown})
