"""Replays a finished round as steps. A step is an event and the state after it, so a client need not know the rules."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..declare.logged import LoggedEvent
from ..declare.messages import Event
from ..evolve import evolve, is_shared
from ..table.events import GamePaused, GameResumed, RoundDealt, RoundEnded, TimeSkipped
from ..table.shapes import Step, StepPage
from ..table.state import Player, Table
from .scorecards import GameRecord, in_full, is_replayed, round_events

PAGE = 200
_FRAME: tuple[type[Event], ...] = (RoundDealt, RoundEnded, GamePaused, GameResumed, TimeSkipped)
"""The shared events that can change a round. `steps` applies these, and all of the game's own events."""


def _empty_table(record: GameRecord, number: int) -> Table:
    """Makes a bare table on which to replay a round. The deal holds all the cards, so no earlier move is needed."""
    rules, dealt_at = record.rules, record.find(RoundDealt, number).event.at
    table = Table(
        id="",
        game=rules.name,
        options=record.options,
        score=rules.types.score(),
        secret="",
        token_secret="",
        origin="",
        join_url=None,
        sandbox=None,
        opened_at=dealt_at,
        time=dealt_at,
        clock_offset=dealt_at,
        status="playing",
        players={one["id"]: Player(one["id"], one["name"], one["kind"]) for one in record.players},
        first_round=record.first_round,
    )
    end = record.indexed.index(record.find(RoundEnded, number))
    rules.records.prepare_steps(table, (record.typed(mark.event) for mark in record.indexed[end::-1]))
    return table


def steps(record: GameRecord, events: Iterable[LoggedEvent], number: int, first: int = 0) -> Iterator[Step]:
    """Yields a step for each event of the round's replay, from index `first` on. `events` must cover the round."""
    rules, table, seq = record.rules, _empty_table(record, number), 0
    games = {rules.name: rules}
    of_round = {kind.type for kind in _FRAME} | {kind.type for kind in rules.evolvers if not is_shared(kind)}
    for event in round_events(events, number):
        if event.type in of_round:
            evolve(table, record.typed(event), games)
        if is_replayed(event):
            seq += 1
            if seq > first:
                yield {
                    "event": in_full(event, seq),
                    "round": rules.round_view(table, False),
                    "cards": rules.cards(table),
                }


def step_page(record: GameRecord, events: Iterable[LoggedEvent], number: int, first: int, sandbox: bool) -> StepPage:
    found = list(islice(steps(record, events, number, first), PAGE + 1))
    return {"sandbox": sandbox, "steps": found[:PAGE], "next": first + PAGE if len(found) > PAGE else None}
