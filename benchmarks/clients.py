"""Clients light enough for one process to be hundreds of them, over the public API on loopback."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

import msgspec
from websockets.asyncio.client import connect

CONTENT_LENGTH = re.compile(rb"^content-length: (\d+)", re.IGNORECASE | re.MULTILINE)
READ_BYTES = 16384
"""asyncio's own size is so large that every read maps fresh memory, which is a quarter of a client's CPU."""


@dataclass
class Answer:
    status: int
    content: bytes

    def ok(self):
        if self.status >= 300:
            raise RuntimeError(f"answered {self.status}: {self.content.decode()}")
        return msgspec.json.decode(self.content) if self.content else None


class Client:
    """One address. It keeps its HTTP connections for the next request, and opens more as it needs them."""

    def __init__(self, port, address="127.0.0.1"):
        self.port, self.address = port, address
        self._idle = []

    async def connect(self):
        return await asyncio.open_connection("127.0.0.1", self.port, local_addr=(self.address, 0))

    async def request(self, method, path, body=None, token=None, headers=()):
        """A body of bytes is sent as it stands."""
        data = b"" if body is None else body if isinstance(body, bytes) else msgspec.json.encode(body)
        lines = [f"{method} {path} HTTP/1.1", "Host: bench", f"Content-Length: {len(data)}", *headers]
        lines += [f"Authorization: Bearer {token}"] * bool(token)
        return await self.exchange("\r\n".join([*lines, "", ""]).encode() + data)

    async def exchange(self, request):
        while self._idle and (self._idle[-1][0].at_eof() or self._idle[-1][1].is_closing()):
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await self.connect()
        try:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            length = CONTENT_LENGTH.search(head)
            content = await reader.readexactly(int(length[1])) if length else b""
        except BaseException:
            writer.close()
            raise
        if b"connection: close" in head.lower():
            writer.close()
        else:
            self._idle.append((reader, writer))
        return Answer(int(head.split()[1]), content)

    async def open_table(self, people=0, **body):
        opened = (await self.request("POST", "/v1/tables", body)).ok()
        table = Table(self, f"/v1/tables/{opened['table']['id']}", {"host": opened["host_token"]})
        for number in range(1, people + 1):
            joined = await table.post(None, "players", name=f"Player {number}")
            table.tokens[joined["player"]] = joined["token"]
        return table

    def hang_up(self):
        while self._idle:
            self._idle.pop()[1].close()


@dataclass
class Table:
    """`who` is `host`, a player's id, or None for a spectator."""

    client: Client
    path: str
    tokens: dict[str, str]

    async def request(self, who, method, path="", body=None):
        return await self.client.request(method, f"{self.path}/{path}".rstrip("/"), body, self.tokens.get(who))

    async def post(self, who, path, **body):
        return (await self.request(who, "POST", path, body)).ok()

    @asynccontextmanager
    async def socket(self, who, port=None, **hello):
        async with connect(
            f"ws://127.0.0.1:{port or self.client.port}{self.path}/stream",
            local_addr=(self.client.address, 0),
            proxy=None,
            compression=None,
            ping_interval=None,
            max_size=None,
            max_queue=None,
            close_timeout=0,
        ) as connection:
            connection.transport.max_size = READ_BYTES
            socket = Socket(connection)
            await socket.send("hello", token=self.tokens.get(who), **hello)
            socket.first = await socket.receive()
            yield socket


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.first = None
        """The frame that answered the hello."""

    async def send(self, type_, **fields):
        await self.connection.send(msgspec.json.encode({"type": type_, **fields}), text=True)

    async def receive(self):
        return msgspec.json.decode(await self.connection.recv(decode=False))

    async def events(self):
        while True:
            for event in (await self.receive()).get("events", ()):
                yield event
