"""Coming to a table and going from it: nobody meets a dead end or a false message."""

import re

from playwright.sync_api import expect

from tests.browser.devices import evening
from tests.support import contract

HANDS = ("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S")
NOTE_WAKE_LOCKS = """() => {
    window.locks = [];
    navigator.wakeLock.request = async (type) => {
        if (window.refusesLocks) throw new DOMException('Not within a tap', 'NotAllowedError');
        locks.push(type);
        return { release: () => locks.pop() };
    };
}"""
WORDS_FOR_CODES = """async (codes) => {
    const { ApiError } = await import('/static/connection.js');
    const { refusalText } = await import('/static/ui/refusals.js');
    // The page runs the bundle, so these modules have yet to be given the games.
    const { games } = await import('/static/catalog.js');
    for (const name of ['spoons', 'spit']) games.push((await import(`/static/games/${name}/index.js`))[name]);
    return codes.map((code) => refusalText(new ApiError({ code, detail: 'Send `fill_to`.' })));
}"""
# The page makes these requests itself, so a guest can do nothing about them but reload.
THE_PAGES_OWN_FAULT = {
    *("bad_json", "bad_request", "not_found", "method_not_allowed", "invalid", "key_reused", "too_far_behind"),
}


def names(table):
    return [player["name"] for player in table.view()["players"]]


def test_a_late_arrival_watches_and_is_offered_a_seat_as_soon_as_there_is_one(devices, api):
    table = api.dealt(*HANDS)
    late = devices.phone(f"/join/{table.id}")
    late.sees("That game has started")
    late.sees("This table is a sandbox")
    late.tap("Watch")
    expect(late.find(".seat")).to_have_count(3)
    expect(late.button("Join")).to_be_hidden()
    table.post("host", "rematch").ok()
    late.tap("Join")
    late.field("Your name").fill("Late")
    late.tap("Join")
    late.sees("4 players")


def test_a_watcher_is_offered_a_seat_between_two_games_that_start_by_themselves(devices, api):
    table = api.dealt(*HANDS, word="X")
    table.request("PATCH", "host", "", {"room": {"auto_start": True, "max_players": 3}}).ok()
    late = devices.phone(f"/join/{table.id}#watch")
    for number, too_early in enumerate(("p2", "p3"), 1):
        table.post("host", "deal", round=number).ok()
        table.post(too_early, "grab", round=number).ok()
    late.sees("Player 1 wins!")
    expect(late.button("Join")).to_be_hidden()
    table.request("DELETE", "p1", "players/p1").ok()
    late.tap("Join")
    late.joins("Late")
    late.sees("0 of 3 ready")


def test_a_tv_watches_by_the_pasted_link_and_stays_awake(devices, api):
    table = evening(api)
    tv = devices.tv()
    tv.page.evaluate(NOTE_WAKE_LOCKS)
    tv.field("Room code").fill(f" {table.view()['join_url']}/?from=chat ")
    tv.tap("Watch")
    tv.sees("Put out 2 spoons. Ash deals.")
    assert names(table) == ["Ash", "Wren", "Kit"]
    assert tv.page.evaluate("locks") == ["screen"]
    tv.tap("Menu", "Front page")
    tv.page.wait_for_function("locks.length === 0")

    # As WebKit does after a reload.
    tv.page.evaluate("refusesLocks = true")
    tv.page.go_back()
    tv.sees("Put out 2 spoons.")
    tv.page.evaluate("refusesLocks = false")
    tv.tap("Menu", "Close")
    assert tv.page.evaluate("locks") == ["screen"]
    assert tv.page.request.get(tv.find("link[rel=icon]").evaluate("icon => icon.href")).ok


def test_a_joining_page_offers_a_seat_as_soon_as_one_is_free(devices, api):
    table = api.open(2, room={"max_players": 2})
    late = devices.phone(f"/join/{table.id}")
    expect(late.button("Join, and sit out")).to_be_visible()
    table.request("DELETE", "p1", "players/p1").ok()
    expect(late.page.get_by_text("The table is full")).to_be_hidden()
    late.joins("Late")


def test_joining_again_under_a_corrected_name_renames_the_seat(devices, api):
    table = api.open()

    def join(tab, name):
        tab.field("Room code").fill(table.view()["join_url"])
        tab.field("Your name").fill(name)
        tab.tap("Join")

    phone = devices.phone()
    join(phone, "Ahs")
    phone.sees("1 player at")
    phone.page.go_back()
    join(phone, "Ash")
    phone.sees("1 player at")
    assert names(table) == ["Ash"]

    phone.tap("Rename")
    phone.field("New name").fill("x" * 40)
    phone.tap("Save the name")
    phone.sees("A name needs 1 to 24")
    devices.excuse("422")
    phone.field("New name").fill("Ashley")
    phone.tap("Save the name")
    expect(phone.find(".roster .name")).to_have_text(["Ashley"])

    other_tab = phone.new_tab()
    join(other_tab, "Wren")
    other_tab.sees("already at the table as Ashley")
    other_tab.tap("Take a second seat")
    other_tab.sees("2 players at")


