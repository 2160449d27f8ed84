"""Parses frames with the `websockets` library, when a read holds anything but one whole, short frame."""

from collections.abc import Iterator
from enum import Enum, auto

from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side, State


class Heard(Enum):
    TEXT = auto()
    BINARY = auto()
    PONG = auto()
    OTHER = auto()
    """A ping, a close or a fragment, which needs nothing of the session."""


def is_utf8(data: bytes) -> bool:
    """Whether a text message is UTF-8, as RFC 6455 requires. The library leaves that check to its caller."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


class Parser:
    """Joins a socket's frames into messages. Most sockets need a parser only to close, so it is made on first use."""

    __slots__ = ("_fragments", "_kind", "_unparsed", "protocol")

    def __init__(self, max_message: int) -> None:
        self.protocol = Protocol(Side.SERVER, state=State.OPEN, max_size=max_message)
        self._fragments: bytearray | None = None
        self._kind = Heard.TEXT
        self._unparsed = 0

    @property
    def between_messages(self) -> bool:
        return self._unparsed == 0 and self._fragments is None

    @property
    def is_open(self) -> bool:
        return self.protocol.state is State.OPEN

    def feed(self, data: bytes) -> Iterator[tuple[Heard, bytes]]:
        self.protocol.receive_data(data)
        self._unparsed += len(data)
        for frame in self.protocol.events_received():
            assert isinstance(frame, Frame)
            size = len(frame.data)
            self._unparsed -= size + (6 if size < 126 else 8 if size < 65536 else 14)
            yield self._hear(frame)

    def _hear(self, frame: Frame) -> tuple[Heard, bytes]:
        if frame.opcode is Opcode.PONG:
            return Heard.PONG, bytes(frame.data)
        if frame.opcode is Opcode.PING or frame.opcode is Opcode.CLOSE:
            return Heard.OTHER, b""
        if self._fragments is None:
            self._fragments, self._kind = bytearray(), Heard.TEXT if frame.opcode is Opcode.TEXT else Heard.BINARY
        self._fragments += frame.data
        if not frame.fin:
            return Heard.OTHER, b""
        message, self._fragments = bytes(self._fragments), None
        return self._kind, message

    def discard(self) -> None:
        """Closes the library's parser, whose reference cycle would otherwise stay until a full collection."""
        self.protocol.parser.close()
