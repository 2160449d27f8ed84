"""A real server on a disk whose syncs the test holds up."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Api
from tests.support.disks import Gate
from tests.support.engine import NINES, ODD_HANDS, spoons_deal
from tests.support.processes import until


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path)


@pytest.fixture
def api(start_server, gate):
    # No checkpoint falls due, so the sync that reaches the gate is the test's own.
    return Api(start_server(command=gate.serve(constants={"store.sqlite.upkeep.CHECKPOINT_AFTER_SECONDS": 600})).port)


def test_other_tables_are_read_while_a_move_waits_for_its_sync(api, gate, hands):
    moving, other = (api.dealt(*hands, stock="KD") for _ in range(2))
    watcher = moving.socket()
    watcher.next("snapshot")
    with ThreadPoolExecutor() as pool:
        with gate:
            move = pool.submit(moving.post, "p1", "draw")
            until(gate.is_reached)
            assert other.view("p1")["status"] == other.socket("p2").next("snapshot")["table"]["status"] == "playing"
            assert api.request("GET", "/readyz").status == 200
            with pytest.raises(TimeoutError):
                watcher.receive(0.1)
            assert not move.done()
        move.result().ok()
    assert watcher.next("events")["events"][0]["type"] == "card_drawn"


def race(api, people, computers=0):
    """Returns a table at which p1 is about to take the first spoon, and each person's socket."""
    table = api.open(people, sandbox={"seed": 1, "deals": [spoons_deal(NINES, *ODD_HANDS[:2])]})
    table.post("host", "start", fill_to=people + computers, level="easy").ok()
    sockets = {who: table.socket(who) for who in table.tokens if who != "host"}
    for socket in sockets.values():
        socket.next("snapshot")
    return table, sockets


def result_of(table):
    return until(lambda: [event for event in table.events(None) if event["type"] == "round_ended"])[0]["result"]


def test_the_wait_for_the_first_spoons_sync_gives_a_computer_no_head_start(api, gate):
    table, sockets = race(api, people=2, computers=1)
    with gate:
        sockets["p1"].send(type="grab", round=1)
        until(gate.is_reached)
        time.sleep(1.5)  # The computer would have pressed and won by now.
    sockets["p2"].next("events")
    sockets["p2"].send(type="grab", round=1)
    assert result_of(table)["loser"] == "p3"


def test_presses_that_wait_for_a_sync_keep_their_places(api, gate):
    table, sockets = race(api, people=4)
    assert sockets["p1"].move("grab", round=1)["result"] == "taken"
    time.sleep(0.15)
    with gate:
        for player in ("p4", "p2", "p3"):
            sockets[player].send(type="grab", round=1)
            time.sleep(0.06)
        time.sleep(0.6)  # The first press's window has closed by now.
    assert [grab["player"] for grab in result_of(table)["grabs"]] == ["p1", "p4", "p2", "p3"]
