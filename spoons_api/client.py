"""A client for bots and scripts, over HTTP and long polling. It needs only the standard library."""

import http.client
import json
import random
import time
import uuid
from collections.abc import Callable, Mapping
from typing import Any, Self
from urllib.parse import quote, urlsplit

__all__ = ["Client", "Move", "Refused", "SpoonsError", "Strategy", "Unreachable", "View"]

View = dict[str, Any]
"""A table as one caller sees it: what `GET /v1/tables/{id}` answers."""
Move = dict[str, Any]
"""A move as a socket frame has it, such as `{"type": "pass", "card": "KD"}`."""
Strategy = Callable[[View], Move | None]
"""Chooses a move, or None to wait."""

_Json = dict[str, Any]

_PASSING_STATUSES = frozenset({408, 429, 502, 503, 504})
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0
_LONG_POLL = 25.0
_ASK_AGAIN = 1.0
_jitter = random.Random()  # Our own, so that retries leave a strategy's seeded `random` alone.


class SpoonsError(Exception):
    """What every error from the service or the network has in common."""


class Refused(SpoonsError):
    """The service said no, and nothing changed. `code` is stable; `errors` names the fields of a 422."""

    def __init__(self, status: int, code: str, detail: str, errors: dict[str, list[str]] | None = None) -> None:
        super().__init__(status, code, detail, errors)
        self.status, self.code, self.detail, self.errors = status, code, detail, errors or {}

    def __str__(self) -> str:
        return f"{self.detail} ({self.status} {self.code})"


class Unreachable(SpoonsError):
    """No usable answer came in time. A command may or may not have been carried out."""


class _Transport:
    """One kept-alive connection, and the retrying of whatever may pass."""

    def __init__(self, url: str, timeout: float, patience: float) -> None:
        parts = urlsplit(url)
        kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        try:
            if parts.scheme not in ("http", "https") or not parts.hostname:
                raise ValueError("it needs a scheme and a host")
            self.connection = kind(parts.hostname, parts.port or kind.default_port, timeout=timeout)
        except (ValueError, http.client.InvalidURL) as error:
            raise ValueError(f"{url!r} is not an address like http://127.0.0.1:8000: {error}") from None
        self._url, self._prefix = url, quote(parts.path.rstrip("/"), safe="/%")
        self._timeout, self._patience = timeout, patience
        self._ever_connected = False

    def call(self, method: str, path: str, body: Mapping[str, Any] | None, token: str | None, wait: float) -> _Json:
        data = None if body is None else json.dumps(dict(body)).encode()
        headers = {"Content-Type": "application/json"} if data else {}
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        if method != "GET":
            headers["Idempotency-Key"] = str(uuid.uuid4())  # One for all attempts, so that it happens once.
        give_up, pause = None, _FIRST_PAUSE
        while True:
            try:
                response, content = self._attempt(method, self._prefix + path, data, headers, wait)
            except (OSError, http.client.HTTPException) as error:
                self.connection.close()
                trouble, asked = str(error) or type(error).__name__, 0
                if not self._ever_connected:  # More likely a wrong address than an outage.
                    raise Unreachable(f"Cannot connect to {self._url}: {trouble}") from error
            else:
                if response.status not in _PASSING_STATUSES:
                    return self._read(response.status, content)
                retry_after = response.getheader("Retry-After", "")
                trouble, asked = f"{response.status} {response.reason}", retry_after.isdecimal() and int(retry_after)
            give_up = give_up or time.monotonic() + self._patience
            delay = asked + pause * _jitter.uniform(0.5, 1)
            if time.monotonic() + delay > give_up:
                raise Unreachable(f"No usable answer from {self._url} within {self._patience:g} s. Last: {trouble}")
            time.sleep(delay)
            pause = min(pause * 2, _LONGEST_PAUSE)

    def _attempt(
        self, method: str, path: str, data: bytes | None, headers: dict[str, str], wait: float
    ) -> tuple[http.client.HTTPResponse, bytes]:
        try:
            if self.connection.sock is None:
                self.connection.connect()
            self._ever_connected = True
            self.connection.sock.settimeout(self._timeout + wait)
            self.connection.request(method, path, data, headers)
            response = self.connection.getresponse()
            return response, response.read()
        except BaseException:  # Ctrl-C too: an answer left unread would be taken for the next request's.
            self.connection.close()
            raise

    def _read(self, status: int, content: bytes) -> _Json:
        try:
            body = {} if status == 204 else json.loads(content)
        except ValueError:
            body = None
        if isinstance(body, dict):
            if status < 300:
                return body
            if "code" in body:
                raise Refused(status, body["code"], body.get("detail", ""), body.get("errors"))
        raise SpoonsError(f"{self._url} answered {status}, but not with this API's JSON. Is it the service's address?")


