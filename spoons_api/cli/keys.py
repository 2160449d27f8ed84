"""The operator's key, for the subcommands that call a service."""

import os

from ..settings import is_key

WHERE = "The key is the first in SPOONS_API_KEYS. No flag takes it, since other users can read a command line."


def operators_key() -> str:
    """Raises ValueError if the environment has none."""
    key = os.environ.get("SPOONS_API_KEYS", "").split(",")[0].strip()
    if not is_key(key):
        raise ValueError("set SPOONS_API_KEYS to one of the service's keys")
    return key
