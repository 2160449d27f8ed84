import json
import sqlite3
import time
from contextlib import closing

import pytest
import redis

from tests.support.api import Api, Table
from tests.support.contract import ROOT
from tests.support.hasty import serve_hastily
from tests.support.observing import metric
from tests.support.processes import until
from tests.support.redis_groups import ask

pytestmark = pytest.mark.slow  # Expiry goes by real time.


def is_in_store(store_url, table_id):
    if store_url.startswith("redis"):
        with redis.Redis.from_url(store_url) as client:
            return bool(client.keys(f"*{table_id}*"))
    with closing(sqlite3.connect(store_url.removeprefix("sqlite:///"))) as db:
        return any(table_id in line for line in db.iterdump())


def test_a_table_expires_after_its_last_use_and_its_storage_is_freed(start_api, store_url):
    api = start_api(store=store_url, keep_seconds=3, keep_finished_seconds=600, linger_seconds=1)
    finished = api.open(bots=["expert"] * 3, start=True, options={"word": "X"}, sandbox={"seed": 1, "clock": "manual"})
    until(lambda: finished.advance(60_000)["status"] == "finished")
    in_use, nudged = api.open(1), api.open(1)
    abandoned = api.open(1)
    socket = abandoned.socket()
    assert is_in_store(store_url, abandoned.id)

    def use_one_and_look_for_the_other():
        in_use.request("PATCH", "p1", "players/p1", {"name": str(time.monotonic_ns())}).ok()
        nudged.post("p1", "back").ok()  # A command that changes nothing counts too.
        time.sleep(0.2)
        return abandoned.get(None).status == 404

    until(use_one_and_look_for_the_other)
    assert in_use.get(None).status == nudged.get(None).status == 200
    assert socket.close_code() == 4404
    until(lambda: not is_in_store(store_url, abandoned.id))
    until(lambda: metric(api, "spoons_tables") == 0)
    assert finished.view()["status"] == "finished"


def test_computers_that_play_on_do_not_put_off_a_tables_expiry(start_api, store_url):
    api = start_api(store=store_url, keep_seconds=5, keep_finished_seconds=5)
    table = api.open(bots=["expert"] * 3, start=True)
    socket, seen = table.socket(), set()

    def is_gone():
        answer = table.get(None)
        if answer.status == 200:
            seen.add((answer["status"], answer["seq"]))
        return answer.status == 404

    until(is_gone)
    assert len(seen) > 1 and {status for status, _ in seen} == {"playing"}
    assert socket.close_code() == 4404
    until(lambda: not is_in_store(store_url, table.id))


def test_an_upgrade_that_waits_for_redis_to_be_mended_loses_no_table(start_server, redis_server):
    """The tables are format 1's samples, and their time runs out while Redis is unfit to take the migration."""
    sample = ROOT / "tests/samples/format-1"
    with closing(sqlite3.connect(f"file:{sample}/store.sqlite?immutable=1", uri=True)) as db:
        rows = db.execute("SELECT table_id, position, id, body FROM entries ORDER BY position").fetchall()
    with redis.Redis.from_url(redis_server.url) as client:
        for table_id, position, id_, body in rows:
            overdue = json.dumps(json.loads(body) | {"expires_at": 1})
            client.xadd(f"spoons:{{{table_id}}}:log", {"id": id_, "body": overdue}, id=f"{position}-0")
            client.hset(f"spoons:{{{table_id}}}:meta", "expires_at", 1)
    ask(redis_server, "CONFIG", "SET", "appendfsync", "everysec")
    server = start_server(command=serve_hastily({"runtime.migration.RETRY_SECONDS": 0.05}), store=redis_server.url)
    samples = json.loads((sample / "expected.json").read_text()).values()
    tables = [Table(Api(server.port), one["id"], one["tokens"]) for one in samples]
    until(lambda: "tables to migrate" in server.output)
    assert [table.get("host").status for table in tables] == [200] * 3

    ask(redis_server, "CONFIG", "SET", "appendfsync", "always")
    until(lambda: ask(redis_server, "GET", "spoons:{home}:migrated"))
    until(lambda: not ask(redis_server, "ZCOUNT", "spoons:{home}:upkeep", 0, 1), what="the old expiries to be met")
    for table in tables:
        assert table.get("host", "standings").ok()["kept_until"] > time.time() * 1000 + 80_000_000


@pytest.mark.parametrize("stopped", [True, False], ids=["after a stop", "while serving"])
def test_the_names_and_chat_of_closed_and_expired_tables_are_gone_from_the_disk(start_server, stopped):
    hurry = {"runtime.table.draft.CLOSED_KEEP_MS": 0, "store.sqlite.upkeep.CHECKPOINT_AFTER_SECONDS": 600 * stopped}
    server = start_server(command=serve_hastily(hurry), keep_seconds=4)
    tables = [
        Api(server.port).open(name="Rosalind", room={"title": "Marzipan night", "chat": "text"}) for _ in range(21)
    ]

    def traces():
        content = b"".join(file.read_bytes() for file in server.folder.glob("spoons.db*"))
        return [word for word in (b"Rosalind", b"Marzipan", b"gooseberry") if word in content]

    tables[-1].post("p1", "say", text="gooseberry").ok()
    assert len(traces()) == 3
    for table in tables[1:]:
        table.request("DELETE", "host")
    url = f"sqlite:///{server.folder}/spoons.db"
    until(lambda: not any(is_in_store(url, table.id) for table in tables))
    if stopped:
        server.process.terminate()
        server.process.wait()
    until(lambda: not traces(), what="the files to be wiped")
