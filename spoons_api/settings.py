"""Declares and validates every setting. A setting's environment variable is `SPOONS_` plus its name in capitals."""

import base64
import difflib
import re
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, Literal, get_args, get_origin
from urllib.parse import urlsplit

PREFIX = "SPOONS_"
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_REDIS_SCHEMES = ("unix://", *(f"redis{s}{kind}://" for s in ("", "s") for kind in ("", "+sentinel", "+cluster")))
_KUBERNETES_VARIABLE = re.compile(r"\w+_(SERVICE_HOST=|SERVICE_PORT|PORT=(tcp|udp|sctp)://|PORT_\d+_(TCP|UDP|SCTP))")
SHORTEST_KEY = 22
SHORTEST_WEBHOOK_SECRET_BYTES = 16


class SettingError(Exception):
    """A setting has a value that cannot be used. The message names the setting."""


def _setting(default: Any, about: str, least: int = 1, most: int = 10**9) -> Any:
    return field(default=default, metadata={"about": about, "least": least, "most": most})


def _secret(default: str, about: str) -> Any:
    """Declares a setting that may hold a password, and so is never printed."""
    return field(default=default, repr=False, metadata={"about": about})


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", "The address to listen on")
    port: int = _setting(
        8000, "The port to listen on; if unset, `PORT` is used; 0 picks a free one", least=0, most=65535
    )
    store: str = _secret("sqlite:///spoons.db", "`sqlite:///FILE`, or a [Redis URL](redis.md)")
    workers: int = _setting(1, "How many worker processes to run; more than one needs Redis", most=256)
    lan: bool = _setting(False, "Listen on the local network, and put this machine's address there in `join_url`")
    lan_address: str = _setting("", "The address that `lan` puts in `join_url`, if it detects the wrong one")
    public_url: str = _setting(
        "", "The service's public URL, for `join_url`; if unset, the URL at which the table was opened"
    )
    durable: bool = _setting(
        True, "Sync SQLite before each answer, and refuse [a Redis that can lose moves](redis.md#what-redis-needs)"
    )
    redis_replicas: int | None = _setting(
        None,
        "Replicas that must have a move before anyone is told of it; if unset, 1 if Redis has any",
        least=0,
        most=16,
    )
    trusted_proxies: int = _setting(0, "How many proxies' `X-Forwarded-*` headers to believe", least=0, most=16)
    cors_origins: str = _setting("*", "Origins that browsers may call from, with commas between")
    log_level: Literal["debug", "info", "warning", "error"] = _setting("info", "`debug`, `info`, `warning` or `error`")
    stop_notice_ms: int = _setting(
        500, "How long a node goes on serving after SIGTERM, with `/readyz` at 503", least=0, most=60_000
    )

    api_keys: str = _secret("", "The operator's keys, with commas between; 22 characters or more each")
    open_tables: Literal["anyone", "key"] = _setting("anyone", "Who may open a table or a match: `anyone` or `key`")
    sandbox: Literal["anyone", "key", "off"] = _setting("anyone", "Who may open a sandbox: `anyone`, `key` or `off`")
    web_client: bool = _setting(True, "Serve the web client; `off` serves only the API and its reference")
    match_wait_ms: int = _setting(
        15000, "How long a match waits for people before computers fill it", least=0, most=3_600_000
    )
    webhook_url: str = _secret("", "The URL that [webhooks](webhooks.md) are posted to")
    webhook_secret: str = _secret(
        "", "What webhooks are signed with: `whsec_`, then base64. Several may have commas between"
    )

    max_body_bytes: int = _setting(16384, "The largest body or frame", least=256, most=2**24)
    max_name_length: int = _setting(24, "The longest name, in graphemes", most=200)
    rate_limits: bool = _setting(True, "`off` lifts every rate limit, and every other limit on an address")
    token_rate: int = _setting(50, "Requests and frames a second, per token")
    token_burst: int = _setting(100, "Requests and frames that may come in one burst, per token")
    address_rate: int = _setting(200, "Requests and frames a second without a token, per address; bursts of twice that")
    new_tables_per_minute: int = _setting(60, "New tables, per address; bursts of five times that")
    matches_per_minute: int = _setting(60, "Seats asked for in matches, per address; bursts of five times that")
    list_rate: int = _setting(20, "Pages of the public list a second, per address; bursts of five times that")
    unknown_codes_per_minute: int = _setting(
        60, "Wrong room codes and transfer codes, per address; bursts of five times that"
    )
    wrong_keys_per_minute: int = _setting(10, "Wrong guesses at the operator's key, per address")
    work_ms_per_second: int = _setting(
        300, "Processor time for costly or tokenless requests, per address; bursts of 30 seconds' worth"
    )
    stored_kb_per_minute: int = _setting(
        32768, "KiB written to the store, per address, counting computers' moves at its tables"
    )
    connections_per_address: int = _setting(1000, "Open connections, per address; idle ones make room for new ones")
    listeners_per_token: int = _setting(
        8, "Sockets and long polls per token; one more evicts one that has hung up, or else the oldest"
    )
    spectators_per_table: int = _setting(200, "Sockets and long polls without a token, per table", least=0)
    silent_sockets_per_address: int = _setting(256, "Sockets that have not said `hello` yet, per address")
    max_connections: int = _setting(20000, "Open connections per process, or fewer if the open-file limit is lower")
    max_live_tables: int = _setting(50000, "The most tables in one process's memory")
    max_backlog_bytes: int = _setting(
        262144, "Unsent bytes after which a socket is closed for reading too slowly", least=1024
    )
    hello_seconds: int = _setting(5, "Time for a socket to say `hello`")
    body_seconds: int = _setting(5, "Time for a request's body to arrive")
    heartbeat_seconds: int = _setting(5, "How long a socket may be sent nothing before it is sent a heartbeat")
    max_round_events: int = _setting(20000, "Events after which a round is void", least=10)
    max_table_events: int = _setting(
        1000000,
        "Events after which a table's game ends and the table can only be closed; its records can still be read",
        least=10,
    )
    max_scorecard_events: int = _setting(
        20000,
        "Deals, results and corrections in a game, past which its rounds cannot be read; it still counts in standings",
    )
    keep_seconds: int = _setting(
        86400, "How long a table with no round dealt, or an unfinished sandbox or match, is kept after its last use"
    )
    keep_finished_seconds: int = _setting(
        7776000,
        "How long a table at which a round has been dealt is kept after its last use: 90 days. "
        "A finished sandbox or match is kept for a week, or for this long if that is shorter",
    )
    renew_after_tables: int = _setting(
        1000, "After serving this many tables, a worker is replaced when next idle, to free memory; 0 is never", least=0
    )
    linger_seconds: int = _setting(60, "How long a table runs in memory after its last request or listener")

    def __post_init__(self) -> None:
        on_sqlite = self.store.startswith("sqlite:///")
        if self.store.removeprefix("sqlite:///") in ("", ":memory:") or not (
            on_sqlite or self.store.startswith(_REDIS_SCHEMES)
        ):
            raise SettingError(f"{_label('store')} must be sqlite:///FILE or redis://HOST:PORT")
        if on_sqlite and self.workers > 1:
            raise SettingError(f"{_label('workers')}: SQLite serves one process. For more, use --store redis://...")
        if on_sqlite and self.redis_replicas:
            raise SettingError(f"{_label('redis_replicas')} needs Redis, and the store is SQLite")
        if self.public_url and not is_web_address(self.public_url):
            raise SettingError(f"{_label('public_url')} must be an http(s) address, not {self.public_url!r}")
        for origin in self.origins or ():
            if "://" not in origin or origin.count("/") != 2:
                raise SettingError(
                    f"{_label('cors_origins')} takes * or origins like https://a.example, not {origin!r}"
                )
        self._check_keys()
        self._check_webhook()

    def _check_keys(self) -> None:
        if not all(map(is_key, self.keys)):
            raise SettingError(f"{_label('api_keys')}: a key is {SHORTEST_KEY} or more ASCII characters, with no space")
        for name in ("open_tables", "sandbox"):
            if getattr(self, name) == "key" and not self.keys:
                raise SettingError(f"{_label(name)} is key, so {_label('api_keys')} must have one")

    def _check_webhook(self) -> None:
        if (self.webhook_url or self.webhook_secret) and not is_web_address(self.webhook_url):
            raise SettingError(f"{_label('webhook_url')} must be the receiver's http(s) address")
        if self.webhook_url and min(map(len, self.webhook_keys), default=0) < SHORTEST_WEBHOOK_SECRET_BYTES:
            raise SettingError(
                f"{_label('webhook_secret')}: a secret is whsec_ and {SHORTEST_WEBHOOK_SECRET_BYTES} or more bytes in "
                "base64, and several have commas between"
            )

    @property
    def keys(self) -> list[str]:
        return [key.strip() for key in self.api_keys.split(",") if key.strip()]

    @property
    def webhook_keys(self) -> list[bytes]:
        return [_webhook_key(secret.strip()) for secret in self.webhook_secret.split(",") if secret.strip()]

    @property
    def origins(self) -> list[str] | None:
        """The origins that CORS allows, or None for every origin."""
        origins = [origin.strip().rstrip("/").lower() for origin in self.cors_origins.split(",") if origin.strip()]
        return None if "*" in origins else origins

    @classmethod
    def read(cls, environ: Mapping[str, str], flags: Mapping[str, str] | None = None) -> "Settings":
        """Reads the settings from command-line flags, or else the environment. An empty value counts as unset."""
        given = {name.removeprefix(PREFIX).lower(): text for name, text in _own_variables(environ).items()}
        given = {name: text.strip() for name, text in {**given, **(flags or {})}.items() if text.strip()}
        if "port" not in given and (port := environ.get("PORT", "").strip()):
            given["port"] = port
        return cls(**{spec.name: _parse(spec, given[spec.name]) for spec in fields(cls) if spec.name in given})


