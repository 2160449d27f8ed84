"""Practice games, and the front page round them: what is held, listed, counted and in force."""

import json

from playwright.sync_api import expect

from tests.browser.devices import NINES, finish_round
from tests.browser.networks import relay
from tests.support.processes import until

HIDE = """() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
}"""


def test_a_practice_game_is_held_when_its_page_is_hidden_reloaded_or_closed(devices):
    player = devices.phone()
    table = player.opens_sandbox(lambda: player.tap("Play Spoons"))
    for look_away in (lambda: player.page.evaluate(HIDE), player.page.reload):
        look_away()
        until(lambda: table.view()["paused_by"] == "host")
        player.tap("Resume")
        player.sees("Draw a card")
    player.page.close()
    until(lambda: table.view()["paused_by"] == "host")


def test_back_closes_a_sheet_and_then_leaves_the_table(devices):
    player = devices.phone()
    table = player.opens_sandbox(lambda: player.tap("Play Spoons"))
    player.tap("Scores", "Close", "Menu", "Rules and keys")
    player.page.go_back()
    expect(player.find("dialog")).to_be_hidden()
    player.sees("Draw a card")
    assert table.id in player.page.url
    player.tap("Menu", "Close")
    player.page.go_back()
    player.sees("With friends")


def test_every_table_can_be_gone_back_to_and_each_game_counts_once(devices):
    player = devices.phone()
    player.field("Computers").select_option("2")
    player.tap("Options")
    player.field("Out on spelling").select_option("Sudden death")
    player.tap("Done")
    games = []
    for _ in range(2):
        games.append(player.opens_sandbox(lambda: player.tap("Play Spoons"), [{"hands": {"p1": NINES}}] * 2))
        for number in (1, 2):
            games[-1].post("host", "deal", round=number).ok()
            games[-1].post("p1", "grab", round=number).ok()
            finish_round(games[-1])
        player.sees("You win!")
        player.sees("The last one in.")
        player.tap("Menu", "Front page")
    party = player.opens_sandbox(lambda: player.tap("Host a party"))
    player.tap("Menu", "Front page")

    expect(player.find(".resume").first).to_contain_text(party.id)
    player.page.get_by_text("1 more table").click()
    player.find(".resume").last.click()
    player.sees("You win!")
    assert games[0].id in player.page.url
    player.page.go_back()
    player.sees("You have won 2 of 2 games.")
    player.sees("A game counts once")


def test_a_word_that_will_not_do_is_said_beside_its_field(devices):
    player = devices.phone()
    player.tap("Options")
    player.field("Out on spelling").select_option("Your own word")
    for word, fault in (("", "Type a word"), ("MY WORD", "Use letters alone"), ("A" * 15, "Use at most 12 letters")):
        player.field("Your word").fill("")
        player.field("Your word").press_sequentially(word)
        player.sees(fault)
        player.sees("The word is still SPOONS.")
    player.field("Your word").fill(" éclair ")
    expect(player.find("dialog .objection")).to_be_empty()
    player.tap("Done")
    player.sees("take a letter of ÉCLAIR")


def test_the_options_that_are_shown_are_those_in_force(devices, api):
    player = devices.phone()
    table = player.opens_sandbox(lambda: player.tap("Play Spoons"))

    def new_game():
        number = table.view()["game_number"]
        player.tap("Done", "New game", "New game")
        until(lambda: (view := table.view())["game_number"] > number and view["status"] == "playing")
        expect(player.find("dialog")).to_be_hidden()
        return table.view()

    player.tap("Menu", "Options")
    player.field("A false grab costs").select_option("A second")
    expect(player.field("Preset")).to_have_value("Your own rules")
    player.sees("A false grab costs only a second.")
    assert new_game()["options"]["false_grab"] == "fumble"

    for preset in ("classic", "party", "family"):
        player.tap("Menu", "Options")
        player.field("Preset").select_option(preset.title())
        servers = api.open(preset=preset, options={"late_join": True}).view()["options"]
        assert new_game()["options"] == servers

    player.tap("Menu", "Front page")
    player.field("Computers").select_option("2")
    player.field("Level").select_option("Easy")
    player.find(".resume").click()
    player.tap("Menu", "Options")
    assert [seat["level"] for seat in new_game()["players"]] == [None, "easy", "easy"]


