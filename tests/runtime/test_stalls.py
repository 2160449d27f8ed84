"""Time in which the server was not reading counts against nobody."""

import signal
import time

import pytest

from tests.support.api import Api
from tests.support.clocked import Clock, clocked_server
from tests.support.engine import NINES, ODD_HANDS, spoons_deal


@pytest.fixture(params=["sqlite", "redis"])
def server(request, tmp_path):
    store = {"store": request.getfixturevalue("redis_server").url} if request.param == "redis" else {}
    with clocked_server(tmp_path, **store) as running:
        yield running
        assert 'File "' not in running.output, running.output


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


def test_a_race_waits_out_a_quick_restart(server, clock):
    table = race(server, people=2, computers=1)
    server.restart()
    clock.hold()
    assert table.view()["round"]["spoons"]["left"] == 1
    clock.advance(2000)
    assert table.post("p2", "grab", round=1)["result"] == "queued"
    clock.advance(1000)
    assert result_of(table)["loser"] == "p3"


def test_a_real_freeze_makes_nobody_away(server):
    table = Api(server.port).dealt(*ODD_HANDS[:3], clock="real", idle_ms=1500)
    server.signal(signal.SIGSTOP)
    time.sleep(1.6)
    server.signal(signal.SIGCONT)
    events = table.post("p1", "draw").ok() and table.events(None)
    assert "player_away" not in [event["type"] for event in events]
