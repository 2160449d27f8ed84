"""One caller at one table."""

import json
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from typing import Any, Self, Unpack
from urllib.parse import quote

from .errors import Refused
from .routes import Routes
from .transport import Transport, segment
from .types import Event, FindMatch, Json, Move, OpenTable, View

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
        self._start_from(self.api.get_table(code))

    @classmethod
    def open(
        cls, url: str, *, key: str | None = None, timeout: float = 10, patience: float = 60, **body: Unpack[OpenTable]
    ) -> Self:
        """Opens a table with the fields of `POST /v1/tables`. You are its host and, with `name`, a player."""
        return cls._enter(Transport(url, timeout, patience), "/v1/tables", body, key)

    @classmethod
    def join(
        cls,
        url: str,
        code: str,
        name: str,
        *,
        program: bool = False,
        data: dict[str, Json] | None = None,
        timeout: float = 10,
        patience: float = 60,
    ) -> Self:
        """Takes a seat at the table with this room code. `program` tells the others that a script plays it."""
        body = {"name": name} | {field: value for field, value in [("program", program), ("data", data)] if value}
        return cls._enter(Transport(url, timeout, patience), f"{_table_path(code)}/players", body)

    @classmethod
    def match(
        cls, url: str, *, key: str | None = None, timeout: float = 10, patience: float = 60, **body: Unpack[FindMatch]
    ) -> Self:
        """Takes a seat among strangers, with the fields of `POST /v1/matches`. Give `program=True` for a bot."""
        return cls._enter(Transport(url, timeout, patience), "/v1/matches", body, key)

    @classmethod
    def redeem(cls, url: str, code: str, transfer: str, *, timeout: float = 10, patience: float = 60) -> Self:
        """Takes over a seat, or the host's part, with the eight letters of a transfer."""
        transport = Transport(url, timeout, patience)
        with closing(transport.connection):
            redeemed = Routes(transport.call).redeem_transfer(code, code=transfer)
        return cls(url, code, redeemed.get("token"), redeemed.get("host_token"), timeout=timeout, patience=patience)

    @classmethod
    def _enter(cls, transport: Transport, path: str, body: Mapping[str, object], key: str | None = None) -> Self:
        answer = transport.call("POST", path, token=key, body=body)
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

    @property
    def api(self) -> Routes:
        """The calls of an `Api`, made as your player or, if you have no seat, as the host. They leave `view` alone."""
        return Routes(partial(self._transport.call, token=self._token(host=False)))

    @property
    def host_api(self) -> Routes:
        """The same calls, made as the host."""
        return Routes(partial(self._transport.call, token=self._token(host=True)))

    def _token(self, host: bool) -> str | None:
        if host and self.host_token is None:
            raise ValueError("This client has no host token.")
        return self.host_token if host or self.token is None else self.token

    def request(
        self, method: str, path: str = "", body: Mapping[str, object] | None = None, *, host: bool = False
    ) -> dict[str, Any]:
        """Any JSON call below the table's path, such as `request("POST", "start", host=True)`. Leaves `view` alone."""
        whole_path = f"{_table_path(self.code)}/{quote(path.strip('/'), safe='/?=&%')}".rstrip("/")
        answer: dict[str, Any] = self._transport.call(method.upper(), whole_path, token=self._token(host), body=body)
        return answer

    def poll(self, wait: float = _LONG_POLL) -> list[Event]:
        """The events since the last poll, after waiting up to `wait` seconds for one. Brings `view` up to date."""
        try:
            page = self.api.get_events(self.code, after=self._after, wait=round(max(wait, 0), 3))
        except Refused as refusal:
            if refusal.code != "too_far_behind" and "after" not in refusal.errors:
                raise
            self._start_from(self.api.get_table(self.code))  # Those events are gone, but the view is the truth.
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
        answer = self.request("POST", name, body)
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
        game = self.view["game_number"]
        while self.view["status"] != "finished":
            if self.view["game_number"] != game and self.view["room"]["auto_start"]:
                break  # The next game can start in the moment that this one ends.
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
            self.api.remove_player(self.code, self.player)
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
    return f"/v1/tables/{segment(code)}"
