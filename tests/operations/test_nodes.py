"""Three nodes on one Redis. One's clock is 2 s fast, and one's 2 s slow."""

import os
import signal
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import pairwise

import pytest
import redis

from tests.support import programs
from tests.support.api import Api
from tests.support.observing import serve_with_clock_off_by, waiting_poll
from tests.support.processes import Redis, Server, until

CLOCK_ERROR_MS = 50


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    programs.require("redis-server", "valkey-server")
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        store = stack.enter_context(Redis(folder / "redis"))
        commands = [serve_with_clock_off_by(seconds) for seconds in (0, 2, -2)]
        settings = {"store": store.url, "listeners_per_token": 1}
        servers = [stack.enter_context(Server(folder, command, **settings)) for command in commands]
        yield store, servers
        assert all('File "' not in server.output for server in servers)


@pytest.fixture
def nodes(cluster):
    apis = [Api(server.port) for server in cluster[1]]
    until(lambda: all(api.request("GET", "/readyz").status == 200 for api in apis))
    return apis


def now_ms():
    return time.time() * 1000


def test_what_one_node_acknowledges_the_others_read_and_stream(nodes, hands):
    table = nodes[0].dealt(*hands, stock="KD QD JD")
    sockets = [table.via(node).socket("p1") for node in nodes]
    assert len({socket.next("snapshot")["table"]["seq"] for socket in sockets}) == 1
    for writer, card in zip(nodes, ("KD", "QD", "JD"), strict=True):
        for move, body in (("draw", {}), ("pass", {"card": card})):
            view = table.via(writer).post("p1", move, **body)["table"]
            assert [table.via(node).view("p1") for node in nodes] == [view] * 3
            assert [socket.next("events")["table"] for socket in sockets] == [view] * 3


def test_a_token_works_everywhere_at_once_and_stops_everywhere_at_once(nodes):
    table = nodes[0].open()
    table.via(nodes[1]).view()
    old = table.join("Ash")["token"]
    socket = table.via(nodes[1]).socket(old)
    assert socket.next("snapshot")["table"]["you"]["player"] == "p1"
    table.via(nodes[2]).move_seat("p1")
    assert [table.via(node).get(old).status for node in nodes] == [401] * 3
    assert socket.close_code() == 4401


def test_one_key_sent_to_every_node_at_once_has_one_effect(nodes):
    def everywhere(path, body=None, token=None):
        key = str(uuid.uuid4())
        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(lambda node: node.request("POST", path, body, token, key), nodes))
        assert sorted(answer.headers.get("Idempotent-Replayed", "") for answer in answers) == ["", "true", "true"]
        [same] = {(a["table"]["id"], a["table"]["seq"], a.body.get("token"), a.body.get("host_token")) for a in answers}
        return same

    table_id, _, dealer, host = everywhere("/v1/tables", {"name": "Ash", "sandbox": {"clock": "manual"}})
    everywhere(f"/v1/tables/{table_id}/players", {"name": "Wren"})
    everywhere(f"/v1/tables/{table_id}/start", {"fill_to": 3}, host)
    everywhere(f"/v1/tables/{table_id}/draw", token=dealer)


def test_a_node_that_missed_a_hint_catches_up(cluster, nodes):
    table = nodes[0].open()
    socket = table.via(nodes[1]).socket()
    socket.next("snapshot")
    with redis.Redis.from_url(cluster[0].url) as client:
        assert client.client_kill_filter(_type="pubsub") >= 1
    table.join("Ash")
    assert socket.next("events")["events"][0]["name"] == "Ash"


def test_a_node_whose_clock_is_2_s_off_gives_the_true_date(nodes):
    """Each node opens its own table, because an earlier event from another node would hide a slow clock."""
    for node in nodes:
        before = now_ms()
        assert before - CLOCK_ERROR_MS <= node.open().view()["now"] <= now_ms() + CLOCK_ERROR_MS


@pytest.mark.parametrize("first", range(3))
def test_a_node_whose_clock_is_2_s_off_decides_races_as_the_others_do(nodes, hands, first):
    """Each stamp must lie between the times that this test's own clock allows, however slowly the test runs."""
    table = nodes[0].dealt(*hands, "2H 3H 4H 5H", clock="real", next_round_ms=60_000)
    sent = {}
    for turn, player in enumerate(("p1", "p2", "p3")):
        before = now_ms()
        view = table.via(nodes[(first + turn) % 3]).post(player, "grab", round=1)["table"]
        sent[player] = before - CLOCK_ERROR_MS, now_ms() + CLOCK_ERROR_MS
        assert sent[player][0] <= view["now"] <= sent[player][1]
    result = until(lambda: table.view()["round"]["result"])
    assert result["loser"] == "p4" and {press["player"] for press in result["grabs"]} == set(sent)
    for press in result["grabs"]:
        assert 0 <= press["ms"] <= sent[press["player"]][1] - sent["p1"][0]
    taken = [event["at"] for event in table.events(None) if event["type"] == "spoon_taken"]
    assert taken[1] >= sent["p2"][0] + 250 and taken[2] >= taken[1] + 250


