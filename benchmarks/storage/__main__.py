import argparse
import sys
import tempfile
from pathlib import Path

from . import __doc__ as about
from . import disk, games, lists, moves, syncs

RUNS = {
    "games": (games.run, "games"),
    "moves": (moves.run, "seconds"),
    "lists": (lists.run, "tables"),
    "disk": (disk.run, "games"),
    "syncs": (syncs.run, "racing"),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.storage", description=about)
    parser.add_argument("run", nargs="?", choices=RUNS, help="all, unless one is named")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=20, help="of moves, on each store")
    parser.add_argument("--tables", type=int, default=50_000, help="in the longer list")
    parser.add_argument("--racing", type=int, default=150, help="tables of six races, on each disk")
    arguments = parser.parse_args()
    passed = True
    for name, (run, size) in RUNS.items():
        if arguments.run in (None, name):
            with tempfile.TemporaryDirectory() as folder:
                passed &= run(Path(folder), getattr(arguments, size))
    return 0 if passed else 1


sys.exit(main())
