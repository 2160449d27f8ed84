"""Play with others: a quick match, and the list of tables."""

from playwright.sync_api import expect

from tests.support.api import Api, Table
from tests.support.processes import until

TITLE = "<b>Friday</b> night"


def test_strangers_meet_by_a_quick_match_and_at_a_listed_table(devices, start_server):
    devices.server = start_server(match_wait_ms=600_000)
    api = Api(devices.server.port)
    ash, wren = devices.phone(), devices.phone()

    def look_for(phone, game):
        phone.tap("Play with others")
        phone.sees("No table is listed")
        phone.find("dialog [name=name]").fill("Ash")
        phone.tap(game)
        expect(phone.button("Menu")).to_be_visible()

    look_for(ash, "Spoons")
    ash.sees("Looking for players")
    ash.sees("Starts in")
    waiting = Table(api, ash.page.url.rsplit("/")[-1], {})
    ash.tap("Stop looking")
    expect(ash.find(".resume")).to_have_count(0)
    until(lambda: waiting.view()["players"] == [])

    for phone in (ash, wren):
        look_for(phone, "Spit")
    for phone in (ash, wren):
        expect(phone.button("Slap")).to_be_visible()
        phone.sees("Ash 2")
        phone.tap("Menu", "Front page")

    ash.tap("Host a party", "Menu", "Let strangers join")
    ash.field("Title").fill(TITLE)
    ash.tap("List the table")
    ash.sees("listed")
    wren.tap("Play with others")
    wren.sees(TITLE)
    wren.audit()
    wren.find("dialog .resume").click()
    wren.joins("Wren")
    ash.sees("1 player at the table")
    ash.tap("Menu", "Stop listing")
    expect(ash.button("Let strangers join")).to_be_visible()
    assert api.request("GET", "/v1/tables")["tables"] == []


def test_after_a_match_another_is_one_tap_away_and_nobody_waits_for_whoever_went(devices, start_server):
    devices.server = start_server(match_wait_ms=1000)
    # A match takes minutes on a real clock, so a sandbox stands in for the first.
    first = Api(devices.server.port).open(
        2, room={"auto_start": True}, options={"word": "X"}, sandbox={"seed": 1, "clock": "manual"}
    )
    seated = first.join("Ash").ok()
    first.post("host", "start").ok()
    phone = devices.phone()
    phone.page.route("**/v1/matches", lambda route: route.fulfill(status=201, json=seated), times=1)
    phone.tap("Play with others")
    phone.find("dialog [name=name]").fill("Ash")
    phone.tap("Spoons")
    for number, too_early in enumerate(("p1", "p2"), 1):
        first.post("host", "deal", round=number).ok()
        first.post(too_early, "grab", round=number).ok()
    phone.sees("You win!")

    phone.tap("New match")
    expect(phone.find(".seat", has_text="Bot")).to_have_count(3)
    until(lambda: [player["left"] for player in first.view()["players"]] == [False, False, True])
    phone.tap("Menu", "Front page")
    expect(phone.find(".resume")).to_have_count(1)
