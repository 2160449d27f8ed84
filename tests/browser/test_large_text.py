"""A phone of 360 by 640 whose owner has made the text larger, by its font or by zooming the page."""

import pytest
from playwright.sync_api import expect

from spoons_api.engine.table.cards import DECK
from tests.browser.devices import CROWD, NINES, PHONE, evening, finish_round

MANUAL = {"seed": 1, "clock": "manual"}
SIZES = {"150%": (24, 1), "200%": (32, 1), "zoomed to 200%": (16, 2)}
"""The browser's font size, and the page's zoom."""
# Whatever scrolls or is cut off, of the page and of the table's parts.
OVERFLOWING = """() => [...document.querySelectorAll('html, .table, .felt, .interlude, .prompt, .bar h1')]
    .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2)
    .map((box) => `${box.tagName}.${box.className}: ${box.scrollWidth} by ${box.scrollHeight}`)"""
# The words of controls and headings that are split over lines, or stick out of their button.
BROKEN_WORDS = """() => [...document.querySelectorAll('button, .button, h1, h2, legend')].flatMap((control) => {
    const texts = document.createNodeIterator(control, NodeFilter.SHOW_TEXT), broken = [], range = new Range();
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest('.unseen, .card, .name, .depth, .draw-label')) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\w+/g)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = range.getClientRects();
            if (lines.length > 1 || lines[0]?.right > control.getBoundingClientRect().right + 1) broken.push(word);
        }
    }
    return broken;
})"""
# Words that have not grown with the reader's size. What is printed on the felt need not.
SMALL_WORDS = """(least) => [...document.querySelectorAll('main *, dialog *')]
    .filter((element) => element.checkVisibility() && !element.closest('.card, .unseen, .seat, .piles, .spit-side'))
    .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
    .filter((element) => parseFloat(getComputedStyle(element).fontSize) < least)
    .map((element) => element.outerHTML)"""


class Reader:
    def __init__(self, open_phone, font, zoom):
        self.font = font
        self.phone = open_phone(
            PHONE | {"viewport": {"width": 360 // zoom, "height": 640 // zoom}, "device_scale_factor": zoom}
        )
        page = self.phone.page
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        page.reload()

    def can_read(self):
        page = self.phone.page
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate(SMALL_WORDS, 0.64 * self.font) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    def sees_without_scrolling(self, selector, how_many):
        parts = self.phone.find(selector)
        expect(parts).to_have_count(how_many)
        self.can_read()
        for part in parts.all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert self.phone.page.evaluate(OVERFLOWING) == []

    def reads_the_result(self, text):
        self.phone.sees(text)
        self.sees_without_scrolling(".interlude", 1)
        assert self.phone.find(".interlude").bounding_box()["width"] > 0.9 * self.phone.page.viewport_size["width"]


def seated(devices, table, who, size):
    return Reader(lambda screen: devices.seated(table, who, screen, reduced_motion="reduce"), *size)


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
@pytest.mark.parametrize("players", [4, 13])
def test_a_round_of_spoons(devices, api, size, players):
    deal = {"hands": {"p1": [*NINES[:3], "KD"]}, "stock": ["9D"]}
    table = api.open(room={"chat": "emoji"}, sandbox=MANUAL | {"deals": [deal], "rtt_ms": {"p2": 300}})
    for name in CROWD[:players]:
        table.join(name)
    table.post("host", "start").ok()
    reader = seated(devices, table, "p1", size)
    reader.phone.tap("Draw")
    reader.phone.sees("You have four 9s")
    reader.sees_without_scrolling(".spoons, .seat, .hand .card, .prompt, .action", players + 7)
    reader.phone.tap("Pass king of diamonds")
    reader.phone.tap("Grab")
    reader.phone.sees("You have a spoon")
    for seat in range(2, players):
        table.post(f"p{seat}", "grab", round=1).ok()
    finish_round(table)
    reader.reads_the_result("takes the S")


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_round_of_spit(devices, api, size):
    mine = ["8H", "9H"]
    deal = {"cards": {"p1": mine, "p2": [card for card in DECK if card not in mine]}}
    table = api.open(game="spit", name="Ash", bots=["standard"], start=True, sandbox=MANUAL | {"deals": [deal]})
    reader = seated(devices, table, "p1", size)
    table.advance(1500)
    playable = reader.phone.find(".slots .matched")
    expect(playable).to_be_visible()
    reader.sees_without_scrolling(".place, .prompt, .action", 14)
    playable.click()
    reader.phone.sees("Slap!")
    reader.phone.tap("Slap")
    reader.phone.sees("Slapped!")
    finish_round(table)
    reader.reads_the_result("You slap first")


def test_the_pages_and_sheets_round_a_game_keep_their_words_whole(devices):
    reader = Reader(lambda screen: devices.phone(screen=screen), *SIZES["200%"])
    phone = reader.phone

    def reads_sheets(*names):
        reader.can_read()
        for name in names:
            phone.tap(name)
            reader.can_read()
            phone.press("Escape")

    reads_sheets("Options", "Full rules")
    deals = [{"hands": {"p1": NINES}}] * 2
    table = phone.opens_sandbox(lambda: phone.tap("Host a party"), deals)
    for name in CROWD[:3]:
        table.join(name)
    phone.sees("3 players")
    reads_sheets("Seats", "Menu")
    table.request("PATCH", "host", "", {"options": {"word": "X"}}).ok()
    phone.tap("Start the game")
    phone.sees("Round 1")
    table.post("p3", "grab", round=1).ok()
    table.post("host", "deal").ok()
    table.post("p2", "grab", round=2).ok()
    reader.reads_the_result("wins")
    phone.tap("Scores")
    phone.sees("2 rounds")
    reader.can_read()
    phone.button("Print").or_(phone.page.get_by_role("link", name="Print")).scroll_into_view_if_needed()
    reader.can_read()
    phone.tap("Standings")
    phone.sees("kept until")
    reader.can_read()


def test_a_console_keeps_its_next_step_in_view(devices, api):
    reader = seated(devices, evening(api, CROWD[:6]), "host", SIZES["200%"])
    reader.phone.find(".culprit").last.click()
    reader.phone.sees("Saved. Round 1")
    reader.sees_without_scrolling(".next", 1)