def test_computers_keep_their_pace_however_many_nodes_tick(nodes):
    """The same seed on a manual clock says how long each of the dealer's pauses is meant to be."""

    def dealers_passes(events):
        return [event["at"] for event in events if event["type"] == "card_passed" and event["player"] == "p1"]

    game = {"bots": ["expert"] * 4, "start": True}
    planned = nodes[0].open(**game, sandbox={"seed": 1, "clock": "manual"})
    planned.advance(4000)
    meant = dealers_passes(planned.events(None))[:6]
    table, heard = nodes[0].open(**game, sandbox={"seed": 1}), []
    for socket in [table.via(node).socket(after=0) for node in nodes]:
        events = []
        while len(dealers_passes(events)) < 6:
            events += socket.next("events")["events"]
        heard.append(dealers_passes(events)[:6])
    assert heard[0] == heard[1] == heard[2]
    assert all(b - a >= d - c for (a, b), (c, d) in zip(pairwise(heard[0]), pairwise(meant), strict=True))


def test_computers_play_on_when_the_node_that_wrote_last_stops(cluster, nodes):
    table = nodes[0].open(bots=["expert"] * 4, sandbox={"seed": 1})
    socket = table.via(nodes[1]).socket()
    socket.next("snapshot")
    table.post("host", "start").ok()
    cluster[1][0].signal(signal.SIGSTOP)
    try:
        events = []
        while sum(event["type"] == "card_passed" for event in events) < 4:
            events += socket.next("events")["events"]
    finally:
        cluster[1][0].signal(signal.SIGCONT)
    assert table.events(None)[-1]["seq"] >= events[-1]["seq"]


def test_nodes_that_all_write_at_one_table_store_each_command_once_and_agree(nodes):
    table = nodes[0].open()
    players = [table.join(f"P{number}")["player"] for number in range(6)]

    def rename_often(number):
        for turn in range(20):
            name, via = f"P{number} {turn}", table.via(nodes[(number + turn) % 3])
            view = via.request("PATCH", players[number], f"players/{players[number]}", {"name": name})["table"]
            assert view["players"][number]["name"] == name

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(rename_often, range(6)))
    for node in nodes:
        names = [event["name"] for event in table.via(node).events(None) if event["type"] == "player_renamed"]
        for number in range(6):
            assert [name for name in names if name.startswith(f"P{number}")] == [f"P{number} {n}" for n in range(20)]


def test_the_token_of_a_join_that_the_log_lost_does_not_fit_the_next_player(cluster, nodes):
    store, _ = cluster
    table = nodes[0].open()
    kept = {file: file.stat().st_size for file in store.folder.rglob("*.aof")}
    lost = table.join("Lost")
    store.kill()
    for file, size in kept.items():
        os.truncate(file, size)
    store.start()
    until(lambda: table.get(None).status == 200)
    assert table.join("Next")["player"] == lost["player"]
    assert table.get(lost["token"]).problem == (401, "bad_token")


@pytest.mark.parametrize("regrown", [False, True], ids=["shorter", "grown again"])
def test_a_log_that_lost_its_tail_gives_snapshots_and_not_wrong_cards(cluster, nodes, hands, regrown):
    store, servers = cluster
    table = nodes[0].dealt(*hands, stock="KD")
    table.post("p1", "draw").ok()
    kept = {file: file.stat().st_size for file in store.folder.rglob("*.aof")}
    socket = table.socket("p2")
    socket.next("snapshot")
    table.post("p1", "pass", card="9H").ok()
    told = socket.next("events")["table"]
    assert told["you"]["hand"][-1] == "9H"
    pool = ThreadPoolExecutor()
    poll = waiting_poll(pool, table, "p3")
    pool.shutdown(wait=False)

    servers[0].signal(signal.SIGSTOP)
    store.kill()
    for file, size in kept.items():
        os.truncate(file, size)
    store.start()
    elsewhere = table.via(nodes[1])
    until(lambda: elsewhere.get(None).status == 200)
    assert elsewhere.socket("p2", after=told["seq"]).receive()["type"] == "snapshot"
    if regrown:
        elsewhere.post("p1", "pass", card="KD").ok()
    servers[0].signal(signal.SIGCONT)

    assert poll.result().problem == (410, "too_far_behind")
    frames = socket.until("snapshot")
    assert "events" not in [frame["type"] for frame in frames]
    assert frames[-1]["table"] == elsewhere.view("p2")
    assert frames[-1]["table"]["you"]["hand"] == hands[1].split() + ["KD"] * regrown
    table.post("host", "pause").ok()
    assert socket.next("events")["events"][0]["seq"] == frames[-1]["table"]["seq"] + 1
