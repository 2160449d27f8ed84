"""The ways of starting the service, from outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.processes import Server


def run(*command, **kwargs):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **kwargs)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_plays_a_game(server):
    api = Api(server.port)
    table = api.open(bots=["expert"] * 3, start=True, options={"word": "X"}, sandbox={"seed": 1, "clock": "manual"})
    socket = table.socket()
    socket.next("snapshot")
    while table.advance(60_000)["status"] != "finished":
        pass
    assert socket.next("events")["events"][0]["type"] == "card_drawn"
    pages = ("/", "/static/connection.js", "/docs", "/docs/start.js", "/openapi.yaml", f"{table.path}/scorecard.html")
    assert [api.request("GET", page).status for page in pages] == [200] * len(pages)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy of the source, which stays beside it."""
    source = tmp_path_factory.mktemp("package") / "source"
    shutil.copytree(ROOT / "spoons_api", source / "spoons_api", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    run(sys.executable, "-m", "build", "--wheel", "--outdir", source.parent, source)
    return next(source.parent.glob("*.whl"))


def test_the_wheel_installs_with_no_compiler_and_plays_a_game(wheel, tmp_path, start_server):
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    run(
        sys.executable, "-m", "pip", "--python", environment, "install", "--no-compile", "--only-binary", ":all:", wheel
    )
    server = start_server(command=[environment / "bin" / "spoons", "serve"], env={"PYTHONPATH": ""})
    assert_plays_a_game(server)
    assert server.url in server.output


def test_a_git_url_gives_the_same_wheel(wheel, tmp_path):
    source = wheel.parent / "source"
    git = (programs.require("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "Source"]):
        run(*git, *arguments)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+file://{source}")
    with ZipFile(wheel) as built, ZipFile(tmp_path / wheel.name) as cloned:
        assert {one.filename: one.CRC for one in cloned.infolist()} == {
            one.filename: one.CRC for one in built.infolist()
        }


def test_python_app_py_serves(start_server):
    assert_plays_a_game(start_server(command=[sys.executable, ROOT / "app.py"]))


def test_app_app_is_the_wsgi_application_under_gunicorns_own_gevent_worker(tmp_path):
    server = Server(tmp_path)
    server.command = [sys.executable, "-m", "gunicorn", "-k", "gevent", "--no-control-socket", "--pythonpath", ROOT]
    server.command += ["-b", f"127.0.0.1:{server.port}", "app:app"]
    with server:
        assert_plays_a_game(server)


def test_the_readmes_curl_commands_pass_a_card(server):
    programs.require("curl")
    script = next(
        block for block in re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S) if "curl" in block
    )
    printed = run("bash", "-ec", script.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}"))
    drawn, passed = map(json.loads, printed.replace("}{", "}\n{").splitlines())
    assert (drawn["table"]["you"]["hand"][-1], passed["result"]) == ("KD", "ok")
    assert passed["table"]["you"]["hand"] == drawn["table"]["you"]["hand"][:4]
