"""The names of keys. What stands in braces is a hash tag: keys that share one stay on one shard.

No key has a TTL, so no `volatile-*` policy can evict one, and no step of Redis's clock can expire one.
"""

from functools import cache
from itertools import count

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

STORE_FORMAT = 3
"""The layout of the keys. A node refuses a store that records a later one."""

TABLE_PARTS = ("log", "meta", "landmarks", "snapshot", "packed", "packed-landmarks", "presence")
"""The keys that are deleted when a table expires."""

SHARD_TAG_COUNT = 256
FIRST_SHARD_TAG = "home"


def key(tag: str, part: str) -> str:
    return f"spoons:{{{tag}}}:{part}"


def tag_and_part(name: bytes) -> tuple[str, str]:
    tag, _, part = name.decode().removeprefix("spoons:{").rpartition("}:")
    return tag, part


def slot_of(tag: str) -> int:
    return key_slot(key(tag, "").encode())


@cache
def shard_tags() -> list[str]:
    """Returns tags that are spread evenly over a cluster's slots.

    Some keys belong to a shard and not to a table. A shard keeps those under the first of these tags that it owns.
    """
    by_stretch: dict[int, str] = {}
    tag, numbers = FIRST_SHARD_TAG, count(1)
    while len(by_stretch) < SHARD_TAG_COUNT:
        by_stretch.setdefault(slot_of(tag) * SHARD_TAG_COUNT // REDIS_CLUSTER_HASH_SLOTS, tag)
        tag = f"home{next(numbers)}"
    return list(by_stretch.values())
