"""Parses the URL of a Redis store."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

TIMEOUT_SECONDS = 0.8

Address = tuple[str, int]
Options = dict[str, Any]
"""Keyword arguments of a redis-py connection."""


def options_of(url: str) -> Options:
    ours = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        # Skip CLIENT SETINFO. A Redis with too many clients sends an error and hangs up, and writing more to the closed
        # socket would hide that error.
        "driver_info": None,
    }
    return ours | dict(parse_url(url))  # type: ignore[no-untyped-call]


@dataclass(frozen=True)
class Servers:
    """A parsed sentinel or cluster URL, for which redis-py has no parser.

    The form is `redis[s]+KIND://[USER:PASSWORD@]HOST:PORT,HOST:PORT[/PATH][?OPTIONS]`.
    """

    addresses: list[Address]
    path: list[str]
    options: Options
    sentinel_password: str | None

    @classmethod
    def parse(cls, url: str, default_port: int) -> "Servers":
        scheme, _, rest = url.partition("://")
        rest, _, query = rest.partition("?")
        servers, _, path = rest.partition("/")
        credentials, at, hosts = servers.rpartition("@")
        parsed = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
        addresses = [(one.hostname or "", one.port or default_port) for one in parsed]
        if not all(host for host, _ in addresses):
            raise ValueError("a host is missing")
        given = dict(parse_qsl(query))
        sentinel_password = given.pop("sentinel_password", None)
        options = options_of(f"{scheme.partition('+')[0]}://{credentials}{at}?{urlencode(given)}")
        return cls(addresses, [unquote(part) for part in path.split("/") if part], options, sentinel_password)


def at(address: Address, options: Options) -> Options:
    return options | {"host": address[0], "port": address[1]}
