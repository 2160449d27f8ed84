"""A unit of work at a table, and the kind on which a request's greenlet waits."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Generic, Protocol, TypeVar, cast

from gevent.event import AsyncResult

from ...engine.declare.refusals import Refusal
from ...engine.declare.units import Moment
from ...store.base import Store
from ..payer import PAYER
from ..table.context import TableContext
from ..table.live import LiveTable
from ..table.rendering import Update

D = TypeVar("D")
A = TypeVar("A")


class Job(Protocol):
    arrived: int
    """By the reading clock."""
    payer: str
    """The address that is charged for it."""
    is_long: bool
    """Whether deciding it pauses for other tables, and so must happen beside the loop."""

    def decide(self, live: LiveTable, arrived: Moment) -> None:
        """May raise a Refusal. It is run again if another node got to the log first, so it tells nobody."""

    def answer(self, live: LiveTable, update: Update) -> None:
        """Called once the decision is stored, and listeners have been told. May raise a Refusal."""

    def refuse(self, refusal: Refusal) -> None: ...


class Tables(Protocol):
    """What the runtime's higher parts need of the node: a way to reach any table."""

    context: TableContext
    store: Store
    costly: Callable[[], AbstractContextManager[None]]

    def call(
        self, table_id: str, decide: Callable[[LiveTable, Moment], D], answer: Callable[[LiveTable, Update, D], A]
    ) -> A: ...


class Call(Generic[D, A]):
    __slots__ = ("_answer", "_decide", "_decision", "_outcome", "arrived", "is_long", "payer")

    def __init__(
        self,
        decide: Callable[[LiveTable, Moment], D],
        answer: Callable[[LiveTable, Update, D], A],
        arrived: int,
        is_long: bool,
    ) -> None:
        self._decide, self._answer, self.arrived, self.is_long = decide, answer, arrived, is_long
        self.payer = PAYER.get()
        self._outcome: AsyncResult[A | Refusal] = AsyncResult()

    def decide(self, live: LiveTable, arrived: Moment) -> None:
        self._decision = self._decide(live, arrived)

    def answer(self, live: LiveTable, update: Update) -> None:
        self._outcome.set(self._answer(live, update, self._decision))

    def refuse(self, refusal: Refusal) -> None:
        self._outcome.set(refusal)

    def wait(self) -> A:
        outcome = self._outcome.get()
        if not isinstance(outcome, Refusal):
            return cast(A, outcome)
        try:
            raise outcome
        finally:
            # Its traceback holds this frame. As a cycle, the whole request would wait for `gc`.
            del self._outcome, outcome
