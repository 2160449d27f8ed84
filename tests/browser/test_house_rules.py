"""Pig and the other house rules, as a player meets them."""

from playwright.sync_api import expect

from spoons_api.engine.table.cards import DECK
from tests.browser.devices import finish_round
from tests.support.processes import until

ONE_PASS_FROM_ACES = {
    "hands": {"p1": ["AS", "AH", "AD", "KS"], "p2": ["KH", "KD", "QH", "QS"], "p3": ["QD", "QC", "KC", "AC"]}
}


def test_pig_is_one_tap_from_the_front_page_and_stays_pig_for_the_next_game(devices):
    player = devices.phone()
    player.field("Computers").select_option("2")
    aces = {"hands": {"p1": ["AS", "AH", "AD", "AC"]}}
    table = player.opens_sandbox(lambda: player.tap("Play Pig"), [aces] * 7)
    assert table.view()["options"].items() >= {"stock": False, "word": "PIG", "ends": "first_out"}.items()
    while (view := table.view())["status"] != "finished":
        table.post("host", "deal", round=view["round"]["number"] + bool(view["round"]["result"])).ok()
        table.post("p1", "grab", round=table.view()["round"]["number"]).ok()
        finish_round(table)
    player.sees("The fewest letters")
    player.tap("Play again")
    until(lambda: table.view()["status"] == "playing")
    player.sees("Passed: 0 of 3")


def test_without_a_stock_the_cards_move_together_and_a_win_can_be_shared(devices, api):
    options = {"stock": False, "word": "X", "ends": "first_out"}
    table = api.open(3, True, options=options, sandbox={"clock": "manual", "deals": [ONE_PASS_FROM_ACES]})
    player, tv = devices.seated(table, "p1"), devices.tv(f"/join/{table.id}#watch")
    expect(player.find(".hand .place")).to_have_count(4)
    player.tap("Pass king of spades")
    player.sees("Waiting for the others to pass")
    table.post("p3", "pass", card="AC").ok()
    tv.sees("Passed: 2 of 3")
    player.holds("AS AH AD")
    player.audit()
    table.post("p2", "pass", card="QS").ok()
    player.sees("You have four aces")
    player.tap("Grab")
    until(lambda: table.view()["round"]["phase"] == "scramble")
    table.post("p2", "grab", round=1).ok()
    table.advance(1000)
    player.sees("share the win!")
    expect(tv.find(".seat.winner")).to_have_count(2)


def test_a_host_chooses_pig_and_the_next_dealer_in_options(devices):
    host = devices.phone()
    table = host.opens_sandbox(lambda: host.tap("Host a party"))
    host.tap("Options")
    host.field("Play it as").select_option("Pig")
    host.field("The next dealer is").select_option("The loser")
    expect(host.field("Picking up")).to_have_count(0)
    host.tap("Done")
    chosen = {"stock": False, "word": "PIG", "ends": "first_out", "next_dealer": "loser"}
    until(lambda: table.view()["options"].items() >= chosen.items())


def test_in_spit_a_tap_stacks_a_card_on_its_equal(devices, api):
    # Slots of one and two cards, and one to spit. Nothing goes on a 2, nor on the other pile's 3.
    mine = ["8H", "JH", "8S", "2H"]
    theirs = [card for card in DECK if card not in (*mine, "3S")]
    theirs.insert(15, "3S")
    sandbox = {"seed": 1, "clock": "manual", "deals": [{"cards": {"p1": mine, "p2": theirs}}]}
    table = api.open(2, True, game="spit", options={"stack_equal": True}, sandbox=sandbox)
    table.advance(1500)
    player = devices.seated(table, "p1")
    player.sees("Tap a card to stack it on its equal")
    player.find('[data-anchor="p1 2"]').tap()
    expect(player.find('[data-anchor="p1 1"]')).to_have_accessible_name("Slot 1: 8 of spades, 2 cards")
    player.sees("No play for now")
