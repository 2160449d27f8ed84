import sqlite3
import time
from contextlib import closing

import redis

from tests.support.observing import metric
from tests.support.processes import until


def is_in_store(store_url, table_id):
    if store_url.startswith("redis"):
        with redis.Redis.from_url(store_url) as client:
            return bool(client.keys(f"*{table_id}*"))
    with closing(sqlite3.connect(store_url.removeprefix("sqlite:///"))) as db:
        return any(table_id in line for line in db.iterdump())


def test_a_table_expires_after_a_persons_last_command_and_its_storage_is_freed(start_api, store_url):
    api = start_api(store=store_url, keep_seconds=3, keep_finished_seconds=600, linger_seconds=1)
    finished = api.open(bots=["expert"] * 3, start=True, options={"word": "X"}, sandbox={"seed": 1, "clock": "manual"})
    until(lambda: finished.advance(60_000)["status"] == "finished")
    in_use, nudged = api.open(1), api.open(1)
    left_to_computers = api.open(bots=["expert"] * 3, start=True)
    socket = left_to_computers.socket()
    assert is_in_store(store_url, left_to_computers.id)

    def use_one_and_look_for_the_other():
        in_use.request("PATCH", "p1", "players/p1", {"name": str(time.monotonic_ns())}).ok()
        nudged.post("p1", "back").ok()  # A command that changes nothing counts too.
        time.sleep(0.2)
        return left_to_computers.get(None).status == 404

    until(use_one_and_look_for_the_other)
    assert in_use.get(None).status == nudged.get(None).status == 200
    assert socket.close_code() == 4404
    until(lambda: not is_in_store(store_url, left_to_computers.id))
    until(lambda: metric(api, "spoons_tables") == 0)
    assert finished.view()["status"] == "finished"
