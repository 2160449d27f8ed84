"""A live table's place in the node's schedule, and one turn of work on it."""

from dataclasses import dataclass

from ..engine.refusal import Refusal
from ..store.base import Append
from .jobs import Job
from .live import LiveTable, Services


@dataclass(slots=True)
class Turn:
    live: "Resident"
    jobs: list[Job]
    checked: bool
    """Whether the log has been read since these jobs arrived."""
    refusals: dict[int, Refusal] | None = None
    """None until the jobs are decided."""

    def decide(self, now: int, offset: int) -> Append | None:
        """What must be put to the store before anyone is answered. `offset` turns an arrival into the store's time."""
        live, self.refusals = self.live, {}
        live.begin(now)
        for index, job in enumerate(self.jobs):
            arrived = min(job.arrived + offset, now)
            if live.due is not None and live.due <= arrived:
                live.tick(arrived)
            try:
                job.decide(live, arrived)
            except Refusal as refusal:
                self.refusals[index] = refusal
        live.tick(now)
        append = live.seal()
        if append is None and live.store.shared and not self.checked:
            return live.question()  # Even a read or a refusal must rest on the whole log.
        return append


class Resident(LiveTable):
    __slots__ = ("alarm", "busy", "checked", "heard_of", "jobs", "stale", "wanted_at", "watched")

    def __init__(self, table_id: str, services: Services) -> None:
        super().__init__(table_id, services)
        self.jobs: list[Job] = []
        self.alarm: int | None = None
        self.busy = False
        """Whether a turn is under way."""
        self.stale = True
        """Whether it must be loaded from the store."""
        self.checked = False
        """Whether nothing has asked for a look at the log since an unfinished turn began."""
        self.heard_of = 0
        """The furthest position that another node is said to have written."""
        self.watched = False
        self.wanted_at = 0

    def take_turn(self) -> Turn:
        turn = Turn(self, self.jobs, self.checked)
        self.jobs, self.busy, self.checked, self.heard_of = [], True, True, 0
        return turn

    def question(self) -> Append:
        """Asks whether the log ends where this copy does, and if not, for the rest."""
        return Append(self.id, self.head, None)
