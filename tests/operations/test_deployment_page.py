"""The deployment page's recipes, run as printed. Only ports and paths are changed."""

import http.client
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from spoons_api.settings import Settings
from tests.support import conda, programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.deployment_page import PAGE, printed
from tests.support.processes import Process, Redis, Server, until

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def redis_flags():
    return [word for line in printed("conf").splitlines() for word in f"--{line}".split()]


class Nginx(Process):
    def __init__(self, folder, node_ports, changes=()):
        super().__init__(folder)
        site = printed("nginx")
        addresses = {f"127.0.0.1:{8001 + n} ": f"127.0.0.1:{port} " for n, port in enumerate(node_ports)}
        for old, new in (addresses | dict(changes) | {"listen 80;": f"listen 127.0.0.1:{self.port};"}).items():
            assert site.count(old) == 1
            site = site.replace(old, new)
        paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in _TEMPORARY)
        main = f"daemon off; master_process off; pid {self.folder}/pid; error_log stderr;\n"
        (self.folder / "nginx.conf").write_text(main + (ROOT / "deploy/nginx.conf").read_text())
        (self.folder / "spoons.conf").write_text(f"access_log off; {paths}\n{site}")

    def status(self, path):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status

    def start(self):
        self.spawn([programs.require("nginx"), "-e", "stderr", "-c", self.folder / "nginx.conf"])
        until(lambda: self.answers(b"GET /healthz HTTP/1.0\r\nHost: test\r\n\r\n", b"HTTP/1.1 "))
        return self


def test_nodes_behind_nginx_serve_requests_and_sockets_and_survive_losing_any_one(start_server, tmp_path, hands):
    programs.require("nginx")
    programs.require("redis-server", "valkey-server")
    [user] = re.findall("`(user spoons .*)`", PAGE.read_text())
    with Redis(tmp_path / "redis", *redis_flags(), *f"--{user}".split()) as redis:
        store = redis.url.replace("//", "//spoons:PASSWORD@")
        limits = {"rate_limits": "on", "unknown_codes_per_minute": 1}
        nodes = [start_server(store=store, trusted_proxies=1, **limits) for _ in range(2)]
        with Nginx(tmp_path / "nginx", [node.port for node in nodes]) as nginx:
            api = Api(nginx.port)
            table = api.dealt(*hands, stock="KD")
            assert table.view()["join_url"] == f"http://127.0.0.1:{nginx.port}/join/{table.id}"
            assert nginx.status("/readyz") == 200
            socket = table.socket("p1")
            assert socket.move("draw")["result"] == "ok"
            assert table.get("p2", f"events?after={table.view('p2')['seq']}&wait=0.2")["events"] == []
            assert api.request("POST", "/v1/tables", " " * 17_000).problem == (413, "too_large")
            assert {nginx.status(path) for path in ("/metrics", "/metrics/", "//metrics", "/%6detrics")} == {403}
            assert redis.answers(b"CONFIG GET maxmemory\r\n", b"*2\r\n$9\r\nmaxmemory\r\n$10")

            [serving] = [node for node in nodes if "spoons_sockets 1" in Api(node.port).request("GET", "/metrics").ok()]
            serving.kill()
            assert socket.close_code() is None
            socket = table.socket("p1", after=table.view("p1")["seq"])
            assert socket.move("pass", card="KD")["result"] == "ok"

            forged = [
                api.request("GET", f"/v1/tables/BBBBB{letter}", headers={"X-Forwarded-For": f"192.0.2.{number}"})
                for number, letter in enumerate("CDFGHJ")
            ]
            assert [answer.status for answer in forged] == [404] * 5 + [429]


def test_compose_has_the_pages_redis_and_nginx_and_publishes_only_nginx():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    assert services["redis"]["command"].split() == ["redis-server", *redis_flags()]
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]
    site = printed("nginx")
    for number in (1, 2):
        node = services[f"node{number}"]
        site = site.replace(f"127.0.0.1:{8000 + number}", f"{node['networks']['default']['ipv4_address']}:8000")
    mounted = [(ROOT / volume.partition(":")[0]).read_text() for volume in services["nginx"]["volumes"]]
    assert mounted == [(ROOT / "deploy/nginx.conf").read_text(), site]


def test_compose_gives_the_nodes_its_own_settings_unless_spoons_env_has_others(tmp_path):
    compose = conda.install("docker-compose", tmp_path / "compose") / "docker-compose"
    shutil.copy(ROOT / "compose.yaml", tmp_path)
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")

    def settings_of_nodes():
        config = subprocess.run([compose, "config", "--format=json"], cwd=tmp_path, capture_output=True, check=True)
        services = json.loads(config.stdout)["services"]
        return {Settings.read(services[node]["environment"]) for node in ("node1", "node2")}

    assert settings_of_nodes() == {Settings(store="redis://redis:6379", trusted_proxies=1)}
    (tmp_path / "spoons.env").write_text("SPOONS_STORE=rediss://rented.example\nSPOONS_TRUSTED_PROXIES=2\n")
    assert settings_of_nodes() == {Settings(store="rediss://rented.example", trusted_proxies=2)}


