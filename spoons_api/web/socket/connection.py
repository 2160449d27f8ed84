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
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.event import Event
from websockets.frames import Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import Protocol, Side, State

READ_BYTES = 8192
CLOSE_WAIT_SECONDS = 1
SLOW_READER_WAIT_SECONDS = 30
TOO_SLOW = 4408
_READ, _WRITE = 1, 2
_SHORT_HEADER, _MEDIUM_HEADER, _LONG_HEADER = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))
_TEXT, _BINARY, _CONT = Opcode.TEXT, Opcode.BINARY, Opcode.CONT


class WriteBatch:
    """The connections that have frames to write, so that each gets one write for all of a cycle's frames."""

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
        *("_allowance", "_backlog", "_backlog_bytes", "_done", "_fd", "_fragments", "_is_text", "_max_backlog"),
        *("_on_message", "_batch", "_protocol", "_reader", "_sock", "_timer", "_unsent", "_writer", "open"),
        *("_between_messages", "_in_fragments", "_unparsed", "spoke_at"),
    )

    def __init__(
        self,
        sock: Any,
        batch: WriteBatch,
        max_message: int,
        max_backlog: int,
        on_message: Callable[[bytes, bool], None],
    ) -> None:
        self.open = True
        self.spoke_at = math.inf
        self._sock, self._fd, self._batch, self._on_message = sock, sock.fileno(), batch, on_message
        self._protocol = Protocol(Side.SERVER, state=State.OPEN, max_size=max_message)
        self._max_backlog = self._allowance = max_backlog
        self._fragments, self._is_text, self._in_fragments = bytearray(), True, False
        self._unparsed, self._between_messages = 0, True
        self._unsent = b""
        self._backlog: deque[bytes | memoryview] | None = None
        self._backlog_bytes = 0
        self._done = Event()
        self._reader: Any = gevent.get_hub().loop.io(self._fd, _READ)
        self._writer: Any = None
        self._timer: Any = None

    def run(self) -> None:
        """Returns when the socket has closed."""
        self.resume_reading()
        try:
            self._done.wait()
        finally:
            self._finish()
            # Both are reference cycles, which would outlive the socket until a full collection.
            self._protocol.parser.close()
            del self._on_message

    def pause_reading(self) -> None:
        if self.open:
            self._reader.stop()

    def resume_reading(self) -> None:
        if not self._done.is_set() and not self._reader.active:
            self._reader.start(self._read)

    def send(self, text: bytes) -> None:
        """Queues a text frame for the next flush. Its header is packed here, as the library is slow at that."""
        if not self.open:
            return
        if not self._unsent:
            self._batch.waiting.append(self)
        size = len(text)
        if size < 126:
            self._unsent += _SHORT_HEADER(0x81, size) + text
        else:
            self._unsent += (_MEDIUM_HEADER(0x81, 126, size) if size < 65536 else _LONG_HEADER(0x81, 127, size)) + text

    def flush(self) -> None:
        if self._unsent:
            data, self._unsent = self._unsent, b""
            self._write(data)

    def close(self, code: int, reason: str) -> None:
        if not self.open:
            return
        self.flush()
        if self.open:
            if self._protocol.state is State.OPEN:  # The peer's own close may have come in the same read.
                self._protocol.send_close(code, reason.encode()[:120].decode(errors="ignore"))
            self._begin_closing(SLOW_READER_WAIT_SECONDS if code == TOO_SLOW else CLOSE_WAIT_SECONDS)
            self._write_control_frames()

    def _begin_closing(self, patience: float) -> None:
        """Hanging up before the peer has answered shows in a browser as an unclean close."""
        self.open = False
        self._unsent = b""
        self.resume_reading()
        self._timer = gevent.get_hub().loop.timer(patience)
        self._timer.start(self._finish)

    def _read(self) -> None:
        try:
            data = os.read(self._fd, READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._finish()
            return
        # Nearly every read is one whole, short text frame. That needs only unmasking, a fraction of the parser's cost.
        if self._between_messages and 6 <= len(data) < 132 and data[0] == 0x81 and data[1] == 0x80 + len(data) - 6:
            if self.open:
                self._on_message(apply_mask(data[6:], data[2:6]), True)
        else:
            self._parse(data)

    def _parse(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        self._unparsed += len(data)
        frame: Any
        for frame in protocol.events_received():
            opcode, size = frame.opcode, len(frame.data)
            self._unparsed -= size + (6 if size < 126 else 8 if size < 65536 else 14)
            if not self.open:
                break
            if opcode is _TEXT and frame.fin:
                self._on_message(bytes(frame.data), True)
            elif opcode is _TEXT or opcode is _BINARY or opcode is _CONT:
                self._fragment(frame)
        self._between_messages = self._unparsed == 0 and not self._in_fragments
        if protocol.writes:
            if self.open and protocol.state is not State.OPEN:
                self.flush()
                if self.open:
                    self._begin_closing(CLOSE_WAIT_SECONDS)
            self._write_control_frames()

    def _fragment(self, frame: Any) -> None:
        if frame.opcode is not _CONT:
            self._is_text = frame.opcode is _TEXT
        self._fragments += frame.data
        self._in_fragments = not frame.fin
        if frame.fin:
            message, self._fragments = bytes(self._fragments), bytearray()
            self._on_message(message, self._is_text)

    def _write_control_frames(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self._write(data)
        self._hang_up_if_due()

    def _hang_up_if_due(self) -> None:
        if self._protocol.eof_sent and self._backlog is None and not self._done.is_set():
            with suppress(OSError):
                self._sock.shutdown(socket.SHUT_WR)

    def _write(self, data: bytes) -> None:
        if self._backlog is not None:
            self._backlog.append(data)
            self._backlog_bytes += len(data)
            if self._backlog_bytes > self._allowance:
                self._overflow(self._backlog[0])
            return
        written = self._try_write(data)
        if written is not None and written < len(data):
            self._begin_backlog(memoryview(data)[written:])
            self._writer = self._writer or gevent.get_hub().loop.io(self._fd, _WRITE)
            self._writer.start(self._drain)

    def _begin_backlog(self, data: bytes | memoryview) -> None:
        self._backlog, self._backlog_bytes = deque([data]), len(data)
        self._allowance = self._max_backlog + len(data)  # One large resume is not slowness.

    def _overflow(self, half_written: bytes | memoryview) -> None:
        if self.open:
            self._begin_backlog(half_written)
            self.close(TOO_SLOW, "too slow a reader: reconnect with `after`")
        else:  # Pongs pile up even while closing.
            self._finish()

    def _try_write(self, data: bytes | memoryview) -> int | None:
        if self._fd < 0:
            return None
        try:
            return os.write(self._fd, data)
        except BlockingIOError:
            return 0
        except OSError:
            self._finish()
            return None

    def _drain(self) -> None:
        while self._backlog:
            data = self._backlog[0]
            written = self._try_write(data)
            if written is None:
                return
            self._backlog_bytes -= written
            if written < len(data):
                self._backlog[0] = memoryview(data)[written:]
                return
            self._backlog.popleft()
        self._backlog = None
        self._writer.stop()
        self._hang_up_if_due()

    def _finish(self) -> None:
        if self._done.is_set():
            return
        # The descriptor's number may soon be another connection's.
        self.open, self._fd, self._backlog = False, -1, None
        self._unsent = b""
        for watcher in (self._reader, self._writer, self._timer):
            if watcher is not None:
                watcher.close()
        self._done.set()
