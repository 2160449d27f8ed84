"""How long the web client takes to load over a slow link, and how many bytes that takes. It needs Chromium.

python -m benchmarks.load_times [RUNS]
"""

import json
import statistics
import sys
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES
from tests.browser.devices import PHONE
from tests.browser.networks import relay
from tests.support import programs
from tests.support.api import Api
from tests.support.processes import Server

ROUND_TRIP_SECONDS = 0.15
BYTES_A_SECOND = 1_600_000 / 8
# Resolves once the frame that first shows the selector has been drawn.
_TIME_TO_SHOW = """
    window.shownAt = new Promise((resolve) => {
        const look = () => document.querySelector(%s) ? setTimeout(() => resolve(performance.now())) : wait();
        const wait = () => requestAnimationFrame(look);
        wait();
    });"""


def timed(page, network, load):
    network.bytes_down = 0
    load()
    ms = page.evaluate("shownAt")
    page.wait_for_load_state("networkidle")
    return ms, network.bytes_down


def visits(browser, network, path, selector, seats=()):
    """A first visit, a second one on new connections, and a reload."""
    stored = {"origin": network.url, "localStorage": [{"name": "spoons.seats", "value": json.dumps(seats)}]}
    with browser.new_context(**PHONE, storage_state={"origins": [stored]}) as context:
        context.add_init_script(_TIME_TO_SHOW % json.dumps(selector))
        page = context.new_page()
        first = timed(page, network, lambda: page.goto(network.url + path))
        page.goto("about:blank")
        network.hang_up()
        second = timed(page, network, lambda: page.goto(network.url + path))
        return first, second, timed(page, network, page.reload)


def main(runs=5):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, relay(server) as network:
        api = Api(server.port)
        if "~main.js" not in api.request("GET", "/").body:
            sys.exit("The bundle is stale. Run `make bundle`.")
        network.round_trip, network.bytes_a_second = ROUND_TRIP_SECONDS, BYTES_A_SECOND
        playing = api.dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S")
        pages = {
            "The front page": ("/", ".home button"),
            "A join link": (f"/join/{api.open(2).id}", "[name=name]"),
            "A seat in mid-round": (
                f"/join/{playing.id}",
                ".hand .card",
                [{"code": playing.id, "token": playing.tokens["p1"]}],
            ),
        }
        print("| Page | First visit | Second visit | Reload |\n| --- | --- | --- | --- |")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=programs.require(*CHROMIUM_NAMES), args=CHROMIUM_FLAGS)
            for name, page in pages.items():
                by_visit = zip(*(visits(browser, network, *page) for _ in range(runs)), strict=True)
                medians = [map(statistics.median, zip(*visit, strict=True)) for visit in by_visit]
                cells = [f"{ms / 1000:.2f} s, {size / 1024:.1f} KiB" for ms, size in medians]
                print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
