"""Whole games in Chromium, on the real server. Deals are stacked and the clock is manual."""

import re

from playwright.sync_api import expect

from spoons_api.engine.table.cards import DECK
from tests.browser.devices import LIT, NINES, finish_round, letters
from tests.support.processes import until

MARKUP = "<img src=x onerror=a()>"


def test_a_practice_game_is_played_to_its_end_by_keyboard(devices):
    player = devices.tv()
    player.audit()
    player.field("Computers").select_option("2")
    player.tab_to("Options")
    player.press("Enter")
    player.field("Out on spelling").select_option("Sudden death")
    player.audit()
    player.press("Escape")
    player.page.reload()
    player.tab_to("Play Spoons")
    first = {"hands": {"p1": ["9H", "9S", "9C", "KD"]}, "stock": ["2C", "9D"]}
    table = player.opens_sandbox(lambda: player.press("Enter"), [first, {"hands": {"p1": NINES}}])
    assert (table.view()["options"]["word"], len(table.view()["players"])) == ("X", 3)

    player.sees("Draw a card")
    player.press("d")
    player.holds("9H 9S 9C KD 2C")
    player.press("Enter")
    player.holds("9H 9S 9C KD")
    player.press("Enter")
    player.sees("You have four 9s")
    expect(player.find(".hand .matched")).to_have_count(4)
    expect(player.button("Grab")).to_have_class(LIT)
    expect(player.find("#urgent-news")).to_have_text("You have four 9s.")
    player.audit()

    player.tab_to("Pass 9 of hearts")
    player.press("4")
    player.holds("9H 9S 9C 9D")
    expect(player.button("Pass 9 of hearts")).to_be_focused()
    player.tab_to("Scores")
    player.press("Space")
    player.sees("You have a spoon")
    expect(player.find("dialog")).to_be_hidden()
    finish_round(table)
    player.sees("drops out")
    player.press("Space")
    expect(player.find("dialog")).to_be_hidden()
    expect(player.find(".seat.out")).to_have_count(1)

    player.press("Enter")
    expect(player.find(".scores")).to_contain_text(re.compile(r"\d+ ms"))
    until(lambda: table.view()["status"] == "paused")
    player.audit()
    player.press("Escape")
    until(lambda: table.view()["status"] == "playing")
    table.advance()
    player.sees("Round 2")
    player.press("Space")
    player.sees("You win!")
    player.audit()

    player.page.goto(devices.server.url)
    player.sees("You have won 1 of 1 game.")
    player.find(".resume").click()
    player.tap("Play again")
    until(lambda: table.view()["round"] and table.view()["round"]["number"] == 3)
    player.sees("Round 1")
    player.tap("Menu")
    player.tap("New game")
    player.sees("This one ends here")
    player.tap("New game")
    expect(player.find("dialog")).to_be_hidden()
    until(lambda: table.view()["round"] and table.view()["round"]["number"] == 4)
    player.sees("Draw a card")
    player.press("Space")
    player.sees("A false grab: no four of a kind, and no spoon had gone")
    player.tap("Deal now")
    player.sees("You are out. Stay and watch!")


