import sqlite3
import time
from contextlib import closing

import pytest
import redis

from tests.support.api import Api
from tests.support.hasty import serve_hastily
from tests.support.observing import metric
from tests.support.processes import until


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
