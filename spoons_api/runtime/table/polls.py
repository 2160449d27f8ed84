"""Remembers each token's recent long polls, chiefly to measure their round trip (rule L5 in docs/rules.md).

Theory of operation
-------------------
A client polls again as soon as it has an answer, with that answer's `seq` as its `after`. So the time from an answer to
the next poll is one round trip.

The answer and the poll may be at different nodes. Each node therefore posts its `PollTimes` to the others with its
presence, and the node that received the poll does the subtraction. Times are read from the store's clock, which all
nodes share.

Round trips are public, so they must not show who was sent a private event. Only the first answer to carry a public
event is timed, and each measurement is filed under that event's `public_seq`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from .listeners import Presence

SAMPLES = 5


class Answer(NamedTuple):
    """The time and the last event number of a long poll's answer, kept to measure the client's round trip."""

    public_seq: int
    """The number of public events at the table when the answer was sent."""
    seq: int
    sent_at: int


class Poll(NamedTuple):
    after: int | None
    arrived_at: int
    waits: bool
    """Whether the poll asked to wait for events. If not, it is not timed, as its client may sleep between polls."""


class PollTimes(Struct):
    """What one node knows of the timing of one token's polls."""

    answer: Answer | None = None
    """The first answer that carried the latest public event."""
    round_trips: dict[int, int] = {}
    """The latest round trips in ms, keyed by the `public_seq` of the answer that was timed."""


def poll_round_trip(at_each_node: Iterable[PollTimes]) -> int | None:
    """Returns the shortest recent round trip in ms, since longer ones include the client's own processing time."""
    measures = [measure for times in at_each_node for measure in times.round_trips.items()]
    latest = sorted({public_seq for public_seq, _ in measures})[-SAMPLES:]
    return min((ms for public_seq, ms in measures if public_seq in latest), default=None)


@dataclass(slots=True)
class PollHistory:
    presence: Presence | None = None
    """The presence sent in the last answer, so that the next poll can detect a change since then."""
    times: PollTimes = field(default_factory=PollTimes)
    _poll: Poll | None = None
    """The latest poll to reach this node. A repeat with the same `after` does not replace it."""

    def note_poll(self, poll: Poll) -> None:
        if self._poll is None or self._poll.after != poll.after:
            self._poll = poll
            self._measure()

    def note_answer(self, answer: Answer) -> None:
        """Records an answer that any node sent. Another node's report may arrive after the client's next poll."""
        known = self.times.answer
        if known is None or (answer.public_seq, -answer.sent_at) > (known.public_seq, -known.sent_at):
            self.times.answer = answer
            self._measure()

    def _measure(self) -> None:
        answer, poll, round_trips = self.times.answer, self._poll, self.times.round_trips
        if answer and poll and poll.waits and poll.after == answer.seq and poll.arrived_at >= answer.sent_at:
            round_trips.setdefault(answer.public_seq, poll.arrived_at - answer.sent_at)
            if len(round_trips) > SAMPLES:
                del round_trips[min(round_trips)]