def test_a_tv_and_three_phones_play_a_round_with_a_drag_and_a_reload(devices):
    tv = devices.tv()
    tv.tap("Options")
    tv.field("Preset").select_option("Party")
    tv.tap("Done")
    deal = {"hands": {"p1": ["9H", "9S", "9C", "KD"], "p2": ["2H", "3H", "4H", "5H"]}, "stock": ["9D"]}
    table = tv.opens_sandbox(lambda: tv.tap("Host a party"), [deal])
    expect(tv.find(".room-code")).to_have_text(table.id)
    expect(tv.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)

    ash, wren, kit = devices.phone(), devices.phone(f"/join/{table.id}"), devices.phone(f"/join/{table.id.lower()}")
    ash.field("Room code").fill(f"{table.id[:3]}-{table.id[3:]}".lower())
    wren.audit()
    for phone, name in ((ash, "Ash"), (wren, "Wren"), (kit, MARKUP)):
        phone.field("Your name").fill(name)
        phone.tap("Join")
        phone.sees("at the table")
    tv.sees(MARKUP)
    tv.audit()
    tv.tap("Start the game")

    ash.note_effects()
    ash.button("Draw").tap()
    ash.button("Pass king of diamonds").tap()
    wren.button("Draw").tap()
    wren.holds("2H 3H 4H 5H KD")
    start, end = ash.effects("flying")[-1]["x"]
    assert end < start, "the card should travel left"
    wren.page.reload()
    wren.holds("2H 3H 4H 5H KD")
    expect(tv.find(".seat")).to_have_count(3)
    expect(tv.find("[data-card]")).to_have_count(0)

    # A tap is not a drag. Then Wren starts one, and holds it through the redraw that Ash's grab causes.
    ash.find(".spoons").tap()
    ash.sees("Drag a spoon towards you")
    assert table.view()["round"]["spoons"]["holders"] == []
    wren.find(".spoons").hover()
    wren.page.mouse.down()
    tv.note_effects()
    ash.find(".spoons").drag_to(ash.find(".actions"))
    wren.sees("A spoon has gone")
    wren.page.mouse.move(180, 600)
    wren.page.mouse.up()
    wren.sees("Reaching for a spoon")
    finish_round(table)

    tv.sees(f"{MARKUP} takes the S")
    kit.sees("You take the S")
    kit.sees("Ash had four 9s. You did not grab in time")
    assert tv.effects("flash") and tv.effects("square tone")
    tv.audit()
    kit.audit()


def test_a_real_spoons_evening_with_a_double_tap_and_corrections(devices):
    host = devices.phone()
    table = host.opens_sandbox(lambda: host.tap("Real spoons"))
    host.tap("Options")
    host.field("Out on spelling").select_option("Your own word")
    host.field("Your word").fill("ox")
    host.tap("Done")
    host.tap("Add guest")
    for name in ("Ash", "Wren", "Kit"):
        host.field("Guest’s name").fill(name)
        host.tap("Seat guest")
        expect(host.field("Guest’s name")).to_have_value("")
    host.tap("Done")
    host.tap("Start the game")

    def culprit(name):
        return host.find(".culprit", has_text=name)

    def correct(number, name, *confirmation):
        host.tap("Correct")
        host.sees(f"Correct round {number}")
        host.tap(name, *confirmation)
        host.sees(f"Saved. Round {number}: {name}")

    host.sees("Put out 2 spoons. Ash deals.")
    host.audit()
    culprit("Wren").dblclick()
    host.sees("Wren takes the O")
    host.tap("Deal round 2")
    host.tap("False grab")
    culprit("Kit").click()
    host.sees("A false grab")
    host.tap("Deal round 3")
    host.sees("Who missed out?")
    assert letters(table) == {"Ash": "", "Wren": "O", "Kit": "O"}

    # Putting Wren out voids round 3, and round 2 is still the one to correct.
    correct(2, "Wren", "Change the round")
    host.sees("Round void")
    assert letters(table) == {"Ash": "", "Wren": "OX", "Kit": ""}
    correct(2, "Ash")
    assert letters(table) == {"Ash": "O", "Wren": "O", "Kit": ""}

    host.tap("Add guest")
    host.field("Guest’s name").fill("Bo")
    host.tap("Seat guest")
    host.tap("Seats")
    host.tap("Move Bo up")
    expect(host.find(".seating .name")).to_have_text(["Ash", "Wren", "Bo", "Kit"])
    expect(host.button("Move Bo up")).to_be_focused()
    host.audit()
    host.tap("Done")
    for number, name in enumerate(("Ash", "Wren", "Bo"), 4):
        host.tap(f"Deal round {number}")
        culprit(name).click()
    host.sees("Kit wins!")

    host.tap("Scorecard")
    with host.page.expect_popup() as printed:
        host.page.get_by_role("link", name="Print").click()
    expect(printed.value.locator("main")).to_contain_text("Kit wins.")


