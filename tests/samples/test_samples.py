"""What a release stored opens, whole, in every later one."""

import json
import lzma
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from spoons_api.store.format import FORMAT
from tests.support import programs
from tests.support.api import Api, Table
from tests.support.keys import KEY
from tests.support.processes import Redis, until
from tests.support.receiver import Receiver
from tests.support.redis_groups import ask

SAMPLES = Path(__file__).parent
DAY_MS = 86_400_000


NOT_IN_SPIT = ("hand", "four_of_a_kind", "peek", "letters")
"""Version 1 showed these fields of Spoons, empty, at tables of Spit."""


def assert_includes(found, expected, where):
    """Later versions may add fields, and entries of `host_can`, but not change or drop any."""
    if where.endswith(".host_can"):
        assert set(expected) <= set(found), where
    elif isinstance(expected, dict):
        for name, value in expected.items():
            if not (where.startswith("spit") and name in NOT_IN_SPIT and not value):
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
        return Api(start_server(store=url, api_keys=KEY).port)
    if "without" in request.param:
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("DELETE FROM snapshots")
    return Api(start_server(api_keys=KEY).port)


def answering_as_recorded(api, recorded):
    tables = {}
    for name, sample in json.loads(recorded).items():
        tables[name] = Table(api, sample["id"], sample["tokens"])
        for path, expected in sample["answers"].items():
            assert_includes(tables[name].get(sample["viewer"], path).ok(), expected, f"{name} {path}")
    return tables


def assert_listed(api, tables):
    def listed():
        summaries = api.request("GET", "/v1/admin/tables", token=KEY)["tables"]
        return {one["id"]: (one["game"], one["status"]) for one in summaries}

    expected = {
        view["id"]: (view["game"], view["status"])
        for view in (table.view("host" if "host" in table.tokens else None) for table in tables.values())
    }
    until(lambda: listed() == expected, what="the tables to be listed")


def test_format_1_opens_is_listed_and_plays_on(format_1):
    tables = answering_as_recorded(format_1, (SAMPLES / "format-1" / "expected.json").read_text())
    assert_listed(format_1, tables)
    spoons, spit, real_spoons = tables.values()

    assert spoons.post("p1", "draw", key="sample").headers["Idempotent-Replayed"] == "true"
    spoons.post("p2", "grab", round=1).ok()
    assert [grab["ms"] for grab in spoons.advance(500)["round"]["result"]["grabs"]] == [0, 900, 1000]
    assert spit.view()["round"]["phase"] == "playing"
    assert spit.advance(60_000)["round"]["number"] > 2
    assert (
        real_spoons.request("PUT", "host", "rounds/2/result", {"loser": "p3"})["table"]["players"][0]["letters"] == "A"
    )


def unpacked(number, name):
    return lzma.decompress((SAMPLES / f"format-{number}" / f"{name}.xz").read_bytes())


@pytest.fixture(params=["sqlite", "redis"])
def open_sample(request, tmp_path):
    """Gives a sample's URL, and what was recorded. Without its snapshots, every entry has to be read."""

    def open_(number):
        if request.param == "redis":
            programs.require("redis-server", "valkey-server")
            (tmp_path / "dump.rdb").write_bytes(unpacked(number, "dump.rdb"))
            redis = stack.enter_context(Redis(tmp_path, "--appendonly", "no"))
            ask(redis, "CONFIG", "SET", "appendonly", "yes")  # Had it started so, it would have ignored the dump.
            assert ask(redis, "KEYS", "*:packed")
            ask(redis, "DEL", *ask(redis, "KEYS", "*:snapshot"))
            url = redis.url
        else:
            (file := tmp_path / "spoons.db").write_bytes(unpacked(number, "spoons.db"))
            with closing(sqlite3.connect(file)) as db, db:
                db.execute("DELETE FROM snapshots")
            url = f"sqlite:///{file}"
        return url, unpacked(number, f"{request.param}.json")

    with ExitStack() as stack:
        yield open_


@pytest.mark.parametrize("number", range(2, FORMAT + 1))
def test_a_later_format_opens_is_listed_sends_the_webhooks_that_waited_and_plays_on(number, open_sample, start_server):
    url, recorded = open_sample(number)
    with Receiver() as receiver:
        api = Api(start_server(store=url, api_keys=KEY, **receiver.settings).port)
        tables = answering_as_recorded(api, recorded)
        seated = tables["a_match_that_is_filling"].view("p2")["players"]  # Before they count as having gone.
        assert [(player["name"], player["program"]) for player in seated] == [("Ash", True), ("Ash 2", True)]
        assert_listed(api, tables)
        evening, people = tables["an_evening_with_rulings"], tables["people_and_their_hosts"]
        waited = ["game_started", *["round_ended"] * 4, "game_over", "result_corrected", "game_over"]

        def told():
            return [payload["type"] for payload in receiver.taken(evening.id) if payload["type"] != "game_reopened"]

        until(lambda: told() == waited, what="the webhooks")

    def listed_once_its_host_looks():
        tables["a_listed_lobby"].view("host")
        return [one["id"] for one in api.request("GET", "/v1/tables")["tables"]]

    assert until(listed_once_its_host_looks) == [tables["a_listed_lobby"].id]
    for host, path in (("host", "pause"), ("second host", "resume")):
        people.post(host, path).ok()
    until(lambda: tables["spoons_with_packed_rounds"].advance(60_000)["status"] == "finished")


def test_a_migration_runs_once_records_past_games_and_keeps_played_tables_for_longer(tmp_path, start_server):
    """Format 1's real-spoons table has had a rematch. Here it is no sandbox, and was to be deleted within a day."""
    file = shutil.copy(SAMPLES / "format-1" / "store.sqlite", tmp_path / "spoons.db")
    sample = list(json.loads((SAMPLES / "format-1" / "expected.json").read_text()).values())[-1]
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM snapshots")
        for position, body in db.execute(
            "SELECT position, body FROM entries WHERE table_id = ?", [sample["id"]]
        ).fetchall():
            entry = json.loads(body)
            if position == 1:
                entry["events"][0][4]["sandbox"], tomorrow = None, entry["events"][0][0] + DAY_MS
            entry["expires_at"] = tomorrow
            db.execute(
                "UPDATE entries SET body = ? WHERE table_id = ? AND position = ?",
                (json.dumps(entry).encode(), sample["id"], position),
            )
        db.execute("UPDATE tables SET expires_at = ? WHERE id = ?", (tomorrow, sample["id"]))

    def stored(query):
        with closing(sqlite3.connect(file)) as db:
            return db.execute(query).fetchone()[0]

    server = start_server()
    until(lambda: not stored("SELECT is_migrating FROM service"))
    table = Table(Api(server.port), sample["id"], sample["tokens"])
    assert table.get(None, "standings")["kept_until"] > time.time() * 1000 + 89 * DAY_MS
    last = json.loads(stored(f"SELECT body FROM entries WHERE table_id = '{table.id}' ORDER BY position DESC"))
    assert (last["format"], [game["number"] for game in last["games"]]) == (FORMAT, [1])
    entries = stored("SELECT count(*) FROM entries")
    server.restart()
    assert table.get(None, "scorecard?game=1")["rounds"]
    assert stored("SELECT count(*) FROM entries") == entries


def test_there_is_a_sample_of_every_format():
    formats = range(1, FORMAT + 1)
    assert sorted(path.name for path in SAMPLES.glob("format-*")) == [f"format-{number}" for number in formats]
