"""A table's random numbers. Each is a hash of a `purpose` label and a count, keyed by the table's secret (rule T5)."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def secret_from_seed(seed: int) -> str:
    return blake2b(f"seed {seed}".encode(), digest_size=32).hexdigest()


class Chance:
    """A repeatable stream of random numbers. Seeing one purpose's stream does not help to predict another's."""

    __slots__ = ("_draws", "_key", "_purpose")

    def __init__(self, secret: str, purpose: str) -> None:
        self._key = bytes.fromhex(secret)
        self._purpose = purpose
        self._draws = 0

    def below(self, bound: int) -> int:
        self._draws += 1
        digest = blake2b(f"{self._purpose}#{self._draws}".encode(), key=self._key, digest_size=16).digest()
        return int.from_bytes(digest) % bound

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))] if len(items) > 1 else items[0]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
