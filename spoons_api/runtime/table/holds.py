"""Moves that wait for `level_lag` or `min_move_ms`. A held move is an ordinary one that arrives later."""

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
    """One table's held moves, in a line for each seat. When a line's first move is due, all are decided again."""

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
        """Takes out the lines that are due, the earliest first."""
        jobs = []
        for seat in sorted(self.until, key=self.until.__getitem__):
            if self.until[seat] <= due_by:
                del self.until[seat]
                jobs += self.lines.pop(seat)
        return jobs