class Client:
    """One caller at one table: a player, the host, both or, with no token, a spectator. For one thread."""

    view: View
    """The table as of the latest answer."""

    def __init__(
        self,
        url: str,
        code: str,
        token: str | None = None,
        host_token: str | None = None,
        *,
        timeout: float = 10,
        patience: float = 60,
    ) -> None:
        """Each attempt gets `timeout` seconds. A request is retried for `patience` seconds after its first failure."""
        self._transport = _Transport(url, timeout, patience)
        self.code, self.token, self.host_token = code, token, host_token
        self._start_from(self.request("GET"))

    @classmethod
    def open(cls, url: str, *, timeout: float = 10, patience: float = 60, **body: Any) -> Self:
        """Opens a table with the fields of `POST /v1/tables`. You are its host and, with `name`, a player."""
        return cls._enter(_Transport(url, timeout, patience), "/v1/tables", body)

    @classmethod
    def join(cls, url: str, code: str, name: str, *, timeout: float = 10, patience: float = 60) -> Self:
        """Takes a seat at the table with this room code."""
        return cls._enter(_Transport(url, timeout, patience), f"{_table_path(code)}/players", {"name": name})

    @classmethod
    def _enter(cls, transport: _Transport, path: str, body: _Json) -> Self:
        answer = transport.call("POST", path, body, None, 0)
        client = cls.__new__(cls)
        client._transport = transport
        client.token, client.host_token = answer.get("token"), answer.get("host_token")
        client._start_from(answer["table"])
        return client

    def _start_from(self, view: View) -> None:
        self.view, self.code, self._after = view, view["id"], view["seq"]

    @property
    def player(self) -> str | None:
        """Your player id, if you have a seat."""
        return self.view["you"]["player"] if self.view["you"] else None

    def request(
        self, method: str, path: str = "", body: Mapping[str, Any] | None = None, *, host: bool = False
    ) -> _Json:
        """Any JSON call below the table's path, such as `request("POST", "start", host=True)`. Leaves `view` alone."""
        if host and self.host_token is None:
            raise ValueError("This client has no host token.")
        return self._call(method.upper(), path, body, self.host_token if host else None)

    def _call(
        self, method: str, path: str, body: Mapping[str, Any] | None = None, token: str | None = None, wait: float = 0
    ) -> _Json:
        whole_path = f"{_table_path(self.code)}/{quote(path.strip('/'), safe='/?=&%')}".rstrip("/")
        own_token = self.host_token if self.token is None else self.token
        return self._transport.call(method, whole_path, body, token or own_token, wait)

    def poll(self, wait: float = _LONG_POLL) -> list[_Json]:
        """The events since the last poll, after waiting up to `wait` seconds for one. Brings `view` up to date."""
        try:
            page = self._call("GET", f"events?after={self._after}&wait={max(wait, 0):.3f}", wait=max(wait, 0))
        except Refused as refusal:
            if refusal.code != "too_far_behind" and "after" not in refusal.errors:
                raise
            self._start_from(self.request("GET"))  # Those events are gone, but the view is the truth.
            return []
        self.view, self._after = page["table"], page["seq"]
        events: list[_Json] = page["events"]
        return events

    def move(self, move: Move) -> str:
        """Makes a move and returns its `result`. Without a `round` it is meant for the one in `view`."""
        name = move.get("type") if isinstance(move, dict) else None
        if not (isinstance(name, str) and name.isidentifier()):
            raise ValueError(f'A move is a dict with a type, such as {{"type": "draw"}}, not {move!r}.')
        body = {field: value for field, value in move.items() if field != "type"}
        if self.view["round"]:
            body.setdefault("round", self.view["round"]["number"])
        answer = self._call("POST", name, body)
        self.view = answer["table"]
        result: str = answer["result"]
        return result

    def play(self, strategy: Strategy) -> View:
        """Plays the game to its end, at full speed, and returns the last view.

        A move that is refused because the table had moved on is dropped. Any other refusal is raised.
        """
        if self.player is None:
            raise ValueError("This client has no seat. Use `Client.join`, or give `Client.open` a `name`.")
        self.poll(0)
        while self.view["status"] != "finished":
            seen, can_move = self.view["seq"], bool(self.view["you"]["can"])
            move = strategy(json.loads(json.dumps(self.view))) if can_move else None
            try:
                if move is not None:
                    self.move(move)
            except Refused as refusal:
                if refusal.status != 409:
                    raise
                self.poll(0)
                if self.view["seq"] == seen:
                    raise
            if self.view["seq"] == seen:
                self.poll(_ASK_AGAIN if can_move else _LONG_POLL)
        return self.view

    def leave(self) -> None:
        """Gives up the seat. In a game, a computer plays on."""
        if self.player is None:
            raise ValueError("This client has no seat.")
        try:
            self.request("DELETE", f"players/{self.player}")
        except Refused as refusal:
            if refusal.code != "bad_token":  # An earlier attempt got through, and withdrew the token.
                raise

    def close(self) -> None:
        """Closes the connection. The seat and the table stay."""
        self._transport.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _table_path(code: str) -> str:
    return f"/v1/tables/{quote(code, safe='')}"
