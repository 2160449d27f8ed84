"""The people at a table: who is there, who is ready, and going on without the host."""

import re

from playwright.sync_api import expect

from tests.browser.devices import NINES, finish_round
from tests.support.processes import until

HANDS = ("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S")
HOLD_EMOJI = """() => new MutationObserver(() => chatter.getAnimations({ subtree: true })[0].pause())
    .observe(chatter, { childList: true })"""
HEIGHTS_OF_FLIGHT = """(said) => [0, 2000].map((moment) => {
    said.parentNode.getAnimations()[0].currentTime = moment;
    return said.getBoundingClientRect().y;
})"""
# Lays the emoji on each card and on the spoons in turn, and lists those that it then hides.
HIDDEN_BY_EMOJI = """(said) => {
    const [flight] = said.parentNode.getAnimations();
    flight.pause();
    said.style.pointerEvents = 'auto';
    return [...document.querySelectorAll('main .card, .spoons .spoon')].filter((thing) => {
        const { x, y, width, height } = thing.getBoundingClientRect();
        flight.effect.setKeyframes({ translate: Array(2).fill(`${x + width / 2}px ${y + height / 2}px`) });
        const layers = document.elementsFromPoint(x + width / 2, y + height / 2);
        return layers.indexOf(said) < layers.indexOf(thing);
    }).map((thing) => thing.className);
}"""


def test_three_phones_finish_a_game_and_play_another_after_the_tv_has_closed(devices):
    tv = devices.tv()
    tv.tap("Options")
    tv.field("Out on spelling").select_option("Sudden death")
    tv.tap("Done")
    table = tv.opens_sandbox(lambda: tv.tap("Host a party"), [{"hands": {"p1": NINES}}] * 3, host_claim_ms=5000)
    assert (table.view()["options"]["level_lag"], table.view()["room"]["chat"]) == (True, "emoji")
    phones = ash, wren, kit = [devices.phone(f"/join/{table.id}") for _ in range(3)]
    for phone, name in zip(phones, ("Ash", "Wren", "Kit"), strict=True):
        phone.joins(name)
    expect(tv.page.get_by_label("Online")).to_have_count(3)
    ash.tap("Ready")
    wren.tap("Ready")
    for screen in (tv, *phones):
        screen.sees("Starts in")
    kit.audit()
    table.advance(15_000)
    tv.sees("Round 1")
    tv.page.close()

    ash.tap("Grab")
    wren.sees("A spoon has gone")
    wren.tap("Grab")
    wren.sees("Reaching for a spoon")
    finish_round(table)
    table.advance()
    expect(ash.find(".seat.out")).to_have_count(1)
    ash.sees("You have four 9s")
    ash.tap("Grab")
    kit.sees("Ash wins!")
    for phone in phones:
        phone.tap("Ready")
    until(lambda: table.view()["game_number"] == 2)
    ash.holds(" ".join(NINES))

    wren.tap("Menu", "Take over as host")
    kit.sees("Wren takes over as host.")
    # Scanning the table's code again leads back to the seat, and to the host's controls with it.
    wren = wren.new_tab(f"/join/{table.id}")
    wren.tap("Menu", "Pause")
    kit.sees("Paused")
    expect(wren.find(".hand [data-card]")).to_have_count(4)


def test_a_game_that_a_vanished_host_left_paused_says_when_a_guest_can_take_over(devices, api):
    table = api.dealt(*HANDS)
    table.request("PATCH", "host", "", {"room": {"host_claim_ms": 600_000}}).ok()
    table.post("host", "pause").ok()
    guest = devices.seated(table, "p1")
    guest.sees(re.compile(r"The host is offline. You can take over in \d+ s"))
    expect(guest.button("Take over as host")).to_be_hidden()


def test_the_host_sees_who_is_offline_or_watching_drops_them_and_locks_the_table(devices, api):
    table = api.open(2)
    host = devices.seated(table, "host")
    there = table.socket("p1")
    pest = devices.phone(f"/join/{table.id}#watch")
    host.sees("1 watching")
    pest.sees("offline")
    host.tap("Drop Player 2", "Drop", "Lock")
    expect(host.find(".roster .name")).to_have_text(["Player 1"])
    expect(pest.button("Join")).to_be_hidden()
    pest.page.goto(f"{devices.server.url}/join/{table.id}")
    pest.sees("The host has locked this table")
    there.close()


