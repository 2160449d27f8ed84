"""Parses frames with the `websockets` library. For speed, `connection.py` reads a single short frame itself."""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from websockets.extensions import Extension
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side, State


class Heard(Enum):
    MESSAGE = auto()
    PONG = auto()
    OTHER = auto()
    """A ping, a close or an unfinished message, none of which is passed to the session."""


class Message(NamedTuple):
    payload: bytes
    is_text: bool = False
    is_compressed: bool = False


class _LeaveCompressed(Extension):
    """Passes compressed messages through uninflated. One read can hold dozens, so each is inflated on delivery."""

    def __init__(self) -> None:
        self.were_compressed: deque[bool] = deque()

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            self.were_compressed.append(frame.rsv1)
            frame.rsv1 = False
        return frame

    def encode(self, frame: Frame) -> Frame:
        return frame


def is_utf8(data: bytes) -> bool:
    """Whether a text message is UTF-8, as RFC 6455 requires. The library leaves that check to its caller."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


class Parser:
    """Joins a socket's frames into messages.

    To save memory, a connection drops its parser whenever no message is partly read.
    """

    __slots__ = ("_extension", "_fragments", "_is_compressed", "_is_text", "_unparsed", "protocol")

    def __init__(self, max_message: int, takes_compressed: bool) -> None:
        self.protocol = Protocol(Side.SERVER, state=State.OPEN, max_size=max_message)
        self._extension = _LeaveCompressed()
        self.protocol.extensions = [self._extension] if takes_compressed else []
        self._fragments: bytearray | None = None
        self._is_text = self._is_compressed = False
        self._unparsed = 0

    @property
    def between_messages(self) -> bool:
        return self._unparsed == 0 and self._fragments is None

    @property
    def is_open(self) -> bool:
        return self.protocol.state is State.OPEN

    def feed(self, data: bytes) -> Iterator[tuple[Heard, Message]]:
        self.protocol.receive_data(data)
        self._unparsed += len(data)
        for frame in self.protocol.events_received():
            assert isinstance(frame, Frame)
            size = len(frame.data)
            self._unparsed -= size + (6 if size < 126 else 8 if size < 65536 else 14)
            yield self._hear(frame)

    def _hear(self, frame: Frame) -> tuple[Heard, Message]:
        if frame.opcode is Opcode.PONG:
            return Heard.PONG, Message(bytes(frame.data))
        if frame.opcode is Opcode.PING or frame.opcode is Opcode.CLOSE:
            return Heard.OTHER, Message(b"")
        if self._fragments is None:
            self._fragments, self._is_text = bytearray(), frame.opcode is Opcode.TEXT
            self._is_compressed = bool(self.protocol.extensions) and self._extension.were_compressed.popleft()
        self._fragments += frame.data
        if not frame.fin:
            return Heard.OTHER, Message(b"")
        payload, self._fragments = bytes(self._fragments), None
        return Heard.MESSAGE, Message(payload, self._is_text, self._is_compressed)

    def discard(self) -> None:
        """Closes the library's parser, whose reference cycle would otherwise last until a full garbage collection."""
        self.protocol.parser.close()
