"""Whole games over bad networks."""

import pytest
from playwright.sync_api import expect

from spoons_api.engine.table.cards import DECK
from tests.browser.devices import NINES, finish_round
from tests.browser.networks import relay
from tests.support.processes import until

# The cards that are drawn in the frame after the next press.
NOTE_NEXT_FRAME = """(selector) => {
    window.nextFrame = new Promise((resolve) => addEventListener('pointerdown', () => requestAnimationFrame(() => {
        resolve([...document.querySelectorAll(`${selector} [data-card]`)].map((card) => card.dataset.card).join(' '));
    }), { once: true }));
}"""


@pytest.fixture
def network(devices, server):
    with relay(server) as devices.server:
        yield devices.server
        devices.close()


def short_game(api):
    """p1 is one draw from four of a kind in each round, and two rounds end the game."""
    deal = {"hands": {"p1": ["9H", "9S", "9C", "KD"]}, "stock": ["9D"], "dealer": "p1"}
    sandbox = {"seed": 1, "clock": "manual", "deals": [deal, deal]}
    return api.open(name="Ash", bots=["standard"] * 2, start=True, options={"word": "X"}, sandbox=sandbox)


def tap_and_look(player, control, cards):
    player.page.evaluate(NOTE_NEXT_FRAME, cards)
    control.tap()
    return player.page.evaluate("nextFrame")


def play_to_the_end(player, table):
    for number, last_words in enumerate(("drops out", "You win!"), 1):
        table.post("host", "deal", round=number).ok()
        player.sees("Draw a card")
        player.tap("Draw")
        assert tap_and_look(player, player.button("Pass king of diamonds"), ".hand") == "9H 9S 9C 9D"
        expect(player.button("Draw")).to_be_enabled()
        player.tap("Grab")
        until(lambda: table.view()["round"]["spoons"]["holders"])
        finish_round(table)
        player.sees(last_words)


def test_a_whole_game_with_websockets_blocked(devices, api, network):
    network.blocks_websockets = True
    table = short_game(api)
    play_to_the_end(devices.seated(table, "p1"), table)
    devices.close()  # Or the page would try another socket.
    assert any("WebSocket connection" in complaint for complaint in devices.complaints)
    devices.excuse("WebSocket connection")


def test_a_whole_game_300_ms_away_in_which_a_card_leaves_the_hand_as_it_is_tapped(devices, api, network):
    table = short_game(api)
    player = devices.seated(table, "p1")
    network.round_trip = 0.3
    play_to_the_end(player, table)


def test_a_card_of_spit_moves_as_it_is_tapped_and_comes_back_if_it_is_refused(devices, api, network):
    # Slots of one and two cards, and one to spit.
    mine = ["8H", "2H", "KH", "9H"]
    deals = [{"cards": {"p1": mine, "p2": [card for card in DECK if card not in mine]}}]
    table = api.open(2, True, game="spit", sandbox={"seed": 1, "clock": "manual", "deals": deals})
    table.advance(1500)
    player = devices.seated(table, "p1")
    pile, king = '[data-anchor="p1 centre"]', player.find('[data-anchor="p1 2"]')
    player.page.get_by_role("button", name="Right centre pile").tap()
    network.round_trip = 0.3
    # In one go, so that the second is made while the first is on its way.
    on_top = player.page.evaluate(
        """(pile) => ['1', '2'].map((key) => {
            dispatchEvent(new KeyboardEvent('keydown', { key, code: `Digit${key}` }));
            return document.querySelector(`${pile} .card`).dataset.card;
        })""",
        pile,
    )
    assert on_top == ["8H", "KH"]
    expect(king).to_have_accessible_name("Slot 2: king of hearts, 2 cards")
    expect(player.find(f"{pile} .card")).to_have_attribute("data-card", "8H")


def test_a_poor_connection_shows_by_its_seat_and_the_result_says_what_was_allowed_for_it(devices, api):
    sandbox = {"seed": 1, "clock": "manual", "deals": [{"hands": {"p1": NINES}}], "rtt_ms": {"p3": 300}}
    table = api.open(3, True, sandbox=sandbox)
    tv = devices.tv(f"/join/{table.id}#watch")
    far_away = table.socket("p3")
    expect(tv.page.get_by_role("group", name="Player 3")).to_contain_text("slow link")
    table.post("p1", "grab", round=1).ok()
    table.advance(400)
    table.post("p2", "grab", round=1, reaction_ms=360).ok()
    table.advance(200)
    table.post("p3", "grab", round=1, reaction_ms=300).ok()
    finish_round(table)
    tv.sees(
        "Player 2 missed the last spoon by 60 ms. Reactions count: up to 500 ms was allowed for Player 3’s slow link"
    )
    far_away.close()
