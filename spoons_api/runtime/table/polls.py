"""What a table remembers between one token's long polls."""

from dataclasses import dataclass

from .listeners import Presence

SAMPLES = 5


@dataclass(slots=True)
class PollHistory:
    presence: Presence | None = None
    """What the last poll was told, so that no change falls between two polls."""
    _round_trips: tuple[int, ...] = ()
    _awaited: tuple[int, int] | None = None
    """The `seq` of the last answer with events, and when it was sent."""
    _public_seq: int = 0

    @property
    def round_trip(self) -> int | None:
        """The shortest recent time from an answer to the next poll. A longer one includes the client's own work."""
        return min(self._round_trips, default=None)

    def note_answer(self, seq: int, public_seq: int, now: int) -> None:
        """Starts timing a round trip, if the answer has a public event.

        Round trips are public, so timing an answer of private events alone would show others that it had been sent.
        """
        self._awaited = (seq, now) if public_seq > self._public_seq else None
        self._public_seq = public_seq

    def note_poll(self, after: int | None, arrived: int) -> None:
        if self._awaited and self._awaited[0] == after:
            self._round_trips = (*self._round_trips[1 - SAMPLES :], max(arrived - self._awaited[1], 0))
        self._awaited = None
