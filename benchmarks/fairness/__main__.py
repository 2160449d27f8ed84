import argparse
import asyncio
import gc
import resource
import signal
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.clients import Client
from tests.support.processes import Redis, Server

from . import __doc__ as about
from . import liars, pace, races, spit

PACE_SECONDS = 3


async def report(lines):
    missed = 0
    async for line, is_met in lines:
        print(f"{'ok  ' if is_met else 'MISS'}  {line}", flush=True)
        missed += not is_met
    return missed


def run_races(folder, arguments):
    with Server(folder) as server:
        lines = races.run(Client(server.port), races.SOCKET_BANDS, arguments.tables, arguments.seed)
        return asyncio.run(report(lines))


def run_polls(folder, arguments):
    with Server(folder) as server:
        lines = races.run(Client(server.port), races.POLLING_BANDS, arguments.tables // 2, arguments.seed)
        return asyncio.run(report(lines))


def run_spit(folder, arguments):
    with Server(folder) as server:
        return asyncio.run(report(spit.run(Client(server.port), arguments.games, arguments.rounds)))


def run_liars(folder, arguments):
    with Server(folder) as server:
        return asyncio.run(report(liars.run(Client(server.port))))


def run_pace(folder, arguments):
    def on(*servers):
        return asyncio.run(report(pace.run([Client(server.port) for server in servers], PACE_SECONDS)))

    with Server(folder) as server:
        missed = on(server)
    with (
        Redis(folder / "redis") as redis,
        Server(folder, store=redis.url) as one,
        Server(folder, store=redis.url) as two,
    ):
        return missed + on(one, two)


RUNS = {"races": run_races, "polls": run_polls, "spit": run_spit, "pace": run_pace, "liars": run_liars}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fairness", description=about)
    parser.add_argument("run", nargs="?", choices=RUNS, help="all, unless one is named")
    parser.add_argument("--tables", type=int, default=200, help="of races in each row; half as many for long polls")
    parser.add_argument("--seed", type=int, default=1, help="of the races' round trips and fingers")
    parser.add_argument("--games", type=int, default=800, help="of levelled Spit, at each distance")
    parser.add_argument("--rounds", type=int, default=1, help="after which a game of Spit is decided")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.set_threshold(100_000)  # A full collection would hold up every relay at once.
    missed = 0
    for name, run in RUNS.items():
        if arguments.run in (None, name):
            began, cpu = time.monotonic(), time.process_time()
            with tempfile.TemporaryDirectory() as folder:
                missed += run(Path(folder), arguments)
            seconds = time.monotonic() - began
            print(f"{name}: {seconds:.0f} s, with the clients {(time.process_time() - cpu) / seconds:.0%} busy")
    return 1 if missed else 0


sys.exit(main())
