"""Clients that retry as the client guide says, and write down everything that they are told."""

import asyncio
import uuid
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from .network import RETRIED, TooFarBehind, Unavailable

THINK_SECONDS = 0.6
LISTEN_SECONDS = 1


@dataclass
class Move:
    name: str
    body: dict
    key: str = field(default_factory=lambda: str(uuid.uuid4()))
    result: str | None = None
    """None if it was refused."""


@dataclass
class Diary:
    table_id: str
    player: str
    joined_at_seq: int
    view: dict
    moves: list[Move] = field(default_factory=list)
    events: list[dict] = field(default_factory=list)
    skipped: list[range] = field(default_factory=list)
    """The numbers of the events that a snapshot stood in for."""

    @property
    def seq(self):
        heard = self.events[-1]["seq"] if self.events else self.joined_at_seq
        return max(heard, self.skipped[-1].stop - 1) if self.skipped else heard

    def skip_to(self, view):
        self.skipped.append(range(self.seq + 1, view["seq"] + 1))
        self.view = view


def choose(view, random):
    you = view["you"]
    if not you["can"]:
        return None
    body = {"round": view["round"]["number"]}
    for name in ("grab", "slap", "draw"):
        if name in you["can"]:
            return Move(name, body)
    if "pass" in you["can"]:
        held = Counter(card[:-1] for card in you["hand"])
        return Move("pass", body | {"card": min(you["hand"], key=lambda card: held[card[:-1]])})
    if you["plays"]:
        return Move("play", body | random.choice(you["plays"]))
    slots = view["round"]["seats"][you["player"]]["slots"]
    uncovering = [slide for slide in you["slides"] if slots[slide["from"] - 1]["count"] > 1]
    return Move("slide", body | uncovering[0]) if uncovering else None


class Player:
    def __init__(self, network, seat):
        view = seat["table"]
        self.network, self.token, self.path = network, seat["token"], f"/v1/tables/{view['id']}"
        self.diary = Diary(view["id"], seat["player"], view["seq"], view)

    async def play(self, stop):
        random = self.network.random
        while not stop.is_set():
            if move := choose(self.diary.view, random):
                await asyncio.sleep(random.uniform(0, THINK_SECONDS))
                with self.network.waiting():
                    move.result = await self.send(move)
                self.diary.moves.append(move)
                continue
            try:
                await self.listen()
            except RETRIED:
                with self.network.waiting():
                    await self.catch_up()

    def hear(self, message):
        self.diary.events += message["events"]
        self.diary.view = message["table"]


class HttpPlayer(Player):
    async def send(self, move):
        answer = await self.network.request("POST", f"{self.path}/{move.name}", move.body, self.token, move.key)
        await self.catch_up()
        return answer.get("result")

    async def listen(self, wait=LISTEN_SECONDS):
        path = f"{self.path}/events?after={self.diary.seq}&wait={wait}"
        try:
            self.hear(await self.network.request_once("GET", path, token=self.token))
        except TooFarBehind:
            self.diary.skip_to(await self.network.request_once("GET", self.path, token=self.token))

    async def catch_up(self):
        await self.network.persist(lambda: self.listen(wait=0))

    async def close(self):
        await self.catch_up()


class SocketPlayer(Player):
    connection = None

    async def send(self, move):
        async def attempt():
            await self._say(type=move.name, id=move.key, key=move.key, **move.body)
            while (frame := await self._receive()).get("id") != move.key:
                pass
            if frame.get("error", {}).get("status") == 503:
                raise Unavailable
            if frame.get("error", {}).get("status") not in (None, 409):
                raise RuntimeError(f"{move} was answered with {frame}")
            self.network.counts["retries answered as replays"] += "replayed" in frame
            return frame.get("result")

        return await self.network.persist(attempt)

    async def listen(self):
        if self.connection is None:
            raise EOFError
        with suppress(TimeoutError):
            await asyncio.wait_for(self._receive(), LISTEN_SECONDS)

    async def catch_up(self):
        async def attempt():
            await self._say(type="ping")
            while (frame := await self._receive())["type"] != "heartbeat":
                if "error" in frame:
                    raise Unavailable

        await self.network.persist(attempt)

    async def close(self):
        """Hangs up only once it has heard all that the log holds."""
        last = await self.network.request("GET", self.path, token=self.token)
        for _ in range(20):
            if self.diary.seq < last["seq"]:
                await self.catch_up()
        if self.connection:
            await self.connection.close()

    async def _say(self, **frame):
        try:
            if self.connection is None:
                with self.network.any_port() as port:
                    url = f"ws://127.0.0.1:{port}{self.path}/stream"
                    self.connection = await connect(url, proxy=None, ping_interval=None, max_size=None, max_queue=None)
                hello = {"type": "hello", "token": self.token, "after": self.diary.seq}
                await self.connection.send(msgspec.json.encode(hello), text=True)
            await self.connection.send(msgspec.json.encode(frame), text=True)
        except ConnectionClosed:
            self.connection = None
            raise

    async def _receive(self):
        try:
            frame = msgspec.json.decode(await self.connection.recv())
        except ConnectionClosed:
            self.connection = None
            raise
        if frame["type"] == "events":
            self.hear(frame)
        elif frame["type"] == "snapshot":
            self.diary.skip_to(frame["table"])
        return frame
