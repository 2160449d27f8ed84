import time
from contextlib import ExitStack, closing

import gevent.socket
import pytest
import redis

from spoons_api.store import open_store
from spoons_api.store.redis import appending, outbox, reminders
from tests.support import programs
from tests.support.redis_groups import Cluster, ask


def pytest_itemcollected(item):
    """Each suite runs on a cluster too, but only in `make test-all`, because a cluster takes seconds to form."""
    if hasattr(item, "callspec") and item.callspec.params.get("store_url") == "cluster":
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def running_cluster(tmp_path_factory):
    programs.require("redis-server", "valkey-server")
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def cluster(running_cluster):
    for server in running_cluster.servers:
        ask(server, "FLUSHALL")
    return running_cluster


@pytest.fixture(params=["sqlite", "redis_server", "cluster"])
def store_url(request, tmp_path):
    return f"sqlite:///{tmp_path}/store.db" if request.param == "sqlite" else request.getfixturevalue(request.param).url


@pytest.fixture
def open_another(store_url):
    """Opens the store as a further node would."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(open_store(store_url, **options)))


@pytest.fixture
def store(open_another):
    return open_another()


@pytest.fixture
def client(redis_server):
    with redis.Redis.from_url(redis_server.url) as connected:
        yield connected


@pytest.fixture
def old(store_url):
    """A plain client, with which to write as an earlier release did."""
    first = store_url.replace("+cluster", "").partition(",")[0]
    with (redis.RedisCluster if "+cluster" in store_url else redis.Redis).from_url(first) as client:
        yield client


@pytest.fixture
def prompt_reminders(monkeypatch):
    """Has Redis's reminders fall due at once, in place of after several seconds."""
    monkeypatch.setattr(appending, "SETTLED_MS", 0)
    monkeypatch.setattr(reminders, "HOLD_MS", 50)
    monkeypatch.setattr(outbox, "IDLE_PAUSE_MS", 5)


@pytest.fixture
def cooperative(monkeypatch):
    """Lets a Redis store's greenlets run side by side, as they do in a server, without patching all of pytest."""
    monkeypatch.setattr(redis.connection, "socket", gevent.socket)
    monkeypatch.setattr(time, "sleep", gevent.sleep)
