"""Node, the npm packages of `package.json`, and the client as its users install it."""

import fcntl
import os
import re
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import programs

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 300


def program():
    return programs.require("node", "nodejs")


def run(*argv, cwd=ROOT, env=None):
    """What the command printed. The test fails if the command does."""
    argv = [str(part) for part in argv]
    done = subprocess.run(argv, cwd=cwd, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def _one_process_at_a_time():
    with (ROOT / "package.json").open() as manifest:
        fcntl.flock(manifest, fcntl.LOCK_EX)
        yield


@cache
def modules():
    """The folder of packages, installed by whichever test process asks first."""
    programs.require("npm")
    with _one_process_at_a_time():
        run(programs.require("make"), "node_modules/.installed")
    return ROOT / "node_modules"


def tool(name, *arguments, cwd=ROOT):
    return run(program(), modules() / ".bin" / name, *arguments, cwd=cwd)


def aimed_at(server):
    return os.environ | {"SPOONS_URL": server.url}


def assert_tests_pass(script, server):
    modules()
    printed = run(program(), "--test-reporter=tap", script, env=aimed_at(server))
    assert re.search(r"^# pass [1-9]", printed, re.MULTILINE), printed


@cache
def _packed_client():
    modules()
    with _one_process_at_a_time(), TemporaryDirectory() as folder:
        run(programs.require("npm"), "pack", "--pack-destination", folder, cwd=ROOT / "clients" / "js")
        return next(Path(folder).iterdir()).read_bytes()


def install_client(project):
    """Makes `project` an empty npm project, and installs in it the tarball that `npm pack` gives."""
    (project / "client.tgz").write_bytes(_packed_client())
    (project / "package.json").write_text('{"type": "module"}')
    run(programs.require("npm"), "install", "--offline", "--no-audit", "./client.tgz", cwd=project)