def test_d_and_v_work_on_a_russian_keyboard(devices, api):
    table = api.dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S", stock="KD", peek=True)
    player = devices.seated(table, "p1")
    keyboard = player.page.context.new_cdp_session(player.page)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "в", "code": "KeyD"})
    player.holds("9H 9S 9C 9D KD")
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "м", "code": "KeyV"})
    expect(player.page.get_by_label("2 of 2 spoons left")).to_be_visible()


def test_practice_games_and_matches_push_out_no_hosts_token_and_can_be_removed(devices):
    player = devices.phone()
    party = player.opens_sandbox(lambda: player.tap("Host a party"))
    old = [{"code": f"OLD{number}", "token": f"t{number}", "match": number % 2} for number in range(60)]
    player.page.evaluate(
        "(old) => localStorage['spoons.seats'] = JSON.stringify([...old, ...JSON.parse(localStorage['spoons.seats'])])",
        old,
    )
    for _ in range(4):
        player.tap("Menu", "Front page")
        latest = player.opens_sandbox(lambda: player.tap("Play Spit"))
    player.tap("Menu", "Front page")
    practice = player.find(".resume", has_text="practice game")
    expect(practice).to_have_count(3)
    expect(practice.filter(visible=True)).to_have_count(1)
    seats = json.loads(player.page.evaluate("localStorage['spoons.seats']"))
    assert party.tokens["host"] in [seat.get("hostToken") for seat in seats]
    player.tap("Remove this practice game")
    expect(practice).to_have_count(2)
    until(lambda: latest.get(None).status == 404)


def test_a_game_stays_held_when_one_sheet_follows_another_on_a_slow_link(devices, server):
    with relay(server) as network:
        devices.server = network
        player = devices.phone()
        table = player.opens_sandbox(lambda: player.tap("Play Spoons"))
        player.tap("Menu")
        player.sees("Paused")
        network.round_trip = 0.3
        with player.page.expect_response("**/pause"):
            player.find("dialog header button").evaluate(
                "(close) => (close.click(), document.querySelector('.bar > :last-child').click())"
            )
        assert table.view()["status"] == "paused"
        player.tap("Close")
        until(lambda: table.view()["status"] == "playing")
        devices.close()


def test_a_first_game_has_named_opponents_a_length_to_choose_and_plain_words(devices):
    player = devices.phone()
    player.sees("SPOONS for 4: 18 to 23 rounds")
    player.tap("Shorter")
    player.sees("PIG for 4: 9 to 11 rounds")
    player.tap("Shorter")
    player.sees("Sudden death for 4: 3 rounds")
    player.tap("Full rules")
    player.sees("Tap the fifth place in your hand")
    player.tap("Close")
    table = player.opens_sandbox(lambda: player.tap("Play Spoons"), [{"hands": {"p1": ["9H", "9S", "9C", "KD"]}}])
    assert {seat["name"] for seat in table.view()["players"]} == {"You", "Pepper", "Basil", "Waffle"}

    player.tap("Scores")
    player.sees("0 rounds")
    player.press("Escape")
    player.sees("Draw a card")
    player.press("Enter")
    expect(player.find(".hand [data-card]")).to_have_count(5)
    expect(player.find("dialog")).to_be_hidden()
    player.press("Space")
    expect(player.find("#news")).to_contain_text("You are out.")

    player.page.route("**/start", lambda route: route.fulfill(status=500, body="A proxy's page"), times=1)
    player.tap("Deal now", "New game")
    player.sees("The server is not answering")
    devices.excuse("500")
    expect(player.find(".invitation")).to_have_count(0)
    player.tap("Start the game")
    player.sees("Round 1")
    assert len(table.view()["players"]) == 4
