"""Reads and writes a WebSocket's frames, after its handshake.

Reads happen in callbacks of the event loop, and writes never block: what the kernel does not take goes into a backlog.
So a slow peer delays nobody else, and a frame costs no greenlet switch.
"""

import math
import os
import socket
import struct
import time
from collections import deque
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

import gevent
from websockets.exceptions import PayloadTooBig, ProtocolError
from websockets.frames import apply_mask  # type: ignore[attr-defined]

from ...limits.cpu import CpuLimiter
from ...settings import Settings
from ..http.padding import pad_cards
from .compression import Deflater, inflate
from .parser import Heard, Message, Parser, is_utf8
from .round_trip import RoundTrip

if TYPE_CHECKING:
    from gevent._types import _IoWatcher as IoWatcher
    from gevent._types import _TimerWatcher as TimerWatcher

READ_BYTES = 2048
FREE_CONTROL_FRAMES = 4
MESSAGE_SECONDS, PARSE_SECONDS = 40e-6, 80e-6
MESSAGE_SECONDS_PER_BYTE, NOISE_SECONDS_PER_BYTE = 40e-9, 1e-6
"""Estimated CPU costs of input, which are charged to the sender.

Timing a frame would cost nearly as much as reading it.
"""
NOISE_BYTES_A_SECOND = 2048
"""The rate at which a socket is read while it floods the server with pings or other frames that complete no message."""
CLOSE_WAIT_SECONDS = 1
SLOW_READER_WAIT_SECONDS = 30
BAD_FRAME, NOT_UTF8, TOO_BIG = 1002, 1007, 1009
TOO_SLOW = 4408
_READ, _WRITE = 1, 2
_WHOLE_TEXT, _WHOLE_COMPRESSED_TEXT, _PONG = 0x81, 0xC1, 0x8A
_PING_HEADER = b"\x89\x04"


@lru_cache(maxsize=4096)
def _header(first_byte: int, size: int) -> bytes:
    """Returns the header of a frame. The `websockets` library's serialiser is too slow to use for every frame."""
    if size < 126:
        return struct.pack("!BB", first_byte, size)
    return struct.pack("!BBH", first_byte, 126, size) if size < 65536 else struct.pack("!BBQ", first_byte, 127, size)


class Peer(Protocol):
    def hear(self, data: bytes, is_text: bool) -> None: ...

    def hear_pong(self) -> None: ...

    def end(self) -> None:
        """Called once, when the connection is over."""


class WriteBatch:
    """The connections with frames to send. Each gets one write for all its frames from one cycle of the scheduler."""

    def __init__(self) -> None:
        self.waiting: list[Connection] = []

    def flush(self) -> None:
        if self.waiting:
            waiting, self.waiting, now = self.waiting, [], time.monotonic()
            for connection in waiting:
                connection.spoke_at = now
                connection.flush()


