"""At log level `debug`, each command that is refused or late leaves one line."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Api
from tests.support.keys import KEY
from tests.support.observing import metric
from tests.support.processes import Server, until

HANDS = ("9H 9S 9C 2D", "3H 4S 5C 6D", "JH QS KC AD")
LINE = re.compile(r"^\S+ \S+ DEBUG \[\d+\] (table=.*) arrived=(\d+)( reaction_ms=\S+)?$", re.MULTILINE)


def lines(server, table):
    """The table's lines, without their moments of arrival."""
    prefix = f"table={table.id} "
    found = LINE.findall(server.output)
    return [line.removeprefix(prefix) + reaction for line, _, reaction in found if line.startswith(prefix)]


@pytest.fixture(scope="module")
def debugging(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("debug"), log_level="debug", api_keys=KEY) as server:
        yield server


def test_the_debug_log_has_no_line_for_a_request_that_succeeds(debugging):
    table = Api(debugging.port).dealt(*HANDS)
    table.post("p1", "draw").ok()
    assert table.id not in debugging.output
    assert "worker_class" not in debugging.output


def by_http(table):
    return lambda name, **fields: table.post("p2", name, **fields)


def by_frame(table):
    socket = table.socket("p2")

    def move(name, **fields):
        socket.move(name, **fields)
        socket.send(type="ping")
        socket.next("heartbeat")  # The move's line has been written by now.

    return move


@pytest.mark.parametrize("connect", [by_http, by_frame])
def test_a_refused_or_late_move_leaves_one_line_with_no_card_or_token(debugging, connect):
    table, before = Api(debugging.port).dealt(*HANDS), time.time()
    move = connect(table)
    move("pass", card="KC")
    move("grab", round=7, reaction_ms=312.5)
    move("grab", round=1, reaction_ms=f"1\n2026-12-26 20:15:09,210 DEBUG [1] table={table.id} forged")
    move("back")
    table.get("p2", "rounds/9")
    assert lines(debugging, table) == [
        "player=p2 command=pass outcome=draw_first",
        "player=p2 command=grab outcome=late reaction_ms=312.5",
        "player=p2 command=grab outcome=invalid",
    ]
    arrivals = [int(arrived) / 1000 for line, arrived, _ in LINE.findall(debugging.output) if table.id in line]
    assert all(before - 1 < arrived < time.time() + 1 for arrived in arrivals)
    assert not re.search("|".join([r"\bKC\b", "forged", KEY, *table.tokens.values()]), debugging.output)


def test_a_line_names_the_host_the_key_or_nobody_and_a_retry_leaves_none(debugging):
    api = Api(debugging.port)
    table = api.dealt(*HANDS)
    for who in ("host", KEY, None, "0" * 40):
        table.post(who, "start")
    for _ in range(2):
        assert table.post("p1", "grab", key="once", round=7)["result"] == "late"
    table.request("POST", None, "players", {"name": "Kit"}, headers={"Host": "not a host"})
    table.socket("p3").move("garb\nforged")
    until(lambda: len(lines(debugging, table)) == 7)
    assert lines(debugging, table) == [
        "player=host command=start outcome=already_started",
        "player=operator command=start outcome=already_started",
        *["player=- command=start outcome=bad_token"] * 2,
        "player=p1 command=grab outcome=late",
        "player=- command=join outcome=bad_request",
        "player=p3 command=- outcome=invalid",
    ]
    api.request("POST", "/v1/matches", {"name": "Kit", "user": "7"})
    api.request("POST", "/v1/tables/forged%20line/draw")
    assert [line for line, *_ in LINE.findall(debugging.output)][-2:] == [
        "table=- player=- command=match outcome=bad_key",
        "table=- player=- command=draw outcome=no_such_table",
    ]


def test_a_rate_limited_move_leaves_its_line(start_server):
    server = start_server(log_level="debug", rate_limits="on", token_rate=1, token_burst=2)
    table = Api(server.port).dealt(*HANDS)
    socket = table.socket("p3")
    for _ in range(8):
        table.post("p2", "grab", round=7, reaction_ms=200)
        socket.move("grab", round=7, reaction_ms=200)
    until(lambda: len(lines(server, table)) == 16)
    assert set(lines(server, table)) == {
        f"player={player} command=grab outcome={outcome} reaction_ms=200"
        for player in ("p2", "p3")
        for outcome in ("late", "rate_limited")
    }


def test_a_command_that_is_decided_again_after_a_conflict_leaves_one_line(start_server, redis_server):
    nodes = [start_server(store=redis_server.url, log_level="debug") for _ in range(2)]
    table = Api(nodes[0].port).dealt(*HANDS)
    sides, refusals = [table.via(Api(node.port)) for node in nodes], 0

    def write_and_be_refused(number):
        sides[number % 2].request("PATCH", "p1", "players/p1", {"data": {"number": number}}).ok()
        assert sides[number % 2].post("p2", "pass", card="KC").status == 409

    def has_conflicted():
        nonlocal refusals
        refusals += len(list(pool.map(write_and_be_refused, range(refusals, refusals + 24))))
        return sum(metric(side.api, "spoons_append_conflicts_total") for side in sides) >= 10

    with ThreadPoolExecutor(8) as pool:
        until(has_conflicted, 60)
    assert sum(len(lines(node, table)) for node in nodes) == refusals


def test_other_levels_leave_no_line(server, api):
    table = api.dealt(*HANDS)
    for connect in (by_http, by_frame):
        connect(table)("grab", round=7)
    assert table.id not in server.output
