"""What a page load fetches, and what becomes of an edit or an upgrade. `benchmarks.load_times` gives the times."""

import gzip
import re
import shutil
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.networks import relay
from tests.support import node

FETCHED = """() => performance.getEntriesByType('resource')
    .filter(({ transferSize, name }) => transferSize && name.includes('/static/') && !name.endsWith('icon.svg'))
    .length"""


def get(server, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        answer = connection.getresponse()
        return answer, answer.read()


def script_path(server):
    return "/" + re.search(r'"(static/[^"]*main\.js)"', get(server, "/")[1].decode())[1]


@pytest.fixture
def checkout(tmp_path):
    """A copy of the package and of its bundler. A server that is started in `tmp_path` runs this copy."""
    for folder in ("spoons_api", "clients/web"):
        shutil.copytree(node.ROOT / folder, tmp_path / folder)
    shutil.copy(node.ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "node_modules").symlink_to(node.modules())
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_bundle_is_current():
    node.modules()
    node.run(node.program(), "clients/web/bundle.mjs", "--check")


def test_a_first_visit_fetches_three_small_files_and_a_second_none(chromium, server):
    with relay(server) as network, chromium.new_context(**PHONE) as context:
        page = context.new_page()
        for files, most_bytes in ((3, 80_000), (0, 2_000)):
            network.bytes_down = 0
            page.goto(network.url)
            expect(page.get_by_role("button", name="Play Spoons")).to_be_visible()
            assert page.evaluate(FETCHED) == files
            assert network.bytes_down < most_bytes


def test_a_reload_shows_the_hand_without_waiting_for_its_socket(devices, api):
    player = devices.seated(api.dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S"), "p1")
    player.page.route_web_socket("**/stream", lambda socket: None)  # It opens, and stays silent.
    player.page.clock.install()
    player.page.clock.pause_at(2**41 / 1000)  # So that the client never gives up on it, and polls.
    player.page.reload()
    player.holds("9H 9S 9C 9D")


def test_the_bundle_is_compressed_for_those_who_ask_and_kept_only_under_its_own_name(server):
    path = script_path(server)
    plain, script = get(server, path, Accept_Encoding="gzip;q=0")
    packed, gzipped = get(server, path, Accept_Encoding="gzip, br")
    assert (plain.getheader("Content-Encoding"), packed.getheader("Content-Encoding")) == (None, "gzip")
    assert gzip.decompress(gzipped) == script and packed.getheader("Vary") == "Accept-Encoding"
    assert "immutable" in packed.getheader("Cache-Control")
    other_release, body = get(server, "/static/0123456789ab~main.js")
    assert (other_release.getheader("Cache-Control"), body) == ("no-cache", script)
    assert get(server, "/static/0123456789ab~other.js")[0].status == 404
    assert get(server, "/", If_None_Match=get(server, "/")[0].getheader("ETag"))[0].status == 304


def test_an_edit_shows_at_the_next_load_and_so_does_the_bundle_made_from_it(devices, checkout, start_server):
    devices.server = server = start_server()
    phone, released = devices.phone(), script_path(server)
    edit(checkout / "spoons_api/static/screens/home.js", "Full rules", "All the rules")
    edit(checkout / "spoons_api/static/css/base.css", "--night: #0b1f1a", "--night: #000001")

    def shows_the_edits():
        phone.page.goto(server.url)
        phone.sees("All the rules")
        expect(phone.find("body")).to_have_css("background-color", "rgb(0, 0, 1)")

    shows_the_edits()
    assert script_path(server) == "/static/main.js" and "make bundle" in server.output
    with pytest.raises(AssertionError, match="is stale"):
        node.run(node.program(), "clients/web/bundle.mjs", "--check", cwd=checkout)
    node.run(node.program(), "clients/web/bundle.mjs", cwd=checkout)
    shows_the_edits()
    assert script_path(server) not in (released, "/static/main.js")


def test_the_sign_says_when_it_is_the_server_that_is_in_trouble(devices, api):
    player = devices.seated(api.dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S"), "p1")
    codes = [1013]
    player.page.route_web_socket("**/stream", lambda socket: socket.on_message(lambda _: socket.close(code=codes[0])))
    player.page.reload()
    player.sees("The server cannot load the table. Reconnecting")
    codes[0] = 1012
    player.sees("The server is restarting. Reconnecting")
