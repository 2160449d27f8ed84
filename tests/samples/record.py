"""Records a sample of the current stored format: `python -m tests.samples.record tests/samples/format-N`.

Run it once, when a format is first released. A recorded sample is never replaced.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS
from tests.support.processes import Server

FOR_DECADES = {"keep_seconds": 10**9, "keep_finished_seconds": 10**9}
READS = ("", "events", "scorecard", "scorecard?game=1", "rounds/1")


def spoons_in_a_covered_race(api):
    table = api.dealt(NINES, *ODD_HANDS[:3], peek=True, false_grab="fumble")
    for who, path, body in (("p2", "peek", {}), ("p2", "grab", {"round": 1}), ("p1", "peek", {}), ("p3", "peek", {})):
        table.post(who, path, **body).ok()
    table.post("p1", "draw", key="sample").ok()
    table.post("p1", "pass", card=table.view("p1")["you"]["hand"][-1]).ok()
    table.post("p1", "grab", round=1).ok()
    table.advance(1000)
    table.post("p3", "grab", round=1, reaction_ms=900).ok()
    return table


def spit_in_its_second_round(api):
    table = api.open(game="spit", bots=["expert", "standard"], start=True, sandbox={"seed": 1, "clock": "manual"})
    while table.advance(5000)["round"]["number"] < 2:
        pass
    table.advance(5000)
    return table


def real_spoons_after_a_rematch(api):
    table = api.open(4, True, options={"spoons": "table", "word": "AB"}, sandbox={"clock": "manual"})
    table.request("PUT", "host", "rounds/1/result", {"loser": "p1"}).ok()
    table.request("PUT", "host", "rounds/1/result", {"loser": "p2", "correct": True}).ok()
    table.request("PATCH", "p1", "players/p1", {"name": "Zoë 🥄"}).ok()
    table.request("DELETE", "host", "players/p4").ok()
    table.tokens["p2"] = table.post("host", "players/p2/token")["token"]
    table.post("host", "rematch").ok()
    table.request("PATCH", "host", "", {"order": ["p3", "p1", "p2"]}).ok()
    for command in ("start", "pause"):
        table.post("host", command).ok()
    return table


def record(folder):
    expected = {}
    with tempfile.TemporaryDirectory() as scratch, Server(scratch, **FOR_DECADES) as server:
        for play in (spoons_in_a_covered_race, spit_in_its_second_round, real_spoons_after_a_rematch):
            table = play(Api(server.port))
            viewer = "p2" if "p2" in table.tokens else "host"
            answers = {path: answer.body for path in READS if (answer := table.get(viewer, path)).status == 200}
            expected[play.__name__] = {"id": table.id, "tokens": table.tokens, "viewer": viewer, "answers": answers}
        server.process.terminate()
        server.process.wait()
        folder.mkdir()
        shutil.copyfile(Path(scratch) / "spoons.db", folder / "store.sqlite")
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
