"""One turn of work at a table: the jobs that were waiting, decided together and answered together."""

from dataclasses import dataclass, field

from ..engine.refusals import Refusal
from ..engine.units import Moment
from ..store.base import Append
from .faults import Faults, contained
from .jobs import Job
from .live import Annotator, LiveTable


@dataclass(slots=True)
class Turn:
    live: LiveTable
    jobs: list[Job]
    must_read_log: bool
    """Whether another node may have written since this one last looked. Even a refusal rests on the whole log."""
    decided: bool = False
    refusals: dict[int, Refusal] = field(default_factory=dict)

    def decide(self, store_now: int, reading_now: int, annotators: list[Annotator]) -> Append | None:
        """Returns what must be put to the store before anyone is answered."""
        live, timer = self.live, self.live.timer
        live.begin(store_now)
        for index, job in enumerate(self.jobs):
            arrived = Moment(timer.now - max(reading_now - job.arrived, 0))
            if timer.due is not None and timer.due <= arrived:
                live.tick(arrived)
            try:
                job.decide(live, arrived)
            except Refusal as refusal:
                self.refusals[index] = refusal
        live.tick(timer.now)
        self.decided = True
        return live.seal(annotators) or (live.question() if self.must_read_log else None)

    def answer(self, append: Append | None, faults: Faults) -> None:
        """Tells the listeners, and then the callers."""
        live = self.live
        if append and append.entry:
            update = live.stored(append.entry, append.snapshot is not None)
        elif live.replica.state:
            update = live.update()
        for index, job in enumerate(self.jobs):
            if index in self.refusals:
                _refuse(job, self.refusals[index])
                continue
            try:
                job.answer(live, update)
            except Exception as error:
                _refuse(job, faults.refusal(f"table {live.id}", error))

    def refuse(self, refusal: Refusal) -> None:
        for job in self.jobs:
            _refuse(job, refusal)


def _refuse(job: Job, refusal: Refusal) -> None:
    with contained("a refusal"):
        job.refuse(refusal)
