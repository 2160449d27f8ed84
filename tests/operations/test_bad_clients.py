"""Clients that are slow, silent, malformed or many, and the traps of the libraries underneath."""

import json
import resource
import sys
import time
from contextlib import suppress

import pytest
from websockets.frames import Opcode

from tests.support import raw
from tests.support.api import Api, Socket
from tests.support.observing import metric, resident_bytes
from tests.support.processes import Server, until
from tests.support.raw import RawSocket, frame

ALLOWED_ORIGIN = "https://cards.example"
HELLO = frame({"type": "hello"})
FLOODS = {"frames": frame({"type": "back", "id": "x" * 8000}) * 128, "pings": frame(b"x" * 125, Opcode.PING) * 8000}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    strict = {"hello_seconds": 2, "body_seconds": 2, "max_backlog_bytes": 65536, "cors_origins": ALLOWED_ORIGIN}
    with Server(folder, env={"HOME": str(folder / "home"), "XDG_RUNTIME_DIR": ""}, **strict) as running:
        yield running
        assert 'File "' not in running.output, running.output


def test_silent_and_slow_clients_are_dropped_and_delay_nobody(api):
    table = api.open(3, True)
    silent, slow_head, slow_body = (raw.connect(api.port) for _ in range(3))
    slow_head.sendall(b"GET /healthz HTTP/1.1\r\nHost: te")
    slow_body.sendall(raw.head("POST /v1/tables", {"Host": "test", "Content-Length": 100}) + b"{")
    no_hello, half_a_hello = RawSocket(api.port, table.path), RawSocket(api.port, table.path)
    half_a_hello.send(HELLO[:-3])

    table.post("p1", "draw").ok()

    assert raw.answer_on(slow_body).problem == (408, "too_slow")
    assert raw.is_hung_up(slow_body) and raw.is_hung_up(silent) and raw.is_hung_up(slow_head)
    assert no_hello.until_closed() == half_a_hello.until_closed() == ([], 4400)
    assert no_hello.rest() == b""


def test_a_reader_that_falls_behind_gets_whole_frames_then_4408_and_can_resume(api):
    table = api.open(13)
    slow = RawSocket(api.port, table.path, small_buffer=True)
    slow.send(HELLO)
    seq = json.loads(slow.receive()[1])["table"]["seq"]
    for number in range(250):
        table.request("PATCH", "p1", "players/p1", {"name": f"Name {number}"}).ok()
        slow.send(frame(b"are you there", Opcode.PING))  # A pong must not land in the middle of a frame.

    frames, code = slow.until_closed()
    told = [event["seq"] for one in frames for event in one.get("events", ())]
    assert code == 4408 and 0 < len(told) < 250
    told += [event["seq"] for event in table.socket(after=told[-1]).next("events")["events"]]
    assert told == list(range(seq + 1, seq + 251))


def test_a_resume_larger_than_the_backlog_limit_is_not_slowness(api):
    table = api.open(bots=["expert"] * 13, start=True, options={"decks": 2}, sandbox={"seed": 1, "clock": "manual"})
    while table.advance(2000)["seq"] < 2200:
        pass
    missed = table.get(None, "events")["events"][0]["seq"] - 1
    client = RawSocket(api.port, table.path, small_buffer=True)
    client.send(frame({"type": "hello", "after": missed}) + frame({"type": "ping"}))
    resumed = client.receive()[1]
    assert len(resumed) > 65536 and json.loads(resumed)["events"][-1]["seq"] == table.view()["seq"]
    assert b"heartbeat" in client.receive()[1]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("flood", FLOODS)
def test_a_client_that_floods_and_never_reads_is_not_buffered_without_bound(server, api, flood):
    table, before = api.open(1), resident_bytes(server)
    client = RawSocket(api.port, table.path, small_buffer=True)
    client.send(HELLO)
    with suppress(ConnectionError):
        for _ in range(64):
            client.send(FLOODS[flood])
    table.post("p1", "back").ok()
    assert resident_bytes(server) - before < 20 * 2**20
    client.close()


