"""What a page of tables costs as the store grows. The two sizes are asked in turn, so both meet the same machine."""

import asyncio
import json
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, closing

from benchmarks.clients import Client
from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY, Listing
from tests.support.keys import KEY
from tests.support.logs import append, entry
from tests.support.processes import Redis, Server

FEW = 500
PAGES = 500
SLOWER_AT_MOST = 1.2


def fill(url, tables):
    """Straight into the store, and only as much of each table as a list reads."""

    def opening(number):
        code = "".join("BCDFGHJKLM"[int(digit)] for digit in f"{number:06d}")
        summary = {"id": code, "game": "spoons", "status": "lobby", "title": None, "players": 1, "max_players": 13}
        body = json.dumps(summary | {"opened_at": number}).encode()
        listing = Listing(("*:*", "*:lobby", "spoons:*", "spoons:lobby"), number, body)
        return append(code, NO_ENTRY, entry(1), listing=listing)

    with closing(open_store(url)) as store:
        for first in range(0, tables, 250):
            batch = [opening(number) for number in range(first, min(first + 250, tables))]
            assert store.log.append(batch) == [True] * len(batch)


async def page_ms(ports):
    """For each size, the median for a page of 50. Each starts somewhere else, so that no cache flatters it."""
    clients, times = {tables: Client(port) for tables, port in ports.items()}, defaultdict(list)
    for page in range(PAGES):
        for tables, client in clients.items():
            cursor = f"{50 + (tables - 50) * page // PAGES:015d}B"
            began = time.perf_counter()
            answer = await client.request("GET", f"/v1/admin/tables?limit=50&cursor={cursor}", token=KEY)
            times[tables].append(time.perf_counter() - began)
            assert len(answer.ok()["tables"]) == 50
    for client in clients.values():
        client.hang_up()
    return [statistics.median(seconds) * 1000 for seconds in times.values()]


def run(folder, many):
    is_flat = True
    for name in ("SQLite", "Redis"):
        with ExitStack() as stack:
            ports = {}
            for tables in (FEW, many):
                url = f"sqlite:///{folder}/{tables}.db"
                if name == "Redis":
                    url = stack.enter_context(Redis(folder)).url
                fill(url, tables)
                ports[tables] = stack.enter_context(Server(folder, store=url, api_keys=KEY)).port
            with_few, with_many = asyncio.run(page_ms(ports))
        print(f"{name}: a page takes {with_few:.2f} ms with {FEW} tables, and {with_many:.2f} ms with {many:,}")
        is_flat &= with_many < SLOWER_AT_MOST * with_few
    return is_flat
