"""The host's console when things go wrong: no tap vanishes, and what it says is true."""

from playwright.sync_api import expect

from tests.browser.devices import evening, letters, report


def test_taps_on_a_slow_connection_are_kept_in_order_and_shown_as_saving(devices, api):
    table = evening(api)
    host = devices.seated(table, "host")
    held = []
    host.page.route("**/rounds/1/result", lambda route: held.append(route))
    host.find(".culprit", has_text="Wren").click()
    host.sees("Saving…")
    host.tap("Deal round 2")
    host.find(".culprit", has_text="Kit").click()
    host.sees("Round 2: Kit missed out")
    assert not any(letters(table).values())
    held.pop().continue_()
    host.sees("Saved. Round 2: Kit missed out")
    assert letters(table) == {"Ash": "", "Wren": "S", "Kit": "S"}


def test_a_report_that_the_server_cannot_take_is_shown_as_not_saved_and_sent_again(devices, api):
    table = evening(api)
    host = devices.seated(table, "host")
    host.page.route("**/result", lambda route: route.fulfill(status=500, body="A proxy's page"), times=1)
    host.find(".culprit", has_text="Wren").click()
    host.sees("Not saved.")
    devices.excuse("500")
    host.tap("Try again")
    host.sees("Saved. Round 1: Wren missed out")
    assert letters(table)["Wren"] == "S"


def test_a_paused_console_offers_to_resume_and_a_removal_says_what_will_follow(devices, api):
    table = evening(api, word="X")
    host = devices.seated(table, "host")
    table.post("host", "pause").ok()
    expect(host.find(".console h2")).to_have_text("Paused")
    host.tap("Resume", "Seats", "More for Kit", "Remove from the table")
    host.sees("This round is void")
    report(table, 1, "p1")
    host.tap("Cancel", "Remove from the table")
    host.sees("That ends the game, and Wren wins.")
