"""The host's console when things go wrong: no tap vanishes, and what it says is true."""

from playwright.sync_api import expect

from tests.browser.devices import evening, letters, report
from tests.browser.finger import Finger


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
    Finger(host).double_tap("Try again", "Saved. Round 1: Wren missed out")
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


def test_taps_made_with_the_network_down_outlive_the_tab(devices, api):
    table = evening(api)
    host = devices.seated(table, "host")
    host.page.route("**/result", lambda route: route.abort())
    host.find(".culprit", has_text="Wren").click()
    host.tap("Deal round 2")
    host.find(".culprit", has_text="Kit").click()
    host.sees("Not saved yet")
    again = host.new_tab()
    host.page.close()
    devices.excuse("ERR_FAILED")
    assert not any(letters(table).values())
    again.find(".resume").click()
    again.sees("Saved. Round 2: Kit missed out")
    assert letters(table) == {"Ash": "", "Wren": "S", "Kit": "S"}


def test_letters_that_wait_to_be_saved_count_so_that_no_later_tap_is_refused(devices, api):
    table = evening(api, word="XY")
    host = devices.seated(table, "host")
    wren, kit = (host.find(".culprit", has_text=name) for name in ("Wren", "Kit"))
    host.page.route("**/result", lambda route: route.abort())
    wren.click()
    expect(wren.get_by_role("img", name="Letters: X")).to_be_visible()
    host.tap("Deal round 2")
    wren.click()
    expect(wren).to_contain_text("out")
    host.tap("Deal round 3")
    wren.click()
    host.sees("Wren is not in this round.")
    kit.click()
    host.tap("Undo")
    expect(kit.get_by_role("img", name="No letters")).to_be_visible()
    for number in (4, 5):
        host.tap(f"Deal round {number}")
        kit.click()
    expect(host.button("That ends the game")).to_be_disabled()
    host.fits()
    host.page.unroute("**/result")
    host.sees("Ash wins!")
    devices.excuse("ERR_FAILED")
    assert letters(table) == {"Ash": "", "Wren": "XY", "Kit": "XY"}


def test_a_game_that_guests_cannot_play_is_refused_in_their_name(devices, api):
    host = devices.seated(evening(api, start=False), "host")
    host.field("Game").select_option(label="Real spoons, cards on phones")
    host.sees("Guests without a device cannot play that.")
    devices.excuse("409")


def test_someone_who_types_their_own_name_on_a_new_phone_is_told_how_to_get_their_seat(devices, api):
    table = evening(api, start=False)
    table.post(None, "players", name="Bo").ok()
    phone = devices.phone(f"/join/{table.id}")
    phone.field("Your name").fill("bo")
    phone.tap("Join")
    phone.sees("If it is you, ask the host to move your seat")
    devices.excuse("409")


def test_a_console_whose_stream_lags_behind_its_saved_taps_does_not_go_back_a_round(devices, api):
    table = evening(api)
    host = devices.seated(table, "host")
    lagging, held = [], []

    def relay(socket):
        socket.connect_to_server().on_message(
            lambda frame: held.append((socket, frame)) if lagging else socket.send(frame)
        )

    host.page.route_web_socket("**/stream", relay)
    host.page.reload()
    host.find(".culprit", has_text="Ash").click()
    host.sees("Saved. Round 1: Ash missed out")
    lagging.append(True)
    for number, name in ((2, "Wren"), (3, "Kit")):
        host.tap(f"Deal round {number}")
        host.find(".culprit", has_text=name).click()
        host.sees(f"Saved. Round {number}: {name} missed out")
    host.tap("Undo")
    host.sees("Saved. Round 3: no letter")
    assert letters(table) == {"Ash": "S", "Wren": "S", "Kit": ""}
    lagging.clear()
    for socket, frame in held:
        socket.send(frame)
    host.sees("Round void")


def test_a_report_that_another_device_got_in_ahead_of_is_not_saved_and_says_so(devices, api):
    table = evening(api, ("Ash", "Wren", "Kit", "Bo"), word="X")
    host = devices.seated(table, "host")
    held = []
    host.page.route("**/rounds/1/result", lambda route: held.append(route), times=1)
    host.find(".culprit", has_text="Wren").click()
    host.tap("Deal round 2")
    report(table, 1, "p1")
    held.pop().continue_()
    host.sees("Another device gave that round a different result. Change it under Scores. What you tapped after it")
    devices.excuse("409")
    assert (letters(table)["Wren"], table.view()["round"]["number"]) == ("", 1)
    host.tap("OK")

    report(table, 2, None)
    report(table, 3, "p2")
    table.post("host", "players", name="Late", guest=True).ok()
    table.request("DELETE", "host", "players/p5").ok()
    host.tap("Scores")
    expect(host.find(".scores .name")).to_have_text(["Ash", "Wren", "Kit", "Bo"])
    host.tap("Round 2")
    expect(host.find("dialog .name")).to_have_text(["Wren", "Kit", "Bo"])
    host.tap("Kit")
    host.sees("Kit is then out. That ends the game, and Bo wins.")
    host.tap("Change the round")
    host.sees("Bo wins!")
