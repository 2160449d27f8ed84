from contextlib import ExitStack

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.processes import Redis, Server

SLOW = (
    *("tests/benchmarks", "tests/bots", "tests/browser", "tests/clients", "tests/docs/test_examples.py"),
    *("tests/evening", "tests/examples", "tests/hosting", "tests/operations", "tests/samples", "tests/trust"),
    *(f"tests/runtime/test_{name}.py" for name in ("lag_under_peek", "presence", "webhooks")),
    "tests/test_package.py",
)
"""The folders and files that `make test` leaves out. A single test can be marked with `pytest.mark.slow`."""


def pytest_itemcollected(item):
    if any(item.path.is_relative_to(ROOT / path) for path in SLOW):
        item.add_marker(pytest.mark.slow)


def _assert_no_bug_logged(server):
    assert 'File "' not in server.output, server.output


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server, on SQLite, for every test that needs no setting of its own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        _assert_no_bug_logged(running)


@pytest.fixture
def api(server):
    return Api(server.port)


@pytest.fixture
def start_server(tmp_path):
    """Starts a server with the given settings. Those of one test share a folder, and so a SQLite file."""
    with ExitStack() as stack:

        def start(**settings):
            running = stack.enter_context(Server(tmp_path, **settings))
            stack.callback(_assert_no_bug_logged, running)
            return running

        yield start


@pytest.fixture
def redis_server(tmp_path):
    programs.require("redis-server", "valkey-server")
    with Redis(tmp_path / "redis") as running:
        yield running
