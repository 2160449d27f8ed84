"""Holds a strategy to a computer's pace, in the arena and at a live table alike."""

from collections.abc import Mapping
from dataclasses import dataclass

ASK_AGAIN_MS = 1000
ANY_MOVE = "any"
"""The cue of a seat that could move where no computer would: to end a look early, say."""


@dataclass(slots=True)
class Pacer:
    """`dues` says, by cue, when a computer in this seat would act. `seq` is that of the seat's view."""

    asked_at: int = 0
    asked_seq: int = -1

    def next_ask(self, dues: Mapping[str, int], seq: int) -> int | None:
        if not dues:
            return None
        if seq != self.asked_seq:
            return min(dues.values())
        # It has seen this view and let it go by, so only time can change its mind.
        again = self.asked_at + ASK_AGAIN_MS
        return min(due if due > self.asked_at else again for due in dues.values())

    def asked(self, now: int, seq: int) -> None:
        self.asked_at, self.asked_seq = now, seq


def too_early(move: str, dues: Mapping[str, int], now: int) -> bool:
    """Whether a move is not due yet. Without this check, a strategy that is asked to pass could grab too soon."""
    return dues.get(move, now) > now
