"""Who is connected, on one node and across two."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from spoons_api.store.redis import presence as node_presence
from spoons_api.web.socket.round_trip import RoundTrip
from tests.support import raw
from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS
from tests.support.own_app import serving
from tests.support.processes import until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with serving("tests.runtime.hasty_app:app", tmp_path_factory.mktemp("hasty")) as server:
        yield Api(server.port)


def online(table):
    presence = table.get(None, "presence").ok()
    return [who for who, seen in {**presence["players"], "host": presence["host"]}.items() if seen["online"]]


def test_joining_and_a_get_count_for_a_while_and_a_move_not_at_all(hasty):
    table = hasty.dealt(NINES, *ODD_HANDS[:2])
    assert "p3" in online(table)
    until(lambda: online(table) == [])
    table.post("p1", "grab", round=1).ok()
    table.view("p2")
    assert online(table) == ["p2"]
    until(lambda: online(table) == [])
    table.post("host", "pause").ok()
    assert online(table) == ["host"]


def test_frames_go_only_to_those_who_ask_and_at_most_once_a_second(api):
    table = api.open(3)
    quiet, curious = table.socket("p1"), table.socket(presence=True)
    assert [curious.receive()["type"] for _ in range(2)] == ["snapshot", "presence"]
    began, frames = time.monotonic(), []
    others = [table.socket() for _ in range(5)]
    while not frames or frames[-1]["presence"]["spectators"] < 1 + len(others):
        frames.append(curious.next("presence"))
    assert len(frames) <= time.monotonic() - began + 1
    quiet.send(type="ping")
    assert "presence" not in [frame["type"] for frame in quiet.until("heartbeat")]


def test_a_long_poll_returns_on_a_change_and_misses_none_between_two(hasty):
    table = hasty.open(3)
    until(lambda: online(table) == [])
    query = f"events?after={table.view()['seq']}&presence=true&wait=30"
    assert not table.get("p1", query.replace("30", "0"))["presence"]["players"]["p2"]["online"]
    table.view("p2")
    assert table.get("p1", query)["presence"]["players"]["p2"]["online"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(table.get, "p1", query)
        table.view("p3")
        assert (waiting.result()["events"], waiting.result()["presence"]["players"]["p3"]["online"]) == ([], True)
    assert "presence" not in table.get("p1", "events").body


def test_a_look_and_a_grab_under_peek_change_nobodys_presence(hasty):
    table = hasty.dealt(NINES, *ODD_HANDS[:3], peek=True)
    socket = table.socket("p3", presence=True)
    until(lambda: online(table) == ["p3"])
    before = table.get("p3", "presence").ok()
    while socket.next("presence")["presence"] != before:
        pass
    query = f"events?after={table.view('p3')['seq']}&presence=true"
    assert table.get("p3", query)["presence"] == before
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(table.get, "p3", f"{query}&wait=30")
        table.post("p1", "peek").ok()
        assert table.post("p1", "grab", round=1)["result"] == "taken"
        assert table.get("p3", "presence").ok() == before
        table.view("p4")
        after = {**before, "players": {**before["players"], "p4": {"online": True, "rtt_ms": None}}}
        assert (waiting.result()["events"], waiting.result()["presence"]) == ([], after)
    assert [frame for frame in socket.until("presence") if frame["type"] != "heartbeat"] == [
        {"type": "presence", "presence": after}
    ]


def test_a_socket_that_answers_no_ping_stops_counting_and_stays_open(hasty):
    table = hasty.open(1)
    deaf = raw.RawSocket(hasty.port, table.path)
    deaf.send(raw.frame({"type": "hello", "token": table.tokens["p1"]}))
    until(lambda: "p1" in online(table))
    until(lambda: "p1" not in online(table))
    table.join("Late")
    while b"player_joined" not in deaf.receive()[1]:
        pass


def test_a_long_poll_whose_client_has_gone_stops_counting(hasty):
    table = hasty.open(1)
    with raw.connect(hasty.port) as connection:
        headers = {"Host": "x", "Authorization": f"Bearer {table.tokens['p1']}"}
        connection.sendall(raw.head(f"GET {table.path}/events?after=1&wait=30", headers))
        until(lambda: "p1" in online(table))
    until(lambda: "p1" not in online(table), seconds=15)


def test_it_is_right_across_two_nodes_and_after_one_is_killed(redis_server, tmp_path):
    one, other = (serving("tests.runtime.hasty_app:app", tmp_path, store=redis_server.url) for _ in range(2))
    with one, other:
        table = Api(one.port).open(2)
        far = table.via(Api(other.port))
        watcher, sockets = table.socket("p1", presence=True), [far.socket("p2"), far.socket()]
        for socket in sockets:
            socket.next("snapshot")
        while (presence := watcher.next("presence")["presence"])["players"]["p2"]["rtt_ms"] is None:
            pass
        assert presence["players"]["p2"]["online"]
        until(lambda: online(far) == online(table) == ["p1", "p2"])
        assert table.get(None, "presence")["spectators"] == 1
        other.kill()
        until(lambda: online(table) == ["p1"])
        assert table.get(None, "presence")["spectators"] == 0
    assert node_presence.LIFE_MS / 1000 + node_presence.RENEW_SECONDS < 20, "how long that takes by default"


def test_one_late_answer_changes_a_round_trip_little(monkeypatch):
    now, measure = [1000.0], RoundTrip()
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    for seconds in (0.125, 0.125, 0.125, 4, 0.125, 0.125, 0.125, 4):
        payload = measure.ask()
        now[0] += seconds
        measure.hear(payload)
        assert measure.ms == 125
