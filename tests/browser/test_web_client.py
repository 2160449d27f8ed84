"""The web client beyond a plain game: quiet tables, lost connections, and how it is served."""

import re

from playwright.sync_api import expect

from tests.browser.devices import LIT
from tests.support.api import Api

RELEASED_EXAMPLE = """
import { connect, request } from 'http://127.0.0.1:8000/static/connection.js';

const server = 'http://127.0.0.1:8000';
const body = { name: 'Ash', bots: ['easy', 'easy'], start: true };
const { table, token } = await request('POST', `${server}/v1/tables`, { body });

const connection = connect({
  server,
  table: table.id,
  token,
  onUpdate: (view, events) => console.log(view.you.hand, view.you.can, events),
  onStatus: (status, error) => console.log(status, error?.code),
});
await connection.move('draw');
"""


def test_a_silent_table_neither_flashes_nor_sounds_and_reduced_motion_flies_no_card(devices, api):
    table = api.dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S", stock="KD", alert="silent")
    player = devices.seated(table, "p2", reduced_motion="reduce")
    player.find(".prompt").click()  # Sound needs a gesture first.
    player.note_effects()
    table.post("p1", "draw").ok()
    table.post("p1", "pass", card="KD").ok()
    table.post("p1", "grab", round=1).ok()
    expect(player.page.get_by_label("1 of 2 spoons left")).to_be_visible()
    expect(player.button("Grab")).not_to_have_class(LIT)
    assert player.page.evaluate("effects") == []


def test_a_phone_shows_that_it_is_offline_and_comes_back_to_its_seat(devices, start_server):
    devices.server = server = start_server()
    table = Api(server.port).dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S", stock="KD")
    player = devices.seated(table, "p1")
    server.kill()
    player.sees("Offline")
    server.start()
    expect(player.page.get_by_text("Offline. Reconnecting")).to_be_hidden()
    devices.excuse("WebSocket connection")
    devices.excuse("net::ERR_")
    player.tap("Draw")
    player.holds("9H 9S 9C 9D KD")


def test_a_host_can_take_a_seat_add_computers_and_come_back_from_being_away(devices):
    host = devices.phone()
    table = host.opens_sandbox(lambda: host.tap("Host a party"))
    sockets = []
    host.page.on("websocket", lambda socket: sockets.append(socket))
    host.tap("Play here too")
    host.field("Your name").fill("Ash")
    host.tap("Sit down")
    for players in (2, 3):
        host.tap("Add computer")
        host.sees(f"{players} players")
    host.field("Game").select_option("Spit, for two")
    host.sees("Which two play?")
    host.tap("Cancel")
    expect(host.field("Game")).to_have_value("Spoons, all on screen")
    host.tap("Start the game")
    host.sees("Draw a card")
    table.advance(20_000)
    host.sees("The game is waiting for you")
    expect(host.find("main")).not_to_contain_text("A computer has your seat")
    host.tap("I’m back")
    host.sees("Draw a card")
    assert table.view()["status"] == "playing"
    assert len(sockets) == 1 and table.view()["players"][0]["host"]


def test_the_reference_loads_from_this_server_alone(devices):
    reader = devices.phone("/docs")
    expect(reader.page.get_by_text("Open a table", exact=True)).to_be_visible()


def test_the_client_is_served_with_a_strict_policy_and_its_module_to_any_origin(api):
    for path in ("/", "/join/BCDFGH"):
        policy = api.request("GET", path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy
    module = api.request("GET", "/static/connection.js", headers={"Origin": "http://127.0.0.1:1"})
    assert module.headers["Access-Control-Allow-Origin"] == "*"
    assert module.headers.get_content_type() == "text/javascript"
    assert not re.search(r"^import ", module.body, re.MULTILINE)


def test_the_first_releases_example_runs_in_a_page_of_another_origin(chromium, server):
    example = RELEASED_EXAMPLE.replace("http://127.0.0.1:8000", server.url)
    with chromium.new_page() as page:
        page.goto(f"http://localhost:{server.port}/healthz")
        with page.expect_console_message(lambda message: "pass" in message.text):
            page.add_script_tag(content=example, type="module")
