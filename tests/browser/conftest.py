import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import PATIENCE_MS, Devices
from tests.support import node, programs

CHROMIUM_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-first-run", "--disable-gpu"),
]


# Not for the session: while Playwright runs, its event loop is in the way of any test that starts its own.
@pytest.fixture(scope="package")
def chromium():
    program = programs.require("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def joined_scripts():
    """The client's modules as one. Fetching each of them costs a fresh profile more than most tests then do."""
    return node.tool("rollup", "spoons_api/static/main.js", "--format=es", "--no-treeshake", "--silent")


@pytest.fixture
def devices(chromium, server, joined_scripts):
    """Opens phones and TVs. The test fails if any logs an error or asks another origin for anything."""
    opened = Devices(chromium, server, node.modules() / "axe-core" / "axe.min.js", joined_scripts)
    yield opened
    opened.close()
    assert opened.complaints == []
