import fcntl
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import PATIENCE_MS, Devices
from tests.support import programs

HERE = Path(__file__).parent
CHROMIUM_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-first-run", "--disable-gpu"),
]


@pytest.fixture(scope="session")
def node():
    return programs.require("node", "nodejs")


@pytest.fixture(scope="session")
def node_modules(node):
    """The packages of `package.json`, installed by whichever test process asks first."""
    manifest, installed = HERE / "package.json", HERE / "node_modules" / ".installed-from"
    with manifest.open() as wanted:
        fcntl.flock(wanted, fcntl.LOCK_EX)
        if not installed.exists() or installed.read_text() != manifest.read_text():
            flags = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--include=dev"]
            subprocess.run([programs.require("npm"), "install", *flags], cwd=HERE, check=True, timeout=300)
            installed.write_text(manifest.read_text())
    return installed.parent


# Not for the session: while Playwright runs, its event loop is in the way of any test that starts its own.
@pytest.fixture(scope="module")
def chromium():
    program = programs.require("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def devices(chromium, node_modules, server):
    """Opens phones and TVs. The test fails if any logs an error or asks another origin for anything."""
    opened = Devices(chromium, server, node_modules / "axe-core" / "axe.min.js")
    yield opened
    opened.close()
    assert opened.complaints == []
