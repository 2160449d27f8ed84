import argparse
import asyncio
import os
import resource
import shutil
import signal
import statistics
import sys
import tempfile
from pathlib import Path

import msgspec

from benchmarks.clients import Client, Table
from tests.support.processes import Server

from . import __doc__ as about
from .bystander import Bystander
from .caller import OPERATORS_KEY, Caller
from .loads import all_loads

SLOWEST_READ_MS = 50
LOAD_LIMIT_SECONDS = 40


def build(folder, loads):
    """Stores in the folder the long tables that the loads need and that it lacks. Returns them by their builder."""

    async def one(builder, client):
        table = await builder(client)
        client.hang_up()
        return msgspec.json.encode({"path": table.path, "tokens": table.tokens})

    files = {load.built: folder / f"{load.built.__name__}.json" for load in loads if load.built}
    if missing := [builder for builder, file in files.items() if not file.exists()]:
        with Server(folder) as server:
            for builder in missing:
                files[builder].write_bytes(asyncio.run(one(builder, Client(server.port))))
    return {builder: msgspec.json.decode(file.read_bytes()) for builder, file in files.items()}


async def apply(port, number, load, built):
    """From an address of its own, which has spent none of its budgets. Returns how it was answered."""
    caller = Caller(port, f"127.0.{number}.2", load.seconds)
    try:
        async with asyncio.timeout(LOAD_LIMIT_SECONDS), caller:
            await load.run(caller, *([Table(caller.client, **built[load.built])] if load.built else []))
    except Exception as error:
        caller.answers[f"failed with {error!r:.200}"] += 1
    await asyncio.sleep(0.05)
    return caller.answers


def report(load, reads, answers):
    """Prints its line, and returns whether it met the target."""
    times = [read.ms for read in reads]
    faults = [f"the bystander got {status}" for status in {read.status for read in reads} - {200}]
    faults += ["the server failed"] * (500 in answers) + [f"never got {load.expects}"] * (load.expects not in answers)
    faults += ["it was refused"] * (not load.may_be_refused and not answers.keys().isdisjoint((429, 503, "hung up")))
    is_met = max(times) < SLOWEST_READ_MS and not faults and not any("failed" in str(answer) for answer in answers)
    counts = ", ".join([*(f"{answer} × {count}" for answer, count in answers.most_common()), *faults])
    figures = "".join(
        f"{ms:8.1f}" for ms in (statistics.median(times), max(times), max(read.busy_ms for read in reads))
    )
    print(f"{'ok  ' if is_met else 'MISS'}{figures}  {load.title} ({counts})", flush=True)
    return is_met


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.isolation", description=about)
    parser.add_argument("words", nargs="*", help="only the loads whose title has one of these, such as 'GET ~/qr.svg'")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the long tables here, for today's next run")
    arguments = parser.parse_args()
    words = arguments.words or [""]
    loads = [load for load in all_loads() if any(word in load.title for word in words)]
    if not loads:
        parser.error("no load has such a title")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the server is stopped too.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        built = build(arguments.keep or Path(folder), loads)
        for file in arguments.keep.glob("spoons.db*") if arguments.keep else ():
            shutil.copy(file, folder)
        with Server(folder, rate_limits="on", api_keys=OPERATORS_KEY) as server:
            bystander = Bystander(server)
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))  # The caller gives way to the bystander.
            print("A bystander's reads in ms, and the most processor time that the server used during one.")
            print("      median slowest    busy  beside")
            missed = 0
            for number, load in enumerate(loads, 1):
                bystander.reads()
                answers = asyncio.run(apply(server.port, number, load, built))
                missed += not report(load, bystander.reads(), answers)
            races, broken = bystander.finish()
    clear = [race for race in races if race.clear]
    changed = sum(race.wrong for race in clear)
    print(f"{missed} of {len(loads)} loads missed. {changed} of {len(clear)} races changed.")
    for error in broken:
        print(f"A table of the bystander's broke: {error}")
    return 1 if missed or changed or broken else 0


if __name__ == "__main__":
    sys.exit(main())
