"""Reads a proxy's `X-Forwarded-*` headers, and refuses malformed headers that would make a library raise."""

import ipaddress
import re
from functools import lru_cache
from urllib.parse import urlsplit

from werkzeug.http import parse_date

from ...engine.declare.refusals import BadRequest
from .request import Environ

_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)
_PREFIX = re.compile(r"(/[\w~-][\w.~-]{0,63}){1,8}", re.ASCII)
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_DATES = ("HTTP_IF_MODIFIED_SINCE", "HTTP_IF_UNMODIFIED_SINCE", "HTTP_IF_RANGE")
_FORWARDING = ("HTTP_X_FORWARDED_", "HTTP_FORWARDED", "HTTP_X_REAL_IP", "HTTP_VIA", "HTTP_CF_CONNECTING_IP")
_HANDSHAKE = ("HTTP_UPGRADE", "HTTP_CONNECTION", "HTTP_SEC_WEBSOCKET_")


def believe_proxies(environ: Environ, proxies: int) -> None:
    """Takes the caller's address, scheme, host and path prefix from the `X-Forwarded-*` headers.

    Werkzeug's ProxyFix is not used, since it ignores a header that has fewer entries than there are proxies.
    """

    def said(name: str) -> str:
        """Returns the outermost trusted proxy's entry in a header, or the first entry if there are too few.

        Most proxies append an entry. There can be too few because some pass the header on unchanged, or replace it.
        """
        entries: list[str] = environ.get(f"HTTP_X_FORWARDED_{name}", "").rsplit(",", proxies)
        return entries[-proxies:][0].strip()

    if caller := _ip_address(said("FOR")):
        environ["REMOTE_ADDR"] = caller
    if scheme := _SCHEMES.get(said("PROTO").lower()):
        environ["wsgi.url_scheme"] = scheme
    if host := said("HOST"):
        environ["HTTP_HOST"] = host
    if _PREFIX.fullmatch(prefix := said("PREFIX").rstrip("/")):
        environ["SCRIPT_NAME"] = prefix


@lru_cache(maxsize=1024)
def _ip_address(entry: str) -> str | None:
    with_port = _WITH_PORT.fullmatch(entry)
    try:
        return str(ipaddress.ip_address((with_port[1] or with_port[2] or "") if with_port else entry))
    except ValueError:
        return None


def is_local(environ: Environ) -> bool:
    """Whether the caller is on this machine. A request that a local proxy has forwarded does not count."""
    if any(name.startswith(_FORWARDING) for name in environ) or not (
        peer := _ip_address(environ.get("REMOTE_ADDR", ""))
    ):
        return False
    parsed = ipaddress.ip_address(peer)
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_loopback


def check_headers(environ: Environ) -> None:
    if (host := environ.get("HTTP_HOST")) and not _is_host(host):
        raise BadRequest("The Host header is not a host name or an address.")
    for name in _DATES:
        if name in environ:
            try:
                parse_date(environ[name])
            except OverflowError:
                del environ[name]
    if "HTTP_UPGRADE" in environ and not all(
        environ[name].isascii() for name in environ if name.startswith(_HANDSHAKE)
    ):
        raise BadRequest("The handshake's headers must be ASCII.")


@lru_cache(maxsize=256)
def _is_host(host: str) -> bool:
    if not _HOST.fullmatch(host):
        return False
    try:
        parts = urlsplit(f"//{host}")
        (parts.hostname or "").encode("idna").decode("idna")
        return parts.port != 0
    except ValueError:
        return False
