"""The checks that a request and a frame share: JSON, rights and idempotency keys."""

from functools import lru_cache

import orjson

from ..engine.messages import HOST, Json
from ..engine.refusal import Refusal, invalid
from .contract.commands import MOVES

MIN_KEY_WITHOUT_TOKEN = 22
MAX_KEY = 255
_BOM = b"\xef\xbb\xbf"


def json_object(data: bytes) -> Json:
    try:
        body = orjson.loads(data.removeprefix(_BOM))
    except orjson.JSONDecodeError as error:
        if not data.removeprefix(_BOM).strip():
            return {}
        raise Refusal("bad_json", f"This is not JSON in UTF-8: {error}.") from None
    if type(body) is not dict:
        raise Refusal("bad_json", "Send a JSON object, in braces.")
    return body


def load_move(name: str, body: Json) -> Json:
    """Moves repeat, and marshmallow would cost more than the rules do. Callers must not change the result."""
    try:
        encoded = orjson.dumps(body)
    except orjson.JSONEncodeError:  # Nested too deeply to be a move.
        return MOVES[name].load(body)
    return _load_move(name, encoded.decode()) if len(encoded) < 64 else MOVES[name].load(body)


@lru_cache(maxsize=2048)
def _load_move(name: str, encoded: str) -> Json:
    return MOVES[name].load(orjson.loads(encoded))


def require_access(access: str, viewer: str | None, about_player: str | None = None) -> None:
    if access == "anyone":
        return
    if viewer is None:
        raise Refusal("bad_token", "This needs a token. Send `Authorization: Bearer TOKEN`, or put it in `hello`.")
    if access == "player" and viewer == HOST:
        raise Refusal("players_only", "The host token has no seat. Make moves with a player's token.")
    if access == "host" and viewer != HOST:
        raise Refusal("host_only", "Only the host can do this. Use the host token.")
    if access == "self" and viewer not in (HOST, about_player):
        raise Refusal("host_only", "Only that player or the host can do this.")


def check_key(key: object, field: str, has_token: bool) -> None:
    if key is None:
        return
    if not isinstance(key, str) or not 0 < len(key) <= MAX_KEY:
        raise invalid(field, f"Must be a string of 1 to {MAX_KEY} characters.")
    if not has_token and len(key) < MIN_KEY_WITHOUT_TOKEN:
        raise invalid(
            field, f"Without a token it must be random, and at least {MIN_KEY_WITHOUT_TOKEN} characters: use a UUID."
        )
