"""Metrics and logs."""

import os
import re
import signal
import sys

import gevent.event
import pytest

from spoons_api.runtime.faults import keep_running, log_bug
from tests.support import raw
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.observing import metric, worker_ids
from tests.support.processes import until


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_metrics_add_up_across_workers_and_outlive_one(start_server, redis_server, hands):
    server = start_server(store=redis_server.url, workers=2)
    api = Api(server.port)
    workers = until(lambda: len(found := worker_ids(server)) == 2 and found)
    for paused in workers:  # So that each worker is sure to serve one table.
        os.kill(paused, signal.SIGSTOP)
        table = api.dealt(*hands)
        assert (socket := table.socket("p1")).move("draw")["result"] == "ok"
        assert socket.move("draw")["error"]["code"] == table.post("p1", "draw").body["code"] == "hand_full"
        table.post("p1", "pass", card="9H").ok()
        os.kill(paused, signal.SIGCONT)

    def figures():
        names = ("spoons_tables", "spoons_sockets", "spoons_moves_total")
        return *(metric(api, name) for name in names), metric(api, "spoons_refusals_total", code="hand_full")

    until(lambda: figures() == (2, 2, 4, 4))
    assert metric(api, "spoons_append_seconds_count") >= 14
    os.kill(workers[0], signal.SIGKILL)
    until(lambda: workers[0] not in worker_ids(server))
    until(lambda: figures() == (1, 1, 4, 4))


def test_a_deadline_that_fires_is_measured(api):
    before = metric(api, "spoons_deadline_lateness_seconds_count")
    api.open(bots=["expert"] * 3, start=True)
    until(lambda: metric(api, "spoons_deadline_lateness_seconds_count") > before)


def test_the_deployment_page_names_every_metric(api):
    exposed = set(re.findall(r"^# TYPE (spoons_\w+)(?<!_created) ", api.request("GET", "/metrics").ok(), re.MULTILINE))
    assert set(re.findall(r"^\| `(spoons_\w+)", (ROOT / "docs/deployment.md").read_text(), re.MULTILINE)) == exposed


def test_even_the_debug_log_holds_no_token_key_or_card(start_server, hands):
    server = start_server(log_level="debug")
    table = Api(server.port).dealt(*hands, stock="10D")
    socket, token = table.socket("p1"), table.tokens["p1"]
    assert socket.move("draw", key="a-secret-key")["result"] == "ok"
    assert "error" in socket.move("pass", card="QS")
    table.post("p1", "pass", card="10D", key="another-secret-key").ok()
    assert table.post(token + "0", "pass", card="9H").status == 401
    assert table.request("POST", "p1", "pass", '{"card": "9H"').status == 400
    assert table.get(None, f"events?token={token}").status in (200, 422)
    with raw.connect(server.port) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nAuthorization Bearer {token}\r\n\r\n".encode())
        assert raw.answer_on(connection).status == 400
    server.process.terminate()
    server.process.wait()

    assert "DEBUG" in server.output
    assert [secret for secret in (*table.tokens.values(), "secret-key") if secret in server.output] == []
    assert re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", server.output) == []


def test_a_bug_is_logged_with_its_place_and_without_its_message(caplog, hands):
    try:
        raise KeyError(hands[0])
    except KeyError as error:
        refusal = log_bug("a test", error)
    assert "KeyError in a test" in caplog.text and "test_monitoring.py" in caplog.text
    assert hands[0] not in caplog.text + refusal.detail


def test_a_bug_in_one_of_the_nodes_loops_is_logged_and_the_loop_goes_on(caplog):
    has_failed, went_on = gevent.event.Event(), gevent.event.Event()

    def loop():
        if not has_failed.is_set():
            has_failed.set()
            raise KeyError
        went_on.set()
        gevent.sleep(60)

    running = keep_running(loop)
    assert went_on.wait(20) and "KeyError in loop" in caplog.text
    running.kill()
