from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.keys import KEY
from tests.support.own_app import serving
from tests.support.processes import Redis, Server

STORES = ["sqlite", "two nodes on redis"]


class Site(NamedTuple):
    """`near` and `far` are two nodes on Redis, and the same server on SQLite."""

    servers: list[Server]
    near: Api
    far: Api
    redis: Redis | None


@contextmanager
def hasty_site(store, folder):
    settings = {"api_keys": KEY, "match_wait_ms": 600_000}
    with ExitStack() as stack:
        redis = None
        if store != "sqlite":
            programs.require("redis-server", "valkey-server")
            redis = stack.enter_context(Redis(folder / "redis"))
            settings["store"] = redis.url
        servers = [serving("tests.runtime.hasty_app:app", folder, **settings) for _ in range(2 if redis else 1)]
        for server in servers:
            stack.enter_context(server)
        yield Site(servers, Api(servers[0].port), Api(servers[-1].port), redis)
        assert [server.output for server in servers if 'File "' in server.output] == []


@pytest.fixture(scope="session", params=STORES)
def site(request, tmp_path_factory):
    """Servers on which every wait for presence is a second or a few. A test that stops one starts it again."""
    with hasty_site(request.param, tmp_path_factory.mktemp("trust")) as running:
        yield running
