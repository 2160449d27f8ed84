"""An evening with real spoons, in which no mistake is final."""

from playwright.sync_api import expect

from tests.browser.devices import evening, letters, report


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
