"""Someone at another table, in a process of their own so that only the server can keep them waiting."""

import asyncio
import gc
import itertools
import multiprocessing
import os
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.clients import Client
from benchmarks.fairness import races
from benchmarks.fairness.sample import LOBBY_SECONDS

READ_EVERY_SECONDS = 0.005
RTTS_MS = (10, 50, 100)
ROUNDS = 4
TABLE_SECONDS = 30
NEW_TABLE_EVERY_SECONDS = 1.5


class Read(NamedTuple):
    status: int
    ms: float
    busy_ms: float
    """The server's processor time meanwhile. A read that took much longer was held up by the machine or the disk."""


def _busy_ms(worker):
    return int(Path(f"/proc/{worker}/schedstat").read_text().split()[0]) / 1e6


async def _keep_reading(client, worker, pipe):
    """Between two reads it hands over those so far, when asked. It stops when told to finish."""
    table, reads = await client.open_table(4, options={"idle_ms": 0}), []
    await table.post("host", "start")
    views = [(table.path, token) for token in table.tokens.values()]
    for path, token in itertools.cycle([("/healthz", None), (f"{table.path}/scorecard", table.tokens["host"]), *views]):
        busy_ms, began = _busy_ms(worker), time.monotonic()
        answer = await client.request("GET", path, token=token)
        reads.append(Read(answer.status, 1000 * (time.monotonic() - began), _busy_ms(worker) - busy_ms))
        if pipe.poll():
            if pipe.recv() == "finish":
                return
            pipe.send(reads)
            reads = []
        await asyncio.sleep(READ_EVERY_SECONDS)


async def _stand_by(port, worker, pipe):
    client, random, tables = Client(port), Random(1), []
    fingers = [lambda: random.uniform(*races.FINGER_MS)] * len(RTTS_MS)
    reading = asyncio.create_task(_keep_reading(client, worker, pipe))
    while not reading.done():
        table = races.play_table(client, RTTS_MS, fingers, ROUNDS, random)
        tables.append(asyncio.create_task(asyncio.wait_for(table, TABLE_SECONDS)))
        await asyncio.wait([reading], timeout=NEW_TABLE_EVERY_SECONDS)
    await reading
    played = await asyncio.gather(*tables, return_exceptions=True)
    broken = [repr(table) for table in played if isinstance(table, Exception)]
    pipe.send(([race for table in played if isinstance(table, list) for race in table], broken))


def _main(port, worker, pipe):
    gc.disable()  # Its own pauses would be put down to the server.
    asyncio.run(_stand_by(port, worker, pipe))


class Bystander:
    def __init__(self, server):
        master = server.process.pid
        (worker,) = Path(f"/proc/{master}/task/{master}/children").read_text().split()
        first, *others = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(int(worker), {first})
        os.sched_setaffinity(0, others or {first})  # Or the caller's own work would take the server's core.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        context.Process(target=_main, args=(server.port, worker, theirs), daemon=True).start()
        theirs.close()
        self.reads()
        time.sleep(LOBBY_SECONDS)  # Until its first table races.

    def reads(self):
        """Each read since last time."""
        self._pipe.send("reads")
        return self._pipe.recv()

    def finish(self):
        """Every race, and the error of each table that could not be played to its end."""
        self._pipe.send("finish")
        return self._pipe.recv()
