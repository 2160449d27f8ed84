"""Limits a strategy to the speed of a built-in computer player, both in the arena and at a live table.

A "cue" is a reason for a seat to move, such as a card to pass, and is named after that move. `due_times` maps each of a
seat's cues to the time at which a built-in computer would act on it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

ASK_AGAIN_MS = 1000
ANY_MOVE = "any"
"""The cue for a seat that has a legal move which no built-in computer would make, such as ending a peek early."""


@dataclass(slots=True)
class Pacer:
    """Decides when to ask a strategy for its next move. It remembers when it last asked, and that view's `seq`."""

    asked_at: int = 0
    asked_seq: int = -1

    def next_ask(self, due_times: Mapping[str, int], seq: int) -> int | None:
        """Returns when to ask the strategy about the view with this `seq`, or None if the seat has no move."""
        if not due_times:
            return None
        if seq != self.asked_seq:
            return min(due_times.values())
        # The strategy has already declined to move on this view, so ask again only after some time has passed.
        again = self.asked_at + ASK_AGAIN_MS
        return min(due if due > self.asked_at else again for due in due_times.values())

    def asked(self, now: int, seq: int) -> None:
        self.asked_at, self.asked_seq = now, seq


def too_early(move: str, due_times: Mapping[str, int], now: int) -> bool:
    """Whether a move is not due yet. Otherwise a strategy that is asked because a pass is due could grab early."""
    return due_times.get(move, now) > now
