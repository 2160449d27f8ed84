"""Records a sample of the current stored format: `python -m tests.samples.record STORE tests/samples/format-N`.

STORE is `sqlite` or `redis`. Run it once, when a format is first released. A recorded sample is never replaced.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS
from tests.support.processes import Redis, Server, until
from tests.support.redis_groups import ask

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


def spoons_with_packed_rounds(api):
    table = api.open(bots=["expert"] * 4, start=True, options={"word": "AB"}, sandbox={"seed": 1, "clock": "manual"})
    while table.advance(3000)["round"]["number"] < 3:
        pass
    return table


def answers_of(server, *plays):
    expected = {}
    for play in plays:
        table = play(Api(server.port))
        viewer = "p2" if "p2" in table.tokens else "host"
        answers = {path: answer.body for path in READS if (answer := table.get(viewer, path)).status == 200}
        expected[play.__name__] = {"id": table.id, "tokens": table.tokens, "viewer": viewer, "answers": answers}
    return expected


def on_sqlite(scratch, folder):
    with Server(scratch, **FOR_DECADES) as server:
        expected = answers_of(server, spoons_in_a_covered_race, spit_in_its_second_round, real_spoons_after_a_rematch)
        server.process.terminate()
        server.process.wait()
    shutil.copyfile(scratch / "spoons.db", folder / "store.sqlite")
    return expected


def on_redis(scratch, folder):
    """The answers are those from before the log was packed."""
    with Redis(scratch, "--appendonly", "no") as redis:
        with Server(scratch, store=redis.url, **FOR_DECADES) as server:
            expected = answers_of(server, spoons_with_packed_rounds)
            until(lambda: not any(" pack-" in due for due in ask(redis, "ZRANGE", "spoons:{home}:upkeep", 0, -1)))
        ask(redis, "DEL", "spoons:{home}:clock")
        ask(redis, "SAVE")
    shutil.copyfile(scratch / "dump.rdb", folder / "dump.rdb")
    return expected


def record(store, folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        expected = {"sqlite": on_sqlite, "redis": on_redis}[store](Path(scratch), folder)
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    record(sys.argv[1], Path(sys.argv[2]))
