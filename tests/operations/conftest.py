from contextlib import ExitStack

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.keys import KEY, SECOND_KEY
from tests.support.processes import Redis, Server


@pytest.fixture(scope="session", params=["sqlite", "redis"])
def cluster(request, tmp_path_factory):
    """Servers with keys: one on SQLite, or two on one Redis."""
    folder = tmp_path_factory.mktemp("cluster")
    settings = {"api_keys": f"{KEY}, {SECOND_KEY}", "sandbox": "key", "match_wait_ms": 600_000}
    with ExitStack() as stack:
        if on_redis := request.param == "redis":
            programs.require("redis-server", "valkey-server")
            settings["store"] = stack.enter_context(Redis(folder / "redis")).url
        servers = [stack.enter_context(Server(folder, **settings)) for _ in range(1 + on_redis)]
        yield servers
        assert [server.output for server in servers if 'File "' in server.output] == []


@pytest.fixture
def nodes(cluster):
    """Those servers, with no table open."""
    apis = [Api(server.port) for server in cluster]
    while tables := apis[0].request("GET", "/v1/admin/tables", token=KEY)["tables"]:
        for table in tables:
            apis[0].request("DELETE", f"/v1/admin/tables/{table['id']}", token=KEY).ok()
    return apis


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request, tmp_path):
    if request.param == "redis":
        return request.getfixturevalue("redis_server").url
    return f"sqlite:///{tmp_path}/spoons.db"


@pytest.fixture
def hands():
    """p1 has four of a kind, and deals."""
    return "9H 9S 9C 9D", "2C 3C 4C 5C", "2D 3D 4D 5D"


@pytest.fixture
def start_api(start_server):
    return lambda **settings: Api(start_server(**settings).port)
