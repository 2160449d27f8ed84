"""A WebSocket's bytes, after flask-sock has shaken hands.

Reading and writing happen in callbacks of the event loop, and neither ever blocks. So there is one
path for all writes, a slow peer holds up nobody, and a frame costs no greenlet switch.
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
from gevent.event import Event
from websockets.frames import apply_mask  # type: ignore[attr-defined]

from ..work import Work
from .parser import Heard, Parser, is_utf8
from .round_trip import RoundTrip

if TYPE_CHECKING:
    from gevent._types import _IoWatcher as IoWatcher
    from gevent._types import _TimerWatcher as TimerWatcher

READ_BYTES = 2048
FREE_CONTROL_FRAMES = 4
PARSE_SECONDS = 50e-6
"""About what the library's parser costs for one read, such as that of a close."""
CLOSE_WAIT_SECONDS = 1
SLOW_READER_WAIT_SECONDS = 30
NOT_UTF8 = 1007
TOO_SLOW = 4408
_READ, _WRITE = 1, 2
_WHOLE_TEXT, _PONG = 0x81, 0x8A
_PING_HEADER = b"\x89\x04"


@lru_cache(maxsize=4096)
def _text_header(size: int) -> bytes:
    """Packed here, as the library is slow at that."""
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size)
    return struct.pack("!BBH", _WHOLE_TEXT, 126, size) if size < 65536 else struct.pack("!BBQ", _WHOLE_TEXT, 127, size)


class Peer(Protocol):
    def hear(self, data: bytes, is_text: bool) -> None: ...

    def hear_pong(self) -> None: ...

    def hear_noise(self, size: int) -> None:
        """One read has held many frames that are no message."""


class WriteBatch:
    """The connections that have frames to write, so that each gets one write for all of a cycle's frames."""

    def __init__(self) -> None:
        self.waiting: deque[Connection] = deque()

    def flush(self) -> None:
        if self.waiting:
            waiting, self.waiting, now = self.waiting, deque(), time.monotonic()
            for connection in waiting:
                connection.spoke_at = now
                connection.flush()


