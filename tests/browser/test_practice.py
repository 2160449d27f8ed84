"""Practice games, and the front page round them: what is held, listed, counted and in force."""

from playwright.sync_api import expect

from tests.browser.devices import NINES, finish_round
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
