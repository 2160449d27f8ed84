"""Clients that OpenAPI Generator makes with the commands in `docs/native-clients.md`, run as they are printed."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import contract, programs
from tests.support.api import Api, Table
from tests.support.keys import KEY

PAGE = (contract.ROOT / "docs/native-clients.md").read_text()
ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    # Both runs are too short to repay an optimising compiler.
    "JAVA_OPTS": "-XX:TieredStopAtLevel=1",
    "GOFLAGS": "'-gcflags=all=-N -l' -buildvcs=false",
    "GOPROXY": "off",
    "CGO_ENABLED": "0",
}


def run(*command, cwd, stdin=""):
    environment = os.environ | ENVIRONMENT
    done = subprocess.run(command, cwd=cwd, env=environment, input=stdin, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def documented(heading):
    return re.search(rf"^#+ {re.escape(heading)}\n.*?```sh\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE)[1]


def generate(heading, folder):
    programs.require("java")
    shutil.copy(contract.ROOT / "openapi.yaml", folder)
    log = run("bash", "-ec", documented(heading), cwd=folder)
    written = re.findall(r"writing file (\S+)", log)
    assert len(written) > 100
    assert len({path.lower() for path in written}) == len(written), "one file has overwritten another"
    assert not re.findall(r".*(?:Duplicate file|ERROR).*", log)


def test_the_page_names_the_generator_that_these_tests_use():
    [pinned] = re.findall(r"openapi-generator-cli==[\d.]+", (contract.ROOT / "pyproject.toml").read_text())
    assert f"pip install {pinned}" in PAGE


def test_the_go_client_compiles_unedited_plays_both_games_and_reads_their_records(start_server, tmp_path):
    programs.require("go")
    server, folder = start_server(api_keys=KEY, rate_limits="off"), tmp_path / "play"
    shutil.copytree(contract.ROOT / "examples/go", folder)
    shutil.copytree(Path(__file__).with_name("native"), folder / "reads")
    generate("Go", folder)
    output = run("bash", "-ec", documented("Playing with it").replace("http://127.0.0.1:8000", server.url), cwd=folder)

    tables = [Table(Api(server.port), code, {}) for code in re.findall(r"at table (\w+)", output)]
    spoons, spit = (table.get(None, "rounds/1").ok() for table in tables)
    dealt_at = [
        next(one["at"] for one in replay["events"] if one["type"] == "round_dealt") for replay in (spoons, spit)
    ]
    plays = [f"{event['player']} played {event['card']}" for event in spit["events"] if event["type"] == "card_played"]
    assert output.splitlines() == [
        f"Playing spoons at table {tables[0].id}",
        f"Dealt [{' '.join(spoons['deal']['hands']['p1'])}] at {dealt_at[0]}",
        *(f"{event['player']} took a spoon" for event in spoons["events"] if event["type"] == "spoon_taken"),
        f"{spoons['result']['loser']} took the letter S",
        f"Playing spit at table {tables[1].id}",
        f"Dealt at {dealt_at[1]}",
        *plays,
        f"{spit['result']['claimed_by']} slapped first",
    ]
    assert any(play.startswith("p1") for play in plays)

    for table, game in zip(tables, ("Spoons", "Spit"), strict=True):
        frames = frames_at(table)
        read = run(
            "go", "run", "./reads", server.url, table.id, KEY, cwd=folder, stdin="".join(map(json.dumps, frames))
        )
        assert read.replace("*spoons.", "").splitlines() == [
            *(game + name for name in ("You", "Scorecard", "Result", "Round")),
            *("2 tables", "bad_key"),
            *("SnapshotFrame", "PresenceFrame", "HeartbeatFrame", "ReplyFrame", "EventsFrame", "EventsFrame", "<nil>"),
        ]


def frames_at(table):
    """Returns a frame of each type, and two such as a later server might send."""
    socket = table.socket(presence=True)
    frames = [socket.next("snapshot"), socket.next("presence")]
    socket.send(type="ping")
    frames += [socket.next("heartbeat"), socket.move("back")]
    socket.close()
    socket = table.socket(after=0)
    events = socket.next("events")
    socket.close()
    grown = {
        **events,
        "events": [{"type": "later", "seq": 1, "at": 1}, {**events["events"][-1], "later": 1}],
        "table": {**events["table"], "status": "later", "later": 1},
    }
    return [*frames, events, grown, {"type": "later"}]


@pytest.mark.parametrize(
    ("language", "suffix", "moment", "choice"),
    [
        ("Java", ".java", r"private Long now;", r"class View extends AbstractOpenApiSchema"),
        ("Kotlin", ".kt", r"val now: kotlin\.Long\b", r"sealed interface View\b"),
        ("C#", ".cs", r"public long Now\b", r"return new View\(spitView\)"),
        ("Dart", ".dart", r"int get now;", r"r'spit': SpitView"),
        ("Swift", ".swift", r"var now: Int64", r"enum View:"),
    ],
    ids=["java", "kotlin", "csharp", "dart", "swift"],
)
def test_generation_gives_no_collision_wide_moments_and_every_route(tmp_path, language, suffix, moment, choice):
    generate(language, tmp_path)
    files = [path for path in tmp_path.rglob(f"*{suffix}") if "test" not in str(path.relative_to(tmp_path)).lower()]
    sources = {path.stem.replace("_", "").lower(): path.read_text() for path in files}

    assert [name for name in contract.document()["components"]["schemas"] if name.lower() not in sources] == []
    assert all(re.search(moment, sources[name]) for name in ("spoonsview", "spitview", "heartbeatframe"))
    assert re.search(choice, sources["view"])
    operations = [operation for item in contract.document()["paths"].values() for operation in item.values()]
    assert {"listAllTables", "closeAnyTable"} < {operation["operationId"] for operation in operations}
    for operation in operations:
        assert operation["operationId"].lower() in sources[f"{operation['tags'][0].lower()}api"].lower()
