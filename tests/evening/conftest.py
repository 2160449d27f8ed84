import pytest

from tests.evening.consoles import javascript
from tests.support import programs
from tests.support.api import Api
from tests.support.processes import Redis, Server


@pytest.fixture(scope="session")
def server_on_redis(tmp_path_factory):
    programs.require("redis-server", "valkey-server")
    folder = tmp_path_factory.mktemp("on-redis")
    with Redis(folder) as redis, Server(folder, store=redis.url) as running:
        yield running
        assert 'File "' not in running.output, running.output


@pytest.fixture(params=["server", "server_on_redis"], ids=["sqlite", "redis"])
def either_api(request):
    return Api(request.getfixturevalue(request.param).port)


@pytest.fixture(scope="module")
def order():
    with javascript() as order:
        yield order
