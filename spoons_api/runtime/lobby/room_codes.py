"""Makes and parses room codes, the six letters that identify a table."""

import re
import secrets
from collections.abc import Iterator
from hashlib import blake2b

from ...engine.table.names import folded

ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6
LONGEST_TYPED = 100
_DASHES = re.compile("[-\u2010-\u2015\u2212]")
_OFFENSIVE = re.compile(
    # Slurs, obscenities and hate marks in English, as they read without vowels. V can pass for U.
    "N+G+R|NGG|NGZ|FG+T|FGG|FGS|KKK|CHNK|SPC|WTBK|TRNN|RTRD|SPZ|HTLR|NZS|NSDP|JWS|"
    "FV?[CKQ]|PHV?C?K|[CK]V?NT|SHT|BTCH|B[SZ]TRD|DC?K|CCK|CVM|PSS|TWT|SLV?T|WHR|WNK|JZZ|JZM|TTS|CLT|PNS|VGN|DLD|"
    "PRN|SX|XXX|RPST|MLF|BDSM|WTF|STFV|GTF|DMN"
)


def room_codes(key: str | None) -> Iterator[str]:
    """Yields codes to try for a new table. They derive from the idempotency key, so a retry finds the same table."""
    seed = key or secrets.token_hex(16)
    for attempt in range(16):
        number = int.from_bytes(blake2b(f"{attempt} {seed}".encode(), digest_size=16).digest())
        code = "".join(ALPHABET[number // len(ALPHABET) ** n % len(ALPHABET)] for n in range(CODE_LENGTH))
        if not is_offensive(code):
            yield code


def new_room_code() -> str:
    return next(room_codes(None))


def is_offensive(code: str) -> bool:
    """Whether a code reads as a slur or an obscenity. No new table is given such a code."""
    return _OFFENSIVE.search(code) is not None


def parse_room_code(text: str, length: int = CODE_LENGTH) -> str | None:
    """Returns a code in its standard form, ignoring case, spaces and dashes. Returns None if `text` is no code."""
    if len(text) > LONGEST_TYPED:
        return None
    code = (text if len(text) == length and text.isascii() else _DASHES.sub("", folded(text))).upper()
    return code if len(code) == length and not code.strip(ALPHABET) else None
