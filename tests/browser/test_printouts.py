"""The scorecard and the standings, printed to PDF and read back."""

import subprocess
from xml.etree import ElementTree

from tests.browser.devices import CROWD, evening, report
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
