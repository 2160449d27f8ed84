"""Runs the manual's examples as they are printed, against a real server with the default limits.

A page's examples in one language run in order as one program, so each may use what an earlier one made. A `text` block
right after an example is what that example must print.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from redis.crc import key_slot

from spoons_api.client import Client
from spoons_api.settings import Settings
from tests.docs.pages import PAGES, examples
from tests.support import contract, node, programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.keys import KEY
from tests.support.processes import Redis, Server, free_port, until

PRINTED_ADDRESS = "http://127.0.0.1:8000"
ACTIVATED = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "no_proxy": "127.0.0.1",
    "SPOONS_KEY": KEY,
}
NEXT = "-- the next example --"

RUN_HERE = {
    "README.md": {"sh"},
    "docs/arena.md": {"sh"},
    "docs/client-guide.md": {"sh"},
    "docs/tables.md": {"sh", "json"},
    "docs/python-client.md": {"python"},
    "docs/bots.md": {"sh", "python"},
    "docs/javascript.md": {"ts"},
    "docs/architecture.md": {"python"},
    "docs/webhooks.md": {"sh"},
    "docs/deployment.md": {"sh"},
    "docs/redis.md": {"conf"},
}
RUN_ELSEWHERE = {
    ("README.md", "make run"): "docs/test_examples.py",
    ("docs/client-guide.md", "<!doctype html>"): "browser/test_manual.py",
    ("docs/testing.md", "// A race"): "clients/test_connection.py",
    ("docs/bots.md", '"""python my_bot.py'): "bots/test_examples.py",
    ("docs/bots.md", "python examples/my_bot.py"): "bots/test_examples.py",
    ("docs/javascript.md", "npm pack"): "clients/test_npm_package.py",
    ("docs/javascript.md", "import { useTable }"): "browser/test_manual.py",
    ("docs/javascript.md", "cd examples/react"): "browser/test_react_example.py",
    ("docs/your-users.md", ""): "examples/test_pages.py",
    ("docs/webhooks.md", "{"): "examples/test_pages.py",
    ("docs/webhooks.md", "import os"): "runtime/test_webhooks.py",
    ("docs/native-clients.md", ""): "clients/test_native.py",
    ("docs/durability.md", "curl"): "operations/test_store_pages.py",
    ("docs/redis.md", "redis-server"): "operations/test_store_pages.py",
    ("docs/settings.md", "SPOONS_PORT"): "operations/test_store_pages.py",
    ("docs/deployment.md", "gunicorn"): "operations/test_starting_and_stopping.py",
    ("docs/deployment.md", "docker build"): "hosting/test_image.py",
    **{
        ("docs/deployment.md", start): "operations/test_deployment_page.py"
        for start in ("SPOONS_STORE", "appendonly", "map ", "docker compose", "export", "spoons tables", "(")
    },
}
"""Examples that need more than a server, by their page and first words, and the file in `tests/` that runs each.

The two with `docker` are not run as printed: Buildah builds the image, and Compose's services run as plain processes.
"""


def is_run_elsewhere(page, example):
    return any(page == listed and example.code.startswith(start) for listed, start in RUN_ELSEWHERE)


def to_run(page, language):
    return [example for example in examples(page, language) if not is_run_elsewhere(page, example)]


@pytest.fixture
def server(start_server):
    return start_server(rate_limits="on", api_keys=KEY, match_wait_ms=60_000)


