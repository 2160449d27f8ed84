"""The two kinds of job at a table: `Call`, for which a greenlet waits, and `FrameJob`, which replies by a callback."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar, cast

from gevent.event import AsyncResult

from ...engine.declare.refusals import Refusal
from ...engine.declare.units import Moment
from ...limits.cpu import current_payer
from ..table.commands import CommandRequest, carry_out
from ..table.live import LiveTable
from ..table.receipts import Accepted
from ..table.rendering import Update
from ..table.tokens import Tokens

D = TypeVar("D")
A = TypeVar("A")


class Stored(NamedTuple):
    """A command whose events are stored, with the state to build its answer from. Do not keep it past that answer."""

    update: Update
    accepted: Accepted
    tokens: Tokens


def answering(answer: Callable[[Stored], A]) -> Callable[[LiveTable, Update, Accepted], A]:
    """Adapts a function that takes `Stored` to the signature of a `Call`'s `answer`."""
    return lambda live, update, accepted: answer(Stored(update, accepted, live.tokens))


class Call(Generic[D, A]):
    """A job whose caller blocks in `wait`. `decide` runs before the commit, and `answer` gets its result afterwards."""

    __slots__ = ("_answer", "_decide", "_decision", "_outcome", "arrived", "payer")

    def __init__(
        self, decide: Callable[[LiveTable, Moment], D], answer: Callable[[LiveTable, Update, D], A], arrived: int
    ) -> None:
        self._decide, self._answer, self.arrived = decide, answer, arrived
        self.payer = current_payer()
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
            # Break the reference cycle through the traceback, which would keep the whole request in memory.
            del self._outcome, outcome


class FrameJob(ABC):
    """A job for one frame from a socket. No greenlet waits for the job, so a move costs no greenlet switch.

    Pings become jobs too, as do frames that are already refused, so that a socket's replies stay in order.
    """

    __slots__ = ("_accepted", "_request", "_token", "arrived", "payer")

    def __init__(self, request: CommandRequest | Refusal | None, token: str | None, payer: str, arrived: int) -> None:
        """Makes the job. `request` is a command, the refusal of a bad frame, or None for a ping."""
        self._request, self._token, self.payer, self.arrived = request, token, payer, arrived
        self._accepted: Accepted | None = None

    def decide(self, live: LiveTable, arrived: Moment) -> None:
        if type(self._request) is CommandRequest:
            self._accepted = carry_out(self._request, live, arrived)
            return
        live.viewer(self._token)
        if isinstance(self._request, Refusal):
            raise self._request

    def answer(self, live: LiveTable, update: Update) -> None:
        self.reply(self._accepted)

    @abstractmethod
    def reply(self, accepted: Accepted | None) -> None: ...

    @abstractmethod
    def refuse(self, refusal: Refusal) -> None: ...
