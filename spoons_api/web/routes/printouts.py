"""Scorecards and standings, laid out for paper and for spreadsheets."""

import csv
import io
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from itertools import chain
from typing import Literal, NamedTuple

from ...engine.declare.messages import Event
from ...engine.declare.units import Moment
from ...engine.records.scorecards import GameRecord
from ...engine.table.events import RoundEnded, ScoreSet
from ...engine.table.shapes import PlayerView, Standings
from ...engine.table.state import PlayerResult
from ...limits.cpu import yielding

MOST_CELLS = 500_000
"""The most cells (players times games) in a standings CSV's grid. Above it, each player's place in a game is a row."""
SANDBOX_NOTICE = "A sandbox table: its deals or its clock may be rigged."

LOCAL_TIMES_SCRIPT = (
    "for (const time of document.querySelectorAll('time')) time.textContent = new Date(time.dateTime)"
    ".toLocaleString([], { year: 'numeric', month: 'long', day: 'numeric', hour: 'numeric', minute: '2-digit' });"
)
"""Shows a printout's times in the browser's time zone. In UTC, an evening in America would be dated the next day."""
LOCAL_TIMES_HASH = f"'sha256-{b64encode(sha256(LOCAL_TIMES_SCRIPT.encode()).digest()).decode()}'"

Separator = Literal[",", ";"]

# Finds where a spreadsheet could see a formula: at the start of a cell, or after whichever of "," and ";" is not the
# file's separator. A spreadsheet that expects that character starts a new cell there, even inside quotes.
_FORMULA = {
    separator: re.compile(rf"(?:^|(?<={other}))(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")
    for separator, other in (",;", ";,")
}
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
    """The lines of text in each player's cell. The first line is printed in bold."""


class ScoreGrid(NamedTuple):
    players: list[PlayerView]
    rows: list[Row]
    totals: list[list[str]]

    def entries(self, row: Row) -> list[tuple[str, str]]:
        """Returns the row's non-empty cells, each with its player's name."""
        return [(player["name"], text) for player, text in zip(self.players, _joined(row.cells), strict=True) if text]


def score_grid(record: GameRecord) -> ScoreGrid:
    records, players, options = record.rules.records, record.players, record.options
    rounds, rows = enumerate(record.rows, 1), []
    adjustments: dict[object, list[Event]] = {}

    def add_adjustments() -> None:
        """Adds a row for each player whose score the host has set since the last result."""
        for adjusted, events in adjustments.items():
            change = ["", records.printed_adjustment(events, options)]
            cells = [change if player["id"] == adjusted else [""] for player in players]
            if any(change) and change in cells:
                rows.append(Row("", "host", cells))
        adjustments.clear()

    for mark in record.indexed:
        if mark.event.type == RoundEnded.type:
            add_adjustments()
            in_game, round_ = next(rounds)
            cells = [records.printed_cell(round_, player["id"], options) for player in players]
            rows.append(Row(str(in_game), records.printed_remark(round_), cells))
        elif mark.event.type == ScoreSet.type:
            adjustments.setdefault(mark.event.shown["player"], []).append(record.typed(mark.event))
    add_adjustments()
    results = {result.player: result for result in record.summary.results}
    totals = [[records.printed_score(one, options), _standing(one, results.get(one["id"]))] for one in players]
    return ScoreGrid(players, rows, totals)


def _standing(player: PlayerView, result: PlayerResult | None) -> str:
    if result and result.won:
        return f"winner, {rounds_away(result)}" if result.rounds_away else "winner"
    return "left, forfeit" if player["forfeit"] else "left" if player["left"] else "out" * player["out"]


def rounds_away(result: PlayerResult) -> str:
    return f"away for {result.rounds_away} round{'s' * (result.rounds_away != 1)}"


def remark(result: PlayerResult) -> str:
    """Returns the note that is printed beside a player's place, such as "forfeit"."""
    return "forfeit" if result.forfeit else rounds_away(result) if result.won and result.rounds_away else ""


def in_utc(moment: Moment) -> datetime:
    return datetime.fromtimestamp(moment // 1000, UTC)


def as_text(name: str, separator: Separator = ",") -> str:
    """Escapes a name with an apostrophe if a spreadsheet would take it for a formula, a number or a date."""
    return f"'{name}" if _NUMBER_OR_DATE.fullmatch(name) else _FORMULA[separator].sub("'", name)


def _csv(rows: Iterable[Sequence[str | int]], is_sandbox: bool, separator: Separator) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # A byte order mark, without which Excel does not read the file as UTF-8.
    # All text is quoted, since LibreOffice splits at both "," and ";" unless it is told otherwise.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(yielding(chain(rows, [[SANDBOX_NOTICE]] * is_sandbox)))
    return out.getvalue()


def _joined(cells: Iterable[list[str]]) -> list[str]:
    return [", ".join(filter(None, lines)) for lines in cells]


def scorecard_csv(grid: ScoreGrid, is_sandbox: bool, separator: Separator) -> str:
    def rows() -> Iterable[list[str]]:
        yield ["Round", *(as_text(player["name"], separator) for player in grid.players), "Note"]
        for row in grid.rows:
            yield [row.label, *_joined(row.cells), row.remark]
        yield ["Standing", *_joined(grid.totals), ""]

    return _csv(rows(), is_sandbox, separator)


def standings_csv(standings: Standings, separator: Separator) -> str:
    games, players = standings["games"], standings["players"]
    is_wide = len(games) * len(players) <= MOST_CELLS
    columns = games if is_wide else []
    is_marked = any(player["forfeits"] or player["wins_with_rounds_away"] for player in players)

    def rows() -> Iterable[Sequence[str | int]]:
        marks = ["Forfeits", "Wins with rounds away"] * is_marked
        yield ["Player", "Games", "Wins", *(f"Place in game {game['number']}" for game in columns), *marks]
        for player in players:
            places = (game["places"].get(player["id"], "") for game in columns)
            counts = [player["forfeits"], player["wins_with_rounds_away"]] * is_marked
            yield [as_text(player["name"], separator), player["games"], player["wins"], *places, *counts]
        if not is_wide:
            yield from ((), ("Player", "Game", "Place"))
            for game in games:
                yield from ((as_text(one.name, separator), game["number"], one.place) for one in game["results"])

    return _csv(rows(), standings["sandbox"], separator)
