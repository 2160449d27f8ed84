"""A client for one table, which keeps the table's latest view."""

import json
import math
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from typing import Any, Self, Unpack
from urllib.parse import quote

from .errors import Refused
from .routes import Routes
from .transport import Transport, segment
from .types import Event, FindMatch, Json, Move, OpenTable, StrategyView, View

Strategy = Callable[[StrategyView], Move | None]
"""A function that is given a view and returns a move, or None to wait."""

_LONG_POLL = 25.0
_ASK_AGAIN = 1.0
_SHORTEST_WAIT = 0.0001
"""The `wait` of the poll that `acknowledge` sends. The service measures lag only if `wait` is above 0."""
_ACKNOWLEDGE_EVERY = 0.2
"""The least time between acknowledgements, in seconds. Each counts against the token's rate limit."""


class Client:
    """A client for one table, as a player, the host, both, or (with no token) a spectator. Not thread-safe."""

    view: View
    """The table's view, as of the latest poll or move."""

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
        transport = Transport(url, timeout, patience)
        view = transport.call("GET", _table_path(code), token=host_token if token is None else token)
        self._set_up(transport, view, token, host_token)

    def _set_up(self, transport: Transport, view: View, token: str | None, host_token: str | None) -> None:
        # Polls use a second connection, so that a move never waits for the answer to `acknowledge`.
        self._transport, self._polls = transport, transport.another()
        self.token, self.host_token = token, host_token
        self.view, self.code, self._after = view, view["id"], view["seq"]
        self._owes_acknowledgement, self._acknowledged_at = False, -math.inf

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
        program: bool = False,
        data: dict[str, Json] | None = None,
        *,
        sitting_out: bool = False,
        key: str | None = None,
        user: str | None = None,
        timeout: float = 10,
        patience: float = 60,
    ) -> Self:
        """Takes a seat at the table with this room code. `program=True` tells the other players that you are a bot.

        With the operator's `key` you can join a locked table, and give `user`, your own id for the person.
        """
        body = _given(name=name, program=program, data=data, sitting_out=sitting_out, user=user)
        return cls._enter(Transport(url, timeout, patience), f"{_table_path(code)}/players", body, key)

    @classmethod
    def come_back(
        cls, url: str, code: str, token: str, *, sitting_out: bool = False, timeout: float = 10, patience: float = 60
    ) -> Self:
        """Joins again as the player who left with `token`, under the same id and with a new token."""
        body = _given(sitting_out=sitting_out)
        return cls._enter(Transport(url, timeout, patience), f"{_table_path(code)}/players", body, token)

    @classmethod
    def match(
        cls, url: str, *, key: str | None = None, timeout: float = 10, patience: float = 60, **body: Unpack[FindMatch]
    ) -> Self:
        """Takes a seat among strangers, with the fields of `POST /v1/matches`. Give `program=True` for a bot."""
        return cls._enter(Transport(url, timeout, patience), "/v1/matches", body, key)

    @classmethod
    def redeem(cls, url: str, code: str, transfer: str, *, timeout: float = 10, patience: float = 60) -> Self:
        """Takes over a seat or the host's role, using an eight-letter transfer code."""
        transport = Transport(url, timeout, patience)
        with closing(transport.connection):
            redeemed = Routes(transport.call).redeem_transfer(code, code=transfer)
        return cls(url, code, redeemed.get("token"), redeemed.get("host_token"), timeout=timeout, patience=patience)

    @classmethod
    def _enter(cls, transport: Transport, path: str, body: Mapping[str, object], bearer: str | None) -> Self:
        answer = transport.call("POST", path, token=bearer, body=body)
        client = cls.__new__(cls)
        client._set_up(transport, answer["table"], answer.get("token"), answer.get("host_token"))
        return client

    @property
    def player(self) -> str | None:
        """Your player id, if you have a seat."""
        return self.view["you"]["player"] if self.view["you"] else None

    @property
    def api(self) -> Routes:
        """The methods of `Api`, called as your player or, if you have no seat, as the host. `view` is not updated."""
        return Routes(partial(self._transport.call, token=self._token(host=False)))

    @property
    def host_api(self) -> Routes:
        """The methods of `Api`, called with the host token, or with your own token if your player is a host."""
        return Routes(partial(self._transport.call, token=self._token(host=True)))

    def _token(self, host: bool) -> str | None:
        if not host:
            return self.host_token if self.token is None else self.token
        if self.host_token is None and not (self.view["you"] and self.view["you"]["host"]):
            raise ValueError("This client has no host token, and its player is not a host.")
        return self.host_token or self.token

    def request(
        self, method: str, path: str = "", body: Mapping[str, object] | None = None, host: bool = False
    ) -> dict[str, Any]:
        """Calls a route under the table's path, as in `request("POST", "start", host=True)`. `view` is not updated."""
        whole_path = f"{_table_path(self.code)}/{quote(path.strip('/'), safe='/?=&%')}".rstrip("/")
        answer: dict[str, Any] = self._transport.call(method.upper(), whole_path, token=self._token(host), body=body)
        return answer

    def poll(self, wait: float = _LONG_POLL) -> list[Event]:
        """Returns the events since the last poll, waiting up to `wait` seconds for one. Also updates `view`."""
        routes, events = Routes(partial(self._polls.call, token=self._token(host=False))), list[Event]()
        after, wait = self._after, round(max(wait, 0), 3)
        try:
            while True:  # Read pages of events until they catch up with the view, which is always the newest.
                page = routes.get_events(self.code, after=after, wait=wait)
                events += page["events"]
                view, after, wait = page["table"], page["seq"], 0
                if after >= view["seq"]:
                    break
        except Refused as refusal:
            if refusal.code != "too_far_behind" and "after" not in refusal.errors:
                raise
            view = routes.get_table(self.code)  # The service no longer has those events.
        self.view, self._after, self._owes_acknowledgement = view, view["seq"], bool(events)
        return events

    def acknowledge(self) -> None:
        """Tells the service that the last poll's events have arrived. Call it before slow work; it does not block.

        The service measures a player's lag as the time from sending events to the next poll. This call sends that poll
        at once, so that thinking time is not counted as lag.
        """
        now = time.monotonic()
        if self._owes_acknowledgement and now >= self._acknowledged_at + _ACKNOWLEDGE_EVERY:
            self._acknowledged_at = now
            path = f"{_table_path(self.code)}/events?after={self._after}&wait={_SHORTEST_WAIT}"
            self._polls.send_and_forget(path, self._token(host=False))
        self._owes_acknowledgement = False

    def move(self, move: Move) -> str:
        """Makes a move and returns its `result`. A move without a `round` applies to the round in `view`."""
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
        events = self.poll(0)
        game = self.view["game_number"]
        while self.view["status"] != "finished":
            if self.view["game_number"] != game and self.view["room"]["auto_start"]:
                break  # The next game can start in the moment that this one ends.
            if self.view["you"] and self.view["you"]["can"]:
                self.acknowledge()
                events = self._make(strategy(json.loads(json.dumps({**self.view, "events": events}))))
            else:
                events += self.poll()
        return self.view

    def _make(self, move: Move | None) -> list[Event]:
        """Makes a strategy's move, or waits briefly if it is None. Returns the events since the strategy's view."""
        seen = self.view["seq"]
        try:
            if move is not None:
                self.move(move)
        except Refused as refusal:
            if refusal.status != 409:
                raise
            events = self.poll(0)
            if self.view["seq"] == seen:
                raise
            return events
        return self.poll(_ASK_AGAIN)

    def leave(self) -> None:
        """Gives up the seat, which forfeits a game in play. `token` is then good only for `Client.come_back`."""
        if self.player is None:
            raise ValueError("This client has no seat.")
        try:
            self.api.remove_player(self.code, self.player)
        except Refused as refusal:
            if refusal.code != "bad_token":  # The player has already left or been removed.
                raise

    def close(self) -> None:
        """Closes the connections. The seat and the table stay."""
        self._polls.connection.close()
        self._transport.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _given(**fields: object) -> dict[str, object]:
    """Returns a request body without the fields that are None or False, which are the defaults."""
    return {name: value for name, value in fields.items() if value is not None and value is not False}


def _table_path(code: str) -> str:
    return f"/v1/tables/{segment(code)}"
