"""Print the OpenAPI document."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A running service has the same at /openapi.yaml."


def run(arguments: argparse.Namespace) -> int:
    # Imported late: `spoons serve` loads this module too, and gevent must patch threading before these load.
    from ..games import GAMES
    from ..web.openapi.document import as_yaml

    print(as_yaml(GAMES), end="")
    return 0