def _own_variables(environ: Mapping[str, str]) -> dict[str, str]:
    """Returns the `SPOONS_*` variables, except those that Kubernetes sets for a Service named `spoons...`."""
    return {
        name: text
        for name, text in environ.items()
        if name.startswith(PREFIX) and not _KUBERNETES_VARIABLE.match(f"{name}={text}")
    }


def misspelt(environ: Mapping[str, str]) -> list[str]:
    """Returns a warning for each unknown `SPOONS_*` variable. These are not errors, as other programs may set them."""
    known = [PREFIX + spec.name.upper() for spec in fields(Settings)]
    return [
        f"{name} is not a setting, and is ignored"
        + "".join(f". Did you mean {close}?" for close in difflib.get_close_matches(name, known, 1, 0.8))
        for name in _own_variables(environ)
        if name not in known
    ]


def is_key(text: str) -> bool:
    return bool(re.fullmatch(f"[!-~]{{{SHORTEST_KEY},}}", text))


def _webhook_key(secret: str) -> bytes:
    """Returns the bytes of a webhook secret, or no bytes if the secret is malformed."""
    prefix, _, encoded = secret.partition("_")
    try:
        return base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True) if prefix == "whsec" else b""
    except ValueError:
        return b""


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and text.isprintable() and " " not in text


def _label(name: str) -> str:
    if name == "port":
        return "SPOONS_PORT (--port, or PORT)"
    return PREFIX + name.upper() + (f" (--{name})" if name in ("host", "store", "workers") else "")


def _parse(spec: Field[Any], text: str) -> Any:
    if spec.type is bool:
        if text.lower() not in _ON + _OFF:
            raise SettingError(f"{_label(spec.name)} must be on or off, not {text!r}")
        return text.lower() in _ON
    if spec.type in (int, int | None):
        least, most = spec.metadata["least"], spec.metadata["most"]
        if not (text.isascii() and text.isdigit() and len(text) < 12 and least <= int(text) <= most):
            raise SettingError(f"{_label(spec.name)} must be a whole number from {least} to {most}, not {text!r}")
        return int(text)
    if get_origin(spec.type) is Literal:
        if text.lower() not in get_args(spec.type):
            raise SettingError(f"{_label(spec.name)} must be one of {', '.join(get_args(spec.type))}, not {text!r}")
        return text.lower()
    return text.rstrip("/") if spec.name == "public_url" else text
