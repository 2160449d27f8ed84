"""A whole game on a compressed socket, through nginx and with two resumes, in each engine."""

import json
from pathlib import Path

import pytest

from tests.browser.devices import PHONE
from tests.browser.firefox import firefox
from tests.browser.test_proxy import Site
from tests.browser.webkit import webkit
from tests.support import node
from tests.support.processes import until

PLAY = Path(__file__).with_name("whole_game.js").read_text().rstrip(";\n")
IN_A_PAGE = f"""(server) => {{
    import(server + '/static/connection.js')
        .then((client) => ({PLAY})(client, WebSocket, server))
        .then((report) => (window.report = report), (error) => (window.report = {{ error: String(error) }}));
}}"""


@pytest.fixture
def site(start_server, tmp_path):
    with Site(tmp_path / "nginx", start_server(trusted_proxies=1)) as running:
        yield running


def check(report):
    assert "error" not in report, report
    assert len(report["extensions"]) == 3 and all("permessage-deflate" in agreed for agreed in report["extensions"])
    assert report["snapshots"] == 1 and report["isEachEventOnce"] and report["moves"] > 10


def check_in(page, site):
    page.evaluate(IN_A_PAGE, site.url)
    check(until(lambda: page.evaluate("() => window.report"), 90, "the game to end"))


def test_in_chromium(chromium, site):
    with chromium.new_page() as page:
        page.goto(f"{site.url}/healthz")
        check_in(page, site)


def test_in_firefox(site, tmp_path):
    with firefox(tmp_path) as running:
        check_in(running.open(f"{site.url}/", PHONE), site)


def test_in_webkit(site, tmp_path):
    with webkit(tmp_path) as window:
        window.go(f"{site.url}/")
        check_in(window, site)


def test_in_node(site):
    node.modules()
    script = f"""
        import * as client from './spoons_api/static/connection.js';
        import WebSocket from 'ws';
        console.log(JSON.stringify(await ({PLAY})(client, WebSocket, {json.dumps(site.url)})));"""
    check(json.loads(node.run(node.program(), "--input-type=module", "--eval", script)))
