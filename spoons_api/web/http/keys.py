"""The operator's keys."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest


def digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


class Keys:
    def __init__(self, keys: Iterable[str]) -> None:
        self._digests = [*map(digest, keys)]

    def __bool__(self) -> bool:
        return bool(self._digests)

    def fit(self, offered: str) -> bool:
        """Takes as long whichever key is offered, and however much of it is right."""
        tried = digest(offered)
        return sum(compare_digest(tried, known) for known in self._digests) > 0
