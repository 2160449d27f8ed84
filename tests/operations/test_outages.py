"""Outages in the middle of a race. `benchmarks/outage.py` waits out the whole 60 s."""

import time

from tests.support.api import Api
from tests.support.observing import serve_with_clock_off_by
from tests.support.outage import race_through
from tests.support.processes import until
from tests.support.relay import Relay


def restart_a_minute_later(server):
    server.command = serve_with_clock_off_by(60)
    server.restart()


def test_after_a_minute_without_a_server_nobody_is_away_or_has_lost_a_race(start_server):
    server = start_server()
    race_through(Api(server.port), lambda: restart_a_minute_later(server))


def test_after_an_outage_of_redis_nobody_is_away_or_has_lost_a_race(start_api, redis_server):
    """The relay delivers what it held, so the computer's press arrives when the outage is over."""
    with Relay(redis_server.port) as relay:

        def outage():
            relay.hold()
            time.sleep(6.5)
            relay.heal()

        race_through(start_api(store=relay.url), outage, idle_ms=5000)


def test_a_race_goes_on_after_an_outage_if_nobody_comes_back(start_server, hands):
    server = start_server()
    deal = {"hands": {"p1": hands[0].split()}}
    table = Api(server.port).open(name="Ash", bots=["easy"] * 2, start=True, sandbox={"seed": 1, "deals": [deal]})
    table.post("p1", "grab", round=1).ok()
    restart_a_minute_later(server)
    assert until(lambda: table.view()["round"]["result"])["reason"] == "no_spoon"
