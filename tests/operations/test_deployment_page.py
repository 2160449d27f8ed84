"""The deployment page's recipes, run as printed. Only ports and paths are changed."""

import os
import re
import sqlite3
import uuid
from contextlib import closing

from tests.support import programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.processes import Process, Redis, until

PAGE = ROOT / "docs/deployment.md"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def printed(language):
    [block] = re.findall(f"```{language}\n(.*?)```", PAGE.read_text(), re.DOTALL)
    return block


class Nginx(Process):
    def __init__(self, folder, node_ports):
        super().__init__(folder)
        site = printed("nginx")
        addresses = {f"127.0.0.1:{8001 + n};": f"127.0.0.1:{port};" for n, port in enumerate(node_ports)}
        for old, new in (addresses | {"listen 80;": f"listen 127.0.0.1:{self.port};"}).items():
            assert site.count(old) == 1
            site = site.replace(old, new)
        paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in _TEMPORARY)
        main = f"daemon off; master_process off; pid {self.folder}/pid; error_log stderr; events {{}}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site}}}")

    def start(self):
        self.spawn([programs.require("nginx"), "-e", "stderr", "-c", self.folder / "nginx.conf"])
        until(lambda: self.answers(b"GET /healthz HTTP/1.0\r\nHost: test\r\n\r\n", b"HTTP/1.1 200"))
        return self


def test_nodes_behind_nginx_serve_requests_and_sockets_and_survive_losing_any_one(start_server, tmp_path, hands):
    programs.require("nginx")
    programs.require("redis-server", "valkey-server")
    directives = [line.split() for line in printed("conf").splitlines()]
    with Redis(tmp_path / "redis", *(word for name, value in directives for word in (f"--{name}", value))) as redis:
        limits = {"rate_limits": "on", "unknown_codes_per_minute": 2}
        nodes = [start_server(store=redis.url, trusted_proxies=1, **limits) for _ in range(2)]
        with Nginx(tmp_path / "nginx", [node.port for node in nodes]) as nginx:
            api = Api(nginx.port)
            table = api.dealt(*hands, stock="KD")
            assert table.view()["join_url"] == f"http://127.0.0.1:{nginx.port}/join/{table.id}"
            socket = table.socket("p1")
            assert socket.move("draw")["result"] == "ok"
            assert table.get("p2", f"events?after={table.view('p2')['seq']}&wait=0.2")["events"] == []
            assert api.request("POST", "/v1/tables", " " * 17_000).problem == (413, "too_large")
            assert nginx.answers(b"GET /metrics HTTP/1.0\r\n\r\n", b"HTTP/1.1 403")

            [serving] = [node for node in nodes if "spoons_sockets 1" in Api(node.port).request("GET", "/metrics").ok()]
            serving.kill()
            assert socket.close_code() is None
            socket = table.socket("p1", after=table.view("p1")["seq"])
            assert socket.move("pass", card="KD")["result"] == "ok"

            forged = [
                api.request("GET", f"/v1/tables/BBBBB{letter}", headers={"X-Forwarded-For": f"192.0.2.{number}"})
                for number, letter in enumerate("CDF")
            ]
            assert [answer.status for answer in forged] == [404, 404, 429]


def test_a_backup_of_a_running_server_restores_and_clients_ahead_of_it_get_a_snapshot(start_server, tmp_path, hands):
    server = start_server()
    table = Api(server.port).dealt(*hands, stock="KD")
    backed_up = table.post("p1", "draw")["table"]
    [statement] = re.findall(r'"(VACUUM INTO .*)"', PAGE.read_text())
    backup = tmp_path / f"{uuid.uuid4()}.db"
    with closing(sqlite3.connect(tmp_path / "spoons.db")) as db:
        db.execute(re.sub("'.*'", f"'{backup}'", statement))
    ahead = table.post("p1", "pass", card="KD")["table"]["seq"]

    server.kill()
    for name in ("spoons.db-wal", "spoons.db-shm"):
        os.remove(tmp_path / name)
    backup.replace(tmp_path / "spoons.db")
    server.start()
    assert table.socket("p1", after=ahead).receive() == {"type": "snapshot", "table": backed_up}
