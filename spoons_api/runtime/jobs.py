"""A unit of work at a table, and the kind on which a request's greenlet waits."""

import time
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar, cast

from gevent.event import AsyncResult

from ..engine.refusal import Refusal
from .live import LiveTable
from .render import Update

D = TypeVar("D")
A = TypeVar("A")


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class Job(Protocol):
    arrived: int
    """By `monotonic_ms`."""

    def decide(self, live: LiveTable, arrived: int) -> None:
        """May raise a Refusal. It is run again if another node got to the log first, so it tells nobody."""

    def answer(self, live: LiveTable, update: Update) -> None:
        """Called once the decision is stored, and listeners have been told. May raise a Refusal."""

    def refuse(self, refusal: Refusal) -> None: ...


class Call(Generic[D, A]):
    __slots__ = ("_answer", "_decide", "_decision", "_outcome", "arrived")

    def __init__(self, decide: Callable[[LiveTable, int], D], answer: Callable[[LiveTable, Update, D], A]) -> None:
        self._decide, self._answer = decide, answer
        self._outcome: AsyncResult[A | Refusal] = AsyncResult()
        self.arrived = monotonic_ms()

    def decide(self, live: LiveTable, arrived: int) -> None:
        self._decision = self._decide(live, arrived)

    def answer(self, live: LiveTable, update: Update) -> None:
        self._outcome.set(self._answer(live, update, self._decision))

    def refuse(self, refusal: Refusal) -> None:
        self._outcome.set(refusal)

    def wait(self) -> A:
        outcome = self._outcome.get()
        if isinstance(outcome, Refusal):
            raise outcome
        return cast(A, outcome)
