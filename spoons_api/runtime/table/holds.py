"""Queues the moves that the options `level_lag` and `min_move_ms` delay, to be decided when the delay ends."""

from typing import Generic, TypeVar

from ...engine.declare.refusals import RateLimited
from ...engine.declare.units import Moment, Viewer

J = TypeVar("J")

HELD_PER_SEAT = 8


class Held(Exception):
    """Raised in place of deciding a move that must wait."""

    def __init__(self, seat: Viewer, until: Moment) -> None:
        self.seat, self.until = seat, until


class Holds(Generic[J]):
    """One table's held moves, in a queue for each seat. A whole queue is released when its first move is due."""

    __slots__ = ("lines", "until")

    def __init__(self) -> None:
        self.lines: dict[Viewer, list[J]] = {}
        self.until: dict[Viewer, Moment] = {}

    def queue_behind(self, seat: Viewer) -> None:
        """Raises Held if the seat has a move waiting, so that its moves keep their order."""
        if line := self.lines.get(seat):
            if len(line) >= HELD_PER_SEAT:
                raise RateLimited(f"{HELD_PER_SEAT} of your moves are being held. Wait for a reply.", retry_after=1)
            raise Held(seat, self.until[seat])

    def add(self, job: J, held: Held) -> None:
        self.lines.setdefault(held.seat, []).append(job)
        self.until[held.seat] = held.until

    def release(self, due_by: float = float("inf")) -> list[J]:
        """Removes and returns the moves of each queue that is due, the earliest queue first."""
        jobs = []
        for seat in sorted(self.until, key=self.until.__getitem__):
            if self.until[seat] <= due_by:
                del self.until[seat]
                jobs += self.lines.pop(seat)
        return jobs
