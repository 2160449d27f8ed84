"""Play with others: a quick match, and the list of tables."""

from playwright.sync_api import expect

from tests.browser.devices import Device
from tests.support.api import Api, Table
from tests.support.processes import until

TITLE = "<b>Friday</b> night"


def look_for(phone, game, name="Ash"):
    phone.tap("Play with others")
    phone.sees("No table is listed")
    phone.find("dialog [name=name]").fill(name)
    phone.tap(game)
    expect(phone.button("Menu")).to_be_visible()


def test_strangers_meet_by_a_quick_match_and_at_a_listed_table(devices, start_server):
    devices.server = start_server(match_wait_ms=600_000)
    api = Api(devices.server.port)
    ash, wren = devices.phone(), devices.phone()

    look_for(ash, "Spoons")
    ash.sees("Looking for players")
    ash.sees("Starts in")
    waiting = Table(api, ash.page.url.rsplit("/")[-1], {})
    ash.tap("Stop looking")
    expect(ash.find(".resume")).to_have_count(0)
    until(lambda: waiting.view()["players"] == [])

    look_for(ash, "Spit")
    other_tab = ash.new_tab()
    look_for(other_tab, "Spit")
    expect(other_tab.find(".roster .name")).to_have_text(["Ash"])
    assert other_tab.page.url == ash.page.url
    other_tab.page.close()
    look_for(wren, "Spit")
    for phone in (ash, wren):
        expect(phone.button("Slap")).to_be_visible()
        phone.sees("Ash 2")

    first = Table(api, ash.page.url.rsplit("/")[-1], {})
    wren.tap("Menu", "Front page")
    ash.sees("The other people have gone")
    ash.tap("New match")
    ash.sees("Looking for players")
    ash.tap("Stop looking")
    wren.find(".resume").click()
    wren.sees("Ash left, which is a forfeit")
    assert first.view()["winner"] == "p2"
    wren.tap("New match", "Stop looking")
    for phone in (ash, wren):
        expect(phone.find(".resume")).to_have_count(0)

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


def test_a_listed_tables_pause_waits_for_the_round_and_a_move_link_leads_to_the_pages_own_address(devices, api):
    table = api.open(3, True, room={"listed": True}, join_url="https://elsewhere.example/{id}")
    host, player = devices.seated(table, "host"), devices.seated(table, "p2")
    host.tap("Menu")
    expect(host.button("New game")).to_be_hidden()
    host.tap("Pause")
    player.sees("The game pauses when this round ends")
    host.tap("Call it off")
    expect(player.find(".banner")).to_be_hidden()
    for rival in ("p1", "p3"):
        table.request("DELETE", "host", f"players/{rival}").ok()
    player.sees("Nobody wins")

    friends = api.open(1, join_url="https://elsewhere.example/{id}")
    for one, phone in ((table, player), (friends, devices.seated(friends, "p1"))):
        phone.tap("Menu")
        with phone.page.expect_response("**/transfers") as transfer:
            phone.tap("Move to another device")
        page = f"{devices.server.url}/join/{one.id}"
        assert transfer.value.json()["url"].startswith(f"{page}#move=")
        expect(phone.find("dialog .address")).to_have_text(page.removeprefix("http://"))


def grab_until_out(phone, table, name):
    """A false grab in each round, which is the quickest way through a game on a real clock."""
    while not seat_of(table, name)["out"]:
        until(lambda: not table.view()["round"]["result"])
        expect(phone.find(".actions button")).to_be_enabled()
        phone.press("Space")
        expect(phone.find(".interlude")).to_be_visible()


def seat_of(table, name):
    return next(player for player in table.view()["players"] if player["name"] == name)


def test_three_strangers_finish_a_match_though_one_closes_the_tab_in_the_lobby_and_one_in_the_game(
    devices, start_server
):
    devices.server = start_server(match_wait_ms=600_000)
    ash, ghost, wren, kit, quitter = (devices.phone() for _ in range(5))
    look_for(ash, "Spoons", "Ash")
    table = Table(Api(devices.server.port), ash.page.url.rsplit("/")[-1], {})
    look_for(ghost, "Spoons", "Ghost")
    expect(ash.find(".roster .name")).to_have_text(["Ash", "Ghost"])
    later = ghost.page.context
    ghost.page.close()
    expect(ash.find(".roster .name")).to_have_text(["Ash"])
    ghost = Device(later.new_page(), devices)
    ghost.page.goto(f"{devices.server.url}/join/{table.id}")
    ghost.sees("The match went on without you")
    ghost.page.reload()
    ghost.sees("nobody can join by its code")
    later.close()

    for phone, name in ((wren, "Wren"), (kit, "Kit"), (quitter, "Quitter")):
        look_for(phone, "Spoons", name)
    quitter.sees("Round 1")
    quitter.page.close()
    grab_until_out(ash, table, "Ash")
    ash.sees("You are out of this game")
    expect(ash.button("New match")).to_be_visible()
    grab_until_out(wren, table, "Wren")
    for phone, words in ((kit, "You win!"), (ash, "Kit wins!"), (wren, "Kit wins!")):
        expect(phone.page.get_by_role("heading", name=words)).to_be_visible(timeout=90_000)
    kit.tap("Scores")
    expect(kit.find(".scores .name")).to_have_text(["Ash", "Wren", "Kit", "Quitter"])
    expect(kit.find(".scores tr", has_text="Quitter")).to_contain_text("forfeit")
    devices.excuse("401")  # The tab that came back read the table with the token of a seat that had been freed.
