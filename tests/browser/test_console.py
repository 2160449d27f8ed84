"""The host's console when things go wrong: no tap vanishes, and what it says is true."""

from playwright.sync_api import expect

from tests.browser.devices import PHONE, evening, letters, report
from tests.support.api import Api


def blame(host, name):
    host.find(".culprit", has_text=name).click()


def go_offline(device):
    """Playwright's own switch leaves an open socket working, so the page is first loaded with one that can be cut."""
    sockets, network = [], {"up": True}

    def relay(socket):
        if network["up"]:
            sockets.append(socket)
            socket.connect_to_server()
        else:
            socket.close(code=4000)

    device.page.route_web_socket("**/stream", relay)
    device.page.reload()
    expect(device.find(".console")).to_be_visible()
    network["up"] = False
    device.page.context.set_offline(True)
    sockets.pop().close(code=4000)
    expect(device.find(".offline-tag")).to_be_visible()

    def reconnect():
        network["up"] = True
        device.page.context.set_offline(False)

    return reconnect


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
    host.sees("Saved. Round 1: Wren missed out")
    devices.excuse("500")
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
    host.sees("Round 2: Kit missed out")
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
    expect(host.find(".bar h1")).to_contain_text("Round 3")
    host.sees("Round void")


def test_a_report_that_another_device_got_in_ahead_of_is_listed(devices, api):
    table = evening(api, ("Ash", "Wren", "Kit", "Bo"), word="X")
    host = devices.seated(table, "host")
    held = []
    host.page.route("**/rounds/1/result", lambda route: held.append(route), times=1)
    host.find(".culprit", has_text="Wren").click()
    host.tap("Deal round 2")
    report(table, 1, "p1")
    held.pop().continue_()
    host.sees("You tapped: Round 1: Wren missed out")
    host.sees("For that round the table has: Ash missed out.")
    devices.excuse("409")
    assert (letters(table)["Wren"], table.view()["round"]["number"]) == ("", 1)
    host.tap("Let mine go")
    host.sees("Who missed out?")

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


def test_offline_the_console_says_who_deals_and_never_shows_saved_over_other_letters(devices, api):
    table = evening(api, ("Ash", "Wren", "Kit", "Bo"), word="OX")
    report(table, 1, "p1")
    host = devices.seated(table, "host")
    reconnect = go_offline(host)
    host.tap("Deal round 2")
    blame(host, "Ash")
    host.tap("Deal round 3")
    host.sees("Put out 2 spoons. Kit deals.")
    expect(host.find(".bar h1")).to_contain_text("Round 3")
    expect(host.find(".offline-sign p")).to_have_css("opacity", "0")
    host.tap("Undo", "Deal round 4")
    host.sees("Put out 3 spoons. Kit deals.")
    blame(host, "Wren")
    host.tap("Deal round 5")
    blame(host, "Bo")
    host.tap("Correct", "Kit")
    host.audit()
    host.tap("Board")
    expect(host.find(".tile", has_text="Kit").get_by_role("img", name="Letters: O")).to_be_visible()
    host.tap("Console")

    host.page.evaluate("""() => new MutationObserver(() => {
        const letters = [...document.querySelectorAll('.tile .letters b')].map((b) => b.textContent).join();
        (window.shown ??= new Set()).add(letters);
    }).observe(document.body, { subtree: true, childList: true, characterData: true })""")
    reconnect()
    host.sees("Saved. Round 5: Kit missed out")
    assert host.page.evaluate("[...shown]") == ["O,O,O,"]
    assert letters(table) == {"Ash": "O", "Wren": "O", "Kit": "O", "Bo": ""}
    devices.excuse("ERR_INTERNET_DISCONNECTED")


def test_taps_that_the_table_contradicts_wait_for_the_host_even_through_a_reload(devices, api):
    table = evening(api, ("Ash", "Wren", "Kit", "Bo"))
    host = devices.seated(table, "host")
    reconnect = go_offline(host)
    for number, name in enumerate(("Ash", "Wren", "Kit", "Bo"), 1):
        blame(host, name)
        host.tap(f"Deal round {number + 1}")
    report(table, 1, "p4")
    report(table, 2, "p4")
    reconnect()
    host.sees("You tapped: Round 1: Ash missed out")
    host.audit()
    host.page.reload()
    host.tap("Later")
    blame(host, "Kit")
    host.tap("Let go of round 4", "Use mine instead")
    host.sees("You tapped: Round 2: Wren missed out")
    host.tap("Add mine as another round")
    host.sees("Saved. Round 4: Kit missed out")
    assert [row["loser"] for row in table.get(None, "scorecard")["rounds"]] == ["p1", "p4", "p2", "p3"]
    devices.excuse("ERR_INTERNET_DISCONNECTED")
    devices.excuse("409")


def test_a_device_that_is_no_longer_the_host_lists_what_it_could_not_save(devices, api):
    table = evening(api)
    host = devices.seated(table, "host")
    reconnect = go_offline(host)
    blame(host, "Wren")
    table.post("host", "host/token").ok()
    reconnect()
    host.sees("These taps were not saved")
    host.sees("Round 1: Wren missed out")
    host.audit()
    host.tap("Let them go")
    expect(host.find(".stranded")).to_be_hidden()
    devices.excuse("ERR_INTERNET_DISCONNECTED")
    devices.excuse("401")


def test_over_plain_http_leaving_an_offline_console_asks_first(devices, api):
    host = devices.seated(evening(api), "host")
    go_offline(host)
    blame(host, "Wren")
    host.sees("keep this page open")
    with host.page.expect_event("dialog") as asked:
        host.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    host.sees("Round 1: Wren missed out")
    devices.close()  # The page is still offline, and would go on logging its retries.
    devices.excuse("ERR_INTERNET_DISCONNECTED")


def test_over_https_a_console_comes_back_from_a_reload_while_the_server_is_away(chromium, start_server):
    """Loopback counts as https does. The server is really stopped, since a service worker has a network of its own."""
    server = start_server()
    table = evening(Api(server.port))
    code = table.post("host", "transfers", seat="host")["code"]
    with chromium.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(f"{server.url}/join/{table.id}#move={code}")
        page.locator(".culprit", has_text="Ash").click()
        expect(page.get_by_text("Saved. Round 1")).to_be_visible()
        while not page.evaluate("caches.match('/').then(Boolean)"):
            page.wait_for_timeout(50)
        server.kill()
        page.get_by_role("button", name="Deal round 2").click()
        page.reload()
        page.locator(".culprit", has_text="Kit").click()
        expect(page.get_by_text("Not saved. Carry on: taps are sent later.")).to_be_visible()
        page.goto(server.url)
        page.locator(".resume").click()
        expect(page.get_by_text("Round 2: Kit missed out")).to_be_visible()
        server.start()
        expect(page.get_by_text("Saved. Round 2: Kit missed out")).to_be_visible()
    assert letters(table) == {"Ash": "S", "Wren": "", "Kit": "S"}
