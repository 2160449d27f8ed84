import pytest

from tests.bots.relay import Relay


@pytest.fixture
def relay(server):
    with Relay(server.port) as running:
        yield running
