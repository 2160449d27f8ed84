"""Helpers that several subcommands share."""

import argparse
import os
import sys

from ..settings import is_key

KEY_HELP = "The key is the first in SPOONS_API_KEYS. No flag takes it, since other users can read a command line."


def operators_key() -> str:
    """Returns the first key in SPOONS_API_KEYS. Raises ValueError if there is no valid key."""
    key = os.environ.get("SPOONS_API_KEYS", "").split(",")[0].strip()
    if not is_key(key):
        raise ValueError("set SPOONS_API_KEYS to one of the service's keys")
    return key


def positive_integer(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10**9:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to a billion")
    return int(text)


def fail(message: object, status: int) -> int:
    """Prints an error message, and returns `status` for use as the exit status."""
    print(f"spoons: {message}", file=sys.stderr)
    return status
