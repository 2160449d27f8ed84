"""Records a sample of the current stored format, from both stores: `python -m tests.samples.record FOLDER`.

Run it for a new format, and again whenever that format changes before its release. A released sample is never replaced.
"""

import json
import lzma
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from spoons_api.engine.evolve import event_types
from spoons_api.games import GAMES
from spoons_api.store import open_store
from tests.support.keys import KEY
from tests.support.logs import events_of, records
from tests.support.processes import Redis, Server
from tests.support.receiver import Receiver
from tests.support.redis_groups import ask, wait_until_packed

from .plays import tables_of

SETTINGS = {"keep_seconds": 10**9, "keep_finished_seconds": 10**9, "api_keys": KEY, "match_wait_ms": 3_600_000}
SETTINGS |= {"max_table_events": 6000}
READS = ("", "events", "scorecard", "scorecard?game=1", "rounds/1", "rounds/1/steps", "standings")
NOT_SAMPLED = {"table_closed"}
"""A closed table is not kept."""


def play(server, receiver):
    """The receiver takes nothing, so every webhook is still in the store."""
    tables, receiver.status = {}, 500
    for name, table in tables_of(server).items():
        viewer = "p2" if "p2" in table.tokens else "host"
        answers = {path: answer.body for path in READS if (answer := table.get(viewer, path)).status == 200}
        if not table.view(viewer)["sandbox"]:  # In real time, a view does not stay as it is.
            del answers[""], answers["events"]["table"]
        tables[name] = {"id": table.id, "tokens": table.tokens, "viewer": viewer, "answers": answers}
    return tables


def assert_whole(store_url, tables):
    with closing(open_store(store_url)) as store:
        stored = {event.type for table in tables.values() for event in events_of(records(store, table["id"]))}
    missing = {name for game in GAMES.values() for name in event_types(game)} - stored - NOT_SAMPLED
    assert not missing, f"no play stores {sorted(missing)}"


def on_sqlite(scratch, receiver):
    with Server(scratch, **SETTINGS, **receiver.settings) as server:
        tables = play(server, receiver)
        server.process.terminate()
        server.process.wait()
    file = scratch / "spoons.db"
    assert_whole(f"sqlite:///{file}", tables)
    with closing(sqlite3.connect(file)) as db:  # Nothing in it may depend on when, or where, it is opened.
        db.executescript("UPDATE outboxes SET due_at = 0; VACUUM")
    return file, tables


def on_redis(scratch, receiver):
    with Redis(scratch) as redis:
        with Server(scratch, store=redis.url, **SETTINGS, **receiver.settings) as server:
            tables = play(server, receiver)
            wait_until_packed(redis)
        assert_whole(redis.url, tables)
        ask(
            redis,
            "DEL",
            "spoons:{home}:clock",
            *ask(redis, "KEYS", "*:outbox-lease"),
            *ask(redis, "KEYS", "*:presence"),
        )
        for reminder in ask(redis, "ZRANGE", "spoons:{home}:deliveries", 0, -1):
            ask(redis, "ZADD", "spoons:{home}:deliveries", 0, reminder)
        ask(redis, "SAVE")
    return scratch / "dump.rdb", tables


def record(folder):
    if folder.exists():
        sys.exit(f"{folder} exists. If its format has not been released, delete the folder and run this again.")
    files = {}
    for name, on_store in (("sqlite", on_sqlite), ("redis", on_redis)):
        with tempfile.TemporaryDirectory() as scratch, Receiver() as receiver:
            file, tables = on_store(Path(scratch), receiver)
            files |= {file.name: file.read_bytes(), f"{name}.json": json.dumps(tables).encode()}
    folder.mkdir()
    for name, content in files.items():
        (folder / f"{name}.xz").write_bytes(lzma.compress(content))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
