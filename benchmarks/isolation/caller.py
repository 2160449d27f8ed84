"""The heavy caller: one address, which sends as fast as it is answered and takes no notice of a 429."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

import msgspec
from websockets.exceptions import WebSocketException

from benchmarks.clients import Client

CONNECTIONS = 32
COSTLY_CONNECTIONS = 6
"""Costly requests are served one at a time, so more would only make the run longer."""
FRAMES_AT_ONCE = 100
SPECTATORS = 200
HUNG_UP = (OSError, EOFError, WebSocketException)
ACCEPTED = 200
OPERATORS_KEY = "the-isolation-runs-own-key"


class Request(NamedTuple):
    method: str
    path: str
    body: object = None
    token: str | None = None


def at(table, who, method, path="", body=None):
    return Request(method, f"{table.path}/{path}".rstrip("/"), body, table.tokens.get(who))


class Caller(AsyncExitStack):
    def __init__(self, port, address, seconds):
        super().__init__()
        self.client, self.seconds = Client(port, address), seconds
        self.answers = Counter()
        """By status, with every success as 200."""
        self.callback(self.client.hang_up)

    async def repeat(self, turns):
        """Runs each coroutine function again and again, all at once, until the time is up."""
        until = time.monotonic() + self.seconds

        async def keep_on(turn):
            while time.monotonic() < until:
                try:
                    await turn()
                except HUNG_UP:
                    self.answers["hung up"] += 1
                    await asyncio.sleep(0.02)

        await asyncio.gather(*map(keep_on, turns))

    async def send(self, request, headers=()):
        self.note(await self.client.request(*request, headers))

    def note(self, answer):
        self.answers[ACCEPTED if answer.status < 300 else answer.status] += 1

    async def requests(self, *lanes, connections=CONNECTIONS):
        """Each connection goes round one lane of requests, in order."""

        def going_round(lane):
            requests = itertools.cycle(lane)
            return lambda: self.send(next(requests))

        await self.repeat(going_round(lanes[number % len(lanes)]) for number in range(connections))

    async def frames(self, *lanes, at_once=FRAMES_AT_ONCE):
        """A lane is a table, a viewer and their frames. Each goes out in bursts, on a socket of its own."""

        async def bursts(table, who, frames):
            socket = await self.enter_async_context(table.socket(who, views=False))
            texts = itertools.cycle([msgspec.json.encode(frame) for frame in frames])

            async def burst():
                for text in itertools.islice(texts, at_once):
                    await socket.connection.send(text, text=True)
                for _ in range(at_once):
                    while (frame := await socket.receive())["type"] not in ("reply", "heartbeat"):
                        pass
                    self.answers[frame["error"]["status"] if "error" in frame else ACCEPTED] += 1

            return burst

        await self.repeat([await bursts(*lane) for lane in lanes])

    async def hellos(self, table, hellos, connections=CONNECTIONS):
        """Says each hello on one new socket after another, as a spectator unless it says `who`."""

        def greeting(hello):
            async def greet():
                async with table.socket(**{"who": None, **hello}):
                    self.answers[ACCEPTED] += 1

            return greet

        await self.repeat(map(greeting, itertools.islice(itertools.cycle(hellos), connections)))

    async def crowd(self, table, **hello):
        """As many spectators as the table takes."""
        with suppress(*HUNG_UP):
            for _ in range(SPECTATORS):
                self.ignore(await self.enter_async_context(table.socket(None, **hello)))
        return table

    def ignore(self, socket):
        """What it is sent from now on is read, and thrown away. Returns its transport."""
        transport = socket.connection.transport
        transport.set_protocol(asyncio.Protocol())
        self.callback(transport.abort)
        self.callback(transport.set_protocol, socket.connection)
        return transport
