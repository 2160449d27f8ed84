"""Identifies who sent an HTTP request: their IP address, and their table token or the operator's key."""

import socket
from typing import Any, NamedTuple

from ...engine.declare.refusals import BadKey, NoSuchTable
from ...engine.declare.units import OPERATOR
from ...limits.policy import network_of
from ...runtime.lobby.room_codes import parse_room_code
from ..service import Service
from .paths import takes_key

Environ = dict[str, Any]
_HAS_KEY = "spoons.has_key"
BODY, OUTCOME = "spoons.body", "spoons.outcome"
"""The keys in `environ` for the debug log: the request's body, and its refusal's code or `late`."""


class Credentials(NamedTuple):
    table_id: str
    token: str | None


def address(environ: Environ) -> str:
    return network_of(environ.get("REMOTE_ADDR") or "")


def bearer(environ: Environ) -> str | None:
    if (header := environ.get("HTTP_AUTHORIZATION")) is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    # Any scheme but Bearer gives "", which is later refused as a wrong token.
    return token.strip() if scheme.lower() == "bearer" else ""


def check_key(service: Service, environ: Environ) -> None:
    """Records in `environ` whether the bearer token is one of the operator's keys, for `has_key` to read."""
    if takes_key(environ["PATH_INFO"]):
        environ[_HAS_KEY] = service.accepts_key(bearer(environ), address(environ))


def has_key(environ: Environ) -> bool:
    return bool(environ.get(_HAS_KEY))


def token_or_key(environ: Environ) -> str | None:
    """Returns the request's token, or `OPERATOR` if the request has a valid operator's key."""
    return OPERATOR if has_key(environ) else bearer(environ)


def require_key(service: Service, environ: Environ, what: str) -> None:
    if not has_key(environ):
        service.limits.wrong_keys.check(address(environ))
        raise BadKey(f"{what} needs one of the operator's keys. Send `Authorization: Bearer KEY`.")


def identify(service: Service, environ: Environ, code: str, command: str = "") -> Credentials:
    """Reads the room code and the token of a request at a table, and counts the request against the limits."""
    table_id, token = parse_room_code(code), token_or_key(environ)
    service.admit(table_id or "", token, address(environ), command)
    if table_id is None:
        raise NoSuchTable
    return Credentials(table_id, token)


def has_hung_up(environ: Environ) -> bool:
    """Whether the client has closed its connection. The check peeks at the socket, so it neither waits nor reads."""
    if (connection := environ.get("gunicorn.socket")) is None:
        return False
    patience = connection.gettimeout()
    connection.settimeout(0)
    try:
        return not connection.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False
    except OSError:
        return True
    finally:
        connection.settimeout(patience)