def test_a_seat_and_the_host_each_move_to_a_new_browser(devices, api):
    table = api.dealt(*HANDS)
    host, old = devices.seated(table, "host"), devices.seated(table, "p2")
    old.tap("Menu", "Move to another device")
    expect(old.page.get_by_alt_text("QR code for the new")).not_to_have_js_property("naturalWidth", 0)
    old.audit()
    new = devices.phone()
    new.field("Room code").fill(old.find(".transfer-code").inner_text())
    new.tap("Join")
    new.sees("open the address shown under them")
    new.page.goto(f"http://{old.find('dialog .address').inner_text()}")
    new.tap("Moving here from another device?")
    new.field("The eight letters").fill("BCDF GHJK")
    new.tap("Move here")
    new.sees("Those letters do not work")
    devices.excuse("404")
    new.field("The eight letters").fill(old.find(".transfer-code").inner_text().lower())
    new.tap("Move here")
    host.sees("Player 2’s seat has moved to another device.")
    new.holds("2H 3H 4H 5H")
    old.sees("Your seat has moved")

    host.tap("Menu")
    with host.page.expect_response("**/transfers") as transfer:
        host.tap("Second device")
    old.page.goto(transfer.value.json()["url"])
    expect(host.find("dialog")).to_be_hidden()
    old.tap("Menu", "Pause")
    new.sees("Paused")
    assert "move" not in old.page.url
    old.tap("Menu", "Sign out other hosts", "Sign the others out")
    host.sees("You are no longer the host")
    old.tap("Resume", "Menu", "Leave the table", "Leave")
    old.sees("With friends")
    expect(old.find(".resume")).to_have_count(0)
    assert table.view()["status"] == "playing"


def test_a_phone_with_a_seat_becomes_the_host_by_typed_letters_and_keeps_its_hand(devices, api):
    table = api.dealt(*HANDS)
    phone = devices.seated(table, "p2")
    phone.tap("Menu", "Moving here")
    phone.field("The eight letters").fill(table.post("host", "transfers", seat="host")["code"])
    phone.tap("Move here")
    phone.tap("Menu", "Pause")
    expect(phone.button("Resume")).to_be_visible()

    table.post("host", "host/token").ok()
    phone.sees("You are no longer a host")
    devices.excuse("401")
    expect(phone.button("Resume")).to_be_hidden()
    phone.holds("2H 3H 4H 5H")


def test_an_emoji_floats_up_from_its_seat_and_under_the_cards_and_the_spoons(devices, api):
    table = api.dealt(*HANDS)
    table.request("PATCH", "host", "", {"room": {"chat": "emoji"}}).ok()
    player = devices.seated(table, "p1")
    player.button("Draw").hover()
    player.page.evaluate(HOLD_EMOJI)
    player.tap("Send an emoji", "😈")
    said = player.find("#chatter .said")
    expect(said).to_have_text("😈")
    start, end = said.evaluate(HEIGHTS_OF_FLIGHT)
    assert end < start
    assert said.evaluate(HIDDEN_BY_EMOJI) == []


def test_a_move_link_is_pasted_on_a_phone_with_a_seat_and_its_code_leaves_the_hosts_screen(devices, api):
    table = api.open(2)
    host, phone = devices.seated(table, "host"), devices.seated(table, "p1")
    until(lambda: table.post("host", "transfers", seat="p2").status < 300)  # Joining counts as being online.
    host.tap("Seats", "More for Player 2")
    with host.page.expect_response("**/transfers") as transfer:
        host.tap("Move to another device")
    phone.tap("Menu", "Front page")
    phone.field("Room code").fill(transfer.value.json()["url"])
    phone.tap("Join")
    phone.sees("It was already at the table as Player 1")
    expect(host.find("dialog")).to_be_hidden()
    phone.tap("Give up the old seat")
    expect(phone.find(".roster li")).to_have_text([re.compile("Player 2.*you")])


def test_the_first_computer_does_not_start_a_game_for_which_everyone_is_ready(devices, api):
    table = api.open(2, room={"auto_start": True}, sandbox={"seed": 1, "clock": "manual"})
    for player in ("p1", "p2"):
        table.request("PATCH", player, f"players/{player}", {"ready": True}).ok()
    host = devices.seated(table, "host")
    for name in ("Pepper", "Basil"):
        host.tap("Add computer")
        host.sees(name)
    assert table.view()["status"] == "lobby"
    host.tap("Shorter")
    host.sees("PIG for 4: 9 to 11 rounds")
