"""Time in which the server was not reading counts against nobody."""

import signal
import time

import pytest

from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS, spoons_deal
from tests.support.processes import until


@pytest.fixture(params=["sqlite", "redis"])
def server(request, start_server):
    return start_server(**({"store": request.getfixturevalue("redis_server").url} if request.param == "redis" else {}))


def race(server, people, computers):
    """A table at which p1 is about to take the first spoon."""
    table = Api(server.port).open(people, sandbox={"seed": 1, "deals": [spoons_deal(NINES, *ODD_HANDS[:2])]})
    table.post("host", "start", fill_to=people + computers, level="easy").ok()
    return table


def result_of(table):
    ends = until(lambda: [event for event in table.events(None) if event["type"] == "round_ended"])
    return ends[0]["result"]


def test_presses_that_wait_out_a_freeze_beat_the_computer_and_are_ordered_by_their_fingers(server):
    table = race(server, people=4, computers=0), race(server, people=2, computers=1)
    people, with_computer = ({who: one.socket(who) for who in one.tokens if who != "host"} for one in table)
    for socket in (*people.values(), *with_computer.values()):
        socket.next("snapshot")
    for sockets in (people, with_computer):
        assert sockets["p1"].move("grab", round=1)["result"] == "taken"
    server.signal(signal.SIGSTOP)
    for player, reaction_ms in (("p2", 1500), ("p3", 1300), ("p4", 1400)):
        people[player].send(type="grab", round=1, reaction_ms=reaction_ms)
    with_computer["p2"].send(type="grab", round=1)
    time.sleep(2)
    server.signal(signal.SIGCONT)
    among_people, against_computer = map(result_of, table)
    assert [grab["player"] for grab in among_people["grabs"]] == ["p1", "p3", "p4", "p2"]
    assert against_computer["loser"] == "p3"
    assert against_computer["grabs"][1]["ms"] < 650


def test_a_slower_finger_gains_nothing_by_a_stall(server):
    table = race(server, people=3, computers=0)
    assert table.post("p1", "grab", round=1)["result"] == "taken"
    server.signal(signal.SIGSTOP)
    time.sleep(1)
    server.signal(signal.SIGCONT)
    table.post("p2", "grab", round=1, reaction_ms=950)
    time.sleep(0.12)  # p3 is further away.
    table.post("p3", "grab", round=1, reaction_ms=900)
    assert [grab["player"] for grab in result_of(table)["grabs"]] == ["p1", "p3", "p2"]


def test_a_race_waits_out_a_quick_restart(server):
    table = race(server, people=2, computers=1)
    assert table.post("p1", "grab", round=1)["result"] == "taken"
    server.restart()
    assert table.view()["round"]["spoons"]["left"] == 1
    time.sleep(1.3)  # The computer would have pressed and won by now.
    assert table.post("p2", "grab", round=1)["result"] == "queued"
    assert result_of(table)["loser"] == "p3"


def test_a_freeze_makes_nobody_away(server):
    table = Api(server.port).dealt(*ODD_HANDS[:3], clock="real", idle_ms=1500)
    server.signal(signal.SIGSTOP)
    time.sleep(1.6)
    server.signal(signal.SIGCONT)
    events = table.post("p1", "draw").ok() and table.events(None)
    assert "player_away" not in [event["type"] for event in events]
