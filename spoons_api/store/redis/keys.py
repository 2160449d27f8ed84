"""The names of keys. What stands in braces is a hash tag: keys that share one stay on one shard."""

from functools import cache
from itertools import count

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

TABLE_PARTS = ("log", "meta", "landmarks", "snapshot", "packed", "packed-landmarks", "notes")
"""All that goes when a table expires."""

BACKSTOP_MS = 30 * 86_400_000
"""How long Redis itself keeps a key past its time. Its wall clock can jump, so nodes do the freeing."""

HOME_COUNT = 256
FIRST_HOME = "home"


def key(tag: str, part: str) -> str:
    return f"spoons:{{{tag}}}:{part}"


@cache
def homes() -> list[str]:
    """Tags spread evenly over a cluster's slots. A shard keeps what is no one table's under the first that it owns."""
    by_stretch: dict[int, str] = {}
    tag, numbers = FIRST_HOME, count(1)
    while len(by_stretch) < HOME_COUNT:
        by_stretch.setdefault(key_slot(tag.encode()) * HOME_COUNT // REDIS_CLUSTER_HASH_SLOTS, tag)
        tag = f"home{next(numbers)}"
    return list(by_stretch.values())
