"""examples/react, built from the packed tarball and played from an origin that is not the server's."""

import json
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support import node
from tests.support.api import Api, Table
from tests.support.processes import until

EXAMPLE = node.ROOT / "examples" / "react"
DEALS = [{"hands": {"p1": ["9H", "9S", "9C", "2D"]}, "stock": ["9D"]}, {"hands": {"p1": ["KH", "KS", "KC", "KD"]}}]
_TAP_AND_LOOK = """async (card) => {
    card.click();
    await new Promise(requestAnimationFrame);
    return document.querySelector('.hand').textContent;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("react")
    project = folder / "project"
    project.mkdir()
    node.install_client(project)
    shutil.copytree(EXAMPLE, project, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules", "dist"))
    (folder / "node_modules").symlink_to(node.modules())  # React and Vite, without installing them again.
    node.tool("vite", "build", cwd=project)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=project / "dist")) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


@pytest.fixture
def visit(chromium, site, server):
    errors = []

    def open_page(sockets_blocked=False):
        page = devices.enter_context(chromium.new_page(viewport={"width": 360, "height": 640}))
        page.on("pageerror", errors.append)
        if sockets_blocked:
            page.route_web_socket("**/stream", lambda socket: socket.close())
        page.goto(f"{site}/?server={server.url}")
        return page

    with ExitStack() as devices:
        yield open_page
    assert errors == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_rigged_table(page, server):
    def rig(route):
        rigged = {"options": {"word": "X"}, "sandbox": {"seed": 1, "clock": "manual", "deals": DEALS}}
        route.continue_(post_data=json.dumps(route.request.post_data_json | rigged))

    page.route("**/v1/tables", rig, times=1)
    page.get_by_label("Your name").fill("Ash")
    with page.expect_response("**/v1/tables") as response:
        button(page, "Open a table").click()
    opened = response.value.json()
    return Table(Api(server.port), opened["table"]["id"], {"host": opened["host_token"], "p1": opened["token"]})


def join(page, table, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Room code").fill(table.id.lower())
    button(page, "Join").click()


def test_it_asks_for_the_versions_that_it_is_tested_with():
    example, tested, client = (
        json.loads((folder / "package.json").read_text()) for folder in (EXAMPLE, node.ROOT, node.ROOT / "clients/js")
    )
    offered = tested["devDependencies"] | {client["name"]: f"file:{client['name']}-{client['version']}.tgz"}
    assert (example["dependencies"] | example["devDependencies"]).items() <= offered.items()


def test_a_game_is_played_from_the_lobby_with_one_players_sockets_blocked(visit, server):
    ash, wren, kit = visit(sockets_blocked=True), visit(), visit()
    table = open_rigged_table(ash, server)
    join(wren, table, "ash")
    expect(wren.get_by_role("alert")).not_to_be_empty()
    join(wren, table, "Wren")
    expect(ash.get_by_role("listitem")).to_have_count(2)
    absent = table.join("Absent")["player"]
    expect(wren.get_by_role("listitem")).to_have_text(["Ash", "Wren (you)", "Absent offline"])
    table.request("DELETE", "host", f"players/{absent}").ok()
    join(kit, table, "Kit")
    expect(ash.get_by_role("listitem")).to_have_text(["Ash (you)", "Wren", "Kit"])
    button(ash, "Start").click()

    button(ash, "Draw").click()
    expect(button(ash, "2♦")).to_be_enabled()
    assert button(ash, "2♦").evaluate(_TAP_AND_LOOK) == "9♥9♠9♣9♦"
    expect(button(wren, "2♦")).to_be_visible()
    wren.reload()
    button(ash, "Grab a spoon").click()
    button(wren, "Grab a spoon").click()
    until(lambda: table.advance(100)["round"]["result"])
    expect(kit.get_by_role("status")).to_contain_text("Kit takes a letter")

    until(lambda: table.advance()["round"]["number"] == 2)
    button(ash, "Grab a spoon").click()
    until(lambda: table.advance(100)["status"] == "finished")
    expect(wren.get_by_role("status")).to_contain_text("Ash wins")
    button(ash, "Play again").click()
    expect(wren.get_by_role("heading")).to_have_text(f"Room {table.id}")
    button(kit, "Leave").click()
    expect(ash.get_by_role("listitem")).to_have_count(2)


def test_a_page_whose_seat_is_moved_says_so_and_can_start_afresh(visit, server):
    ash = visit()
    table = open_rigged_table(ash, server)
    expect(ash.get_by_role("listitem")).to_have_text(["Ash (you)"])
    table.post(None, "transfers/redeem", code=table.post("p1", "transfers", seat="p1").ok()["code"]).ok()
    expect(ash.get_by_role("status")).to_contain_text("The token is wrong, or was withdrawn")
    button(ash, "Leave").click()
    join(ash, table, "Wren")
    expect(ash.get_by_role("listitem")).to_have_text(["Ash offline", "Wren (you)"])


def test_a_card_whose_pass_is_refused_comes_back(visit, server):
    ash = visit(sockets_blocked=True)
    table = open_rigged_table(ash, server)
    for seated in (2, 3):
        button(ash, "Add a computer").click()
        expect(ash.get_by_role("listitem")).to_have_count(seated)
    button(ash, "Start").click()
    button(ash, "Draw").click()
    held = []
    ash.route("**/pass", lambda route: held.append(route))
    with ash.expect_request("**/pass"):
        button(ash, "2♦").click()
    expect(ash.locator(".hand")).to_have_text("9♥9♠9♣9♦")

    table.post("host", "pause")
    held[0].continue_()
    expect(ash.locator(".hand")).to_have_text("9♥9♠9♣2♦9♦")
    expect(ash.get_by_role("alert")).not_to_be_empty()
