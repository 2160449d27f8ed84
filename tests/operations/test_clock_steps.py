"""Real servers, whose wall clock or whose Redis's steps in mid-game."""

import time
from contextlib import ExitStack

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.processes import Redis, until
from tests.support.wall_clock import WallClock

HOUR = 3600

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("whose", ["the server's", "Redis's"])
def test_play_goes_on_by_the_time_that_really_passes(start_server, tmp_path, whose):
    wall = WallClock(tmp_path)
    with ExitStack() as stack:
        if whose == "Redis's":
            programs.require("redis-server", "valkey-server")
            server = start_server(store=stack.enter_context(Redis(tmp_path / "redis", env=wall.env)).url)
        else:
            server = start_server(command=wall.serve)
        api = Api(server.port)
        waiting, playing = api.open(1), api.open(bots=["expert"] * 4, start=True, sandbox={"seed": 1})
        began = playing.view()["now"]
        for number, seconds_off in enumerate((-HOUR, 25 * HOUR, 0)):
            wall.set(seconds_off)
            waiting.join(f"Guest {number}")
            before = playing.view()
            # Over a second, so that the store has looked for expired tables.
            until(lambda b=before: (view := playing.view())["seq"] > b["seq"] and view["now"] > b["now"] + 1200)
            assert api.request("GET", "/readyz").status == 200
        assert playing.view()["now"] - began < 60_000
        server.restart()
        assert len(waiting.view()["players"]) == 4


@pytest.mark.parametrize("seconds_off", [-48 * HOUR, 10 * 365 * 24 * HOUR])
def test_games_play_on_through_a_start_with_a_wrong_clock_and_the_start_after_it(start_server, tmp_path, seconds_off):
    wall = WallClock(tmp_path)
    server = start_server(command=wall.serve, keep_seconds=HOUR, keep_finished_seconds=HOUR)
    api = Api(server.port)
    tables = []
    for at_start in (0, seconds_off, 0):
        wall.set(at_start)
        server.restart()
        wall.set(0)  # The clock is put right while the service runs.
        tables.append(api.open(bots=["expert"] * 4, start=True))
        for table in tables:
            before = table.view()
            until(lambda t=table, b=before: (view := t.view())["seq"] > b["seq"] and view["now"] > b["now"] + 1200)
    assert abs(tables[-1].view()["now"] / 1000 - time.time()) < 60
