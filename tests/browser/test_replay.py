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


def test_an_earlier_game_is_told_with_its_own_word_and_sudden_death_has_no_letters(devices, api):
    table = api.dealt("9H 9S 9C KD", "2H 3H 4H 5H", "2S 3S 4S 5S")
    table.post("p2", "grab", round=1).ok()
    for word, number in (("X", 2), ("PIG", 3)):
        table.post("host", "rematch").ok()
        table.request("PATCH", "host", "", {"options": {"word": word}}).ok()
        table.post("host", "start").ok()
        table.post("p2", "grab", round=number).ok()
    player = devices.seated(table, "p2")
    player.tap("Scores")
    for game, penalty, caption in ((1, "S", "You take the S."), (2, "out", "You drop out.")):
        player.field("Show").select_option(f"Game {game}")
        expect(player.find(".scores .letter")).to_have_text(penalty)
        expect(player.find(".scores")).not_to_contain_text("X")
        player.tap("Round 1")
        player.field("Step").press("End")
        expect(player.find(".caption")).to_contain_text(caption)
        player.tap("Back")