@pytest.mark.parametrize(
    "change",
    [{"Sec-WebSocket-Key": None}, {"Sec-WebSocket-Version": "8"}, {"Upgrade": None}, {"Connection": "keep-alive"}],
    ids=str,
)
def test_a_malformed_handshake_is_a_400(api, change):
    with raw.connect(api.port) as connection:
        connection.sendall(raw.head(f"GET {api.open().path}/stream", raw.HANDSHAKE | change))
        assert raw.answer_on(connection).problem == (400, "bad_request")


@pytest.mark.parametrize("request_", [b"\x16\x03\x01 hello\r\n\r\n", b"GET / HTTP/1.1\r\nBad header\r\n\r\n"])
def test_what_is_not_http_is_a_400(api, request_):
    with raw.connect(api.port) as connection:
        connection.sendall(request_)
        assert raw.answer_on(connection).problem == (400, "bad_request")


def test_a_breach_of_the_protocol_closes_the_socket_and_no_http_follows(api):
    client = RawSocket(api.port, api.open().path)
    client.send(b"\x81\x02{}")  # Not masked.
    assert client.until_closed() == ([], 1002)
    assert client.rest() == b""


def test_a_bad_hello_and_a_close_in_one_packet_end_cleanly(api):
    client = RawSocket(api.port, api.open().path)
    client.send(frame(b"not JSON") + frame(b"\x03\xe8", Opcode.CLOSE))
    assert client.until_closed() == ([], 1000)
    assert client.rest() == b""


def test_the_server_waits_for_the_peers_close_before_it_hangs_up(api):
    client = RawSocket(api.port, "/v1/tables/not-a-code")
    began = time.monotonic()
    client.send(HELLO)
    assert client.until_closed() == ([], 4404)
    assert client.rest() == b""
    assert time.monotonic() - began > 0.3


def test_a_message_may_come_in_fragments_with_a_ping_between(api):
    client = RawSocket(api.port, api.open().path)
    client.send(frame(b'{"type":', fin=False) + frame(b"hi", Opcode.PING) + frame(b'"hello"}', Opcode.CONT))
    received = dict(client.receive() for _ in range(2))
    assert received[Opcode.PONG] == b"hi" and b"snapshot" in received[Opcode.TEXT]


def test_with_origins_restricted_a_socket_from_another_is_closed_with_a_code(server, api):
    table = api.open()
    assert Socket(api.port, table.path, origin="https://other.example").close_code() == 4403
    for origin in (ALLOWED_ORIGIN, server.url, None):
        socket = Socket(api.port, table.path, origin=origin)
        socket.send(type="hello")
        assert socket.receive()["type"] == "snapshot"


def test_with_origins_restricted_only_those_listed_may_read_answers(api):
    def allowed(origin):
        return api.request("GET", "/v1/tables/BBBBBB", headers={"Origin": origin}).headers[
            "Access-Control-Allow-Origin"
        ]

    assert (allowed(ALLOWED_ORIGIN), allowed("https://other.example")) == (ALLOWED_ORIGIN, None)


def test_nothing_is_made_in_the_home_folder(server):
    assert not (server.folder / "home").exists()


def test_more_than_a_thousand_sockets_are_served_even_from_a_low_open_file_limit(start_server):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    command = ("sh", "-c", 'ulimit -Sn 256 && exec "$0" -m spoons_api serve', sys.executable)
    api = Api(start_server(command=command, spectators_per_table=2000).port)
    table, clients = api.open(), []
    for _ in range(1100):
        clients.append(RawSocket(api.port, table.path))
        clients[-1].send(HELLO)
    assert all(b"snapshot" in client.receive()[1] for client in clients)
    table.join("Latecomer")
    for client in clients:
        while b"Latecomer" not in client.receive()[1]:
            pass
    assert metric(api, "spoons_sockets") == 1100
    for client in clients:
        client.close()
    until(lambda: metric(api, "spoons_sockets") == 0)
