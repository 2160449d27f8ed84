"""The routes that read a table's past."""

from typing import Annotated

from flask import render_template
from msgspec import Struct

from ...engine.declarations import Between
from ...engine.refusals import NoSuchRound, RoundNotOver
from ...engine.shapes import Replay, Scorecard
from ...runtime.history import History
from .reading import NoQuery, Reading, ReadRoute


class GameQuery(Struct):
    game: Annotated[int | None, Between(1), "An earlier game's number."] = None


def _history(reading: Reading) -> History:
    return reading.read(lambda live, update, viewer: History.of(live))


def _scorecard(reading: Reading, query: GameQuery) -> Scorecard:
    """Read the scorecard"""
    return _history(reading).scorecard(query.game)


def _printed_scorecard(reading: Reading, query: GameQuery) -> str:
    """The scorecard, for printing"""
    card = _scorecard(reading, query)
    rules = reading.service.node.context.games[card["game"]]
    return render_template("scorecard.html", code=reading.table_id, rules=rules, **card)


def _replay(reading: Reading, query: NoQuery) -> Replay:
    """Replay a finished round, with every card shown"""
    return _history(reading).replay(reading.round)


RECORD_ROUTES = (
    ReadRoute("getScorecard", "/scorecard", _scorecard, "Records"),
    ReadRoute("printScorecard", "/scorecard.html", _printed_scorecard, "Records", media_type="text/html"),
    ReadRoute("getRound", "/rounds/{round}", _replay, "Records", (NoSuchRound, RoundNotOver)),
)