class Connection:
    __slots__ = (
        *("_allowance", "_backlog", "_backlog_bytes", "_batch", "_done", "_fd", "_max_backlog", "_max_message"),
        *("_parser", "_paused", "_peer", "_reader", "_rest", "_sock", "_timer", "_unheard", "_unsent", "_writer"),
        *("_address", "_work", "open", "ping_wanted", "round_trip", "spoke_at"),
    )

    def __init__(
        self,
        sock: socket.socket,
        batch: WriteBatch,
        max_message: int,
        max_backlog: int,
        peer: Peer,
        work: Work | None,
        address: str,
    ) -> None:
        self.open = True
        self._work, self._address = work, address
        self.spoke_at = math.inf
        self.round_trip = RoundTrip()
        self.ping_wanted = False
        """Has a ping sent with the next frames, which spares it a write of its own."""
        self._sock, self._fd, self._batch, self._peer = sock, sock.fileno(), batch, peer
        self._max_message, self._max_backlog, self._allowance = max_message, max_backlog, max_backlog
        self._parser: Parser | None = None
        self._unheard: list[tuple[bytes, bool]] = []
        """Messages that have been read, and wait while reading is paused. The next is last."""
        self._paused = False
        self._unsent = b""
        self._backlog: deque[memoryview] | None = None
        self._backlog_bytes = 0
        self._done = Event()
        self._reader: IoWatcher = gevent.get_hub().loop.io(self._fd, _READ)
        self._writer: IoWatcher | None = None
        self._timer: TimerWatcher | None = None
        self._rest: TimerWatcher | None = None

    def run(self) -> None:
        """Returns when the socket has closed."""
        self._read_on()
        try:
            self._done.wait()
        finally:
            self._finish()
            if self._parser:
                self._parser.discard()
            del self._peer

    def pause_reading(self) -> None:
        if self.open:
            self._paused = True
            self._reader.stop()

    def resume_reading(self) -> None:
        self._paused = False
        gevent.get_hub().loop.run_callback(self._read_on)

    def rest(self, seconds: float) -> None:
        """Hears nothing more for this long, not even what has been read already."""
        if self.open and self._rest is None:
            self._reader.stop()
            self._rest = gevent.get_hub().loop.timer(seconds)
            self._rest.start(self._await_turn)

    def _await_turn(self) -> None:
        assert self._work is not None
        self._work.put_off(self._address, self._end_rest)

    def _end_rest(self) -> None:
        if self._rest and self.open:
            self._rest.close()
            self._rest = None
            self._read_on()
            if self.open and not (self._paused or self._rest):
                self._read()

    def _read_in_turn(self) -> None:
        """Hundreds of one address's sockets can have something to read at once."""
        if self.open and self._work and self._work.has_had_turn(self._address):
            self.rest(0)
        else:
            self._read()

    def _read_on(self) -> None:
        while self._unheard and self.open and not (self._paused or self._rest):
            self._hear(*self._unheard.pop())
        if not (self._done.is_set() or (self.open and (self._paused or self._rest))):
            self._reader.start(self._read_in_turn if self._work else self._read)  # Starting it twice does no harm.

    def send(self, text: bytes) -> None:
        """Queues a text frame for the next flush."""
        if self._unsent:
            self._unsent += _text_header(len(text)) + text
        elif self.open:
            self._unsent = _text_header(len(text)) + text
            self._batch.waiting.append(self)

    def reply(self, text: bytes) -> None:
        """Whoever is waiting for an answer is written to before those who are only being told."""
        self.send(text)
        self._batch.waiting.appendleft(self)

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
        """Hanging up before the peer has answered shows in a browser as an unclean close."""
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
        # Nearly every read is one whole, short frame. That needs only unmasking, a fraction of the parser's cost.
        is_one_frame = 6 <= size < 132 and data[1] == 0x80 + size - 6
        if not (is_one_frame and self.open and (self._parser is None or self._parser.between_messages)):
            self._parse(data)
        elif data[0] == _WHOLE_TEXT:
            self._hear(apply_mask(data[6:], data[2:6]), True)
        elif data[0] == _PONG:
            self._hear_pong(apply_mask(data[6:], data[2:6]))
        else:
            self._parse(data)

    def _hear(self, data: bytes, is_text: bool) -> None:
        if is_text and not (data.isascii() or is_utf8(data)):
            self.close(NOT_UTF8, "a text frame must be UTF-8")
        else:
            self._peer.hear(data, is_text)

    def _hear_pong(self, payload: bytes) -> None:
        self.round_trip.hear(payload)
        self._peer.hear_pong()

    def _own_parser(self) -> Parser:
        self._parser = self._parser or Parser(self._max_message)
        return self._parser

    def _parse(self, data: bytes) -> None:
        if self._work:
            self._work.charge(self._address, PARSE_SECONDS)
        parser = self._own_parser()
        heard = [*parser.feed(data)]
        if self.open:
            messages = [(payload, kind is Heard.TEXT) for kind, payload in heard if kind in (Heard.TEXT, Heard.BINARY)]
            for kind, payload in heard:
                if kind is Heard.PONG:
                    self._hear_pong(payload)
            self._unheard = messages[::-1]
            self._read_on()
            if len(heard) - len(messages) > FREE_CONTROL_FRAMES:
                self._peer.hear_noise(len(data))
        if parser.protocol.writes:
            if self.open and not parser.is_open:
                self.flush()
                if self.open:
                    self._begin_closing(CLOSE_WAIT_SECONDS)
            self._write_control_frames()

    def _write_control_frames(self) -> None:
        for data in self._own_parser().protocol.data_to_send():
            if data:
                self._write(data)
        self._hang_up_if_due()

    def _hang_up_if_due(self) -> None:
        if self._parser and self._parser.protocol.eof_sent and self._backlog is None and not self._done.is_set():
            with suppress(OSError):
                self._sock.shutdown(socket.SHUT_WR)

    def _write(self, data: bytes) -> None:
        try:
            written = os.write(self._fd, data) if self._backlog is None else 0
        except OSError:  # If it is more than a full buffer, `_drain` meets it again and ends the connection.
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
        self._allowance = self._max_backlog + len(data)  # One large resume is not slowness.

    def _overflow(self, half_written: memoryview) -> None:
        if self.open:
            self._begin_backlog(half_written)
            self.close(TOO_SLOW, "too slow a reader: reconnect with `after`")
        else:  # Pongs pile up even while closing.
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
        if self._done.is_set():
            return
        # The descriptor's number may soon be another connection's.
        self.open, self._fd, self._backlog = False, -1, None
        self._unsent = b""
        for watcher in (self._reader, self._writer, self._timer, self._rest):
            if watcher is not None:
                watcher.close()
        self._done.set()
