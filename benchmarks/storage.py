"""What a finished game takes of Redis's memory, and what a page of tables costs as the store grows."""

import argparse
import http.client
import json
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import redis

from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY, Listing
from tests.support.logs import append, entry
from tests.support.processes import Redis, Server, until

GAME_BUDGET_KIB = 300
API_KEY = "a-key-for-the-benchmark-alone"
PAGES = 300


class Caller:
    def __init__(self, server):
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def __call__(self, method, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._connection.request(method, path, None if body is None else json.dumps(body), headers)
        response = self._connection.getresponse()
        answer = json.loads(response.read())
        assert response.status < 300, answer
        return answer


def play_a_game(call, seed):
    """Eight Standard computers. The clock goes from deadline to deadline, so each move is an entry, as in real time."""
    request = {"bots": ["standard"] * 8, "start": True, "sandbox": {"seed": seed, "clock": "manual"}}
    opened = call("POST", "/v1/tables", request)
    view = opened["table"]
    while view["status"] != "finished":
        view = call("POST", f"/v1/tables/{view['id']}/clock", {}, opened["host_token"])["table"]
    return view


def games(folder, count):
    with (
        Redis(folder, "--appendonly", "no") as server,
        Server(folder, store=server.url) as node,
        redis.Redis.from_url(server.url) as client,
        closing(open_store(server.url)) as store,
    ):
        call = Caller(node)
        views = [play_a_game(call, seed) for seed in range(1, count + 1)]
        until(lambda: not any(b" pack-" in member for member in client.zrange("spoons:{home}:upkeep", 0, -1)))
        sizes = []
        for view in views:
            log = store.read(view["id"], 1)
            sizes.append(sum(client.memory_usage(key, samples=0) for key in client.keys(f"*{view['id']}*")) / 1024)
            plain = sum(len(one.body) for one in log) / 1024
            print(
                f"{view['round']['number']} rounds, {len(log):,} entries, {plain:,.0f} KiB: {sizes[-1]:.0f} KiB packed"
            )
        return max(sizes) <= GAME_BUDGET_KIB


def fill(store, numbers):
    """Straight into the store, and only as much of each table as a list reads."""
    for first in range(0, len(numbers), 250):
        batch = []
        for number in numbers[first : first + 250]:
            code = "".join("BCDFGHJKLM"[int(digit)] for digit in f"{number:06d}")
            summary = {"id": code, "game": "spoons", "status": "lobby", "title": None, "players": 1, "max_players": 13}
            body = json.dumps(summary | {"opened_at": number}).encode()
            listing = Listing(("*:*", "*:lobby", "spoons:*", "spoons:lobby"), number, body)
            batch.append(append(code, NO_ENTRY, entry(1), listing=listing))
        assert store.append(batch) == [True] * len(batch)


def page_ms(call, tables):
    """The median for the first page of 50, and for one from the middle."""
    medians = []
    for query in ("", f"&cursor={tables // 2:015d}B"):
        times = []
        for _ in range(PAGES):
            began = time.perf_counter()
            assert len(call("GET", f"/v1/admin/tables?limit=50{query}", token=API_KEY)["tables"]) == 50
            times.append(time.perf_counter() - began)
        medians.append(statistics.median(times) * 1000)
    return medians


def lists(folder, most):
    is_flat = True
    for name in ("SQLite", "Redis"):
        with ExitStack() as stack:
            url = f"sqlite:///{folder}/lists.db"
            if name == "Redis":
                url = stack.enter_context(Redis(folder, "--appendonly", "no")).url
            slowest = []
            for numbers in (range(500), range(500, most)):
                with closing(open_store(url)) as store:
                    fill(store, numbers)
                with Server(folder, store=url, api_keys=API_KEY) as node:
                    first, middle = page_ms(Caller(node), numbers.stop)
                slowest.append(max(first, middle))
                print(f"{name}, {numbers.stop:,} tables: first page {first:.2f} ms, a middle one {middle:.2f} ms")
            is_flat &= slowest[1] < 1.5 * slowest[0]
    return is_flat


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.storage", description=__doc__)
    parser.add_argument("run", nargs="?", choices=("games", "lists"), help="both, unless one is named")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--tables", type=int, default=50_000)
    arguments = parser.parse_args()
    passed = True
    for name, run, size in (("games", games, arguments.games), ("lists", lists, arguments.tables)):
        if arguments.run in (None, name):
            with tempfile.TemporaryDirectory() as folder:
                passed &= run(Path(folder), size)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
