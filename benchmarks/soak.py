"""Do abandoned tables give their memory and storage back, and does a long game slow its own loading?"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import redis

from spoons_api.games import GAMES
from spoons_api.runtime.table.replica import Replica
from spoons_api.store import open_store
from tests.support.api import Api
from tests.support.long_game import play_to_round
from tests.support.observing import metric, resident_bytes
from tests.support.processes import Redis, Server, until

LOADS = 300
MIB = 2**20


def open_play_and_abandon(api):
    table = api.open(name="Ash", bots=["easy", "easy"])
    table.post("host", "start").ok()
    socket = table.socket("p1")
    card = socket.next("snapshot")["table"]["you"]["hand"][0]
    for number, (move, fields) in enumerate((("draw", {}), ("pass", {"card": card}), ("draw", {}))):
        assert socket.move(move, key=f"move {number}", **fields)["result"] == "ok"
    socket.close()


def stored_bytes(folder, redis_server):
    if redis_server is None:
        return sum(file.stat().st_size for file in Path(folder).glob("spoons.db*"))
    with redis.Redis.from_url(redis_server.url) as client:
        return client.info("memory")["used_memory"]


def churn(folder, store, redis_server, tables, waves, keep_seconds):
    lifetimes = dict.fromkeys(("keep_seconds", "keep_finished_seconds", "linger_seconds"), keep_seconds)
    with Server(folder, store=store, **lifetimes) as server:
        api = Api(server.port)

        def note(moment):
            memory, stored = resident_bytes(server) / MIB, stored_bytes(folder, redis_server) / MIB
            print(f"{moment:24}{metric(api, 'spoons_tables'):8.0f}{memory:14.1f}{stored:13.1f}", flush=True)
            return memory, stored

        print(f"{'':24}{'tables':>8}{'memory, MiB':>14}{'store, MiB':>13}")
        open_play_and_abandon(api)  # So that the first figures include what is loaded on first use.
        start, returned = note("at the start"), True
        for wave in range(1, waves + 1):
            for _ in range(tables):
                open_play_and_abandon(api)
            peak = note(f"after {wave * tables:,} tables")
            time.sleep(keep_seconds)
            until(lambda: metric(api, "spoons_tables") == 0, 60, "the tables to leave memory")
            time.sleep(25)  # SQLite gives its file's pages back once it is quiet.
            end = note("once they had expired")
            returned &= all(e - s < 0.25 * (p - s) for s, p, e in zip(start, peak, end, strict=True))
        return returned


def load_times(folder, store_url):
    with Server(folder, store=store_url) as server:
        tables = {rounds: play_to_round(Api(server.port), rounds).id for rounds in (3, 300)}
    seconds = {rounds: [] for rounds in tables}
    with closing(open_store(store_url)) as store:
        for _ in range(LOADS):
            for rounds, table_id in tables.items():
                replica, began = Replica(table_id, store, GAMES), time.perf_counter()
                replica.catch_up()
                seconds[rounds].append(time.perf_counter() - began)
                assert replica.state.table.rounds_dealt == rounds
        medians = {rounds: statistics.median(times) for rounds, times in seconds.items()}
        for rounds, table_id in tables.items():
            entries = len(store.log.read(table_id, 1))
            print(f"loading in round {rounds}: {medians[rounds] * 1000:.2f} ms, with {entries:,} entries in the log")
    return medians[300] < 1.5 * medians[3]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("store", nargs="?", choices=("sqlite", "redis"), default="sqlite")
    parser.add_argument("--tables", type=int, default=10_000, help="in each wave")
    parser.add_argument("--waves", type=int, default=1)
    parser.add_argument("--keep-seconds", type=int, default=120, help="in memory and in the store")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        redis_server = stack.enter_context(Redis(folder)) if arguments.store == "redis" else None
        store = redis_server.url if redis_server else f"sqlite:///{folder}/spoons.db"
        passed = churn(folder, store, redis_server, arguments.tables, arguments.waves, arguments.keep_seconds)
        passed &= load_times(folder, store)
    print("passed" if passed else "FAILED")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
