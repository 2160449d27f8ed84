from contextlib import closing

import pytest

from spoons_api.store import open_store


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request, tmp_path):
    return request.getfixturevalue("redis_server").url if request.param == "redis" else f"sqlite:///{tmp_path}/store.db"


@pytest.fixture
def store(store_url):
    with closing(open_store(store_url)) as opened:
        yield opened
