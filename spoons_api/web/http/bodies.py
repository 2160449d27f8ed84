"""Reads a request's body within the limits of size and time, and parses the JSON of a body or a frame."""

import socket
from contextlib import suppress

import gevent
import msgspec

from ...engine.declare.refusals import BadJson, BadRequest, Refusal, TooLarge, TooSlow, invalid
from ...settings import Settings
from .request import BODY, Environ

DEEPEST_JSON = 64
"""The most levels of nesting in a body or a frame. The limit keeps later, recursive code from overflowing the stack."""
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def read_body(environ: Environ, settings: Settings) -> bytes:
    limit, declared = settings.max_body_bytes, environ.get("CONTENT_LENGTH")
    length = int(declared) if declared else None
    if length == 0 or (length is None and "HTTP_TRANSFER_ENCODING" not in environ):
        return b""
    body = b""
    if length is None or length <= limit:
        body = _read_in_time(environ, length or limit + 1, settings.body_seconds)
    if max(length or 0, len(body)) > limit:
        raise TooLarge(f"A body may have at most {limit} bytes.")
    if length and len(body) < length:
        raise BadRequest("The body is shorter than its Content-Length. Send it again.")
    environ[BODY] = body
    return body


def _read_in_time(environ: Environ, size: int, seconds: int) -> bytes:
    try:
        with gevent.Timeout(seconds, False):
            body: bytes = environ["wsgi.input"].read(size)
            return body
    except Exception:  # gunicorn has several errors for a broken chunk or a dropped connection.
        raise BadRequest("The body could not be read. Send it again.") from None
    with suppress(KeyError, OSError):
        environ["gunicorn.socket"].shutdown(socket.SHUT_RD)  # Otherwise gunicorn would wait for the rest of the body.
    raise TooSlow(f"The body did not arrive within {seconds} s. Send it again.")


def json_object(data: bytes) -> dict[str, object]:
    """Parses a JSON object. Empty input counts as `{}`, and so does `null`, which generated clients send."""
    data = data.removeprefix(_BYTE_ORDER_MARK)
    try:
        body = msgspec.json.decode(data)
    except RecursionError:
        raise _too_deep("body") from None
    except ValueError as error:
        if not data.strip():
            return {}
        raise BadJson(f"This is not JSON in UTF-8: {error}.") from None
    if body is None:
        return {}
    if type(body) is not dict:
        raise BadJson("Send a JSON object, in braces.")
    if len(data) > 2 * DEEPEST_JSON:  # Each level takes two bytes, so a shorter body cannot be too deep.
        for name, value in body.items():
            if isinstance(value, dict | list) and _is_too_deep(value):
                raise _too_deep(name)
    return body


def _is_too_deep(value: dict[str, object] | list[object]) -> bool:
    level = [value]
    for _ in range(DEEPEST_JSON - 1):
        inside = (item for one in level for item in (one.values() if isinstance(one, dict) else one))
        if not (level := [item for item in inside if isinstance(item, dict | list)]):
            return False
    return True


def _too_deep(field: str) -> Refusal:
    return invalid(field, f"Nested too deeply: JSON may have {DEEPEST_JSON} levels at most.")
