import argparse
import statistics
import sys
import tempfile
import time

from tests.support.logs import events_of
from tests.support.receiver import Receiver

from . import __doc__ as about
from . import check, runs

LONGEST_WAIT_SECONDS = 1
RUNS = {
    "one-server": (runs.one_server, "kills"),
    "three-nodes": (runs.three_nodes, "cycles"),
    "valkey-tls": (runs.valkey_tls, "cycles"),
    "sentinel": (runs.sentinel, "failovers"),
    "cluster": (runs.cluster, "failovers"),
}


def report(outcome):
    events = [events_of(log) for log, _ in outcome.tables]
    diaries = [diary for _, diaries in outcome.tables for diary in diaries]
    gaps = [gap for log in events for gap in check.computer_gaps(log)]
    figures = {
        "tables": len(outcome.tables),
        "clients": len(diaries),
        "rounds played": sum(event.type == "round_ended" for log in events for event in log),
        "moves acknowledged": outcome.moves,
        "events delivered": sum(len(diary.events) for diary in diaries),
        "snapshots, two deals behind": sum(len(diary.skipped) for diary in diaries),
        **dict(sorted(outcome.counts.items())),
        "computers' passes": f"{len(gaps)}, at least {min(gaps, default=0)} ms apart",
    }
    waits = outcome.waits_after_kills
    for fault, seconds in {"killed node": waits, **outcome.waits_after_failovers}.items():
        if seconds:
            figures[f"longest wait, {fault}"] = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
    faults = outcome.faults() + [f"play stood still for {wait:.2f} s" for wait in waits if wait > LONGEST_WAIT_SECONDS]
    for name, figure in (figures | {"faults": len(faults)}).items():
        print(f"{name:34}{figure}")
    print(*faults[:20], sep="\n")
    return not faults


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=about)
    parser.add_argument("run", nargs="?", choices=RUNS, help="all, unless one is named")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--kills", type=int, default=100, help="of the one server")
    parser.add_argument("--cycles", type=int, default=25, help="of the four faults, on three nodes")
    parser.add_argument("--failovers", type=int, default=5, help="of each kind, with Sentinel and in a cluster")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    passed = True
    for name, (run, size) in RUNS.items():
        if arguments.run in (None, name):
            began = time.monotonic()
            with tempfile.TemporaryDirectory() as folder, Receiver() as receiver:
                outcome = run(folder, arguments.tables, getattr(arguments, size), arguments.seed, receiver)
            print(f"{name}, {time.monotonic() - began:.0f} s")
            passed &= report(outcome)
    return 0 if passed else 1


sys.exit(main())
