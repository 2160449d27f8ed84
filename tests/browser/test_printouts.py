"""The scorecard and the standings, printed to PDF and read back."""

import re
import subprocess
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.devices import CLAN, CROWD, PHONE, evening, report
from tests.support import programs

PAPERS = {"A4": 595, "Letter": 612}
MARGIN = 34
"""In points, as the widths are."""
NAMES = [*CROWD[:10], "W" * 24, "Zoë Ångström-Núñez", "=1+1 <b>"]


def printed(page, paper):
    """Each page's text, without its spacing. No word may lie in a margin or on another."""
    pdf = page.pdf(format=paper)
    found = subprocess.run(
        [programs.require("pdftotext"), "-bbox", "-raw", "-", "-"], input=pdf, capture_output=True, check=True
    )
    pages = []
    for sheet in ElementTree.fromstring(found.stdout).findall(".//{*}page"):
        words = [(word.text, *(float(word.get(edge)) for edge in ("xMin", "xMax", "yMin", "yMax"))) for word in sheet]
        for place, (text, left, right, top, bottom) in enumerate(words):
            assert left >= MARGIN - 1 and right <= PAPERS[paper] - MARGIN + 1, text
            for other, *box in words[:place]:
                assert min(right, box[1]) - max(left, box[0]) < 1 or min(bottom, box[3]) - max(top, box[2]) < 1, (
                    text,
                    other,
                )
        pages.append("".join(word[0] for word in words))
    return pages


def test_thirteen_long_names_are_whole_on_every_page_of_a4_and_letter(devices, api):
    table = evening(api, NAMES, word="PIG")
    table.request("PATCH", "host", "players/p13", {"letters": 2}).ok()
    for number, loser in enumerate([None] * 8 + [f"p{player}" for player in range(1, 13)] * 3, 1):
        report(table, number, loser)
    whole = [name.replace(" ", "") for name in NAMES]
    page = devices.tv(f"{table.path}/scorecard.html").page
    for paper in PAPERS:
        pages = printed(page, paper)
        assert len(pages) > 1, "so that the heading has to be repeated"
        assert [name for name in whole for text in pages if name not in text] == []
        assert "2more" in pages[0] and pages[-1].count("PIG") >= 12 and pages[-1].endswith("winner")
    page.goto(f"{devices.server.url}{table.path}/standings.html")
    for paper in PAPERS:
        [text] = printed(page, paper)
        assert [text.count(name) for name in whole] == [2] * 13


@pytest.mark.parametrize("players", [6, 13])
def test_a_phone_shows_every_player_of_a_printout_without_scrolling_sideways(devices, api, players):
    table = evening(api, CROWD[:players], word="SPOONS")
    for number in range(1, 7):
        report(table, number, f"p{players}")
    table.post("host", "deal").ok()
    table.request("PUT", "host", "rounds/7/result", {"loser": "p1", "reason": "false_grab"}).ok()
    phone = devices.phone(f"{table.path}/scorecard.html")
    names = phone.find("th bdi:visible")
    expect(names).to_have_text(CROWD[:players])
    for box in phone.find("th:visible, td:visible").evaluate_all(
        "all => all.map((one) => one.getBoundingClientRect())"
    ):
        assert 0 <= box["left"] < box["right"] <= 360
    expect(phone.find("b:visible", has_text="SPOONS")).to_have_count(1)
    phone.audit()


def test_a_printout_is_dated_in_the_readers_time_zone(devices, api):
    table = evening(api, word="X")
    report(table, 1, "p1")
    report(table, 2, "p2")
    began = table.get(None, "standings")["games"][0]["started_at"] // 1000
    for record in ("scorecard", "standings"):
        utc = datetime.fromtimestamp(began, UTC)
        assert f"{utc.day} {utc:%B %Y, %H:%M} UTC" in table.get(None, f"{record}.html").body
        # At any hour, one of these two is on another day than UTC.
        for zone, hours in (("Etc/GMT+12", -12), ("Etc/GMT-14", 14)):
            phone = devices.phone(f"{table.path}/{record}.html", PHONE | {"timezone_id": zone, "locale": "en-GB"})
            there = utc + timedelta(hours=hours)
            expect(phone.find("time").first).to_have_text(re.compile(rf"{there.day} {there:%B %Y} .*:{there:%M}$"))


def test_twenty_six_long_names_are_printed_whole(devices, api):
    table = evening(api, CLAN, word="X")
    for number in range(1, 26):
        report(table, number, f"p{number}")
    whole = [name.replace(" ", "") for name in CLAN]
    for record in ("scorecard", "standings"):
        page = devices.tv(f"{table.path}/{record}.html").page
        for paper in PAPERS:
            text = "".join(printed(page, paper))
            assert [name for name in whole if name not in text] == []
