"""Test clients. Every answer and frame that passes through them is checked against the OpenAPI document."""

import http.client
import json
from contextlib import closing, nullcontext
from dataclasses import dataclass
from email.message import Message
from typing import Any

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from . import contract


@dataclass
class Answer:
    status: int
    headers: Message
    body: Any

    def __getitem__(self, name):
        assert self.status < 300, self.body
        return self.body[name]

    @property
    def problem(self):
        assert self.status >= 400, f"expected a refusal, not {self.status}"
        return self.status, self.body["code"]

    def ok(self):
        assert self.status < 300, self.body
        return self.body


class Api:
    def __init__(self, port):
        self.port = port

    def _connection(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=45))

    def request(self, method, path, body=None, token=None, key=None, headers=None):
        headers = dict(headers or {})
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        with self._connection() as connection:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            response = connection.getresponse()
            data, media_type = response.read(), response.headers.get_content_type()
        parsed = json.loads(data) if data and media_type.endswith("json") else data.decode()
        contract.check_answer(method, path, response.status, media_type, parsed)
        return Answer(response.status, response.headers, parsed)

    def open(self, players=0, start=False, **body):
        """A new table, with that many people seated as p1, p2 and so on."""
        opened = self.request("POST", "/v1/tables", body)
        table = Table(self, opened["table"]["id"], {"host": opened["host_token"]})
        if "token" in opened.body:
            table.tokens["p1"] = opened["token"]
        for number in range(players):
            table.join(f"Player {number + 1}")
        if start:
            table.post("host", "start").ok()
        return table

    def dealt(self, *hands, stock="", clock="manual", **options):
        """A game of Spoons in its first round, with a person for each hand. p1 deals."""
        deal = {"hands": {f"p{n}": hand.split() for n, hand in enumerate(hands, 1)}, "stock": stock.split()}
        return self.open(len(hands), True, options=options, sandbox={"seed": 1, "clock": clock, "deals": [deal]})


class KeepAliveApi(Api):
    """Sends every request over one connection. It is quicker for thousands of requests, but only for one thread."""

    def __init__(self, port):
        super().__init__(port)
        self._kept = http.client.HTTPConnection("127.0.0.1", port, timeout=45)

    def _connection(self):
        return nullcontext(self._kept)

    def close(self):
        self._kept.close()


class Table:
    """`who` is `host`, a player id, None for a spectator, or else a token as it stands."""

    def __init__(self, api, table_id, tokens):
        self.api, self.id, self.tokens = api, table_id, tokens
        self.path = f"/v1/tables/{table_id}"

    def via(self, api):
        return Table(api, self.id, self.tokens)

    def request(self, method, who, path="", body=None, **kwargs):
        return self.api.request(method, f"{self.path}/{path}".rstrip("/"), body, self.tokens.get(who, who), **kwargs)

    def get(self, who, path=""):
        return self.request("GET", who, path)

    def post(self, who, path, key=None, **body):
        return self.request("POST", who, path, body, key=key)

    def view(self, who=None):
        return self.get(who).ok()

    def events(self, who, after=0):
        return self.get(who, f"events?after={after}")["events"]

    def advance(self, ms=None):
        return self.post("host", "clock", **({} if ms is None else {"advance_ms": ms}))["table"]

    def join(self, name, **kwargs):
        joined = self.post(None, "players", name=name, **kwargs)
        self.tokens[joined["player"]] = joined["token"]
        return joined

    def move_seat(self, player, by=None):
        """Gives a player a new token, by their own transfer code or by the one that `by` asks for."""
        moved = self.post(None, "transfers/redeem", code=self.post(by or player, "transfers", seat=player)["code"])
        self.tokens[player] = moved["token"]
        return moved

    def socket(self, who=None, **hello):
        socket = Socket(self.api.port, self.path)
        socket.send(type="hello", token=self.tokens.get(who, who), **hello)
        return socket


class Socket:
    def __init__(self, port, table_path, **kwargs):
        url = f"ws://127.0.0.1:{port}{table_path}/stream"
        options = {"proxy": None, "max_size": None, "max_queue": None, "ping_interval": None, "close_timeout": 1}
        self.connection = connect(url, **options | kwargs).__enter__()

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def receive(self, seconds=20):
        frame = json.loads(self.connection.recv(seconds))
        contract.check("ServerFrame", frame)
        return frame

    def until(self, type_):
        """The frames up to and including the next of this type."""
        frames = [self.receive()]
        while frames[-1]["type"] != type_:
            frames.append(self.receive())
        return frames

    def next(self, type_):
        return self.until(type_)[-1]

    def move(self, type_, **fields):
        self.send(type=type_, **fields)
        return self.next("reply")

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            for _ in range(100_000):
                self.receive()
        return closed.value.rcvd and closed.value.rcvd.code

    def close(self):
        self.connection.close()
