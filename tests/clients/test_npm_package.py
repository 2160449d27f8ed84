"""`spoons-api-client`, as `npm pack` gives it, in a project that has nothing else."""

import shutil
from pathlib import Path

import pytest

from tests.docs.pages import examples
from tests.support import node, programs

HERE = Path(__file__).parent
JEST = "jest@30.5.2"


@pytest.mark.parametrize("generator", ["api.js", "standalone.js"])
def test_the_generated_files_are_current(generator):
    node.modules()
    node.run(node.program(), f"clients/js/scripts/{generator}", "--check")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    node.install_client(folder)
    shutil.copytree(HERE / "project", folder, dirs_exist_ok=True)
    return folder


def test_it_brings_nothing_with_it(project):
    assert [path.name for path in (project / "node_modules").glob("[!.]*")] == ["spoons-api-client"]


def test_it_imports_in_node_and_calls_the_api(project, start_server, monkeypatch):
    key = "an-operators-key-of-some-length"
    monkeypatch.setenv("OPERATORS_KEY", key)
    node.assert_tests_pass(project / "calls.test.mjs", start_server(api_keys=key))


def test_right_programs_compile_and_slips_do_not(project):
    shutil.copy(node.ROOT / "spoons_api" / "static" / "connection.d.ts", project)
    flags = ("--strict", "--noEmit", "--skipDefaultLibCheck", "--module", "nodenext")
    node.tool("tsc", *flags, "slips.ts", "standalone.ts", cwd=project)


def test_it_loads_and_plays_under_jests_defaults(tmp_path, server):
    node.install_client(tmp_path)
    node.run(programs.require("npm"), "install", "--no-audit", "--ignore-scripts", JEST, cwd=tmp_path)
    (tmp_path / "package.json").write_text("{}")
    shutil.copy(HERE / "project/required.spec.cjs", tmp_path / "required.spec.js")
    node.run(node.program(), "node_modules/.bin/jest", cwd=tmp_path, env=node.aimed_at(server))


def test_the_example_in_the_packages_readme_runs(project, server):
    [example] = examples("clients/js/README.md", "ts")
    (project / "readme.ts").write_text(example.code.replace("http://127.0.0.1:8000", server.url))
    node.tool("tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "readme.ts", cwd=project)
    assert node.run(node.program(), "readme.js", cwd=project).splitlines()[-1].count(",") == 4  # Five cards.
