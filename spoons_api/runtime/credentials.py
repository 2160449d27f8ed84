"""Room codes, tokens and the digests of idempotency keys."""

import base64
import secrets
from collections.abc import Iterator
from hashlib import blake2b

from ..engine.messages import HOST, Json
from ..engine.table import AnyTable

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(blake2b(data, digest_size=15).digest()).decode()


def room_codes(key: str | None) -> Iterator[str]:
    """Codes to try for a new table. They follow from its key, so a retry finds it on any node."""
    seed = key or secrets.token_hex(16)
    for attempt in range(16):
        number = int.from_bytes(blake2b(f"{attempt} {seed}".encode(), digest_size=16).digest())
        yield "".join(CODE_LETTERS[number // len(CODE_LETTERS) ** n % len(CODE_LETTERS)] for n in range(CODE_LENGTH))


def parse_room_code(text: str) -> str | None:
    code = text if len(text) == CODE_LENGTH else "".join(c for c in text if not c.isspace() and c not in "-‐‑‒–—")
    code = code.upper()
    return code if len(code) == CODE_LENGTH and not code.strip(CODE_LETTERS) else None


def holder(table: AnyTable, viewer: str) -> str:
    """Names one token of a viewer's: a player who gets a new token is a new holder."""
    return HOST if viewer == HOST else f"{viewer}.{table.players[viewer].token_serial}"


def seat_holder(seat: Json) -> str:
    """The holder of the token that a join, or a new token, was answered with."""
    return f"{seat['player']}.{seat['token_serial']}"


def holders(table: AnyTable) -> dict[str, str]:
    """Each holder whose token works, and who they are."""
    people = [player.id for player in table.players.values() if player.kind == "human" and not player.left]
    return {holder(table, viewer): viewer for viewer in (HOST, *people)}


def token(table: AnyTable, holder_name: str) -> str:
    """Tokens are derived, not stored, so that a replayed join can answer with the same one."""
    signature = blake2b(holder_name.encode(), key=bytes.fromhex(table.token_secret), digest_size=20)
    return signature.hexdigest()
