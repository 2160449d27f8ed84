"""A second tap neither repeats the first nor lands on what the first brought up. Cards and races wait for nothing."""

import pytest
from playwright.sync_api import expect

from spoons_api.engine.table.cards import DECK
from tests.browser.devices import CROWD, evening, finish_round, letters
from tests.browser.finger import Finger


def test_every_button_of_an_evening_is_double_tapped_and_nothing_happens_twice(devices, api):
    table = evening(api, CROWD[:12], start=False, word="SP")
    host = devices.seated(table, "host")
    finger = Finger(host)
    first, second, third = CROWD[:3]

    def culprit(name):
        return host.find(".culprit", has_text=name)

    finger.walk(("Shorter", "Sudden death"), ("Longer", "SPOONS for 12"))
    table.request("PATCH", "host", "", {"options": {"word": "SP"}}).ok()
    host.sees("SP for 12")
    finger.walk(("Options", "Out on spelling"), ("Done", "12 players"), ("Add guest", "Guest’s name"))
    host.field("Guest’s name").fill(CROWD[12])
    finger.walk(("Seat guest", "13 players"), ("Done", "13 players"))
    finger.walk(("Play here too", "Your cards will show"), ("Cancel", "13 players"))
    finger.walk(("Lock", "nobody can take over"), ("Lock anyway", "locked"))
    finger.walk(("Unlock", "Lock"), ("Second device", "It works once"), ("Done", "13 players"))
    finger.walk(("Start the game", "Who missed out?"), ("False grab", "Who grabbed falsely?"))
    finger.walk((culprit(first), f"Round 1: {first} grabbed falsely"), ("Deal round 2", "Who missed out?"))
    finger.walk(("Correct", "Correct round 1"), ("Cancel", "Who missed out?"), ("Correct", "Correct round 1"))
    finger.walk(("False grab", "Correct round 1"), (second, f"Round 1: {second} missed out"))
    assert {name: had for name, had in letters(table).items() if had} == {second: "S"}
    finger.walk(("Undo", "Round 1: no letter"), ("Void round", "Nobody takes"), ("Void the round", "Round void"))
    finger.walk((culprit(third), f"Did {third} lose round 2?"), ("Change the round", f"Round 2: {third} missed out"))
    finger.walk(("Correct", "Correct round 2"), ("Nobody", "Round 2: no letter"))
    assert not any(letters(table).values())

    finger.walk(("Seats", "Play goes down"), (f"Move {first} down", "Play goes down"))
    expect(host.find(".seating .name").nth(1)).to_have_text(first)
    finger.walk((f"Move {third} up", "Play goes down"))
    expect(host.find(".seating .name").nth(1)).to_have_text(third)
    finger.walk((f"More for {first}", "Remove from the table"), ("Rename", "New name"))
    host.field("New name").fill("Bo")
    finger.walk(("Save the name", "Remove from the table"), ("Back", "Play goes down"), ("More for Bo", "Rename"))
    finger.walk(("Sit out the next game", "Play the next game"), ("Play the next game", "Sit out the next game"))
    finger.walk(("One letter more", "Rename"))
    expect(host.find(".set-letters b")).to_have_text("S")
    finger.walk(("One letter more", "Put Bo out?"), ("Give the last letter", "12 players still in"))
    host.tap("Seats", "More for Bo")
    finger.walk(("One letter fewer", "13 players still in"))
    assert letters(table)["Bo"] == "S"
    finger.walk(("Remove from the table", "The game goes on"), ("Remove", "12 players still in"))
    host.tap("Seats", "More for Bo")
    finger.walk(("Bring back", "They keep their score"), ("Bring back", "13 players still in"))
    finger.walk(("Board", "Console"), ("Console", "Board"), ("Scores", "2 rounds"), ("Round 1", "Correct round 1"))
    finger.walk(("Cancel", "2 rounds"), ("Standings", "No game has been finished"), ("Back", "2 rounds"))
    finger.walk(("Close", "Round void"))
    finger.walk(("Menu", "Room code"), ("Sound is on", "Sound is off"), ("Sound is off", "Sound is on"))
    finger.walk(("Rules and keys", "Three to thirteen"), ("Back", "Room code"), ("Pause", "Paused"))
    finger.walk(("Resume", "Round void"))

    for player in table.view()["players"][:-1]:
        table.request("DELETE", "host", f"players/{player['id']}")
    finger.walk(("Scorecard", "2 rounds"), ("Close", "wins!"), ("Play again", "The letters are wiped"))
    finger.walk(("New game", "1 player at the table"))
    assert table.view()["game_number"] == 2
    finger.walk(("Menu", "Sound is on"), ("Second device", "It works once"), ("Done", "Sound is on"))
    finger.walk(("Sign out other hosts", "Seats are not touched"), ("Sign the others out", "1 player at the table"))
    finger.walk(("Menu", "Sound is on"), ("Leave the table", "for good"), ("Cancel", "Sound is on"))
    finger.walk(("Close the table", "for good"), ("Close it", "With friends"))
    assert finger.seen - finger.tried == {"Front page", "Sit down", "Leave"}, "the next test has those"


def test_a_double_tap_on_join_or_on_start_does_not_land_on_the_next_screen(devices, api):
    table = api.open(2, sandbox={"seed": 1, "clock": "manual"})
    guest = devices.phone(f"/join/{table.id}")
    guest.field("Your name").fill("Ash")
    finger = Finger(guest)
    finger.walk(("Join", "3 players"), ("Menu", "Sound is on"), ("Front page", "With friends"))
    finger.walk(
        (guest.find(".resume"), "3 players"),
        ("Menu", "Sound is on"),
        ("Leave the table", "give up"),
        ("Leave", "With friends"),
    )

    host = devices.seated(table, "host")
    host.tap("Play here too")
    host.field("Your name").fill("Wren")
    Finger(host).walk(
        ("Sit down", "3 players"), ("Add computer", "4 players"), ("Start the game", "Waiting for a card")
    )
    assert table.view()["round"]["result"] is None


@pytest.mark.parametrize(("max_rounds", "label"), [("To the last card", "Deal now"), ("1 round", "Play again")])
def test_a_late_slap_does_not_land_on_the_button_that_has_come_up(devices, max_rounds, label):
    mine = ["8H", "9H"]
    theirs = [card for card in DECK if card not in mine]
    player = devices.phone()
    player.tap("Options")
    player.field("Length").select_option(max_rounds)
    player.tap("Done")
    table = player.opens_sandbox(lambda: player.tap("Play Spit"), [{"cards": {"p1": mine, "p2": theirs}}])
    table.advance(1500)
    table.post("p1", "play", slot=1, centre="p1").ok()
    finger = Finger(player)
    finish_round(table)
    box = player.button(label).bounding_box()
    finger.pass_time(500)
    player.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert player.page.evaluate("taps") == 0
    player.sees("You hold" if label == "Deal now" else "Fewer cards after the last round. You hold 2")


def test_cards_and_a_grab_are_tapped_with_no_wait_between_them(devices, api):
    table = api.dealt("9H 9S 9C KD", "2H 3H 4H 5H", "2S 3S 4S 5S", stock="2C 9D")
    player = devices.seated(table, "p1")
    player.button("Draw").hover()
    Finger(player)
    for hand in ("9H 9S 9C KD 2C", "9H 9S 9C KD", "9H 9S 9C KD 9D"):
        expect(player.find(".hand button").last).to_be_enabled()
        player.find(".hand button").last.click()
        player.holds(hand)
    player.tap("Grab")
    player.sees("You have a spoon")
    assert player.page.evaluate("guards().length") == 0
