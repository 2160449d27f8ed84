"""The limits on sizes and counts."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Opcode

from tests.support import raw
from tests.support.api import Api
from tests.support.processes import Server, until

LIMIT = 16384


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    limits = {"max_body_bytes": 1000, "max_name_length": 9, "spectators_per_table": 2, "listeners_per_token": 1}
    with Server(tmp_path_factory.mktemp("limits"), max_round_events=20, max_table_events=90, **limits) as server:
        yield Api(server.port)


def padded(size, **fields):
    return json.dumps(fields).encode().ljust(size)


def send_chunked(api, path, *chunks, end=b"0\r\n\r\n"):
    with raw.connect(api.port) as connection:
        body = b"".join(b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in chunks) + end
        connection.sendall(raw.head(f"POST {path}", {"Host": "test", "Transfer-Encoding": "chunked"}) + body)
        connection.shutdown(socket.SHUT_WR)
        return raw.answer_on(connection)


def test_a_body_may_have_16_kib_and_no_more(api):
    assert api.request("POST", "/v1/tables", padded(LIMIT)).status == 201
    assert api.request("POST", "/v1/tables", padded(LIMIT + 1)).problem == (413, "too_large")


def test_a_body_declared_too_large_is_refused_before_it_is_sent(api):
    with raw.connect(api.port) as connection:
        connection.sendall(raw.head("POST /v1/tables", {"Host": "test", "Content-Length": 10**9}))
        assert raw.answer_on(connection).problem == (413, "too_large")


@pytest.mark.parametrize(("line", "status"), [("POST /v1/tables", 413), ("GET /healthz", 200), ("POST /nowhere", 404)])
@pytest.mark.parametrize("framing", [{"Content-Length": 40 * 2**20}, {"Transfer-Encoding": "chunked"}], ids=str)
def test_a_huge_body_is_answered_and_its_connection_closed_without_reading_the_rest(api, line, status, framing):
    piece = b"10000\r\n%b\r\n" % (b" " * 0x10000)
    with raw.connect(api.port) as connection:
        connection.sendall(raw.head(line, {"Host": "test", **framing}) + piece)
        assert raw.answer_on(connection).status == status
        with pytest.raises(ConnectionError):
            for _ in range(600):
                connection.sendall(piece)


def test_a_connection_serves_on_after_a_chunked_body_that_fits(api):
    with raw.connect(api.port) as connection:
        for line in ("POST /v1/tables", "GET /healthz", "POST /v1/tables"):
            head = raw.head(line, {"Host": "test", "Transfer-Encoding": "chunked"})
            connection.sendall(head + b"2\r\n{}\r\n0\r\n\r\n")
            raw.answer_on(connection).ok()


def test_a_chunked_body_over_the_limit_is_refused_and_not_cut_to_fit(api):
    assert send_chunked(api, "/v1/tables", b"{}", b" " * (LIMIT - 2)).status == 201
    assert send_chunked(api, "/v1/tables", b"{}", b" " * (LIMIT - 1)).problem == (413, "too_large")


def test_a_body_that_is_cut_off_is_not_acted_on(api):
    table = api.open()
    path = f"{table.path}/players"
    assert send_chunked(api, path, b'{"name": "Ash"}', end=b"5\r\n ").problem == (400, "bad_request")
    assert send_chunked(api, path, b'{"name": "Ash"}', end=b"").problem == (400, "bad_request")
    with raw.connect(api.port) as connection:
        connection.sendall(raw.head(f"POST {path}", {"Host": "test", "Content-Length": 99}) + b'{"name": "Ash"}')
        connection.shutdown(socket.SHUT_WR)
        assert raw.answer_on(connection).problem == (400, "bad_request")
    assert table.view()["players"] == []


OVERSIZED = {
    "whole": raw.frame(padded(LIMIT + 1, type="ping")),
    "in bytes but not in characters": raw.frame(('{"type": "ping", "id": "%s"}' % ("♠" * 6000)).encode()),
    "in fragments": raw.frame(padded(9000, type="ping"), fin=False) + raw.frame(b" " * 9000, Opcode.CONT),
}


@pytest.mark.parametrize("kind", OVERSIZED)
def test_a_frame_over_16_kib_closes_the_socket_with_1009(api, kind):
    client = raw.RawSocket(api.port, api.open().path)
    client.send(raw.frame(padded(LIMIT, type="hello")))
    assert b"snapshot" in client.receive()[1]
    client.send(OVERSIZED[kind])
    assert client.until_closed()[1] == 1009


def test_the_sizes_of_a_body_and_a_name_are_settings(small):
    assert small.request("POST", "/v1/tables", padded(1001)).problem == (413, "too_large")
    assert small.request("POST", "/v1/tables", {"name": "Ninechars"}).status == 201
    assert "name" in small.request("POST", "/v1/tables", {"name": "Ten chars!"}).body["errors"]


def test_a_ninth_socket_on_one_token_evicts_the_oldest(api):
    table = api.open(2)
    sockets = []
    for who in ("p2", *["p1"] * 9):
        sockets.append(table.socket(who))
        sockets[-1].next("snapshot")
    assert sockets.pop(1).close_code() == 4409
    table.join("Latecomer")
    assert {socket.next("events")["events"][0]["name"] for socket in sockets} == {"Latecomer"}


def test_long_polls_count_as_sockets_do(small):
    table = small.open(1)
    first = table.socket("p1")
    first.next("snapshot")
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(table.get, "p1", "events?after=1&wait=30")
        assert first.close_code() == 4409
        table.socket("p1").next("snapshot")
        assert poll.result(20)["events"] == []


def abandon_polls(table, who, count):
    headers = {"Host": "127.0.0.1", "Authorization": who and f"Bearer {table.tokens[who]}"}
    for _ in range(count):
        with raw.connect(table.api.port) as connection:
            connection.sendall(raw.head(f"GET {table.path}/events?after=1&wait=30", headers))
            table.view()  # Lets the poll begin its wait.


def test_long_polls_that_were_given_up_on_evict_nobody(api):
    table = api.open(1)
    socket = table.socket("p1")
    socket.next("snapshot")
    abandon_polls(table, "p1", 20)
    table.join("Latecomer")
    assert socket.next("events")["events"][0]["name"] == "Latecomer"


def test_long_polls_that_were_given_up_on_keep_no_spectator_out(small):
    table = small.open(1)
    abandon_polls(table, None, 2)
    assert table.socket().receive()["type"] == "snapshot"


def test_a_table_takes_only_so_many_spectators_and_always_its_players(small):
    table = small.open(1)
    watching = [table.socket() for _ in range(2)]
    assert {socket.receive()["type"] for socket in watching} == {"snapshot"}
    assert table.socket().close_code() == 4429
    refused = table.get(None, "events?after=1&wait=5")
    assert refused.problem == (429, "rate_limited") and refused.headers["Retry-After"]
    assert table.socket("p1").receive()["type"] == "snapshot"
    watching[0].close()
    until(lambda: table.get(None, "events?after=1&wait=0.01").status == 200)


def test_a_round_with_too_many_events_is_void_and_a_table_with_too_many_takes_no_more(small):
    table = small.open(bots=["expert"] * 3, start=True, sandbox={"seed": 1, "clock": "manual"})
    socket = table.socket()
    socket.next("snapshot")
    until(lambda: table.post("host", "clock", advance_ms=1000).status == 409)
    events = []
    while "table_retired" not in [event["type"] for event in events]:
        events += socket.next("events")["events"]
    assert {event["result"]["reason"] for event in events if event["type"] == "round_ended"} == {"void"}
    assert table.get(None, "scorecard").status == 200


def test_a_full_server_says_so_and_serves_whom_it_has(start_api):
    api = start_api(max_live_tables=2, max_connections=5)
    table, _ = api.open(1), api.open()
    refused = api.request("POST", "/v1/tables")
    assert refused.problem == (503, "server_full") and "tables" in refused.body["detail"]

    def connect():
        with suppress(InvalidStatus):  # The last request's connection may still be closing.
            return table.socket("p1")

    sockets = [until(connect) for _ in range(5)]
    refused = table.get(None)
    assert refused.problem == (503, "server_full") and refused.headers["Retry-After"]
    assert sockets[0].move("back")["result"] == "ok"
    sockets.pop().close()
    until(lambda: table.get(None).status == 200)
