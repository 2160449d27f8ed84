"""When two names are the same name."""

import unicodedata


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)
