"""Both forms of each CSV, as LibreOffice opens them."""

import csv
import subprocess
from xml.etree import ElementTree

import pytest

from tests.evening.desks import REAL
from tests.support import programs

NAMES = ["Zoë Ångström-Núñez", 'Jo; "Jr", 李', "=1+1", "Bo;=2+2,=3+3"]
# What the import dialog offers: cells end at a comma, a semicolon or a tab. The encoding is left for it to find.
AS_OFFERED = "CSV:44/59/9,34"


def attribute(element, name):
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def cells(path):
    """Each row's cells, without the empty ones at its end. None may be a formula."""
    rows = []
    for row in ElementTree.parse(path).iterfind(".//{*}table-row"):
        found = []
        for cell in row:
            assert attribute(cell, "formula") is None
            is_number = attribute(cell, "value-type") == "float"
            value = int(attribute(cell, "value")) if is_number else "".join(cell.itertext()).strip()
            found += [value] * int(attribute(cell, "number-columns-repeated") or 1)
        while found and found[-1] == "":
            found.pop()
        rows.append(found)
    return rows


@pytest.mark.slow
def test_libreoffice_finds_the_columns_and_the_accents_in_both_forms(api, tmp_path):
    table = api.open(options=REAL | {"word": "X"})
    for name in NAMES:
        table.post("host", "players", name=name, guest=True).ok()
    table.post("host", "start").ok()
    for number in (1, 2, 3):
        table.post("host", "deal", round=number).ok()
        table.request("PUT", "host", f"rounds/{number}/result", {"loser": f"p{number + 1}"}).ok()
    for form, separator in (("comma", ","), ("semicolon", ";")):
        for record in ("scorecard", "standings"):
            text = table.get(None, f"{record}.csv?separator={separator}").body
            assert text.split('"')[2] == separator
            (tmp_path / f"{record}-{form}.csv").write_bytes(text.encode())
    convert = ["--headless", f"--infilter={AS_OFFERED}", "--convert-to", "fods", *tmp_path.glob("*.csv")]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run([programs.require("soffice"), profile, *convert], cwd=tmp_path, check=True, capture_output=True)

    for form, last in (("comma", "Bo;'=2+2,=3+3"), ("semicolon", "Bo;=2+2,'=3+3")):
        names = [*NAMES[:2], "'=1+1", last]
        assert cells(tmp_path / f"scorecard-{form}.fods") == [
            ["Round", *names, "Note"],
            [1, "", "out"],
            [2, "", "", "out"],
            [3, "", "", "", "out"],
            ["Standing", "winner", "out", "out", "out"],
        ]
        header, *rows = cells(tmp_path / f"standings-{form}.fods")
        assert header == ["Player", "Games", "Wins", "Place in game 1"]
        assert sorted(rows, key=lambda row: row[-1]) == [
            [names[seat], 1, int(place == 1), place] for place, seat in enumerate((0, 3, 2, 1), 1)
        ]


def test_any_other_separator_is_refused(api):
    assert api.open().get(None, "standings.csv?separator=|").problem == (422, "invalid")


def test_sudden_death_is_printed_as_out_and_never_as_its_letter_also_after_the_word_has_changed(api):
    table = api.open(3, True, options=REAL | {"word": "X"})
    table.request("PUT", "host", "rounds/1/result", {"loser": "p1"}).ok()
    for player, letters in (("p1", 0), ("p2", 1)):
        table.request("PATCH", "host", f"players/{player}", {"letters": letters}).ok()
    table.post("host", "rematch").ok()
    table.request("PATCH", "host", "", {"options": {"word": "XI"}}).ok()
    table.post("host", "start").ok()
    table.request("PUT", "host", "rounds/2/result", {"loser": "p1"}).ok()

    def rows(game):
        return list(csv.reader(table.get(None, f"scorecard.csv?game={game}").body.splitlines()[1:]))

    assert rows(1) == [
        ["1", "out", "", "", ""],
        ["", "put back in", "", "", "host"],
        ["", "", "put out", "", "host"],
        ["Standing", "", "out", "", ""],
    ]
    assert rows(2) == [["1", "X", "", "", ""], ["Standing", "X", "", "", ""]]
    pages = [table.get(None, f"scorecard.html?game={game}").body for game in (1, 2)]
    assert [("<b>out</b>" in page, "<b>X</b>" in page) for page in pages] == [(True, False), (False, True)]
