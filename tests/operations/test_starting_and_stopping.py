import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import raw
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.deployment_page import printed
from tests.support.observing import waiting_poll, worker_ids
from tests.support.processes import Server, free_port, until


def stop_with_clients_of_every_kind(server, hands, how=signal.SIGTERM):
    table = Api(server.port).dealt(*hands)
    drawn = table.post("p1", "draw")["table"]
    socket, deaf = table.socket("p1"), raw.RawSocket(server.port, table.path)
    socket.next("snapshot")
    with ThreadPoolExecutor() as pool, raw.connect(server.port) as kept_alive:
        kept_alive.sendall(raw.head("GET /healthz", {"Host": "test"}))
        raw.answer_on(kept_alive).ok()
        poll = waiting_poll(pool, table, "p2")
        server.process.send_signal(how)
        assert server.process.wait(5) == 0
        assert poll.result()["events"] == []
    assert socket.close_code() == deaf.until_closed()[1] == 1012
    server.start()
    assert table.view("p1") == drawn


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_a_signal_closes_sockets_with_1012_answers_polls_and_exits_within_5_s(start_server, hands, how):
    stop_with_clients_of_every_kind(start_server(listeners_per_token=1), hands, how)


def test_sigterm_exits_within_5_s_while_redis_is_frozen(start_server, redis_server):
    server = start_server(store=redis_server.url, workers=2)
    socket = Api(server.port).open().socket()
    socket.next("snapshot")
    redis_server.signal(signal.SIGSTOP)
    socket.send(type="ping")
    server.process.terminate()
    assert server.process.wait(5) == 0
    assert socket.close_code() == 1012


def gunicorn(folder, *options):
    server = Server(folder, env={"PYTHONPATH": str(ROOT)}, listeners_per_token=1)
    bind = f"--bind=127.0.0.1:{server.port}"
    server.command = (sys.executable, "-m", "gunicorn", bind, "--no-control-socket", *options, "app:app")
    return server


def test_the_wsgi_application_stops_as_quickly_under_the_documented_command(tmp_path, hands):
    _, *options, _ = printed("sh", "app:app").split()
    with gunicorn(tmp_path, *options) as server:
        stop_with_clients_of_every_kind(server, hands)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_killed_worker_is_replaced_and_a_killed_master_leaves_none_in_the_way(start_server, hands):
    server = start_server()
    table = Api(server.port).dealt(*hands)
    drawn = table.post("p1", "draw")["table"]
    [worker] = worker_ids(server)
    os.kill(worker, signal.SIGKILL)
    until(lambda: worker_ids(server) not in ([], [worker]))
    assert table.view("p1") == drawn
    server.process.kill()
    server.process.wait()
    server.start()
    assert table.view("p1") == drawn


def failed_start(folder, **settings):
    server = Server(folder, **settings)
    ended = subprocess.run(server.command, env=server.env, cwd=folder, capture_output=True, text=True, timeout=60)
    assert ended.returncode != 0 and "listening" not in ended.stdout and "Traceback" not in ended.stderr, ended.stderr
    return ended.stderr


@pytest.mark.parametrize(
    ("name", "value"), [("token_rate", "fast"), ("store", "sqlite:///no/such/folder.db"), ("host", "192.0.2.1")]
)
def test_a_wrong_setting_stops_the_start_with_a_message_that_names_it(tmp_path, name, value):
    assert f"SPOONS_{name.upper()}" in failed_start(tmp_path, **{name: value})


@pytest.mark.parametrize("url", ["redis://:hunter/2@127.0.0.1:{}", "redis://:hunter2@127.0.0.1:{}?colour=red"])
def test_a_wrong_redis_url_stops_the_start_and_its_password_is_not_printed(tmp_path, url):
    message = failed_start(tmp_path, store=url.format(free_port()))
    assert "SPOONS_STORE" in message and "hunter" not in message


def test_a_port_in_use_stops_the_start(tmp_path, server):
    assert "SPOONS_PORT" in failed_start(tmp_path, port=server.port)
