"""The codes by which tables are found."""

import secrets
from collections.abc import Iterator
from hashlib import blake2b

ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6


def room_codes(key: str | None) -> Iterator[str]:
    """Codes to try for a new table. They follow from its key, so a retry finds it on any node."""
    seed = key or secrets.token_hex(16)
    for attempt in range(16):
        number = int.from_bytes(blake2b(f"{attempt} {seed}".encode(), digest_size=16).digest())
        yield "".join(ALPHABET[number // len(ALPHABET) ** n % len(ALPHABET)] for n in range(CODE_LENGTH))


def parse_room_code(text: str) -> str | None:
    code = text if len(text) == CODE_LENGTH else "".join(c for c in text if not c.isspace() and c not in "-‐‑‒–—")
    code = code.upper()
    return code if len(code) == CODE_LENGTH and not code.strip(ALPHABET) else None
