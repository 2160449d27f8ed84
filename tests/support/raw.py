"""Bare sockets, for clients that behave as no library would let them."""

import http.client
import json
import socket
import struct
import zlib
from contextlib import suppress

from websockets.frames import Frame, Opcode

from . import contract
from .api import Answer

OFFER = "permessage-deflate; client_max_window_bits"
HANDSHAKE = {
    "Host": "127.0.0.1",
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def connect(port, small_buffer=False):
    connection = socket.socket()
    if small_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(20)
    connection.connect(("127.0.0.1", port))
    return connection


def head(request_line, headers):
    lines = [f"{request_line} HTTP/1.1", *(f"{name}: {text}" for name, text in headers.items() if text is not None)]
    return "\r\n".join([*lines, "", ""]).encode("latin-1")


def answer_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return Answer(response.status, response.headers, json.loads(response.read()))


def is_hung_up(connection):
    """Waits until it is, and fails if anything more is sent."""
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def frame(data, opcode=Opcode.TEXT, fin=True):
    data = json.dumps(data).encode() if isinstance(data, dict) else data
    return Frame(opcode, data, fin).serialize(mask=True)


class RawSocket:
    """A WebSocket that reads only when asked to."""

    def __init__(self, port, table_path, small_buffer=False, headers=None):
        self.connection = connect(port, small_buffer)
        self.send = self.connection.sendall
        self.send(head(f"GET {table_path}/stream", HANDSHAKE | (headers or {})))
        self._stream = self.connection.makefile("rb")
        assert b" 101 " in self._stream.readline()
        self.headers = http.client.parse_headers(self._stream)

    def receive(self):
        """The next frame's opcode and bytes. It leaves pings unanswered, and fails on what is not whole frames."""
        while (found := self._next_frame())[0] is Opcode.PING:
            pass
        return found

    def next(self, type_):
        while True:
            found = json.loads(self.receive()[1])
            contract.check("ServerFrame", found)
            if found["type"] == type_:
                return found

    def _next_frame(self):
        first, size = self._stream.read(2)
        assert first & 0xF0 == 0x80
        if size > 125:
            size = int.from_bytes(self._stream.read(2 if size == 126 else 8))
        return Opcode(first & 0x0F), self._stream.read(size)

    def until_closed(self):
        """The text frames that come before the close, and its code."""
        frames = []
        while (found := self.receive())[0] is not Opcode.CLOSE:
            if found[0] is Opcode.TEXT:
                frames.append(json.loads(found[1]))
        return frames, struct.unpack("!H", found[1][:2])[0]

    def rest(self):
        return self._stream.read()

    def close(self):
        self._stream.close()
        self.connection.close()


class MeteredSocket(RawSocket):
    """A socket that notes the size of each text frame on the wire, and whether that frame was compressed."""

    def __init__(self, table, who=None, offer=OFFER, window_bits=15, agent=None, **hello):
        super().__init__(table.api.port, table.path, headers={"Sec-WebSocket-Extensions": offer, "User-Agent": agent})
        self.sizes, self.compressed, self.texts = [], [], []
        self._inflater = zlib.decompressobj(-window_bits)
        self.send(frame({"type": "hello", "token": table.tokens.get(who), **hello}))
        self.view = self.next("snapshot")["table"]

    def _next_frame(self):
        first, size = self._stream.read(2)
        if size > 125:
            size = int.from_bytes(self._stream.read(2 if size == 126 else 8))
        opcode, payload = Opcode(first & 0x0F), self._stream.read(size)
        text = self._inflater.decompress(payload + b"\x00\x00\xff\xff") if first & 0x40 else payload
        if opcode is Opcode.TEXT:
            self.texts.append(text)
            self.sizes.append(size)
            self.compressed.append(bool(first & 0x40))
        return opcode, text

    def catch_up(self):
        """Reads all that has been sent, and returns its events."""
        self.send(frame({"type": "marker"}))
        events = []
        while (found := json.loads(self.receive()[1]))["type"] != "reply":
            self.view = found.get("table") or self.view | found.get("changes", {})
            events += found.get("events", [])
            if found["type"] == "heartbeat":
                del self.sizes[-1], self.compressed[-1], self.texts[-1]
        del self.sizes[-1], self.compressed[-1], self.texts[-1]
        return events
