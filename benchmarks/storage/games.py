"""What finished games of four and of eight Standard computers take of Redis's memory."""

import asyncio
from contextlib import closing

from benchmarks.clients import Client
from spoons_api.store import open_store
from tests.support.processes import Redis, Server
from tests.support.redis_groups import ask, wait_until_packed

BUDGET_KIB = 300


async def play(port, seed, seats=8):
    """The clock goes from deadline to deadline, so each move is an entry, as in real time."""
    client = Client(port)
    table = await client.open_table(bots=["standard"] * seats, start=True, sandbox={"seed": seed, "clock": "manual"})
    while (view := (await table.post("host", "clock"))["table"])["status"] != "finished":
        pass
    client.hang_up()
    return view


def memory(server, pattern):
    return sum(ask(server, "MEMORY", "USAGE", key, "SAMPLES", 0) for key in ask(server, "KEYS", pattern))


def run(folder, count):
    with (
        Redis(folder, "--appendonly", "no") as server,
        Server(folder, store=server.url, durable="off") as node,
        closing(open_store(server.url, durable=False)) as store,
    ):
        for seats in (4, 8):
            print(f"Games of {seats} Standard computers")
            views = [asyncio.run(play(node.port, seed, seats)) for seed in range(1, count + 1)]
            wait_until_packed(server)
            sizes = [memory(server, f"*{view['id']}*") / 1024 for view in views]
            for view, size in zip(views, sizes, strict=True):
                log = store.log.read(view["id"], 1)
                plain = sum(len(one.body) for one in log) / 1024
                print(f"  {view['round']['number']} rounds, {len(log):,} entries, {plain:,.0f} KiB: {size:.0f} packed")
            print(f"  90,000 such games: {sum(sizes) / count * 1024 * 90_000 / 1e9:.0f} GB")
        return max(sizes) <= BUDGET_KIB
