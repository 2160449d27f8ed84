"""Advances a sandbox's manual clock in short jobs, since a minute of computers' play can be thousands of events.

The first job carries out the command, whose outcome is the target time. The target is stored with the command's
idempotency key. So a retry, even after a crash half-way, continues to the same target and no further.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from gevent.lock import Semaphore

from ...engine.declare.units import Moment
from ..table.commands import CommandRequest, carry_out
from ..table.live import LiveTable
from ..table.receipts import Accepted
from ..table.rendering import Update
from .jobs import Stored
from .scheduler import Scheduler

A = TypeVar("A")

EVENTS_IN_ONE_JOB = 24


class _Progress(NamedTuple):
    accepted: Accepted
    events: int = 0
    is_done: bool = False


class ManualClocks:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._locks: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        """A lock for each table, so that overlapping requests advance the table's clock one after the other."""

    def advance(self, table_id: str, request: CommandRequest, answer: Callable[[Stored], A]) -> A:
        def answer_if_done(live: LiveTable, update: Update, progress: _Progress) -> A | _Progress:
            if not progress.is_done:
                return progress
            accepted = Accepted(progress.accepted.command, "ok", progress.accepted.replayed, progress.events)
            return answer(Stored(update, accepted, live.tokens))

        with self._locks.setdefault(table_id, Semaphore()):
            found = self._scheduler.call(table_id, partial(_begin, request), answer_if_done)
            while isinstance(found, _Progress):
                found = self._scheduler.call(table_id, partial(_go_on, request, found), answer_if_done)
            return found


def _begin(request: CommandRequest, live: LiveTable, arrived: Moment) -> _Progress:
    return _go_on(request, _Progress(carry_out(request, live, arrived)), live, arrived)


def _go_on(request: CommandRequest, progress: _Progress, live: LiveTable, arrived: Moment) -> _Progress:
    live.viewer(request.token)
    target, before = progress.accepted.outcome, len(live.draft.events)
    # A receipt from an earlier release has no target time, because that release moved the clock in one step.
    is_done = not isinstance(target, int) or live.move_clock_towards(Moment(target), EVENTS_IN_ONE_JOB)
    return _Progress(progress.accepted, progress.events + len(live.draft.events) - before, is_done)
