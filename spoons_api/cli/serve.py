"""Run the service."""

import argparse
import sys

from .common import fail

NOT_ON_WINDOWS = (
    "The service needs Linux or macOS. On Windows, run it in WSL (`wsl --install`). "
    "`spoons bot`, `spoons arena` and `spoons tables` work without that."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (127.0.0.1)")
    parser.add_argument("--port", help="the port to listen on ($PORT, or 8000)")
    parser.add_argument("--store", metavar="URL", help="sqlite:///spoons.db, or redis://HOST:PORT")
    parser.add_argument("--workers", metavar="N", help="processes (1); more than one needs Redis")
    parser.add_argument("--lan", action="store_const", const="on", help="let phones on the local network join")
    parser.epilog = "Each flag, and every limit, is also a SPOONS_* variable: see docs/settings.md."


def run(arguments: argparse.Namespace) -> int:
    if sys.platform == "win32":
        return fail(NOT_ON_WINDOWS, 2)
    from .server import serve  # Imported late because `server.py` needs Unix, and the other subcommands do not.

    return serve({name: text for name, text in vars(arguments).items() if text is not None})