def test_the_platform_recipe_keeps_a_game_when_the_disk_is_thrown_away(tmp_path, redis_server, hands):
    """`tests/test_package.py` runs the build command, which is `pip install`."""
    server = Server(tmp_path / "disk", command=["sh", "-c", printed("sh", "REDIS_URL")])
    server.env = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "PORT": str(server.port)}
    without_redis = subprocess.run(server.command, env=server.env, cwd=tmp_path, capture_output=True, text=True)
    assert without_redis.returncode != 0 and "REDIS_URL" in without_redis.stderr
    server.env["REDIS_URL"] = redis_server.url
    with server:
        assert server.output.splitlines()[0].endswith(f"stored in Redis at 127.0.0.1:{redis_server.port}")
        table = Api(server.port).dealt(*hands, stock="KD")
        assert table.socket("p1").move("draw")["result"] == "ok"
        server.process.terminate()
        assert server.process.wait(20) == 0 and "WARNING" not in server.output
        assert os.listdir(server.folder) == [server.log.name]
        server.start()
        assert table.post("p1", "pass", card="KD")["result"] == "ok"


def test_the_operators_commands_make_a_key_then_list_and_close_a_table(start_server):
    def run(script, **env):
        env |= {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        return subprocess.run(["sh", "-ec", script], env=os.environ | env, check=True, capture_output=True, text=True)

    key = run(printed("sh", "export SPOONS_API_KEYS") + "echo $SPOONS_API_KEYS").stdout.strip()
    server = start_server(api_keys=key)
    table = Api(server.port).open(3, True)
    script = printed("sh", "spoons tables").replace("http://127.0.0.1:8000", server.url).replace("BCDFGH", table.id)
    _, row, closed = run(script, SPOONS_API_KEYS=key).stdout.splitlines()
    assert row.split()[:3] == [table.id, "spoons", "playing"] and closed == f"Closed {table.id}"


def test_restarting_nodes_one_at_a_time_fails_no_request(start_server, redis_server, tmp_path):
    nodes = [start_server(store=redis_server.url, trusted_proxies=1) for _ in range(2)]
    restarted = threading.Event()

    def keep_moving(table, pause):
        """Without idempotency keys, so that nothing may be sent twice."""
        for made in itertools.count(1):
            seq = table.request("PATCH", "p1", "players/p1", {"name": f"Name {made}"})["table"]["seq"]
            assert table.view()["seq"] == seq == made + 1
            if restarted.wait(pause):
                return made

    with Nginx(tmp_path / "nginx", [node.port for node in nodes]) as nginx, ThreadPoolExecutor(8) as pool:
        players = [pool.submit(keep_moving, Api(nginx.port).open(1), 0.005 * 2**n) for n in range(8)]
        try:
            for node in nodes:
                node.process.terminate()
                assert node.process.wait(10) == 0
                node.start()
        finally:
            restarted.set()
        assert min(player.result() for player in players) > 1


def test_a_node_that_is_told_to_stop_says_so_and_still_serves(start_server):
    server = start_server(stop_notice_ms=60_000)
    api = Api(server.port)
    server.process.terminate()
    until(lambda: api.request("GET", "/readyz").status == 503)
    assert api.open(1).socket("p1").receive()["type"] == "snapshot"


@pytest.mark.parametrize(("proxies", "scheme"), [(1, "http"), (2, "https")])
def test_behind_nginx_a_prefix_is_kept_and_a_proxy_in_front_is_believed_if_trusted(
    start_server, tmp_path, proxies, scheme
):
    node = start_server(trusted_proxies=proxies)
    changes = re.findall(r"^\| `(.*)` \| `(.*/spoons.*)` \|$", PAGE.read_text(), re.MULTILINE)
    with Nginx(tmp_path / "nginx", [node.port] * 2, changes) as nginx:
        balancer = {"Host": "cards.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
        table = Api(nginx.port).request("POST", "/spoons/v1/tables", headers=balancer)["table"]
        assert table["join_url"] == f"{scheme}://cards.example/spoons/join/{table['id']}"
        paths = ("/spoons", "/spoons/", "/spoons/static/connection.js", "/spoons/metrics/")
        assert [*map(nginx.status, paths)] == [301, 200, 200, 403]


def test_a_backup_of_a_running_server_restores_and_clients_ahead_of_it_get_a_snapshot(start_server, tmp_path, hands):
    server = start_server()
    table = Api(server.port).dealt(*hands, stock="KD")
    backed_up = table.post("p1", "draw")["table"]
    script = printed("sh", "VACUUM INTO").replace("/var/lib/spoons", str(tmp_path))
    backup = tmp_path / "backups/spoons.db"
    backup.parent.mkdir()
    programs.require("sqlite3")
    for _ in range(2):
        subprocess.run(["sh", "-c", script.replace("/backups", str(backup.parent))], check=True, umask=0o022)
    mistyped = script.replace("/spoons.db ", "/spons.db ", 1).replace("/backups", str(backup.parent))
    assert subprocess.run(["sh", "-c", mistyped], capture_output=True).returncode != 0
    assert backup.stat().st_mode & 0o777 == 0o600
    ahead = table.post("p1", "pass", card="KD")["table"]["seq"]

    server.kill()
    for name in ("spoons.db-wal", "spoons.db-shm"):
        os.remove(tmp_path / name)
    backup.replace(tmp_path / "spoons.db")
    server.start()
    assert table.socket("p1", after=ahead).receive() == {"type": "snapshot", "table": backed_up}