@pytest.fixture
def terminal(tmp_path):
    """Runs a program as if in the repository's root with its environment active, and returns what it printed."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    return lambda *argv: node.run(*argv, cwd=tmp_path, env=ACTIVATED)


def assert_prints_what_is_shown(shown, printed):
    for example, output in zip(shown, printed.split(f"{NEXT}\n"), strict=True):
        assert example.output in (None, output), f"{example.code}printed\n{output}"


def test_no_example_is_left_out():
    for page in set(PAGES) - {"CONTRIBUTING.md", "docs/performance.md"}:
        assert {example.language for example in to_run(page, None)} == RUN_HERE.get(page, set()), page
    for (page, start), test in RUN_ELSEWHERE.items():
        assert (ROOT / "tests" / test).exists() and any(example.code.startswith(start) for example in examples(page))


@pytest.mark.parametrize("page", ["README.md", "docs/client-guide.md", "docs/tables.md"])
def test_the_curl_commands(page, server, terminal):
    programs.require("curl")
    programs.require("jq")
    shown = to_run(page, "sh")
    script = f"echo '{NEXT}'\n".join(example.code for example in shown).replace(PRINTED_ADDRESS, server.url)
    assert_prints_what_is_shown(shown, terminal("bash", "-euo", "pipefail", "-c", script))


def test_the_python_client(server, terminal):
    shown = to_run("docs/python-client.md", "python")
    script = f"print('{NEXT}')\n".join(example.code for example in shown).replace(PRINTED_ADDRESS, server.url)
    assert_prints_what_is_shown(shown, terminal("python", "-c", script))


@pytest.mark.slow
def test_the_javascript_client(server, terminal, tmp_path):
    node.install_client(tmp_path)
    program = "".join(example.code for example in to_run("docs/javascript.md", "ts"))
    (tmp_path / "page.ts").write_text(program.replace(PRINTED_ADDRESS, server.url))
    types = ("--typeRoots", node.modules() / "@types", "--types", "node")
    node.tool("tsc", "--strict", "--skipLibCheck", "--module", "nodenext", *types, "page.ts", cwd=tmp_path)
    printed = terminal(node.program(), "page.js")
    assert "card_drawn" in printed and "game_number: 1" in printed, printed


def test_the_arena(terminal, tmp_path):
    compared, _ = (terminal("bash", "-ec", example.code) for example in to_run("docs/arena.md", "sh"))
    assert all(re.search(f"{name}.*%", compared) for name in ("easy", "standard", "expert", "my_bot.py:play"))
    assert json.loads((tmp_path / "game.json").read_text())["rounds"][0]["steps"]


@pytest.mark.slow
@pytest.mark.parametrize("example", to_run("docs/bots.md", "sh"), ids=lambda example: example.code.split()[3])
def test_spoons_bot_sits_down_and_passes_a_card(example, start_server):
    node.program()
    server = start_server(rate_limits="on", match_wait_ms=0)
    with Client.open(server.url, bots=["expert"] * 2, room={"auto_start": True}) as host:
        command = shlex.split(example.code.replace(PRINTED_ADDRESS, server.url).replace("BCDFGH", host.code))
    with subprocess.Popen(command, cwd=ROOT, env=ACTIVATED, stdout=subprocess.PIPE, text=True) as bot:
        try:
            code, player = re.match(r"Seated at (\w+) as .*\((\w+)\)", bot.stdout.readline()).groups()
            with Client(server.url, code) as spectator:
                until(
                    lambda: any((e["type"], e.get("player")) == ("card_passed", player) for e in spectator.poll(1)), 60
                )
                assert not any(seated["away"] for seated in spectator.view["players"])
        finally:
            bot.terminate()


def test_make_run_serves(tmp_path):
    """The environment that the tests run in stands for the one that `make run` would set up."""
    venv = Path(sys.executable).parents[1]
    make = [programs.require("make"), "-C", ROOT, f"VENV={venv}", f"--assume-old={venv}/.run", "run"]
    make.append("ARGS=")  # Or it would inherit the ARGS of the `make test-all` that runs this test.
    with Server(tmp_path, make, store=f"sqlite:///{tmp_path}/spoons.db") as server:
        assert [Api(server.port).request("GET", path).status for path in ("/", "/docs")] == [200, 200]


def test_a_strategy_remembers_the_cards_that_it_passed(server):
    [example] = to_run("docs/bots.md", "python")
    exec(example.code, names := {})
    sandbox = {"clock": "manual", "deals": [{"stock": ["KD"]}]}
    with Client.open(server.url, name="Ash", bots=["easy"] * 2, start=True, sandbox=sandbox) as ash:
        ash.move({"type": "draw"})
        ash.move({"type": "pass", "card": "KD"})
        names["count_cards"](ash.view | {"events": ash.poll(0)})
    assert names["passed"] == ["KD"]


def test_the_json_has_the_shapes_of_real_answers():
    for example, schema in zip(to_run("docs/tables.md", "json"), ("Presence", "PlayerResult"), strict=True):
        contract.check(schema, json.loads(example.code))


def test_the_architecture_quotes_the_source():
    [example] = to_run("docs/architecture.md", "python")
    source = "".join(path.read_text() for path in (ROOT / "spoons_api/games/spoons").glob("*.py"))
    assert [quoted for quoted in example.code.split("\n\n\n") if quoted not in source] == []


def test_the_server_takes_the_webhook_settings(terminal):
    [example] = to_run("docs/webhooks.md", "sh")
    programs.require("openssl")
    exported = dict(re.findall(r"^(SPOONS_WEBHOOK_\w+)=(.*)", terminal("bash", "-ec", f"{example.code}env"), re.M))
    assert Settings.read(exported).webhook_url == "https://example.com/spoons"


@pytest.mark.parametrize("example", to_run("docs/deployment.md", "sh"), ids=["one machine", "a node"])
def test_the_service_starts_as_the_deployment_page_says(example, tmp_path, redis_server):
    """`tests/test_package.py` runs the `pip install`."""
    server = Server(tmp_path / "server", env={"PATH": ACTIVATED["PATH"]})
    script = example.code.removeprefix("pip install .\n").replace("--port 8001", f"--port {server.port}")
    script = script.replace("0.0.0.0", "127.0.0.1").replace("/var/lib/spoons", str(tmp_path))
    server.command = ["sh", "-c", script.replace("redis://127.0.0.1:6379", redis_server.url)]
    with server:
        until(lambda: Api(server.port).request("GET", "/readyz").status == 200)
        Api(server.port).open(2)


def test_a_cluster_with_the_pages_lines_serves_a_slot_while_the_others_are_down(tmp_path):
    programs.require("redis-server", "valkey-server")
    [example] = to_run("docs/redis.md", "conf")
    flags = [word for line in example.code.splitlines() for word in f"--{line}".split()]
    with Redis(tmp_path, *flags, "--cluster-port", str(free_port())) as redis:
        assert redis.answers(b"CLUSTER ADDSLOTS %d\r\n" % key_slot(b"key"), b"+OK")
        until(lambda: redis.answers(b"SET key value\r\n", b"+OK"), 30, "the one slot to be served")
