"""The examples that open the operator's pages, run as printed but for their ports."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.processes import Server, free_port, until

pytestmark = pytest.mark.slow

PATH = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


def first_example(page):
    return re.search("```sh\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def test_the_durability_pages_table_outlives_a_kill(start_server):
    programs.require("curl")
    server = start_server()
    opening, _, reading = first_example("durability.md").replace("http://127.0.0.1:8000", server.url).splitlines()
    table_id = json.loads(subprocess.check_output(["sh", "-c", opening]))["table"]["id"]
    server.restart()
    assert json.loads(subprocess.check_output(["sh", "-c", reading.replace("BCDFGH", table_id)]))["id"] == table_id


def test_the_redis_pages_node_becomes_ready(tmp_path):
    programs.require("redis-server")
    port = str(free_port())
    script = first_example("redis.md").replace("6379", port).replace(" &\n", f" --bind 127.0.0.1 --port {port} &\n")
    with Server(tmp_path, command=["sh", "-c", script], env=PATH) as server:
        until(lambda: Api(server.port).request("GET", "/readyz").status == 200)
        Api(server.port).open(2)


def test_the_settings_pages_variables_are_heeded(tmp_path):
    server = Server(tmp_path, env=PATH)
    server.command = ["sh", "-c", first_example("settings.md").replace("9000", server.env.pop("SPOONS_PORT"))]
    with server:
        Api(server.port).open(2)
