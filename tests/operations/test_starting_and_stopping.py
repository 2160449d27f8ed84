import os
import pty
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from spoons_api.cli.first_lines import describe_store
from tests.support import raw
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.deployment_page import printed
from tests.support.observing import waiting_poll, worker_ids
from tests.support.processes import SPOONS, Server, free_port, until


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


def test_closing_the_terminal_stops_it_gracefully(tmp_path):
    terminal, its_side = pty.openpty()
    in_terminal = f"import os, sys; os.login_tty(os.open({os.ttyname(its_side)!r}, os.O_RDWR)); "
    in_terminal += "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])"
    with Server(tmp_path, command=(sys.executable, "-c", in_terminal, *SPOONS)) as server:
        socket = Api(server.port).open().socket()
        socket.next("snapshot")
        os.close(its_side)
        os.close(terminal)
        server.signal(signal.SIGHUP)  # The kernel tells the session's leader, and a shell tells the whole job.
        assert socket.close_code() == 1012
        server.process.wait(20)


def test_under_nohup_it_serves_on_with_the_same_sockets(start_server):
    server = start_server(command=("nohup", *SPOONS))
    socket = Api(server.port).open().socket()
    socket.next("snapshot")
    server.signal(signal.SIGHUP)
    for _ in range(200):
        socket.send(type="ping")
        socket.next("heartbeat")
    assert server.process.poll() is None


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


def test_an_absolute_sqlite_path_with_three_slashes_is_shown_with_four(tmp_path):
    assert f"sqlite:///{tmp_path}/spoons.db" in failed_start(tmp_path, store=f"sqlite://{tmp_path}/spoons.db")
    assert "slashes" not in failed_start(tmp_path, store=f"sqlite:///{tmp_path}/absent/spoons.db")


@pytest.mark.parametrize("url", ["redis://:hunter/2@127.0.0.1:{}", "redis://:hunter2@127.0.0.1:{}?colour=red"])
def test_a_wrong_redis_url_stops_the_start_and_its_password_is_not_printed(tmp_path, url):
    message = failed_start(tmp_path, store=url.format(free_port()))
    assert "SPOONS_STORE" in message and "hunter" not in message


def test_a_port_in_use_stops_the_start(tmp_path, server):
    assert "SPOONS_PORT" in failed_start(tmp_path, port=server.port)


@pytest.mark.slow
def test_a_second_server_on_one_file_names_the_process_to_stop(start_server, tmp_path):
    first = start_server()
    assert f"process {first.process.pid} " in failed_start(tmp_path)


@pytest.mark.parametrize("flag", ["--certfile", "--keyfile", "--preload"])
def test_our_worker_refuses_a_flag_that_it_cannot_honour(tmp_path, flag):
    given = flag if flag == "--preload" else f"{flag}={__file__}"
    server = gunicorn(tmp_path, "-k", "spoons_api.web.worker.Worker", given)
    assert flag in failed_start(tmp_path, command=server.command, env=server.env)


def test_it_starts_quietly_among_the_variables_of_kubernetes_and_takes_a_platforms_port(tmp_path):
    server = Server(tmp_path)
    server.env |= {"PORT": str(server.port)}
    for service in ("SPOONS", "SPOONS_REDIS"):
        server.env |= {
            f"{service}_SERVICE_HOST": "10.0.0.1",
            f"{service}_SERVICE_PORT": "80",
            f"{service}_SERVICE_PORT_HTTP": "80",
            f"{service}_PORT": "tcp://10.0.0.1:80",
            f"{service}_PORT_80_TCP": "tcp://10.0.0.1:80",
            f"{service}_PORT_80_TCP_PROTO": "tcp",
        }
    with server:
        assert "WARNING" not in server.output


def test_spoons_port_wins_over_port_and_the_log_names_the_store_and_an_unused_redis_url(start_server, tmp_path):
    server = start_server(env={"PORT": "none", "REDIS_URL": "redis://:hunter2@127.0.0.1:1"})
    first, second, *_ = server.output.splitlines()
    assert first.endswith(f"Tables are stored in the SQLite file {tmp_path}/spoons.db")
    assert "REDIS_URL is set but not used" in second and "hunter" not in server.output


@pytest.mark.parametrize(
    ("url", "described"),
    [
        ("redis://cache", "Redis at cache"),
        ("rediss://user:hunter@2/x@[::1]:6380/0?ssl_cert_reqs=none", "Redis at [::1]:6380"),
        ("redis+sentinel://:hunter2@a:1,b:2/main?sentinel_password=hunter2", "Redis at a:1,b:2"),
        ("redis://cache?password=hun@ter", "Redis"),
        ("redis://user:12?hunter@cache", "Redis"),
        ("redis://user:hunter2", "Redis"),
        ("unix://:hunter2@/run/redis.sock", "Redis"),
    ],
)
def test_a_store_is_named_without_its_password(url, described):
    assert describe_store(url) == described
