"""The operator's keys."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest


def _digest(key: str) -> bytes:
    return sha256(key.encode()).digest()


class Keys:
    def __init__(self, keys: Iterable[str]) -> None:
        self._digests = [*map(_digest, keys)]

    def fit(self, offered: str | None) -> bool:
        """Takes as long whichever key is offered, and however much of it is right."""
        if not (offered and self._digests):
            return False
        digest = _digest(offered)
        return sum(compare_digest(digest, known) for known in self._digests) > 0
