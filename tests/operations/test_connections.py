"""Who keeps a connection when there are too many."""

import socket
from contextlib import ExitStack

import pytest

from spoons_api.web.server.clients import Client
from tests.support import raw
from tests.support.addresses import From
from tests.support.api import Api
from tests.support.processes import until

LIMITS = {
    "of the address": ({"rate_limits": "on", "connections_per_address": 4}, (429, "rate_limited")),
    "of the server": ({"max_connections": 4}, (503, "server_full")),
}


def ask(connection, path):
    connection.sendall(raw.head(f"GET {path}", {"Host": "test"}))
    return raw.answer_on(connection)


def listening(socket):
    socket.send(type="hello")
    socket.next("snapshot")
    return socket


@pytest.mark.parametrize("limit", LIMITS)
def test_idle_connections_go_first_and_health_always_answers(start_server, limit):
    settings, refusal = LIMITS[limit]
    api = Api(start_server(body_seconds=60, **settings).port)
    table = api.open(1)
    with ExitStack() as stack:
        kept = []
        for _ in range(10):
            kept.append(stack.enter_context(raw.connect(api.port)))
            ask(kept[-1], table.path).ok()
        assert all(map(raw.is_hung_up, kept[:6]))
        assert ask(kept[6], table.path).status == 200

        sockets = [table.socket("p1") for _ in range(4)]
        assert all(map(raw.is_hung_up, kept))
        assert table.get(None).problem == refusal
        for _ in range(150):  # More than there is spare room for, and all silent.
            stack.enter_context(raw.connect(api.port))
        assert api.request("GET", "/healthz").status == api.request("GET", "/readyz").status == 200
        assert sockets[0].move("back")["result"] == "ok"
        sockets.pop().close()
        until(lambda: table.get(None).status == 200)


def test_behind_a_proxy_each_caller_has_a_cap_and_the_proxy_has_none(start_server):
    port = start_server(rate_limits="on", trusted_proxies=1, connections_per_address=3).port
    greedy, other = From(port), From(port)
    table = other.open()
    sockets = [listening(caller.socket(table.path)) for caller in (greedy, greedy, greedy, other, other)]
    assert table.via(greedy).get(None).problem == (429, "rate_limited")
    assert table.get(None).status == greedy.request("GET", "/healthz").status == 200
    sockets[0].close()
    until(lambda: table.via(greedy).get(None).status == 200)


def test_a_connection_made_before_the_listener_was_set_up_sends_without_delay():
    with socket.create_server(("127.0.0.1", 0)) as listener, raw.connect(listener.getsockname()[1]):
        accepted, _ = listener.accept()
        assert not accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        with Client(accepted, "", {}) as client:
            assert client.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
