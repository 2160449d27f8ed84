"""What a paced move costs a node and Redis, on one server and on a cluster whose replicas must confirm it.

People play Spoons over sockets, with an idempotency key on each move. CPU is read from /proc, so this needs Linux.
"""

import asyncio
import os
import random
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.chaos.players import choose
from benchmarks.clients import Client
from spoons_api.store import open_store
from tests.support.observing import worker_ids
from tests.support.processes import Redis, Server
from tests.support.redis_groups import Cluster, ask, wait_until_packed

from .games import memory

TABLES = 50
THINK_SECONDS = (0.02, 0.14)
WARM_UP_SECONDS = 12
"""By then the first rounds are being packed."""


def cpu_seconds(process_ids):
    stats = [Path(f"/proc/{one}/stat").read_text().rpartition(")")[2].split() for one in process_ids]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


async def play_seat(table, player, counts):
    async with table.socket(player) as socket:
        view = socket.first["table"]

        async def hear():
            nonlocal view
            frame = await socket.receive()
            view = frame.get("table", view)
            return frame

        while True:
            if not (move := choose(view, random)):
                await hear()
                continue
            await asyncio.sleep(random.uniform(*THINK_SECONDS))
            await socket.send(move.name, key=move.key, **move.body)
            while (frame := await hear())["type"] != "reply":
                pass
            counts["moves"] += "result" in frame


async def play(node, parts, seconds):
    """`parts` names groups of processes. Returns the tables' ids."""
    client, counts, options = Client(node.port), Counter(), {"idle_ms": 0, "next_round_ms": 200}
    tables = [await client.open_table(4, options=options) for _ in range(TABLES)]
    for table in tables:
        await table.post("host", "start")
    async with asyncio.TaskGroup() as group:
        seats = [group.create_task(play_seat(table, f"p{n}", counts)) for table in tables for n in range(1, 5)]
        await asyncio.sleep(WARM_UP_SECONDS)
        counts.clear()
        before, began = {name: cpu_seconds(ids) for name, ids in parts.items()}, time.monotonic()
        await asyncio.sleep(seconds)
        print(f"  {counts['moves'] / (time.monotonic() - began):.0f} moves a second")
        for name, ids in parts.items():
            print(f"  {name}: {(cpu_seconds(ids) - before[name]) / counts['moves'] * 1e6:.0f} µs of CPU a move")
        for seat in seats:
            seat.cancel()
    client.hang_up()
    return [table.path.rpartition("/")[2] for table in tables]


def report_memory(server, table_ids):
    wait_until_packed(server)
    with closing(open_store(server.url)) as store:
        entries = sum(len(store.log.read(table_id, 1)) for table_id in table_ids)
    packed = sum(int(ask(server, "HGET", key, "plain_from")) - 1 for key in ask(server, "KEYS", "*:meta"))
    print(f"  {memory(server, '*:log') / (entries - packed):.0f} bytes an entry, for {entries - packed:,} plain ones")
    print(f"  {memory(server, '*:packed*') / max(packed, 1):.0f} bytes an entry, for {packed:,} packed ones")


def run(folder, seconds):
    print("One Redis")
    with Redis(folder / "one") as server, Server(folder, store=server.url) as node:
        parts = {"the node": worker_ids(node), "Redis": [server.process.pid]}
        report_memory(server, asyncio.run(play(node, parts, seconds)))
    print("Three shards, each with a replica that must confirm")
    with Cluster(folder, replicas=1) as cluster, Server(folder, store=cluster.url, redis_replicas=1) as node:
        primaries = {server.process.pid for server in cluster.primaries}
        replicas = {server.process.pid for server in cluster.servers} - primaries
        asyncio.run(play(node, {"the node": worker_ids(node), "primaries": primaries, "replicas": replicas}, seconds))
    return True
