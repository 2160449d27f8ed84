"""Runs the Node tests of /static/connection.js against a real server."""

import subprocess
import threading
from pathlib import Path

import pytest

from tests.support import node

HERE = Path(__file__).parent


@pytest.mark.parametrize("subject", ["connection", "extras", "fallback"])
def test_the_connection_module(subject, server):
    node.assert_tests_pass(HERE / f"{subject}.test.mjs", server)


def test_the_connection_module_chats_within_the_limit(start_server):
    node.assert_tests_pass(HERE / "chat.test.mjs", start_server(rate_limits="on"))


def test_the_connection_module_plays_on_through_a_restart(start_server):
    node.modules()
    server = start_server()
    cues, output = {"KILL\n": server.kill, "START\n": server.start}, ""
    argv = [node.program(), str(HERE / "restart.test.mjs")]
    with subprocess.Popen(argv, env=node.aimed_at(server), stdout=subprocess.PIPE, text=True) as client:
        give_up = threading.Timer(node.PATIENCE_SECONDS, client.kill)
        give_up.start()
        try:
            for line in client.stdout:
                output += line
                if line in cues:
                    cues.pop(line)()
        finally:
            give_up.cancel()
    assert client.returncode == 0 and not cues, output


def test_the_guides_sandbox_test_runs_as_printed(server):
    example = node.ROOT / "examples" / "sandbox_test.mjs"
    assert f"```js\n{example.read_text()}```" in (node.ROOT / "docs" / "testing.md").read_text()
    node.assert_tests_pass(example, server)
