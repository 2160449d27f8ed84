"""Stepping through a finished round."""

from playwright.sync_api import expect

from tests.browser.devices import finish_round
from tests.browser.finger import Finger


def test_a_round_of_spoons_is_stepped_through_from_the_scorecard(devices, api):
    table = api.dealt("9H 9S 9C KD", "2H 3H 4H 5H", "2S 3S 4S 5S", stock="9D")
    table.post("p1", "draw").ok()
    table.post("p1", "pass", card="KD").ok()
    for player in ("p1", "p2"):
        table.post(player, "grab", round=1).ok()
    finish_round(table)
    player = devices.seated(table, "p3")
    player.tap("Scores", "Round 1")
    first_hand = player.find(".replay .laid-out").first
    expect(first_hand).to_have_accessible_name("9 of hearts, 9 of spades, 9 of clubs, king of diamonds")
    player.tap("Next")
    player.sees("Player 1 draws the 9 of diamonds")
    player.tap("Next")
    player.sees("Player 1 hands the king of diamonds to Player 2")
    player.audit()
    Finger(player).double_tap("Play", "step by step")
    expect(player.find(".caption")).to_contain_text("You take the S")
    expect(first_hand).to_have_accessible_name("9 of hearts, 9 of spades, 9 of clubs, 9 of diamonds")
