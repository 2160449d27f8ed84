"""Scorecards and standings, laid out for paper and for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...engine.records.scorecards import GameRecord
from ...engine.records.standings import participants
from ...engine.table.events import RoundEnded, ScoreSet
from ...engine.table.shapes import PlayerView, Standings
from ...runtime.clock import in_slices

MOST_GAME_COLUMNS = 250
"""A table can have had thousands of games and as many players, and each pair would be a cell."""

# Where the list separator is a semicolon, a spreadsheet begins a new cell after one, quoted or not.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")
_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join({name for month in _MONTHS.split() for name in (month, month[:3])})
_NUMBER_OR_DATE = re.compile(rf"(?=.*\d)(?:[\W\d]|{_MONTH})+(?:e[-+]?\d+|[ap]m)?|true|false", re.IGNORECASE)


class Download(NamedTuple):
    filename: str
    text: str


class Row(NamedTuple):
    label: str
    remark: str
    cells: list[list[str]]
    """Each player's lines. The first is set in bold."""


class ScoreGrid(NamedTuple):
    players: list[PlayerView]
    rows: list[Row]
    totals: list[list[str]]


def score_grid(record: GameRecord) -> ScoreGrid:
    rules, players, winner = record.rules, participants(record), record.score["winner"]
    rounds, rows = enumerate(record.rows, 1), []
    for mark in in_slices(record.landmarks):
        if mark.event.type == RoundEnded.type:
            in_game, round_ = next(rounds)
            cells = [rules.printed_cell(round_, player["id"]) for player in players]
            rows.append(Row(str(in_game), rules.printed_remark(round_), cells))
        elif mark.event.type == ScoreSet.type:
            change = ["", rules.printed_adjustment(record.typed(mark.event))]
            cells = [change if player["id"] == mark.event.shown["player"] else [""] for player in players]
            rows += [Row("", "host", cells)] * (change in cells)
    totals = [
        [rules.printed_score(one), "winner" if one["id"] == winner else "left" if one["left"] else "out" * one["out"]]
        for one in players
    ]
    return ScoreGrid(players, rows, totals)


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from working out `=1+1`, or from reading `007` as 7 or `May 2` as a date."""
    return f"'{name}" if _NUMBER_OR_DATE.fullmatch(name) else _FORMULA.sub("'", name)


def _csv(rows: Iterable[Sequence[str | int]]) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # Without it, Excel reads the file in the computer's own code page.
    csv.writer(out).writerows(in_slices(rows))
    return out.getvalue()


def _joined(cells: Iterable[list[str]]) -> list[str]:
    return [", ".join(filter(None, lines)) for lines in cells]


def scorecard_csv(grid: ScoreGrid) -> str:
    def rows() -> Iterable[list[str]]:
        yield ["Round", *(as_text(player["name"]) for player in grid.players), "Note"]
        for row in grid.rows:
            yield [row.label, *_joined(row.cells), row.remark]
        yield ["Standing", *_joined(grid.totals), ""]

    return _csv(rows())


def standings_csv(standings: Standings) -> str:
    games = standings["games"][-MOST_GAME_COLUMNS:]

    def rows() -> Iterable[list[str | int]]:
        yield ["Player", "Games", "Wins", *(f"Place in game {game['number']}" for game in games)]
        for player in standings["players"]:
            places = (game["places"].get(player["id"], "") for game in games)
            yield [as_text(player["name"]), player["games"], player["wins"], *places]

    return _csv(rows())