def test_peek_shows_the_spoons_only_while_v_is_held(devices, api):
    table = api.dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S", peek=True)
    player = devices.seated(table, "p2")
    table.post("p1", "peek").ok()
    table.post("p1", "grab", round=1).ok()
    player.sees("The spoons are covered")
    player.audit()

    player.page.keyboard.down("v")
    expect(player.page.get_by_label("1 of 2 spoons left")).to_be_visible()
    player.page.keyboard.up("v")
    player.sees("The spoons are covered")
    expect(player.button("Peek")).to_be_disabled()

    table.advance(3000)
    player.tap("Peek")
    expect(player.button("Grab")).to_have_class(LIT)
    player.find(".spoons").tap()
    player.sees("Reaching for a spoon")
    finish_round(table)
    player.sees("Player 3 takes the S")


def test_a_round_of_spit(devices):
    # Slots of one, two and three cards, and one to spit.
    mine = ["8H", "6H", "7H", "3H", "4H", "5H", "9H"]
    theirs = [card for card in DECK if card not in (*mine, "9S")]
    theirs.insert(15, "9S")
    player = devices.phone()
    table = player.opens_sandbox(lambda: player.tap("Play Spit"), [{"cards": {"p1": mine, "p2": theirs}}])
    player.sees("Ready to spit")
    table.advance(1500)

    def slot(number):
        return player.find(f'[data-anchor="p1 {number}"]')

    def on_pile(owner, card):
        expect(player.find(f'[data-anchor="{owner} centre"] .card')).to_have_attribute("data-card", card)

    on_pile("p1", "9H")
    player.audit()
    slot(3).tap()
    expect(slot(4)).to_have_accessible_name("Slot 4: 5 of hearts, 1 card")
    player.page.get_by_role("button", name="Right centre pile").tap()
    slot(1).tap()
    on_pile("p1", "8H")
    for key, card in (("2", "7H"), ("2", "6H"), ("4", "5H"), ("3", "4H"), ("3", "3H")):
        expect(slot(key).locator(".card")).to_have_attribute("data-card", card)
        player.press(key)
        on_pile("p1", card)
    expect(player.button("Slap")).to_have_class(LIT)
    player.button("Slap").tap()
    player.sees("Slapped!")
    finish_round(table)
    player.sees("You slap first")
    player.sees("You cleared, and the quicker slap took the smaller pile. You hold 1. Pepper holds 51")
    player.tap("Scores")
    expect(player.find(".scores")).to_contain_text("51")


def test_a_short_drag_down_from_the_button_grabs_and_no_name_card_or_code_is_translated(devices, api):
    table = api.dealt("9H 9S 9C 9D", "QH JH KH AH", "2S 3S 4S 5S", grab_gesture="drag", word="ZEBRA")
    player = devices.seated(table, "p1")
    player.button("Drag to grab").hover()
    player.page.mouse.down()
    player.page.mouse.move(180, 635)
    player.sees("You have a spoon")
    player.page.mouse.up()
    table.post("p3", "grab", round=1).ok()
    finish_round(table)
    player.sees("Player 2 takes the Z")
    for sheet, last_to_load in (("Scores", "1 round"), ("Menu", "Room code")):
        player.tap(sheet)
        player.sees(last_to_load)
        text = player.open_to_translation()
        assert "takes the" in text
        assert not re.findall(rf"Player \d|EBRA|{table.id}|\b[ZQJKA]\b", text), text
        player.tap("Close")


def test_spit_offers_a_slide_only_when_it_would_uncover_a_card(devices, api):
    # Slots of one and two cards, and one to spit. Nothing goes on a 2, nor on the other pile's 3.
    mine = ["8H", "JH", "6H", "2H"]
    theirs = [card for card in DECK if card not in (*mine, "3S")]
    theirs.insert(15, "3S")
    sandbox = {"seed": 1, "clock": "manual", "deals": [{"cards": {"p1": mine, "p2": theirs}}]}
    table = api.open(2, True, game="spit", sandbox=sandbox)
    table.advance(1500)
    player = devices.seated(table, "p1")
    player.sees("No play. Tap a stack")
    player.find('[data-anchor="p1 2"]').tap()
    player.sees("No play for now")
    assert "slide" in table.view("p1")["you"]["can"]
