import pytest

from tests.support.api import Api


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
