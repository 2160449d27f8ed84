"""What an HTTP request brings: its body, its token and its address."""

import socket
from contextlib import suppress
from typing import Any, NamedTuple

import gevent

from ...engine.declare.refusals import BadKey, BadRequest, NoSuchTable, TooLarge, TooSlow
from ...engine.declare.units import OPERATOR
from ...runtime.lobby.room_codes import parse_room_code
from ...settings import Settings
from ..service import Service
from .limits import network_of
from .paths import takes_key

Environ = dict[str, Any]
_HAS_KEY = "spoons.has_key"


class Credentials(NamedTuple):
    table_id: str
    token: str | None


def address(environ: Environ) -> str:
    return network_of(environ.get("REMOTE_ADDR") or "")


def bearer(environ: Environ) -> str | None:
    if (header := environ.get("HTTP_AUTHORIZATION")) is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""  # Wrong, and so never a spectator.


def check_key(service: Service, environ: Environ) -> None:
    """Once for each request, and only where a key counts: any other answer that it changed would be a free guess."""
    if takes_key(environ["PATH_INFO"]):
        environ[_HAS_KEY] = service.accepts_key(bearer(environ), address(environ))


def has_key(environ: Environ) -> bool:
    return bool(environ.get(_HAS_KEY))


def token_or_key(environ: Environ) -> str | None:
    """The bearer, in the form that the runtime takes."""
    return OPERATOR if has_key(environ) else bearer(environ)


def require_key(service: Service, environ: Environ, what: str) -> None:
    if not has_key(environ):
        service.limits.wrong_keys.check(address(environ))
        raise BadKey(f"{what} needs one of the operator's keys. Send `Authorization: Bearer KEY`.")


def identify(service: Service, environ: Environ, code: str, command: str = "") -> Credentials:
    table_id, token = parse_room_code(code), token_or_key(environ)
    service.admit(table_id or "", token, address(environ), command)
    if table_id is None:
        raise NoSuchTable
    return Credentials(table_id, token)


def has_hung_up(environ: Environ) -> bool:
    """Never waits, and leaves a pipelined request unread."""
    if (connection := environ.get("gunicorn.socket")) is None:
        return False
    patience = connection.gettimeout()
    connection.settimeout(0)
    try:
        return not connection.recv(1, socket.MSG_PEEK)
    except (BlockingIOError, ValueError):  # A TLS socket cannot be peeked at.
        return False
    except OSError:
        return True
    finally:
        connection.settimeout(patience)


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
    return body


def _read_in_time(environ: Environ, size: int, seconds: int) -> bytes:
    try:
        with gevent.Timeout(seconds, False):
            body: bytes = environ["wsgi.input"].read(size)
            return body
    except Exception:  # Each server has its own errors for a broken chunk or a dropped connection.
        raise BadRequest("The body could not be read. Send it again.") from None
    with suppress(KeyError, OSError):
        environ["gunicorn.socket"].shutdown(socket.SHUT_RD)  # Or gunicorn would wait for the rest of it.
    raise TooSlow(f"The body did not arrive within {seconds} s. Send it again.")
