"""One turn of work at a table: the jobs that were waiting, decided together and answered together."""

import time

from msgspec import Struct

from ...engine.declare.refusals import Refusal
from ...engine.declare.units import Moment
from ...store.base import Append
from ..faults import Faults, contained
from ..table.draft import Annotator
from ..table.holds import Held
from ..table.live import Job, LiveTable


class Turn(Struct):
    live: LiveTable
    jobs: list[Job]
    must_read_log: bool
    """Whether to look for other nodes' writes before answering. On stale state, even a refusal may be wrong."""
    decided: bool = False
    seconds: float = 0
    """How long the turn has spent deciding and answering, without the wait for the store."""
    commander: str = ""
    """The address that sent the turn's last accepted command."""
    refusals: dict[Job, Refusal] = {}

    def decide(self, now: int, reading_now: int, annotators: list[Annotator]) -> Append | None:
        """Decides the jobs and the due deadlines in order. Returns what must be stored before anyone is answered."""
        live, timer = self.live, self.live.timer
        began = time.perf_counter()
        live.begin(now)
        if live.holds.lines and (released := live.holds.release(timer.now)):
            self.jobs, self.must_read_log = released + self.jobs, live.context.store.peers is not None
        for job in self.jobs[:]:
            arrived = Moment(timer.now - max(reading_now - job.arrived, 0))
            live.tick(arrived)
            try:
                accepted = live.draft.commands
                job.decide(live, arrived)
                if live.draft.commands > accepted:
                    self.commander = job.payer
            except Refusal as refusal:
                self.refusals[job] = refusal.with_traceback(None)
                # Drop the chained exception too: a traceback would form a reference cycle with this turn.
                refusal.__context__ = None
            except Held as held:
                self.jobs.remove(job)
                live.holds.add(job, held)
        live.tick(timer.now)
        self.decided = True
        append = live.draft.seal(live.replica, live.context, annotators)
        self.seconds = time.perf_counter() - began
        return append or (live.head_check() if self.must_read_log else None)

    def answer(self, append: Append | None, faults: Faults) -> None:
        """Sends the turn's events to the table's listeners, and then answers or refuses each job."""
        live, began = self.live, time.perf_counter()
        if append and append.entry:
            update = live.stored(append.entry, append.snapshot)
        elif live.replica.state:
            update = live.update()
        for job in self.jobs:
            if job in self.refusals:
                _refuse(job, self.refusals[job])
                continue
            try:
                job.answer(live, update)
            except Exception as error:
                _refuse(job, faults.refusal(f"table {live.id}", error))
        self.seconds += time.perf_counter() - began

    def unanswered(self) -> list[Job]:
        """Returns the turn's jobs followed by the table's held moves, so that each player's moves stay in order."""
        return self.jobs + self.live.holds.release()

    def refuse(self, refusal: Refusal) -> None:
        for job in self.unanswered():
            _refuse(job, refusal)


def _refuse(job: Job, refusal: Refusal) -> None:
    with contained("a refusal"):
        job.refuse(refusal)
