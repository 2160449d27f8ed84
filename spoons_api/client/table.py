"""One caller at one table."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Self, Unpack
from urllib.parse import quote

from .errors import Refused
from .transport import Transport
from .types import Event, EventPage, Move, OpenTable, View

Strategy = Callable[[View], Move | None]
"""Chooses a move, or None to wait."""

_LONG_POLL = 25.0
_ASK_AGAIN = 1.0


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
        self._transport = Transport(url, timeout, patience)
        self.code, self.token, self.host_token = code, token, host_token
        self._start_from(self._call("GET", ""))

    @classmethod
    def open(cls, url: str, *, timeout: float = 10, patience: float = 60, **body: Unpack[OpenTable]) -> Self:
        """Opens a table with the fields of `POST /v1/tables`. You are its host and, with `name`, a player."""
        return cls._enter(Transport(url, timeout, patience), "/v1/tables", body)

    @classmethod
    def join(cls, url: str, code: str, name: str, *, timeout: float = 10, patience: float = 60) -> Self:
        """Takes a seat at the table with this room code."""
        return cls._enter(Transport(url, timeout, patience), f"{_table_path(code)}/players", {"name": name})

    @classmethod
    def _enter(cls, transport: Transport, path: str, body: Mapping[str, object]) -> Self:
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
        self, method: str, path: str = "", body: Mapping[str, object] | None = None, *, host: bool = False
    ) -> dict[str, Any]:
        """Any JSON call below the table's path, such as `request("POST", "start", host=True)`. Leaves `view` alone."""
        if host and self.host_token is None:
            raise ValueError("This client has no host token.")
        answer: dict[str, Any] = self._call(method.upper(), path, body, self.host_token if host else None)
        return answer

    def _call(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None = None,
        token: str | None = None,
        wait: float = 0,
    ) -> Any:
        whole_path = f"{_table_path(self.code)}/{quote(path.strip('/'), safe='/?=&%')}".rstrip("/")
        own_token = self.host_token if self.token is None else self.token
        return self._transport.call(method, whole_path, body, token or own_token, wait)

    def poll(self, wait: float = _LONG_POLL) -> list[Event]:
        """The events since the last poll, after waiting up to `wait` seconds for one. Brings `view` up to date."""
        try:
            page: EventPage = self._call(
                "GET", f"events?after={self._after}&wait={max(wait, 0):.3f}", wait=max(wait, 0)
            )
        except Refused as refusal:
            if refusal.code != "too_far_behind" and "after" not in refusal.errors:
                raise
            self._start_from(self._call("GET", ""))  # Those events are gone, but the view is the truth.
            return []
        self.view, self._after = page["table"], page["seq"]
        return page["events"]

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
            seen, can_move = self.view["seq"], bool(self.view["you"] and self.view["you"]["can"])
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
