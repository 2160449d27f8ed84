"""The ways of starting the service, from outside the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from spoons_api import __version__
from spoons_api.client import Client
from tests.support import conda, programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.processes import Server

NEWEST_PYTHON = "3.15"
RELEASE = "c5cedbe"
"""The last commit of version 1.0.0."""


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


def pip(environment, *arguments):
    return run(sys.executable, "-m", "pip", "--python", environment, *arguments, "--no-compile")


@pytest.fixture(scope="module")
def git_url(wheel):
    source = wheel.parent / "source"
    git = (programs.require("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "Source"]):
        run(*git, *arguments)
    return f"git+file://{source}"


@pytest.fixture(scope="module", params=["this Python", "the newest Python"])
def installed(request, wheel, tmp_path_factory):
    """The programs of an environment that has only the wheel, as `pipx install` makes. No compiler is allowed."""
    folder, python = tmp_path_factory.mktemp("installed"), sys.executable
    if request.param == "the newest Python":
        python = conda.install(f"python={NEWEST_PYTHON}", folder / "python") / "python"
    run(python, "-m", "venv", folder / "environment")  # With its own pip, since an old one fails on a new Python.
    run(folder / "environment" / "bin" / "pip", "install", "--no-compile", "--only-binary", ":all:", wheel)
    return folder / "environment" / "bin"


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_the_installed_wheel_plays_a_game(installed, store, request, start_server):
    url = request.getfixturevalue("redis_server").url if store == "redis" else "sqlite:///spoons.db"
    server = start_server(command=[installed / "spoons", "serve"], env={"PYTHONPATH": ""}, store=url)
    assert_plays_a_game(server)
    assert server.url in server.output and "Warning" not in server.output


def test_the_installed_wheel_plays_the_same_arena_games_and_describes_the_same_api(installed, tmp_path):
    arena = ("arena", f"{ROOT}/examples/my_bot.py:play", "easy", "expert", "--option=word=S", "--games=4", "--batch=2")
    here = Path(sys.executable).with_name("spoons")
    assert run(installed / "spoons", *arena, cwd=tmp_path) == run(here, *arena)
    assert run(installed / "spoons", "openapi", cwd=tmp_path) == (ROOT / "openapi.yaml").read_text()


def test_a_git_url_gives_the_same_wheel(wheel, git_url, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, git_url)
    with ZipFile(wheel) as built, ZipFile(tmp_path / wheel.name) as cloned:
        assert {one.filename: one.CRC for one in cloned.infolist()} == {
            one.filename: one.CRC for one in built.infolist()
        }


def test_an_upgrade_from_a_git_url_replaces_the_release_and_its_game_goes_on(git_url, tmp_path, start_server):
    environment = tmp_path / "environment"
    spoons = environment / "bin" / "spoons"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip(environment, "install", f"git+file://{ROOT}@{RELEASE}")
    assert run(spoons, "--version").split() == ["spoons-api", "1.0.0"]
    server = start_server(command=[spoons, "serve"], env={"PYTHONPATH": ""})
    sandbox = {"clock": "manual", "deals": [{"stock": ["KD"]}]}
    with Client.open(server.url, name="Ash", bots=["easy", "easy"], start=True, sandbox=sandbox) as client:
        client.move({"type": "draw"})
        server.process.terminate()
        server.process.wait(20)

        pip(environment, "install", "-U", git_url)
        assert run(spoons, "--version").split() == ["spoons-api", __version__]
        server.start()
        assert client.move({"type": "pass", "card": "KD"}) == "ok"
    assert_plays_a_game(server)


def test_the_python_and_npm_packages_have_one_version():
    assert json.loads((ROOT / "clients/js/package.json").read_text())["version"] == __version__


def test_python_app_py_serves(start_server):
    assert_plays_a_game(start_server(command=[sys.executable, ROOT / "app.py"]))


def test_app_app_is_the_wsgi_application_under_gunicorns_own_gevent_worker(tmp_path):
    server = Server(tmp_path)
    server.command = [sys.executable, "-m", "gunicorn", "-k", "gevent", "--no-control-socket", "--pythonpath", ROOT]
    server.command += ["-b", f"127.0.0.1:{server.port}", "app:app"]
    with server:
        assert_plays_a_game(server)
