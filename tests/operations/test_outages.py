"""Outages in the middle of a race. `benchmarks/outage.py` waits out the whole 60 s."""

import pytest

from spoons_api.runtime.table.timer import RECONNECT_MS
from tests.support.api import Api
from tests.support.clocked import Clock, clocked_server
from tests.support.outage import race_through
from tests.support.relay import Relay


@pytest.fixture
def server(tmp_path):
    with clocked_server(tmp_path) as running:
        Clock(running).hold()
        yield running
        assert 'File "' not in running.output, running.output


def restart_a_minute_later(server):
    server.restart()
    Clock(server).hold()
    Clock(server).stall(60_000)


def test_after_a_minute_without_a_server_nobody_is_away_or_has_lost_a_race(server):
    race_through(Api(server.port), lambda: restart_a_minute_later(server), Clock(server).advance)


@pytest.mark.parametrize("outage_ms", [3000, 8000])
@pytest.mark.slow
def test_after_an_outage_of_redis_nobody_is_away_or_has_lost_a_race(tmp_path, redis_server, outage_ms):
    """The relay delivers what it held, so the computer's press arrives when the outage is over."""
    with Relay(redis_server.port) as relay, clocked_server(tmp_path, store=relay.url) as server:
        clock = Clock(server)
        clock.hold()

        def outage():
            relay.hold()
            clock.advance(outage_ms)
            relay.heal()

        race_through(Api(server.port), outage, clock.advance, idle_ms=5000)
        assert "store fault" in server.output and 'File "' not in server.output


def test_a_race_goes_on_after_an_outage_if_nobody_comes_back(server, hands):
    deal = {"hands": {"p1": hands[0].split()}}
    table = Api(server.port).open(name="Ash", bots=["easy"] * 2, start=True, sandbox={"seed": 1, "deals": [deal]})
    table.post("p1", "grab", round=1).ok()
    restart_a_minute_later(server)
    assert table.view()["round"]["spoons"]["left"] == 1
    Clock(server).advance(RECONNECT_MS - 100)
    assert table.view()["round"]["result"] is None
    Clock(server).advance(2000)
    assert table.view()["round"]["result"]["reason"] == "no_spoon"
