"""The time in which this process has been reading, and the sharing of the loop by long work."""

import time
import weakref
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeVar

import gevent
from gevent.event import Event

from .payer import PAYER

T = TypeVar("T")

PULSE_MS = 20
STALL_MS = 50
SLICE_SECONDS = 0.002
FREED_AT_ONCE = 100


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class ReadingClock:
    """Stands still while the process is frozen or the loop is held up. Arrivals are stamped by it."""

    __slots__ = ("_seen", "_started", "lost_ms")

    def __init__(self) -> None:
        self._started = self._seen = monotonic_ms()
        self.lost_ms = 0

    def now(self) -> int:
        now = time.monotonic_ns() // 1_000_000
        if now - self._seen > STALL_MS:
            self.lost_ms += now - self._seen - PULSE_MS
        self._seen = now
        return now - self.lost_ms

    def uptime_ms(self) -> int:
        return monotonic_ms() - self._started

    def run(self) -> None:
        """Without a pulse, a quiet spell could not be told from a stall."""
        while True:
            gevent.sleep(PULSE_MS / 1000)
            self.now()


class _Slices:
    """All long work shares one slice of time for each pass of the loop, however much of it there is."""

    def __init__(self) -> None:
        self._ends = 0.0
        self._lines: dict[str, deque[Event]] = {}
        """By payer, the next first. They take turns, so that a little work never waits for the end of a lot."""
        self._usher: gevent.Greenlet[[], None] | None = None

    def pause(self) -> None:
        """Long work calls this often. It is for a greenlet beside the loop, never for a job."""
        if time.perf_counter() > self._ends:
            called = Event()
            self._lines.setdefault(PAYER.get(), deque()).append(called)
            self._usher = self._usher or gevent.spawn(self._call_in_turn)
            called.wait()

    def _call_in_turn(self) -> None:
        while self._lines:
            gevent.sleep(SLICE_SECONDS / 10)  # With no time at all, gevent would not look at the sockets.
            self._ends = time.perf_counter() + SLICE_SECONDS
            while self._lines and time.perf_counter() < self._ends:
                payer = next(iter(self._lines))
                line = self._lines.pop(payer)
                line.popleft().set()
                if line:
                    self._lines[payer] = line
                gevent.sleep(0)


pause = _Slices().pause


def in_slices(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        yield item
        pause()


def free_in_slices(items: list[T], after: object) -> None:
    """Empties the list once its owner has gone. Thousands of decoded events take tens of milliseconds to free."""

    def empty() -> None:
        while items:
            pause()
            del items[-FREED_AT_ONCE:]

    if len(items) > FREED_AT_ONCE:
        weakref.finalize(after, gevent.spawn, empty)
