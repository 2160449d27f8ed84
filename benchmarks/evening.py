"""What standings and steps cost in a table's 10th game and in its 200th, and how long another table waits meanwhile.

python -m benchmarks.evening [sqlite|redis]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from contextlib import ExitStack, suppress

from benchmarks.clients import Client
from tests.support.processes import Redis, Server

GAMES = (10, 200)
READS = 15
LATEST_ROUNDS = 12
READERS = 4
WATCH_SECONDS = 3


async def evening(client, games):
    """Four computers play sudden death: three rounds a game. Returns the table, and the paths of its latest steps."""
    sandbox = {"seed": 1, "clock": "manual"}
    table = await client.open_table(bots=["expert"] * 4, options={"word": "X", "next_round_ms": 0}, sandbox=sandbox)
    for _ in range(games):
        await table.post("host", "rematch")
        view = (await table.post("host", "start"))["table"]
        while view["status"] != "finished":
            view = (await table.post("host", "clock", advance_ms=60_000))["table"]
    return table, [f"rounds/{view['round']['number'] - ago}/steps" for ago in range(LATEST_ROUNDS)]


async def timed(table, path):
    began = time.perf_counter()
    answer = await table.request(None, "GET", path)
    return 1000 * (time.perf_counter() - began), answer


async def microseconds_a_row(table, paths, rows):
    reads = [await timed(table, path) for path in paths]
    return 1000 * sum(ms for ms, _ in reads) / sum(len(answer.ok()[rows]) for _, answer in reads)


async def waits_beside(other, table, paths):
    """How long reads of `other` take, in ms, while several callers read these paths without a pause."""

    async def keep_reading():
        while paths:
            for path in paths:
                assert (await table.request(None, "GET", path)).status == 200

    waits, readers = [], asyncio.gather(*(keep_reading() for _ in range(READERS)))
    ends = time.monotonic() + WATCH_SECONDS
    while time.monotonic() < ends:
        waits.append((await timed(other, ""))[0])
        await asyncio.sleep(0.005)
    readers.cancel()
    with suppress(asyncio.CancelledError):
        await readers
    return waits


async def measure(client):
    nights = {games: await evening(client, games) for games in GAMES}
    costs = {games: [] for games in GAMES}
    for _ in range(READS):  # In turn, so that the machine's moods fall on both.
        for games, (table, steps) in nights.items():
            a_game = await microseconds_a_row(table, ["standings"], "games")
            costs[games].append((a_game, await microseconds_a_row(table, steps, "steps")))
    print("| Games played | Standings, µs a game | Steps, µs a step |\n| --- | --- | --- |")
    for games, samples in costs.items():
        a_game, a_step = map(statistics.median, zip(*samples, strict=True))
        print(f"| {games} | {a_game:,.0f} | {a_step:.0f} |")

    table, steps = nights[max(GAMES)]
    other = await client.open_table(4)
    print(f"\n| {READERS} callers read | Another table's read: median, ms | 99th percentile | Longest |")
    print("| --- | --- | --- | --- |")
    for name, paths in {"Nothing": [], "Standings": ["standings"], "Steps": steps}.items():
        waits = await waits_beside(other, table, paths)
        percentiles = statistics.quantiles(waits, n=100, method="inclusive")
        print(f"| {name} | {percentiles[49]:.1f} | {percentiles[98]:.1f} | {max(waits):.1f} |")
    client.hang_up()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("store", nargs="?", choices=["sqlite", "redis"], default="sqlite")
    on_redis = parser.parse_args().store == "redis"
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"store": stack.enter_context(Redis(folder)).url} if on_redis else {}
        asyncio.run(measure(Client(stack.enter_context(Server(folder, **settings)).port)))
