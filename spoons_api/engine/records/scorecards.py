"""Scorecards and replays: two more ways of reading a table's events."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar, cast

import msgspec

from ..declare.logged import LoggedEvent, ShownEvent, as_event
from ..declare.messages import Event
from ..evolve import event_types
from ..game import Game, Games
from ..table.commands import Deal
from ..table.events import GameOver, PlayerReturned, Rematch, ResultCorrected, RoundDealt, RoundEnded, ScoreSet
from ..table.shapes import FinalScore, PlayerView, Replay, Scorecard
from ..table.state import Result, Table
from ..views import players_view

T = TypeVar("T")

LANDMARKS = frozenset(
    kind.type for kind in (RoundDealt, RoundEnded, ResultCorrected, ScoreSet, PlayerReturned, GameOver, Rematch)
)
"""The event types from which a scorecard can be made, and between which a replay lies."""


class Landmark(NamedTuple):
    position: int
    """Of its entry in the log."""
    seq: int
    """As a spectator counts."""
    event: LoggedEvent

    def is_about(self, kind: type[RoundDealt | RoundEnded | ResultCorrected], round_number: int) -> bool:
        return self.event.type == kind.type and self.event.shown["round"] == round_number


def landmarks_among(events: Iterable[LoggedEvent], position: int = 0, seq: int = 0) -> Iterator[Landmark]:
    for event in events:
        seq += event.only is None
        if event.type in LANDMARKS:
            yield Landmark(position, seq, event)


class Pacing(Protocol):
    """Lets a caller who shares a loop go through many items in slices."""

    def __call__(self, items: Iterable[T], /) -> Iterator[T]: ...


@dataclass
class GameRecord:
    """One game of a table's night, finished or not."""

    rules: Game
    score: FinalScore
    landmarks: list[Landmark]
    paced: Pacing

    def typed(self, event: LoggedEvent) -> Event:
        return as_event(event, event_types(self.rules)[event.type])

    def events(self) -> Iterator[Event]:
        return (self.typed(mark.event) for mark in self.paced(self.landmarks))

    @cached_property
    def rows(self) -> list[Result]:
        return list(self.paced(self.rules.scorecard_rows(self.events())))

    def find(self, kind: type[RoundDealt | RoundEnded], round_number: int) -> Landmark:
        return next(mark for mark in self.paced(self.landmarks) if mark.is_about(kind, round_number))

    def shown(self, wanted: Callable[[Landmark], bool]) -> list[ShownEvent]:
        return [in_full(mark.event, mark.seq) for mark in self.paced(self.landmarks) if wanted(mark)]

    @property
    def first_round(self) -> int:
        return cast(int, self.landmarks[0].event.shown["round"])


def score_of(table: Table, games: Games) -> FinalScore:
    return {"game": table.game, "players": players_view(table, games[table.game]), "winner": table.winner}


def _score_before(rematch: LoggedEvent) -> FinalScore:
    """The first release stored its players without `ready`, `program` and `data`."""
    score = cast(FinalScore, rematch.hidden)
    players = [cast(PlayerView, {"ready": False, "program": False, "data": {}, **one}) for one in score["players"]]
    return {**score, "players": players}


def game_records(
    landmarks: Iterable[Landmark], current: FinalScore, games: Games, paced: Pacing = iter
) -> Iterator[GameRecord]:
    """From the start of a game on. `current` is the latest game's score: earlier ones are in the log."""
    marks: list[Landmark] = []
    for mark in landmarks:
        if mark.event.type == Rematch.type:
            score = _score_before(mark.event)
            yield GameRecord(games[score["game"]], score, marks, paced)
            marks = []
        else:
            marks.append(mark)
    yield GameRecord(games[current["game"]], current, marks, paced)


def scorecard(record: GameRecord, game_number: int, sandbox: bool) -> Scorecard:
    return {
        **record.score,
        "game_number": game_number,
        "sandbox": sandbox,
        "rounds": record.rows,
        "adjustments": record.shown(lambda mark: mark.event.type == ScoreSet.type),
    }


def round_events(events: Iterable[LoggedEvent], number: int) -> Iterator[LoggedEvent]:
    """Those from a round's deal to its end. Their entries can also hold the next round's, which are still secret."""
    has_begun = False
    for event in events:
        has_begun = has_begun or (event.type == RoundDealt.type and event.shown["round"] == number)
        if has_begun:
            yield event
            if event.type == RoundEnded.type:
                return


def replay(record: GameRecord, events: Iterable[LoggedEvent], number: int) -> Replay:
    """A finished round with every card shown. `events` covers it, from its deal to its end."""
    told = (event for event in round_events(events, number) if event.only != [])
    row, shape = record.rows[number - record.first_round], record.rules.types.result
    return {
        "number": number,
        "deal": cast(Deal, (record.find(RoundDealt, number).event.hidden or {})["deal"]),
        "events": [in_full(event, seq) for seq, event in enumerate(told, 1)],
        "result": msgspec.convert(msgspec.to_builtins(row), shape),
        "corrections": record.shown(lambda mark: mark.is_about(ResultCorrected, number)),
    }


def in_full(event: LoggedEvent, seq: int) -> ShownEvent:
    own = (event.own or {}).get(str(event.shown.get("player")), {})
    return ShownEvent({"seq": seq, "at": event.at, "type": event.type, **own, **event.shown})
