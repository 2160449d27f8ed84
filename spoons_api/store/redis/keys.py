"""Builds Redis key names. The part in braces is a hash tag: a cluster keeps keys with the same tag on one shard.

No key has a TTL. So no `volatile-*` eviction policy can evict a key, and no jump of Redis's clock can expire one.
"""

from functools import cache
from itertools import count

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

STORE_FORMAT = 3
"""The version of the key layout. A node refuses a store that records a higher version."""

TABLE_PARTS = ("log", "meta", "landmarks", "snapshot", "packed", "packed-landmarks", "presence")
"""The last parts of the names of a table's keys. These keys are deleted when the table expires."""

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
    """Returns hash tags that are spread evenly over a cluster's slots.

    Some keys, such as the clock record, exist once for each shard. A shard keeps such keys under its "shard tag", which
    is the first tag in this list that hashes to the shard.
    """
    by_slot_range: dict[int, str] = {}
    tag, numbers = FIRST_SHARD_TAG, count(1)
    while len(by_slot_range) < SHARD_TAG_COUNT:
        by_slot_range.setdefault(slot_of(tag) * SHARD_TAG_COUNT // REDIS_CLUSTER_HASH_SLOTS, tag)
        tag = f"home{next(numbers)}"
    return list(by_slot_range.values())
