"""What a release stored opens, whole, in every later one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spoons_api.store.format import FORMAT
from spoons_api.store.redis.packing import LAYOUT
from tests.support import programs
from tests.support.api import Api, Table
from tests.support.processes import Redis, until
from tests.support.redis_groups import ask

SAMPLES = Path(__file__).parent


def assert_includes(found, expected, where):
    """Later versions may add fields, but not change or drop any."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_includes(found[name], value, f"{where}.{name}")
    elif isinstance(expected, list):
        for index, (one, other) in enumerate(zip(found, expected, strict=True)):
            assert_includes(one, other, f"{where}.{index}")
    else:
        assert found == expected, where


def into_redis(file, url):
    """Format 1 has the same entries in both stores. The keys are spelt out here, since they are part of it."""
    import redis

    with closing(sqlite3.connect(file)) as db, redis.Redis.from_url(url) as client:
        for part, rows in (("log", "entries"), ("landmarks", "landmarks NATURAL JOIN entries")):
            for table, position, id_, body in db.execute(f"SELECT table_id, position, id, body FROM {rows} ORDER BY 2"):
                client.xadd(f"spoons:{{{table}}}:{part}", {"id": id_, "body": body}, id=f"{position}-0")


@pytest.fixture(params=["sqlite", "sqlite without snapshots", "redis"])
def format_1(request, tmp_path, start_server):
    file = shutil.copy(SAMPLES / "format-1" / "store.sqlite", tmp_path / "spoons.db")
    if request.param == "redis":
        url = request.getfixturevalue("redis_server").url
        into_redis(file, url)
        return Api(start_server(store=url).port)
    if "without" in request.param:
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("DELETE FROM snapshots")
    return Api(start_server().port)


def answering_as_recorded(api, folder):
    tables = []
    for name, sample in json.loads((SAMPLES / folder / "expected.json").read_text()).items():
        tables.append(Table(api, sample["id"], sample["tokens"]))
        for path, expected in sample["answers"].items():
            assert_includes(tables[-1].get(sample["viewer"], path).ok(), expected, f"{name} {path}")
    return tables


def test_format_1_opens_and_plays_on(format_1):
    spoons, spit, real_spoons = answering_as_recorded(format_1, "format-1")

    assert spoons.post("p1", "draw", key="sample").headers["Idempotent-Replayed"] == "true"
    spoons.post("p2", "grab", round=1).ok()
    assert [grab["ms"] for grab in spoons.advance(500)["round"]["result"]["grabs"]] == [0, 900, 1000]
    assert spit.view()["round"]["phase"] == "playing"
    assert spit.advance(60_000)["round"]["number"] > 2
    assert (
        real_spoons.request("PUT", "host", "rounds/2/result", {"loser": "p3"})["table"]["players"][0]["letters"] == "A"
    )


def test_format_2_opens_from_its_packed_log_and_plays_on(tmp_path, start_server):
    programs.require("redis-server", "valkey-server")
    shutil.copy(SAMPLES / "format-2" / "dump.rdb", tmp_path)
    with Redis(tmp_path, "--appendonly", "no") as redis:
        assert ask(redis, "KEYS", "*:packed")
        ask(redis, "DEL", *ask(redis, "KEYS", "*:snapshot"))
        [table] = answering_as_recorded(Api(start_server(store=redis.url).port), "format-2")
        until(lambda: table.advance(60_000)["status"] == "finished")


def test_there_is_a_sample_of_every_format():
    formats = range(1, max(FORMAT, LAYOUT) + 1)
    assert sorted(path.name for path in SAMPLES.glob("format-*")) == [f"format-{number}" for number in formats]
