"""A manual clock is moved in many short jobs, and its caller can tell that from one long job only by the timing."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from spoons_api.engine.declare.logged import logged, show
from spoons_api.engine.declare.messages import Caller
from spoons_api.engine.declare.units import HOST
from spoons_api.engine.referee import Opening, Referee
from spoons_api.engine.table.commands import AdvanceClock
from spoons_api.games import GAMES
from spoons_api.runtime.loop.manual_clock import EVENTS_IN_ONE_JOB
from spoons_api.store.format import encode
from tests.support.api import Api
from tests.support.engine import COMMANDS

BUSY = {"bots": ["expert"] * 13, "start": True, "sandbox": {"seed": 1, "clock": "manual"}}


def told(socket, last_seq):
    frames = [socket.next("events")]
    while frames[-1]["events"][-1]["seq"] < last_seq:
        frames.append(socket.next("events"))
    return [frame["events"] for frame in frames]


@pytest.mark.parametrize("body", [BUSY, BUSY | {"game": "spit", "bots": ["expert", "easy"]}], ids=["spoons", "spit"])
def test_short_jobs_give_the_events_that_the_rules_give_in_one_go(api, body):
    table = api.open(**body)
    socket = table.socket(views=False)
    began = socket.next("snapshot")["table"]
    ended = table.advance(30_000)
    frames = told(socket, ended["seq"])

    referee, log = Referee(GAMES), []
    at_once = referee.open(Opening(table.id, "00", "00", ""), COMMANDS.read_opening(body), began["now"], [])
    referee.execute(at_once, AdvanceClock(30_000), Caller(HOST, 0), 0, log)
    expected = show([*map(logged, log)], None, began["seq"])
    assert encode([event for frame in frames for event in frame]) == encode(expected)
    assert ended["now"] == began["now"] + 30_000
    assert len(frames) > 1 and max(map(len, frames)) < 3 * EVENTS_IN_ONE_JOB


def test_a_retry_moves_the_clock_no_further(api):
    table = api.open(**BUSY)
    first = table.post("host", "clock", key="once", advance_ms=5000)
    later = table.advance(100)
    again = table.post("host", "clock", key="once", advance_ms=5000)
    assert first["result"] == again["result"] == "ok" and again.headers["Idempotent-Replayed"]
    assert (again["table"]["now"], again["table"]["seq"]) == (first["table"]["now"] + 100, later["seq"])
    assert table.post("host", "clock", key="once", advance_ms=1).problem == (422, "key_reused")


def test_a_retry_after_a_crash_half_way_goes_on_to_the_same_moment(start_server):
    server = start_server()
    table, undisturbed = (Api(server.port).open(**BUSY) for _ in range(2))
    socket = table.socket(views=False)
    began = socket.next("snapshot")["table"]["now"]
    with ThreadPoolExecutor() as pool:
        cut_off = pool.submit(table.post, "host", "clock", key="once", advance_ms=60_000)
        socket.next("events")
        server.signal(signal.SIGSTOP)
        server.restart()
        assert cut_off.exception()
    assert began < table.view()["now"] < began + 60_000

    ended = table.post("host", "clock", key="once", advance_ms=60_000)["table"]
    assert (ended["now"], ended["seq"]) == (began + 60_000, undisturbed.advance(60_000)["seq"])


def test_requests_that_overlap_add_up(api):
    table = api.open(**BUSY)
    began = table.view()["now"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(table.advance, [3000] * 3))
    assert table.view()["now"] == began + 9000
