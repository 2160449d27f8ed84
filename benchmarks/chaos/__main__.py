import argparse
import statistics
import sys
import tempfile
import time

from tests.support.logs import events_of

from . import __doc__ as about
from . import check, runs

LONGEST_WAIT_SECONDS = 1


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
    if waits := outcome.waits_after_kills:
        figures["longest wait after a node's kill"] = (
            f"median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s"
        )
    faults = outcome.faults() + [f"play stood still for {wait:.2f} s" for wait in waits if wait > LONGEST_WAIT_SECONDS]
    for name, figure in (figures | {"faults": len(faults)}).items():
        print(f"{name:34}{figure}")
    print(*faults[:20], sep="\n")
    return not faults


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=about)
    parser.add_argument("run", nargs="?", choices=("one-server", "three-nodes"), help="both, unless one is named")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--kills", type=int, default=100, help="of the one server")
    parser.add_argument("--cycles", type=int, default=25, help="of the four faults, on three nodes")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    passed = True
    for name, run, size in (
        ("one-server", runs.one_server, arguments.kills),
        ("three-nodes", runs.three_nodes, arguments.cycles),
    ):
        if arguments.run in (None, name):
            began = time.monotonic()
            with tempfile.TemporaryDirectory() as folder:
                outcome = run(folder, arguments.tables, size, arguments.seed)
            print(f"{name}, {time.monotonic() - began:.0f} s")
            passed &= report(outcome)
    return 0 if passed else 1


sys.exit(main())
