"""Print the OpenAPI document."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A running service has the same at /openapi.yaml."


def run(arguments: argparse.Namespace) -> int:
    # Imported here, since `spoons serve` loads this module too, and must patch threading before anything uses it.
    from ..games import GAMES
    from ..web.openapi.document import as_yaml

    print(as_yaml(GAMES), end="")
    return 0
