"""A socket's round trip, measured with WebSocket pings."""

import time
from statistics import median_low

SAMPLES = 5
UNRESPONSIVE_SECONDS = 15
PATIENCE_SECONDS = 2
_WRAP = 2**32


class RoundTrip:
    """Measures one socket's round trip. Each ping carries the time at which it was sent, and the pong echoes it."""

    __slots__ = ("_answered_at", "_asked_at", "_samples", "ms")

    def __init__(self) -> None:
        self.ms: int | None = None
        """The median of the last few samples, so that one late pong changes little."""
        self._samples: tuple[int, ...] = ()
        self._answered_at = time.monotonic()
        self._asked_at = 0.0
        """When the oldest unanswered ping was sent, or 0 if there is none."""

    @property
    def settled(self) -> bool:
        return len(self._samples) == SAMPLES and not self.wavers

    @property
    def wavers(self) -> bool:
        """Whether the latest sample is so far from the median that the network's delay may have changed."""
        return self.ms is not None and abs(self._samples[-1] - self.ms) > max(40, self.ms // 3)

    def is_silent(self, moment: float) -> bool:
        """Whether the last pong will be more than `UNRESPONSIVE_SECONDS` old at that moment."""
        return moment - self._answered_at > UNRESPONSIVE_SECONDS

    def responsive(self, now: float) -> bool:
        is_overdue = self._asked_at and now - self._asked_at > PATIENCE_SECONDS
        return not (is_overdue and self.is_silent(now))

    def ask(self) -> bytes:
        now = time.monotonic()
        self._asked_at = self._asked_at or now
        return (int(now * 1000) % _WRAP).to_bytes(4)

    def hear(self, payload: bytes) -> None:
        now = time.monotonic()
        ms = (int(now * 1000) - int.from_bytes(payload)) % _WRAP
        if len(payload) == 4 and ms < 60_000:  # Ignore a pong that answers no ping of ours: it is a keep-alive.
            self._samples = (*self._samples[1 - SAMPLES :], ms)
            self.ms, self._answered_at, self._asked_at = median_low(self._samples), now, 0.0
