"""What a slow disk changes on SQLite. Races are run while other tables keep a commit always in flight."""

import asyncio
import statistics
import time
from random import Random

from benchmarks.clients import Client
from benchmarks.fairness import races
from benchmarks.fairness.sample import at_intervals
from tests.support.disks import Gate
from tests.support.processes import Server

EXTRA_SYNC_MS = (0, 100)
FARTHEST_MS = 300
BUSY_TABLES = 10


async def time_each(request, into):
    while True:
        began = time.perf_counter()
        (await request()).ok()
        into.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(0.02)


async def measure(port, tables):
    """Returns the milliseconds of each read and of each write, and the races."""
    client, random, reads, writes = Client(port), Random(1), [], []
    quiet, written = await client.open_table(2), await client.open_table(1)
    await asyncio.gather(*(client.open_table(bots=["expert"] * 4, start=True) for _ in range(BUSY_TABLES)))

    def race_at_a_table():
        rtts_ms = [random.uniform(races.NEAREST_MS, FARTHEST_MS) for _ in races.RACERS]
        fingers = [lambda: random.uniform(*races.FINGER_MS)] * len(races.RACERS)
        return races.play_table(client, rtts_ms, fingers, races.ROUNDS, random)

    def rename():
        return written.request("p1", "PATCH", "players/p1", {"name": f"Name {len(writes)}"})

    async with asyncio.TaskGroup() as group:
        timers = [
            group.create_task(time_each(lambda: quiet.request("p1", "GET"), reads)),
            group.create_task(time_each(rename, writes)),
        ]
        played = await at_intervals((race_at_a_table() for _ in range(tables)), 0.1)
        for timer in timers:
            timer.cancel()
    client.hang_up()
    return reads, writes, [race for table in played for race in table]


def run(folder, tables):
    passed = True
    for ms in EXTRA_SYNC_MS:
        with Server(folder / str(ms), Gate(folder).serve(ms / 1000)) as node:
            reads, writes, played = asyncio.run(measure(node.port, tables))
        print(f"Each sync takes {ms} ms more")
        for name, times in (("a read at another table", reads), ("a command", writes)):
            percentiles = statistics.quantiles(times, n=100)
            print(f"  {name}: median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms")
        clear = [race.wrong for race in played if race.clear]
        print(f"  {sum(clear)} of {len(clear)} clear races went to the wrong player")
        passed &= sum(clear) < len(clear) / 100
    return passed
