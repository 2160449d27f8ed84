"""The `spoons` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from .. import __version__
from . import arena, bot, openapi, serve, tables

_SUBCOMMANDS = {"serve": serve, "tables": tables, "bot": bot, "arena": arena, "openapi": openapi}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="spoons", description="A game-state service for Spoons and Spit.")
    parser.add_argument("--version", action="version", version=f"spoons-api {__version__}")
    subparsers = parser.add_subparsers(dest="subcommand", required=True)
    for name, module in _SUBCOMMANDS.items():
        module.add_arguments(subparsers.add_parser(name, help=module.__doc__, description=module.__doc__))
    arguments = parser.parse_args(argv)
    # Players' names can hold any Unicode, which a pipe on Windows cannot encode. Escape it rather than crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(_SUBCOMMANDS[arguments.subcommand].run(arguments))
