"""Distant players: a TCP relay on loopback that delays every byte of a socket, and long polls with the same delay."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager
from functools import partial

from websockets.frames import Opcode

from benchmarks.clients import READ_BYTES

JITTER = 0.2
"""Each crossing takes half the round trip, give or take this share of it."""


class _End(asyncio.Protocol):
    """One end of a relay. The bytes that it receives come out of the other end later, in order."""

    def __init__(self, delay):
        self._delay, self._crossing, self._loop = delay, deque(), asyncio.get_running_loop()
        self.transport = self.other = None

    def connection_made(self, transport):
        self.transport = transport
        transport.max_size = READ_BYTES

    def data_received(self, data):
        self._crossing.append((self._loop.time() + self._delay(), data))
        if len(self._crossing) == 1:
            self._loop.call_at(self._crossing[0][0], self._deliver)

    def _deliver(self):
        _, data = self._crossing.popleft()
        if not self.other.transport.is_closing():
            self.other.transport.write(data)
        if self._crossing:
            self._loop.call_at(self._crossing[0][0], self._deliver)

    def connection_lost(self, error):
        if self.other and self.other.transport:
            self.other.transport.close()


def _answer_pings_late(connection, seconds):
    send_frame = connection.protocol.send_frame

    def send_now(frame):
        if not connection.transport.is_closing() and connection.close_code is None:
            connection.transport.write(frame.serialize(mask=True))

    def send(frame):
        if frame.opcode is Opcode.PONG:
            connection.loop.call_later(seconds, send_now, frame)
        else:
            send_frame(frame)

    connection.protocol.send_frame = send


def _crossing_seconds(rtt_ms, random):
    return rtt_ms / 2000 * random.uniform(1 - JITTER, 1 + JITTER)


class _Poller:
    """Stands in for a socket, with long polls and POSTs. Like the JavaScript client, it polls again at once."""

    def __init__(self, table, who, delay, late_ms):
        self._table, self._who, self._delay, self._late_ms = table, who, delay, late_ms
        self._seen = asyncio.Queue()

    async def _request(self, method, path, body=None):
        await asyncio.sleep(self._delay())
        answer = await self._table.request(self._who, method, path, body)
        await asyncio.sleep(self._delay())
        return answer.ok()

    async def follow(self):
        seq = 0
        while True:
            page = await self._request("GET", f"events?after={seq}&wait=30")
            seq = page["seq"]
            for event in page["events"]:
                self._seen.put_nowait(event)
            await asyncio.sleep(self._late_ms / 1000)

    async def send(self, type_, **fields):
        await self._request("POST", type_, fields)

    async def events(self):
        while True:
            yield await self._seen.get()


@asynccontextmanager
async def distant_poller(table, who, rtt_ms, random, late_ms=0, **hello):
    """A player's long polls. With `late_ms` it waits before each next poll, to seem further away than it is."""
    poller = _Poller(table, who, partial(_crossing_seconds, rtt_ms, random), late_ms)
    following = asyncio.create_task(poller.follow())
    try:
        yield poller
    finally:
        following.cancel()


@asynccontextmanager
async def distant_socket(table, who, rtt_ms, random, pongs_late_ms=0, **hello):
    """A player's socket, through a relay of its own. With `pongs_late_ms` it pretends to be further away still."""
    delay = partial(_crossing_seconds, rtt_ms, random)
    loop, near, far = asyncio.get_running_loop(), _End(delay), _End(delay)
    near.other, far.other = far, near
    await loop.create_connection(lambda: far, "127.0.0.1", table.client.port)
    listener = await loop.create_server(lambda: near, "127.0.0.1", 0)
    try:
        async with table.socket(who, listener.sockets[0].getsockname()[1], **hello) as socket:
            if pongs_late_ms:
                _answer_pings_late(socket.connection, pongs_late_ms / 1000)
            yield socket
    finally:
        listener.close()
        far.transport.close()
