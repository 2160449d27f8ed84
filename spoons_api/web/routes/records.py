"""The routes for a table's records: scorecards, standings and replays."""

from functools import partial
from typing import Annotated

from flask import stream_template
from msgspec import Struct, field

from ...engine.declare.fields import Between
from ...engine.declare.refusals import NoSuchRound, NotAllowed, RoundNotOver
from ...engine.records.scorecards import GameRecord, scorecard
from ...engine.table.shapes import Replay, Scorecard, Standings, StepPage
from ...limits.cpu import yielding
from ...runtime.history.records import History
from . import printouts
from .reading import NoQuery, Reading, ReadRoute


class GameQuery(Struct):
    game: Annotated[int | None, Between(1), "An earlier game's number."] = None


_Separator = Annotated[printouts.Separator, "The cell separator. Spreadsheets in decimal-comma locales expect `;`."]


class CsvQuery(Struct):
    separator: _Separator = ","


class GameCsvQuery(GameQuery):
    separator: _Separator = ","


class StepsQuery(Struct):
    first: Annotated[int, Between(0), "How many steps to skip: the previous page's `next`."] = field(
        default=0, name="from"
    )


def _history(reading: Reading) -> History:
    return reading.service.node.history(reading.table_id, reading.token)


def _game(reading: Reading, query: GameQuery) -> tuple[GameRecord, Scorecard]:
    history = _history(reading)
    record = history.game(query.game)
    return record, scorecard(record, history.heading)


def _page(template: str, reading: Reading, **values: object) -> str:
    page = stream_template(template, code=reading.table_id, printouts=printouts, **values)
    return "".join(yielding(page))


def _scorecard(reading: Reading, query: GameQuery) -> Scorecard:
    """Read the scorecard"""
    return _game(reading, query)[1]


def _printed_scorecard(reading: Reading, query: GameQuery) -> str:
    """The scorecard, for printing"""
    record, card = _game(reading, query)
    started_at = record.summary.started_at if record.indexed else None
    return _page("scorecard.html", reading, grid=printouts.score_grid(record), started_at=started_at, **card)


def _scorecard_csv(reading: Reading, query: GameCsvQuery) -> printouts.Download:
    """The scorecard, for a spreadsheet"""
    record, card = _game(reading, query)
    name = f"{reading.table_id}-game-{card['game_number']}.csv"
    text = printouts.scorecard_csv(printouts.score_grid(record), card["sandbox"], query.separator)
    return printouts.Download(name, text)


def _standings(reading: Reading, query: NoQuery) -> Standings:
    """Read the standings over the table's finished games"""
    return _history(reading).standings()


def _printed_standings(reading: Reading, query: NoQuery) -> str:
    """The standings, for printing"""
    standings = _standings(reading, query)
    names = {player["id"]: player["name"] for player in standings["players"]}
    return _page("standings.html", reading, names=names, **standings)


def _standings_csv(reading: Reading, query: CsvQuery) -> printouts.Download:
    """The standings, for a spreadsheet"""
    text = printouts.standings_csv(_history(reading).standings(), query.separator)
    return printouts.Download(f"{reading.table_id}-standings.csv", text)


def _replay(reading: Reading, query: NoQuery) -> Replay:
    """Replay a finished round, with every card shown"""
    return _history(reading).replay(reading.round)


def _steps(reading: Reading, query: StepsQuery) -> StepPage:
    """Step through a finished round, with the state after each event"""
    return _history(reading).steps(reading.round, query.first)


_record_route = partial(ReadRoute, tag="Records", refusals=(NotAllowed,))
_ABOUT_A_ROUND = (NoSuchRound, RoundNotOver, NotAllowed)

RECORD_ROUTES = (
    _record_route("getScorecard", "/scorecard", _scorecard),
    _record_route("printScorecard", "/scorecard.html", _printed_scorecard, media_type="text/html"),
    _record_route("exportScorecard", "/scorecard.csv", _scorecard_csv, media_type="text/csv"),
    _record_route("getStandings", "/standings", _standings),
    _record_route("printStandings", "/standings.html", _printed_standings, media_type="text/html"),
    _record_route("exportStandings", "/standings.csv", _standings_csv, media_type="text/csv"),
    _record_route("getRound", "/rounds/{round}", _replay, refusals=_ABOUT_A_ROUND),
    _record_route("getSteps", "/rounds/{round}/steps", _steps, refusals=_ABOUT_A_ROUND),
)
