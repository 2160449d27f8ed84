"""Sets up logging, and logs the first lines: where tables are stored, and which environment variables are ignored."""

import logging
import os
import re
from collections.abc import Mapping

from ..settings import Settings, misspelt

_HOST = r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?"
_REDIS_HOSTS = re.compile(rf"[\w+]+://(?:[^?]*@)?({_HOST}(?:,{_HOST})*)(?:[/?][^@]*)?")


def start_log(settings: Settings, environ: Mapping[str, str]) -> None:
    logging.basicConfig(level=settings.log_level.upper(), format="%(asctime)s %(levelname)s [%(process)d] %(message)s")
    # At debug level, the websockets library would log whole frames, with their cards and tokens.
    logging.getLogger("websockets").setLevel(logging.WARNING)
    logging.info("Tables are stored in %s", describe_store(settings.store))
    if environ.get("REDIS_URL") and settings.store.startswith("sqlite:"):
        logging.warning(
            "REDIS_URL is set but not used, so tables last only as long as this disk. "
            "To keep them in Redis, set SPOONS_STORE to the same URL."
        )
    for warning in misspelt(environ):
        logging.warning(warning)


def describe_store(url: str) -> str:
    """Describes a store for a log line, without its password. Omits the hosts too if a password might hide in them."""
    if url.startswith("sqlite:///"):
        return f"the SQLite file {os.path.abspath(url.removeprefix('sqlite:///'))}"
    return f"Redis at {hosts[1]}" if (hosts := _REDIS_HOSTS.fullmatch(url)) else "Redis"
