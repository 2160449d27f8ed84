"""An evening with real spoons, in which no mistake is final."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import CLAN, PHONE, TV, evening, letters, report

WHOLE_AND_THIS_LARGE = """(names, px) => names.every((name) => {
    const [own, tile, all] = [name, name.parentNode, name.closest('.tiles')].map((one) => one.getBoundingClientRect());
    const isWhole = name.scrollWidth <= name.clientWidth && own.bottom <= tile.bottom && tile.bottom <= all.bottom;
    return isWhole && parseFloat(getComputedStyle(name).fontSize) >= px;
})"""


def test_an_old_round_is_corrected_letters_are_set_and_a_guest_is_brought_back(devices, api):
    table = evening(api, ("Ash", "Wren", "Kit", "Bo"), word="OX")
    for number, loser in enumerate(("p1", "p1", "p3"), 1):
        report(table, number, loser)
    host = devices.seated(table, "host")
    host.tap("Scores")
    host.audit()
    for number in (3, 2, 1):
        expect(host.button(f"Round {number}")).to_be_in_viewport(ratio=1)
    host.tap("Round 1", "Wren")
    expect(host.find(".culprit.out")).to_have_count(0)
    assert letters(table) == {"Ash": "O", "Wren": "O", "Kit": "O", "Bo": ""}

    host.tap("Seats", "More for Kit", "One letter more")
    host.sees("Put Kit out?")
    host.tap("Cancel", "One letter fewer")
    expect(host.button("One letter fewer")).to_be_disabled()
    host.tap("Back", "More for Wren", "Remove from the table", "Remove")
    expect(host.find(".culprit")).to_have_count(3)
    host.tap("Seats", "More for Wren", "Bring back")
    host.sees("They keep their score")
    host.tap("Bring back")
    expect(host.find(".culprit")).to_have_count(4)
    assert letters(table) == {"Ash": "O", "Wren": "O", "Kit": "", "Bo": ""}
    host.tap("Scores")
    host.sees("The host set Kit to no letters.")


def test_two_consoles_keep_one_score_and_a_tv_shows_it_with_the_nights_wins(devices, api):
    table = evening(api, word="X")
    host = devices.seated(table, "host")
    host.tap("Menu")
    expect(host.button("Second device")).to_be_visible()
    host.tap("Close")
    with host.page.expect_response("**/transfers") as transfer:
        host.tap("Second device")
    host.tap("Done")
    second = devices.phone(f"/join/{table.id}#move={transfer.value.json()['code']}")
    second.find(".culprit", has_text="Ash").click()
    host.tap("Deal round 2")
    host.find(".culprit", has_text="Wren").click()

    # Both hosts ask for another game. The slower one's answer must not end it.
    second.tap("Play again")
    host.tap("Play again", "New game", "Start the game")
    host.find(".culprit", has_text="Kit").click()
    host.sees("Saved. Round 1: Kit missed out")
    second.tap("New game")
    expect(second.find("dialog")).to_be_hidden()
    second.tap("Deal round 2")
    host.sees("Who missed out?")
    expect(host.button("Second device")).to_be_in_viewport()
    assert (table.view()["game_number"], letters(table)["Kit"]) == (2, "X")

    tv = devices.tv(f"/join/{table.id}#watch")
    tv.sees("Put out 1 spoon.")
    expect(tv.find(".tile", has_text="Kit").get_by_role("img", name="1 win")).to_be_visible()
    tv.audit()
    tv.tap("Scores")
    tv.field("Show").select_option("Game 1")
    expect(tv.find(".scores tr", has_text="Kit")).to_contain_text("winner")
    with tv.page.expect_popup() as printed:
        tv.page.get_by_role("link", name="Print").click()
    expect(printed.value.locator("main")).to_contain_text("Kit wins")
    tv.tap("Standings")
    expect(tv.find(".scores tbody tr").first).to_have_text("Kit11")


def test_between_games_the_tv_shows_the_wins_and_dropping_someone_asks_first(devices, api):
    table = evening(api, word="X")
    report(table, 1, "p1")
    report(table, 2, "p2")
    table.post("host", "rematch").ok()
    tv = devices.tv(f"/join/{table.id}#watch")
    expect(tv.find(".roster li", has_text="Kit").get_by_role("img", name="1 win")).to_be_visible()
    expect(tv.find(".wins")).to_have_count(1)

    bo = devices.seated(table, table.join("Bo")["player"])
    host = devices.seated(table, "host")
    bo.page.close()
    host.tap("Drop Bo")
    host.sees("Drop Bo?")
    assert "Bo" in letters(table)
    host.tap("Drop")
    expect(tv.find(".roster li")).to_have_count(3)


def test_a_host_who_plays_gets_each_hand_when_everyone_does(devices, api):
    table = api.open(options={"spoons": "table"})
    for name in ("Wren", "Kit"):
        table.join(name)
    host = devices.seated(table, "host")
    host.tap("Play here too")
    host.field("Your name").fill("Ash")
    host.tap("Sit down", "Start the game")
    for number in (2, 3):
        expect(host.find(".hand [data-card]")).to_have_count(4)
        host.tap("Console")
        host.find(".culprit", has_text="Wren").click()
        host.tap(f"Deal round {number}")
    expect(host.find(".hand [data-card]")).to_have_count(4)


def test_the_winner_of_the_last_game_is_put_right_from_scores(devices, api):
    table = evening(api, word="OX")
    for letters_set in (1, 2):
        table.request("PATCH", "host", "players/p1", {"letters": letters_set}).ok()
    report(table, 2, "p2")
    report(table, 3, "p2")
    host = devices.seated(table, "host")
    host.tap("Play again", "New game")
    expect(host.button("Start the game")).to_be_visible()
    host.tap("Scores")
    expect(host.find("dialog").get_by_text("The host set")).to_have_text(["The host set Ash to OX."])
    host.tap("Change the winner")
    host.audit()
    host.tap("Wren")
    host.sees("The host changed the winner from Kit to Wren.")
    expect(host.find(".scores tr", has_text="winner")).to_contain_text("Wren")
    printout = devices.phone(f"{table.path}/scorecard.html?game=1")
    printout.sees("Wren wins.")
    printout.sees("The host changed the winner from Kit.")


@pytest.mark.parametrize(("locale", "separator"), [("en-US", ","), ("de-DE", ";"), ("de-CH", ";")])
def test_the_spreadsheet_has_the_separator_of_the_browsers_locale(devices, api, locale, separator):
    host = devices.seated(evening(api), "host", locale=locale)
    host.tap("Scores")
    with host.page.expect_download() as download:
        host.page.get_by_role("link", name="Spreadsheet").click()
    assert download.value.path().read_text("utf-8-sig").startswith(f'"Round"{separator}"Ash"')


def test_twenty_six_long_names_can_be_told_apart_and_tapped_on_a_phone_and_read_on_a_tv(devices, api):
    table = evening(api, CLAN, start=False, word="SPOONS")
    host = devices.seated(table, "host", PHONE)
    tv = devices.phone(f"/join/{table.id}#watch", TV)
    for device in (host, tv):
        device.tells_apart(".roster", 26)
    expect(tv.find(".roster li").last).to_be_in_viewport(ratio=1)
    host.tap("Start the game")
    for device, least_px in ((host, 11), (tv, 26)):
        names = device.find(".tile .name")
        expect(names).to_have_text(CLAN)
        device.fits()
        assert names.evaluate_all(WHOLE_AND_THIS_LARGE, least_px)
    assert min(host.find(".culprit").evaluate_all("tiles => tiles.map((tile) => tile.offsetHeight)")) >= 40
    host.find(".culprit").last.tap()
    host.sees("Saved. Round 1")
    assert letters(table)[CLAN[-1]] == "S"
    host.audit()
    host.tap("Correct", CLAN[12])
    expect(tv.find(".tile.loser")).to_contain_text(CLAN[12])


def test_with_first_out_and_the_loser_dealing_the_console_names_the_dealer_and_a_shared_win(devices, api):
    table = evening(api, word="OX", ends="first_out", next_dealer="loser")
    host = devices.seated(table, "host")
    host.page.route("**/result", lambda route: route.abort())
    host.find(".culprit", has_text="Kit").click()
    host.tap("Deal round 2")
    host.sees("Kit deals.")
    host.find(".culprit", has_text="Kit").click()
    host.sees("That ends the game, and 2 players share the win.")
    host.page.unroute("**/result")
    expect(host.button("Play again")).to_be_visible()
    expect(host.find(".console h2")).to_have_text("Ash and Wren share the win!")
    expect(host.find(".tile.winner .name")).to_have_text(["Ash", "Wren"])
    devices.phone(f"{table.path}/scorecard.html").sees("Ash and Wren share the win.")
    devices.excuse("ERR_FAILED")
