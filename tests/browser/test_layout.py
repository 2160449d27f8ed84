"""Full tables on small screens: the main control is in view, text can be read, and names can be told apart."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import CROWD, NINES, ON_ITS_SIDE, PHONE, SMALL_PHONE, TV, evening, finish_round

SCREENS = {"phone": PHONE, "small phone": SMALL_PHONE, "on its side": ON_ITS_SIDE, "tv": TV}
# The seats whose letters stick out, or lie under a time.
SPOILT_LETTERS = """() => [...document.querySelectorAll('.seat')].filter((seat) => {
    const box = (element) => element.getBoundingClientRect();
    const letters = box(seat.querySelector('.letters'));
    const isCovered = [...document.querySelectorAll('.seat .note')].map(box).some((note) =>
        note.top < letters.bottom - 1 && note.bottom > letters.top
        && note.left < letters.right && note.right > letters.left);
    return isCovered || letters.left < box(seat).left || letters.right > box(seat).right;
}).map((seat) => seat.ariaLabel)"""
GAPS_BETWEEN_RANKS = """(hand) => [...hand.children].map((rank) => {
    const range = new Range();
    range.selectNodeContents(rank);
    return range.getBoundingClientRect();
}).flatMap((ink, place, all) => (place ? [ink.left - all[place - 1].right] : []))"""


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_thirteen_players_fit_the_screen(devices, api, screen):
    sandbox = {"seed": 1, "clock": "manual", "deals": [{"hands": {"p1": NINES}}], "rtt_ms": {"p2": 300}}
    table = api.open(sandbox=sandbox)
    for name in CROWD:
        table.join(name)
    player = devices.seated(table, "p1", screen, reduced_motion="reduce")
    player.tells_apart(".roster", 13)
    player.is_legible()
    table.post("host", "start").ok()
    player.tells_apart(".seat", 12)
    player.fits()
    player.is_legible()
    expect(player.button("Grab")).to_be_in_viewport(ratio=1)
    for seat in range(1, 13):
        table.post(f"p{seat}", "grab", round=1).ok()
    finish_round(table)
    player.sees("Maximilian the Third takes the S")
    expect(player.find(".reason", has_text="slow link")).to_be_in_viewport(ratio=1)
    player.fits()
    player.is_legible()
    player.page.goto(f"{devices.server.url}/join/{table.id}#watch")
    player.tells_apart(".seat", 13)
    player.fits()


def test_the_end_of_a_party_game_says_why_and_keeps_its_buttons_in_view(devices, api):
    sandbox = {"seed": 1, "clock": "manual", "deals": [{"hands": {"p1": NINES}}] * 4, "rtt_ms": {"p1": 300}}
    table = api.open(room={"auto_start": True}, options={"word": "X"}, sandbox=sandbox)
    for name in CROWD[:5]:
        table.join(name)
    table.post("host", "start").ok()
    for number, too_early in enumerate(("p3", "p4", "p5"), 1):
        table.post(too_early, "grab", round=number).ok()
        table.post("host", "deal", round=number + 1).ok()
    table.post("p1", "grab", round=4).ok()
    player = devices.seated(table, "p2")
    player.sees("The last one in. Grandma Josephine Smith had four 9s. You did not grab in time")
    for screen in SCREENS.values():
        player.page.set_viewport_size(screen["viewport"])
        expect(player.find(".interlude")).to_be_in_viewport(ratio=1)

    for gone in ("p3", "p4", "p5"):
        table.request("DELETE", gone, f"players/{gone}").ok()
    player.sees("Needs 1 more player for another game")
    expect(player.button("Ready")).to_be_hidden()


def test_a_full_console_shows_every_name_and_the_next_step(devices, api):
    table = evening(api, CROWD, start=False)
    host = devices.seated(table, "host", PHONE | {"viewport": {"width": 375, "height": 553}})
    expect(host.button("Start the game")).to_be_in_viewport(ratio=1)
    host.tap("Start the game")
    host.find(".culprit").last.click()
    host.sees("Saved. Round 1")
    expect(host.button("Deal round 2")).to_be_in_viewport(ratio=1)

    host.page.set_viewport_size(PHONE["viewport"])
    host.fits()
    host.is_legible()
    host.tells_apart(".culprit", 13)
    assert min(name.bounding_box()["height"] for name in host.find(".culprit").all()) >= 44
    for sheet in ("Correct", "Seats", "Scores"):
        host.tap(sheet)
        host.tells_apart("dialog", 13)
        host.press("Escape")
    host.tap("Board")
    host.tells_apart(".tile", 13)
    host.fits()


def test_the_front_page_and_spit_fit_the_smallest_phones(devices):
    phone = devices.phone(screen=SMALL_PHONE)
    phone.audit()
    for screen in (ON_ITS_SIDE, SMALL_PHONE):
        phone.page.set_viewport_size(screen["viewport"])
        expect(phone.button("Join")).to_be_in_viewport(ratio=1)
    phone.opens_sandbox(lambda: phone.tap("Play Spit"))
    for screen in (SMALL_PHONE, ON_ITS_SIDE):
        phone.page.set_viewport_size(screen["viewport"])
        expect(phone.button("Slap")).to_be_in_viewport(ratio=1)
        expect(phone.find(".slots button .card").first).to_be_in_viewport(ratio=1)
        phone.is_legible()


def test_a_name_written_from_the_right_does_not_reorder_a_headline(devices, api):
    host = devices.seated(evening(api, ("שרה 2", "Ash", "Kit")), "host")
    host.find(".culprit").first.click()
    host.sees("takes the S")
    # Where the name's first letter, its digit and the verb are drawn.
    letter, digit, verb = host.find(".console h2").evaluate("""(headline) => ['ש', '2', 't'].map((sign) => {
        const texts = document.createNodeIterator(headline, NodeFilter.SHOW_TEXT, ({ data }) => +data.includes(sign));
        const [text, range] = [texts.nextNode(), new Range()];
        range.setStart(text, text.data.indexOf(sign));
        range.setEnd(text, text.data.indexOf(sign) + 1);
        return range.getBoundingClientRect().x;
    })""")
    assert digit < letter < verb


def test_like_names_wide_letters_tens_and_times_can_all_be_read_at_a_full_table(devices, api):
    deal = {"hands": {"p1": NINES, "p2": ["10H", "10S", "10C", "10D"]}}
    table = api.open(name="Ash", options={"word": "WWWWWWW"}, sandbox={"seed": 1, "clock": "manual", "deals": [deal]})
    for name in ("Christopher", "Christina"):
        table.post("host", "players", bot="standard", name=name).ok()
    table.post("host", "start", fill_to=13).ok()
    table.post("p1", "grab", round=1).ok()
    finish_round(table)
    player = devices.seated(table, "p1", SMALL_PHONE, reduced_motion="reduce")
    for screen in SCREENS.values():
        player.page.set_viewport_size(screen["viewport"])
        first, second = player.legible_names(".seat[aria-label^=Christ]")
        assert sorted([first[:7], second[:7]]) == ["Christi", "Christo"]
        assert player.page.evaluate(SPOILT_LETTERS) == []
    assert min(player.find('[data-anchor="p2"] .shown-hand').evaluate(GAPS_BETWEEN_RANKS)) >= 8
