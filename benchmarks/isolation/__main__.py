import argparse
import asyncio
import os
import resource
import statistics
import sys
import tempfile
from dataclasses import replace

from benchmarks.clients import Client
from tests.support.processes import Server

from . import __doc__ as about
from .bystander import Bystander
from .caller import Caller
from .loads import all_loads

SLOWEST_READ_MS = 50
LOAD_LIMIT_SECONDS = 30


def title(load):
    return f"{', '.join(load.covers)}: {load.what}".removeprefix(": ")


async def build(port, loads):
    client = Client(port)
    built = {builder: await builder(client) for builder in dict.fromkeys(load.built for load in loads) if builder}
    client.hang_up()
    return built


async def apply(port, number, load, built):
    """From an address of its own, which has spent none of its budgets. Returns how it was answered."""
    caller = Caller(port, f"127.0.{number}.2", load.seconds)
    try:
        async with asyncio.timeout(LOAD_LIMIT_SECONDS), caller:
            await load.run(caller, *([replace(built[load.built], client=caller.client)] if load.built else []))
    except Exception as error:
        caller.answers[f"failed with {error!r:.200}"] += 1
    await asyncio.sleep(0.05)
    return caller.answers


def report(load, reads, answers):
    """Prints its line, and returns whether it met the target."""
    times = [ms for ms, _ in reads]
    faults = [f"the bystander got {status}" for status in {status for _, status in reads} - {200}]
    faults += ["the server failed"] * (500 in answers) + [f"never got {load.expects}"] * (load.expects not in answers)
    is_met = max(times) < SLOWEST_READ_MS and not faults and not any("failed" in str(answer) for answer in answers)
    counts = ", ".join([*(f"{answer} × {count}" for answer, count in answers.most_common()), *faults])
    print(
        f"{'ok  ' if is_met else 'MISS'}{statistics.median(times):7.1f}{max(times):8.1f}  {title(load)} ({counts})",
        flush=True,
    )
    return is_met


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.isolation", description=about)
    parser.add_argument("words", nargs="*", help="only the loads whose title has one of these, such as 'GET ~/qr.svg'")
    words = parser.parse_args().words or [""]
    loads = [load for load in all_loads() if any(word in title(load) for word in words)]
    if not loads:
        parser.error("no load has such a title")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server:
            built = asyncio.run(build(server.port, loads))
        with Server(folder, rate_limits="on") as server:
            bystander = Bystander(server.port)
            os.nice(10)  # The caller's own work must not take the bystander's core, or the server's.
            print("     median slowest  ms of a bystander's read, beside")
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
