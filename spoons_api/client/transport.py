"""Sends the client's JSON requests over HTTP, and retries them."""

import copy
import http.client
import json
import random
import time
import uuid
from collections.abc import Mapping
from typing import Any, Protocol, Self
from urllib.parse import quote, urlencode, urlsplit

from .errors import Refused, SpoonsError, Unreachable

_TEMPORARY_STATUSES = frozenset({408, 429, 502, 503, 504})
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0
_jitter = random.Random()  # A separate generator, so that retries do not disturb a strategy's seeded `random`.

Fields = Mapping[str, object]


class Call(Protocol):
    """The signature of `Transport.call` with its `token` argument already filled in."""

    def __call__(self, method: str, path: str, *, body: Fields = ..., query: Fields = ..., text: bool = ...) -> Any: ...


def segment(value: str | int) -> str:
    """Quotes a room code or id for a URL path. A value that would change the route becomes "-", which gives a 404."""
    text = str(value)
    return quote(text, safe="") if text.strip(".") and "/" not in text else "-"


class Transport:
    """Makes calls over one kept-alive connection, and retries those whose failure may be temporary."""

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
        self._ever_connected = self._answer_unread = False

    def another(self) -> Self:
        """Returns a transport to the same service, with its own connection."""
        other = copy.copy(self)
        other.connection = type(self.connection)(self.connection.host, self.connection.port, timeout=self._timeout)
        return other

    def send_and_forget(self, path: str, token: str | None) -> None:
        """Sends a GET and returns at once. The next call discards the answer, and a failure is ignored."""
        self._discard_unread_answer()
        try:
            self.connection.request("GET", self._prefix + path, headers=_authorization(token))
            self._answer_unread = True
        except (OSError, http.client.HTTPException):
            self.connection.close()

    def _discard_unread_answer(self) -> None:
        if self._answer_unread:
            self._answer_unread = False
            try:
                self.connection.getresponse().read()
            except (OSError, http.client.HTTPException):
                self.connection.close()

    def call(
        self,
        method: str,
        path: str,
        *,
        token: str | None = None,
        body: Fields | None = None,
        query: Fields | None = None,
        text: bool = False,
    ) -> Any:
        given = {name: value for name, value in (query or {}).items() if value is not None}
        if given:
            path += "?" + urlencode({name: _as_text(value) for name, value in given.items()})
        wait = seconds if isinstance(seconds := given.get("wait"), int | float) and seconds > 0 else 0
        data = None if body is None else json.dumps(dict(body)).encode()
        headers = _authorization(token) | ({"Content-Type": "application/json"} if data else {})
        if method != "GET":
            headers["Idempotency-Key"] = str(uuid.uuid4())  # Retries reuse the key, so the command runs once.
        give_up, pause = None, _FIRST_PAUSE
        while True:
            try:
                response, content = self._attempt(method, self._prefix + path, data, headers, wait)
            except (OSError, http.client.HTTPException) as error:
                self.connection.close()
                trouble, asked = str(error) or type(error).__name__, 0
                if not self._ever_connected:  # A first connection that fails suggests a wrong address, so do not retry.
                    raise Unreachable(f"Cannot connect to {self._url}: {trouble}") from error
            else:
                if response.status not in _TEMPORARY_STATUSES:
                    return content.decode() if text and response.status == 200 else self._read(response.status, content)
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
            self._discard_unread_answer()
            if self.connection.sock is None:
                self.connection.connect()
            self._ever_connected = True
            self.connection.sock.settimeout(self._timeout + wait)
            self.connection.request(method, path, data, headers)
            response = self.connection.getresponse()
            return response, response.read()
        except BaseException:  # Close even on Ctrl-C. Otherwise the next request would read this one's answer.
            self.connection.close()
            raise

    def _read(self, status: int, content: bytes) -> Any:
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


def _authorization(token: str | None) -> dict[str, str]:
    """Returns the Authorization header. Strips the newline that a token read from a file often has."""
    return {} if token is None else {"Authorization": f"Bearer {token}".strip()}


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
