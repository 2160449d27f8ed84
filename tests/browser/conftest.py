import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import PATIENCE_MS, Devices
from tests.support import node, programs

CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-first-run", "--disable-gpu"),
]


# Not for the session: while Playwright runs, its event loop is in the way of any test that starts its own.
@pytest.fixture(scope="package")
def chromium():
    program = programs.require(*CHROMIUM_NAMES)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def devices(chromium, server):
    """Opens phones and TVs. The test fails if any logs an error or asks another origin for anything."""
    opened = Devices(chromium, server, node.modules() / "axe-core" / "axe.min.js")
    yield opened
    opened.close()
    assert opened.complaints == []
