"""Saves an arena game as a file that the web client's replay viewer can open."""

from typing import TypedDict

import msgspec

from ...client import View
from ...engine.declare.logged import logged
from ...engine.records.scorecards import GameRecord, indexed_among
from ...engine.records.steps import steps
from ...engine.records.summaries import summarise
from ...engine.table.shapes import Step
from ...games import GAMES
from .match import Match


class SavedRound(TypedDict):
    number: int
    steps: list[Step]


class SavedGame(TypedDict):
    table: View
    rounds: list[SavedRound]


def saved_game(match: Match) -> bytes:
    view = match.finish()
    events = [logged(event) for event in match.log]
    table = match.table
    summary = table.past_games.get(1) or summarise(table, GAMES[table.game])
    record = GameRecord(GAMES[summary.game], summary, list(indexed_among(events)))
    rounds = [
        SavedRound(number=number, steps=list(steps(record, events, number)))
        for number in range(1, match.table.rounds_dealt + 1)
    ]
    return msgspec.json.encode(SavedGame(table=view, rounds=rounds))