class Connection:
    __slots__ = (
        *("_allowance", "_backlog", "_backlog_bytes", "_batch", "_is_over", "_fd", "_max_backlog", "_max_message"),
        *("_parser", "_paused", "_peer", "_reader", "_rest", "_sock", "_timer", "_unheard", "_unsent", "_writer"),
        *("_address", "_cpu", "_is_resting", "deflater", "open", "ping_wanted", "round_trip", "spoke_at"),
    )

    def __init__(
        self,
        sock: socket.socket,
        deflater: Deflater | None,
        batch: WriteBatch,
        settings: Settings,
        peer: Peer,
        cpu: CpuLimiter,
        address: str,
    ) -> None:
        self.open, self.deflater = True, deflater
        self._cpu, self._address = cpu, address
        self.spoke_at = math.inf
        self.round_trip = RoundTrip()
        self.ping_wanted = False
        """If set, a ping goes out with the next frames, and so needs no write of its own."""
        self._sock, self._fd, self._batch, self._peer = sock, sock.fileno(), batch, peer
        self._max_message = settings.max_body_bytes
        self._max_backlog = self._allowance = settings.max_backlog_bytes
        self._parser: Parser | None = None
        self._unheard: list[Message] = []
        """Messages that were read but not yet passed to the session, because reading is paused. The oldest is last."""
        self._paused = False
        """True while reading is paused because too many of the client's frames are waiting for a reply."""
        self._is_resting = False
        """True while a rate limit or the CPU limiter has suspended reading. See `rest`."""
        self._unsent = b""
        self._backlog: deque[memoryview] | None = None
        self._backlog_bytes = 0
        self._is_over = False
        self._reader: IoWatcher = gevent.get_hub().loop.io(self._fd, _READ)
        self._writer: IoWatcher | None = None
        self._timer: TimerWatcher | None = None
        self._rest: TimerWatcher | None = None

    def start(self) -> None:
        self._read_on()

    def pause_reading(self) -> None:
        if self.open:
            self._paused = True
            self._reader.stop()

    def resume_reading(self) -> None:
        self._paused = False
        gevent.get_hub().loop.run_callback(self._read_on)

    def rest(self, seconds: float = 0) -> None:
        """Suspends reading for this long, and then until the client's IP address is within its share of CPU time."""
        if self.open and not self._is_resting:
            self._is_resting = True
            self._reader.stop()
            if seconds:
                self._rest = gevent.get_hub().loop.timer(seconds)
                self._rest.start(self._cpu.defer, self._address, self._end_rest)
            else:
                self._cpu.defer(self._address, self._end_rest)

    def _end_rest(self) -> None:
        self._is_resting = False
        if self.open:
            self._read_on()
        if self._may_hear:
            self._read()

    @property
    def _may_hear(self) -> bool:
        return self.open and not (self._paused or self._is_resting)

    def _on_readable(self) -> None:
        if self.open and self._cpu.is_over_share(self._address):
            self.rest()
        else:
            self._read()

    def _read_on(self) -> None:
        """Passes the session any messages that are already read, and then watches the socket for more."""
        while self._unheard and self._may_hear:
            self._hear(*self._unheard.pop())
            if self._unheard and self._cpu.is_over_share(self._address):
                self.rest()
        is_closing = not self.open and not self._is_over
        if self._may_hear or is_closing:
            self._reader.start(self._on_readable)  # Starting a watcher that is already running does no harm.

    def send(self, text: bytes) -> None:
        """Queues a text frame for the next flush."""
        if not self.open:
            return
        if not self._unsent:
            self._batch.waiting.append(self)
        if self.deflater and (payload := self.deflater.deflate(text)):
            self._unsent += _header(_WHOLE_COMPRESSED_TEXT, len(payload)) + payload
        else:
            text = pad_cards(text)
            self._unsent += _header(_WHOLE_TEXT, len(text)) + text

    def flush(self) -> None:
        if data := self._unsent:
            self._unsent = b""
            self._write(self._ping_frame() + data if self.ping_wanted else data)

    def ping(self) -> None:
        if self.open:
            self._write(self._ping_frame())

    def _ping_frame(self) -> bytes:
        self.ping_wanted = False
        return _PING_HEADER + self.round_trip.ask()

    def close(self, code: int, reason: str) -> None:
        if not self.open:
            return
        self.flush()
        if self.open:
            if (parser := self._own_parser()).is_open:  # The peer's own close may have come in the same read.
                parser.protocol.send_close(code, reason.encode()[:120].decode(errors="ignore"))
            self._begin_closing(SLOW_READER_WAIT_SECONDS if code == TOO_SLOW else CLOSE_WAIT_SECONDS)
            self._write_control_frames()

    def _begin_closing(self, patience: float) -> None:
        """Starts the wait for the peer's close frame.

        A browser reports an unclean close if the server hangs up first.
        """
        self.open = False
        self._unsent = b""
        self._read_on()
        self._timer = gevent.get_hub().loop.timer(patience)
        self._timer.start(self._finish)

    def _read(self) -> None:
        try:
            data = os.read(self._fd, READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        size = len(data)
        if not size:
            self._finish()
            return
        # Fast path: nearly every read is one whole, short frame, which needs only unmasking and not the parser.
        is_one_frame = 6 <= size < 132 and data[1] == 0x80 + size - 6
        if not (is_one_frame and self.open and self._parser is None):
            self._parse(data)
        elif data[0] == _WHOLE_TEXT:
            self._hear(apply_mask(data[6:], data[2:6]), True, False)
        elif data[0] == _WHOLE_COMPRESSED_TEXT and self.deflater:
            self._hear(apply_mask(data[6:], data[2:6]), True, True)
        elif data[0] == _PONG:
            self._hear_pong(apply_mask(data[6:], data[2:6]))
        else:
            self._parse(data)

    def _hear(self, data: bytes, is_text: bool, is_compressed: bool) -> None:
        try:
            data = inflate(data, self._max_message) if is_compressed else data
        except (PayloadTooBig, ProtocolError) as error:
            self._cpu.charge(self._address, MESSAGE_SECONDS + self._max_message * MESSAGE_SECONDS_PER_BYTE)
            if isinstance(error, PayloadTooBig):
                self.close(TOO_BIG, f"a message may inflate to at most {self._max_message} bytes")
            else:
                self.close(BAD_FRAME, "a compressed message must be DEFLATE, with no context")
            return
        self._cpu.charge(self._address, MESSAGE_SECONDS + len(data) * MESSAGE_SECONDS_PER_BYTE)
        if is_text and not (data.isascii() or is_utf8(data)):
            self.close(NOT_UTF8, "a text frame must be UTF-8")
        else:
            self._peer.hear(data, is_text)

    def _hear_pong(self, payload: bytes) -> None:
        self.round_trip.hear(payload)
        self._peer.hear_pong()

    def _own_parser(self) -> Parser:
        self._parser = self._parser or Parser(self._max_message, self.deflater is not None)
        return self._parser

    def _parse(self, data: bytes) -> None:
        self._cpu.charge(self._address, PARSE_SECONDS)
        parser = self._own_parser()
        heard = [*parser.feed(data)]
        if self.open:
            messages = [message for kind, message in heard if kind is Heard.MESSAGE]
            for kind, message in heard:
                if kind is Heard.PONG:
                    self._hear_pong(message.payload)
            self._unheard = messages[::-1]
            self._read_on()
            if len(heard) - len(messages) > FREE_CONTROL_FRAMES and self._cpu.enabled:
                self._cpu.charge(self._address, len(data) * NOISE_SECONDS_PER_BYTE)
                self.rest(len(data) / NOISE_BYTES_A_SECOND)
        if parser.protocol.writes:
            if self.open and not parser.is_open:
                self.flush()
                if self.open:
                    self._begin_closing(CLOSE_WAIT_SECONDS)
            self._write_control_frames()
        if self.open and parser.between_messages:
            parser.discard()
            self._parser = None

    def _write_control_frames(self) -> None:
        for data in self._own_parser().protocol.data_to_send():
            if data:
                self._write(data)
        self._hang_up_if_due()

    def _hang_up_if_due(self) -> None:
        if self._parser and self._parser.protocol.eof_sent and self._backlog is None and not self._is_over:
            with suppress(OSError):
                self._sock.shutdown(socket.SHUT_WR)

    def _write(self, data: bytes) -> None:
        try:
            written = os.write(self._fd, data) if self._backlog is None else 0
        except OSError:  # Usually a full buffer. Any other error recurs in `_drain`, which ends the connection.
            written = 0
        if written < len(data) and self._fd >= 0:
            self._keep(memoryview(data)[written:])

    def _keep(self, unwritten: memoryview) -> None:
        if self._backlog is None:
            self._begin_backlog(unwritten)
            self._writer = self._writer or gevent.get_hub().loop.io(self._fd, _WRITE)
            self._writer.start(self._drain)
            return
        self._backlog.append(unwritten)
        self._backlog_bytes += len(unwritten)
        if self._backlog_bytes > self._allowance:
            self._overflow(self._backlog[0])

    def _begin_backlog(self, data: memoryview) -> None:
        self._backlog, self._backlog_bytes = deque([data]), len(data)
        # The write that starts a backlog does not count towards its limit, since catching up a client can be large.
        self._allowance = self._max_backlog + len(data)

    def _overflow(self, half_written: memoryview) -> None:
        if self.open:
            self._begin_backlog(half_written)
            self.close(TOO_SLOW, "too slow a reader: reconnect with `after`")
        else:  # The socket is closing already, and its peer does not even read our pongs.
            self._finish()

    def _drain(self) -> None:
        while self._backlog:
            data = self._backlog[0]
            try:
                written = os.write(self._fd, data)
            except BlockingIOError:
                return
            except OSError:
                self._finish()
                return
            self._backlog_bytes -= written
            if written < len(data):
                self._backlog[0] = data[written:]
                return
            self._backlog.popleft()
        self._backlog = None
        if self._writer:
            self._writer.stop()
        self._hang_up_if_due()

    def _finish(self) -> None:
        if self._is_over:
            return
        # Forget the file descriptor, since a new connection may soon reuse its number.
        self.open, self._fd, self._backlog = False, -1, None
        self._unsent = b""
        for watcher in (self._reader, self._writer, self._timer, self._rest):
            if watcher is not None:
                watcher.close()
        self._is_over = True
        gevent.get_hub().loop.run_callback(self._end)  # Deferred, since the scheduler may be running a table now.

    def _end(self) -> None:
        if self._parser:
            self._parser.discard()
        self._peer.end()
        self._sock.close()
        del self._peer
