"""Scorecards and replays: two more ways of reading a table's events."""

from collections.abc import Iterable
from typing import cast

from .commands import Deal
from .events import Rematch, ResultCorrected, RoundDealt, RoundEnded
from .evolve import event_types
from .game import Games
from .logged import LoggedEvent, ShownEvent, as_event
from .shapes import FinalScore, Replay, Scorecard
from .table import Result

LANDMARKS = frozenset(kind.type for kind in (RoundDealt, RoundEnded, ResultCorrected, Rematch))
"""The event types from which a scorecard can be made, and between which a replay lies."""


def scorecard(events: Iterable[LoggedEvent], game_number: int, current: FinalScore, games: Games) -> Scorecard:
    """`current` is the latest game's score. Earlier ones are in the log."""
    landmarks: list[LoggedEvent] = []
    number, score = 1, current
    for event in events:
        if event.type == Rematch.type:
            if number == game_number:
                score = cast(FinalScore, event.hidden)
                break
            number += 1
        elif number == game_number and event.type in LANDMARKS:
            landmarks.append(event)
    game = games[score["game"]]
    rows = game.scorecard_rows(as_event(event, event_types(game)[event.type]) for event in landmarks)
    return {**score, "game_number": game_number, "rounds": rows}


def is_about(event: LoggedEvent, kind: type[RoundDealt | RoundEnded | ResultCorrected], round_number: int) -> bool:
    return event.type == kind.type and event.shown["round"] == round_number


def replay(events: list[LoggedEvent], landmarks: Iterable[LoggedEvent], number: int) -> Replay:
    """A finished round with every card shown. `events` runs from its deal to its end, or further."""
    first = next(n for n, event in enumerate(events) if is_about(event, RoundDealt, number))
    last = next(n for n, event in enumerate(events) if is_about(event, RoundEnded, number))
    told = [event for event in events[first : last + 1] if event.only != []]
    corrections = [event for event in landmarks if is_about(event, ResultCorrected, number)]
    return {
        "number": number,
        "deal": cast(Deal, (events[first].hidden or {})["deal"]),
        "events": [_in_full(event, seq) for seq, event in enumerate(told, 1)],
        "result": cast(Result, [events[last], *corrections][-1].shown["result"]),
    }


def _in_full(event: LoggedEvent, seq: int) -> ShownEvent:
    own = (event.own or {}).get(str(event.shown.get("player")), {})
    return ShownEvent({"seq": seq, "at": event.at, "type": event.type, **own, **event.shown})
