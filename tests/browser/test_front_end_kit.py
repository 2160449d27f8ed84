"""What front-end developers are given: the connection module, generated types and the guide's test."""

import os
import re
import shutil
import subprocess
import threading
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PATIENCE_SECONDS = 120


def run(*argv, cwd=ROOT, env=None):
    argv = [str(part) for part in argv]
    return subprocess.run(argv, cwd=cwd, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def aimed_at(server):
    return os.environ | {"SPOONS_URL": server.url}


def assert_node_tests_pass(node, script, server):
    done = run(node, "--test-reporter=tap", script, env=aimed_at(server))
    assert done.returncode == 0 and re.search(r"^# pass [1-9]", done.stdout, re.MULTILINE), done.stdout + done.stderr


def test_the_connection_module(node, node_modules, server):
    assert_node_tests_pass(node, HERE / "connection.test.mjs", server)


def test_the_connection_module_plays_on_through_a_restart(node, node_modules, start_server):
    server = start_server()
    cues, output = {"KILL\n": server.kill, "START\n": server.start}, ""
    argv = [node, str(HERE / "restart.test.mjs")]
    with subprocess.Popen(argv, env=aimed_at(server), stdout=subprocess.PIPE, text=True) as client:
        give_up = threading.Timer(PATIENCE_SECONDS, client.kill)
        give_up.start()
        try:
            for line in client.stdout:
                output += line
                if line in cues:
                    cues.pop(line)()
        finally:
            give_up.cancel()
    assert client.returncode == 0 and not cues, output


def test_the_guides_sandbox_test_runs_as_printed(node, server):
    example = ROOT / "examples" / "sandbox_test.mjs"
    assert f"```js\n{example.read_text()}```" in (ROOT / "docs" / "client-guide.md").read_text()
    assert_node_tests_pass(node, example, server)


def test_the_typescript_example_compiles_against_generated_types_and_events_narrow(node, node_modules, tmp_path):
    example, module = tmp_path / "examples" / "typescript", Path("spoons_api/static/connection.d.ts")
    shutil.copytree(ROOT / "examples" / "typescript", example)
    (tmp_path / module).parent.mkdir(parents=True)
    shutil.copy(ROOT / module, tmp_path / module)
    (example / "narrowing.ts").write_text(
        "import type { components } from './api.js';\n"
        "export function waiting(event: components['schemas']['Event']): number {\n"
        "  if (event.type === 'card_passed') return event.waiting;\n"
        "  // @ts-expect-error Only a pass has this field.\n"
        "  return event.type === 'spoon_taken' ? event.waiting : 0;\n"
        "}\n"
    )
    programs = node_modules / ".bin"
    generated = run(node, programs / "openapi-typescript", ROOT / "openapi.yaml", "-o", example / "api.d.ts")
    assert generated.returncode == 0, generated.stdout + generated.stderr
    compiled = run(node, programs / "tsc", "-p", example)
    assert compiled.returncode == 0, compiled.stdout