def test_a_guest_who_is_removed_forfeits_and_comes_back_as_the_same_person_with_no_cards(devices, api):
    table = api.dealt(*HANDS, word="X")
    host, guest = devices.seated(table, "host"), devices.seated(table, "p1")
    host.tap("Menu", "Seats", "More for Player 1", "Remove from the table")
    host.sees("Leaving forfeits this game")
    host.tap("Remove")
    guest.sees("You were removed from the table")
    expect(host.page.get_by_role("group", name="Player 1")).to_contain_text("computer")

    guest.tap("Join again")
    guest.sees("You were here as Player 1")
    guest.tap("Join for the next game")
    guest.sees("You left this game, so a computer finishes your round")
    expect(guest.find("[data-card]")).to_have_count(0)
    assert names(table) == ["Player 1", "Player 2", "Player 3"]

    table.post("p2", "grab", round=1).ok()
    host.sees("Player 3 wins!")
    host.tap("Scores")
    expect(host.find(".scores tr", has_text="Player 1")).to_contain_text("forfeit")
    host.sees(re.compile(r"kept until .*\d{4}"))
    host.sees("This table is a sandbox")
    host.tap("Standings")
    expect(host.find(".scores tr", has_text="Player 1")).to_contain_text("1 forfeit")
    host.sees("This table is a sandbox")


def test_a_table_that_never_was_or_is_closed_says_so_at_once(devices, api):
    phone = devices.phone("/join/BCDFGH")
    phone.sees("No table has the code BCDFGH")
    devices.excuse("404")

    table = api.open(1)
    host, guest = devices.seated(table, "host"), devices.seated(table, "p1")
    expect(host.button("Needs 2 more players")).to_be_disabled()
    host.tap("Menu", "Close the table", "Close it")
    guest.sees("The table is closed")
    guest.tap("Front page")
    for device in (host, guest):
        device.sees("With friends")
        expect(device.find(".resume")).to_have_count(0)


def test_a_winner_who_leaves_is_one_person_again_by_their_own_phone_or_by_the_hosts_code(devices, api):
    table = api.dealt(*HANDS, word="X")
    table.post("p2", "grab", round=1).ok()
    table.post("host", "deal", round=2).ok()
    table.post("p3", "grab", round=2).ok()
    table.post("host", "rematch").ok()
    old = devices.seated(table, "p1")

    def leave():
        old.tap("Menu", "Leave the table", "Leave")
        old.sees("With friends")
        assert names(table) == ["Player 2", "Player 3"]

    leave()
    old.field("Room code").fill(table.id)
    old.field("Your name").fill("Ash")
    old.tap("Join", "Come back, renamed to Ash")
    old.sees("3 players")
    assert table.view()["players"][-1]["id"] == "p1"
    leave()

    new = devices.phone(f"/join/{table.id}")
    for name, advice in (("player 2", "ask the host to move your seat"), ("ash", "ask the host to bring you back")):
        new.field("Your name").fill(name)
        new.tap("Join")
        new.sees(advice)
    host = devices.seated(table, "host")
    host.tap("Seats", "Bring back")
    host.sees("They keep their wins")
    host.tap("Bring back")
    new.tap("Moving here from another device?")
    new.field("The eight letters").fill(host.find(".transfer-code").inner_text())
    new.tap("Move here", "Scores", "Standings")
    expect(new.find(".scores tbody tr")).to_have_text(["Ash11", "Player 201", "Player 301"])


def test_a_private_table_says_what_it_is_and_its_players_still_get_its_records(devices, api):
    table = api.dealt(*HANDS)
    table.post("p2", "grab", round=1).ok()
    table.request("PATCH", "host", "", {"room": {"private": True}}).ok()
    player = devices.seated(table, "p1")
    player.tap("Menu")
    player.sees("Nobody can join or watch it by its room code")
    player.tap("Close", "Scores")
    player.sees("1 round.")
    with player.page.expect_download() as download:
        player.tap("Spreadsheet")
    assert "Player 2" in download.value.path().read_text()
    table.request("DELETE", "host", "players/p1").ok()
    player.sees("The table is private")
    player.page.reload()
    player.sees("unless it is a private one")
    devices.excuse("404")


def test_a_server_that_is_slow_to_open_a_table_is_said_to_be(devices):
    phone, held = devices.phone(), []
    phone.page.route("**/v1/tables", lambda route: held.append(route))
    phone.tap("Host a party")
    phone.sees("Waiting for the server")
    phone.tap("Host a party")
    (only,) = held
    only.continue_()
    phone.sees("Nobody has joined yet")
    expect(phone.find(".notice")).to_be_hidden()


def test_no_refusal_shows_the_programmers_detail(devices):
    phone = devices.phone()
    problem = {"code": "not_invented_yet", "status": 409, "detail": "Send `fill_to`."}
    phone.page.route("**/v1/tables", lambda route: route.fulfill(status=409, json=problem))
    phone.tap("Host a party")
    expect(phone.find(".notice")).to_have_text("That did not work. Reload the page and try again.")
    devices.excuse("409")

    phone.page.reload()
    codes = contract.document()["components"]["schemas"]["Problem"]["properties"]["code"]["enum"]
    words = dict(zip(codes, phone.page.evaluate(WORDS_FOR_CODES, codes), strict=True))
    assert {code for code, text in words.items() if text and "That did not work" in text} == THE_PAGES_OWN_FAULT
    assert not [text for text in words.values() if text and ("`" in text or "_" in text)]
