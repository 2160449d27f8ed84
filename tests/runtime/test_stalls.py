"""Time in which the server was not reading counts against nobody."""

import signal
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.clocked import Clock, clocked_server
from tests.support.engine import NINES, ODD_HANDS, spoons_deal
from tests.support.processes import Redis

STORES = ["sqlite", "redis"]


@contextmanager
def serving_from(store, folder):
    with ExitStack() as stack:
        settings = {}
        if store == "redis":
            programs.require("redis-server", "valkey-server")
            settings["store"] = stack.enter_context(Redis(folder / "redis")).url
        running = stack.enter_context(clocked_server(folder, **settings))
        yield running
        assert 'File "' not in running.output, running.output


@pytest.fixture(scope="module", params=STORES)
def server(request, tmp_path_factory):
    with serving_from(request.param, tmp_path_factory.mktemp("stalls")) as running:
        yield running


@pytest.fixture(params=STORES)
def own_server(request, tmp_path):
    """A server whose clock no other test has held or moved."""
    with serving_from(request.param, tmp_path) as running:
        yield running


@pytest.fixture
def clock(server):
    held = Clock(server)
    held.hold()
    return held


def race(server, people, computers):
    """A table at which p1 has just taken the first spoon."""
    table = Api(server.port).open(people, sandbox={"seed": 1, "deals": [spoons_deal(NINES, *ODD_HANDS[:2])]})
    table.post("host", "start", fill_to=people + computers, level="easy").ok()
    assert table.post("p1", "grab", round=1)["result"] == "taken"
    return table


def result_of(table):
    [end] = [event for event in table.events(None) if event["type"] == "round_ended"]
    return end["result"]


def test_presses_that_wait_out_a_freeze_beat_the_computer_and_are_ordered_by_their_fingers(server, clock):
    among_people, against_computer = race(server, people=4, computers=0), race(server, people=2, computers=1)
    clock.stall(2000)
    for player, reaction_ms in (("p2", 1500), ("p3", 1300), ("p4", 1400)):
        among_people.post(player, "grab", round=1, reaction_ms=reaction_ms).ok()
    against_computer.post("p2", "grab", round=1).ok()
    clock.advance(1000)
    assert [grab["player"] for grab in result_of(among_people)["grabs"]] == ["p1", "p3", "p4", "p2"]
    assert result_of(against_computer)["loser"] == "p3"
    assert result_of(against_computer)["grabs"][1]["ms"] == 100  # The least that any press counts.


def test_without_a_freeze_the_same_wait_loses_to_the_computer(server, clock):
    table = race(server, people=2, computers=1)
    clock.advance(2000)
    assert result_of(table)["loser"] == "p2"


def test_a_slower_finger_gains_nothing_by_a_stall(server, clock):
    table = race(server, people=3, computers=0)
    clock.stall(1000)
    table.post("p2", "grab", round=1, reaction_ms=950).ok()
    clock.advance(120)  # p3 is further away.
    table.post("p3", "grab", round=1, reaction_ms=900).ok()
    clock.advance(1000)
    assert [grab["player"] for grab in result_of(table)["grabs"]] == ["p1", "p3", "p2"]


def test_a_race_waits_out_a_quick_restart(own_server):
    server, clock = own_server, Clock(own_server)
    clock.hold()
    table = race(server, people=2, computers=1)
    server.restart()
    clock.hold()
    assert table.view()["round"]["spoons"]["left"] == 1
    clock.advance(2000)
    assert table.post("p2", "grab", round=1)["result"] == "queued"
    clock.advance(1000)
    assert result_of(table)["loser"] == "p3"


@pytest.mark.slow
def test_a_real_freeze_makes_nobody_away(own_server):
    table = Api(own_server.port).dealt(*ODD_HANDS[:3], clock="real", idle_ms=1500)
    own_server.signal(signal.SIGSTOP)
    time.sleep(1.6)
    own_server.signal(signal.SIGCONT)
    events = table.post("p1", "draw").ok() and table.events(None)
    assert "player_away" not in [event["type"] for event in events]
