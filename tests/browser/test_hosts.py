"""A party's hosts, and who plays which game."""

from playwright.sync_api import expect

from tests.browser.devices import evening, finish_round, report
from tests.support.processes import until

HANDS = ("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S")


def test_a_party_of_three_plays_spoons_then_spit_then_spoons_and_the_standings_are_right(devices):
    ash = devices.phone()
    ash.tap("Shorter", "Shorter")
    table = ash.opens_sandbox(lambda: ash.tap("Host a party"))
    ash.tap("Play here too")
    ash.field("Your name").fill("Ash")
    ash.tap("Sit down")
    wren, kit = devices.phone(f"/join/{table.id}"), devices.phone(f"/join/{table.id}")
    wren.joins("Wren")
    kit.joins("Kit")

    def play_spoons(*losers):
        for phone in (ash, wren, kit):
            phone.tap("Ready")
        for number, loser in enumerate(losers, 1):
            if number > 1:
                table.post("host", "deal").ok()
            loser.sees(f"Round {number}")
            loser.tap("Grab")
            until(lambda: table.view()["round"]["result"])

    play_spoons(ash, wren)
    ash.sees("Kit wins!")
    ash.tap("Play again")
    ash.field("Game").select_option("Spit, for two")
    ash.sees("Which two play?")
    ash.tap("Wren", "Kit")
    ash.audit()
    ash.tap("Play Spit")
    expect(kit.find(".roster li", has_text="Ash")).to_contain_text("sitting out")
    ash.tap("Options")
    ash.field("Length").select_option("1 round")
    ash.tap("Done")
    until(lambda: table.view()["options"]["max_rounds"] == 1)
    ash.tap("Start the game")
    ash.sees("You are sitting this game out")
    expect(ash.find(".spit-player .name")).to_have_text(["Kit", "Wren"])
    expect(ash.button("Slap")).to_be_hidden()
    kit.tap("Menu", "Leave the table", "Leave")
    ash.sees("Wren wins!")

    ash.tap("Play again")
    kit.field("Room code").fill(table.id)
    ash.field("Game").select_option("Spoons, all on screen")
    expect(wren.find(".roster")).not_to_contain_text("sitting out")
    kit.tap("Join")
    ash.sees("3 players")
    play_spoons(wren, ash)
    wren.sees("Kit wins!")
    wren.tap("Scores", "Standings")
    expect(wren.find(".scores tbody tr")).to_have_text(["Kit1 forfeit23", "Wren13", "Ash02"])


def test_a_host_names_another_every_screen_shows_it_and_anyone_can_sit_out(devices, api):
    table = api.open(4, sandbox={"seed": 1, "clock": "manual"})
    tv, phone = devices.seated(table, "host"), devices.seated(table, "p2")
    tv.tap("Seats", "More for Player 2", "Make a host")
    phone.sees("You are a host now")
    tv.press("Escape")
    expect(tv.find(".roster li", has=tv.page.get_by_label("Host"))).to_contain_text("Player 2")
    phone.tap("Sit out")
    tv.sees("sitting out")
    phone.tap("Join in", "Seats", "More for Player 4", "Sit out")
    phone.press("Escape")
    tv.sees("sitting out")
    phone.tap("Start the game")
    expect(tv.find(".seat .name")).to_have_count(3)
    expect(tv.page.get_by_role("group", name="Player 2").get_by_label("Host")).to_be_visible()
    phone.tap("Menu")
    phone.sees("Host: you")
    expect(phone.button("Close the table")).to_be_hidden()
    tv.tap("Menu", "Sign out other hosts", "Sign the others out")
    phone.sees("You are no longer a host")
    expect(phone.find(".hand [data-card]")).to_have_count(4)


def test_a_watcher_takes_over_a_full_and_finished_table_of_guests_whose_host_has_gone(devices, api):
    table = evening(api, word="X")
    report(table, 1, "p1")
    report(table, 2, "p2")
    table.request("PATCH", "host", "", {"room": {"host_claim_ms": 5000, "max_players": 3, "locked": True}}).ok()
    phone = devices.phone(f"/join/{table.id}#watch")
    phone.sees("The table is locked, so a watcher cannot take over")
    table.request("PATCH", "host", "", {"room": {"locked": False}}).ok()
    phone.sees("The host is offline")
    phone.tap("Take over", "Scores")
    expect(phone.find(".scores .name")).to_have_text(["Ash", "Wren", "Kit"])
    phone.tap("Close", "Menu", "New game", "New game", "Start the game")
    until(lambda: table.view()["status"] == "playing")
    assert list(table.view()["round"]["seats"]) == ["p1", "p2", "p3"]


def test_a_seat_that_the_host_moves_is_shown_no_cards_and_its_win_says_that_it_was_away(devices, api):
    table = api.dealt(*HANDS, word="X")
    host, online = devices.seated(table, "host"), devices.seated(table, "p3")
    host.tap("Menu", "Seats", "More for Player 3", "Move to another device")
    host.sees("That player’s device is online")
    devices.excuse("409")
    online.page.close()
    until(lambda: table.post("host", "transfers", seat="p1").status < 300)
    host.tap("Back", "More for Player 1", "Move to another device")
    new = devices.phone(f"/join/{table.id}#move={host.find('.transfer-code').inner_text().replace(' ', '')}")
    new.sees("your cards are hidden until the next deal")
    expect(new.find("[data-card]")).to_have_count(0)
    new.audit()

    while not table.view()["round"]["spoons"]["holders"]:
        table.advance()
    table.post("p2", "grab", round=1).ok()
    finish_round(table)
    table.post("host", "deal").ok()
    expect(new.find(".hand [data-card]")).to_have_count(4)
    expect(new.find(".banner")).to_be_hidden()
    table.post("p2", "grab", round=2).ok()
    new.tap("Scores")
    new.sees("winner, 1 round away")
    new.tap("Standings")
    new.sees("1 win with rounds away")
