"""Shares the event loop among clients' IP addresses, so that no address can keep another waiting.

Theory of operation
-------------------
The event loop works in passes. In each pass it asks the kernel which sockets are ready, and runs the code that was
waiting for them. A new move is noticed only at the start of a pass, so passes must be short.

A ledger records the CPU time that each address owes. Work is charged to an address as it is done, and each pass pays
off 2 ms, which is called a share. An address that owes more than one share is "over its share", and its further work is
queued.

Each address has its own queue, and while that queue is not empty, all the address's new work joins it. The queues are
served round-robin in every second pass, for 2 ms in all. The pass between is left to everyone else. Nothing sleeps, so
queued work runs at full speed when nobody else wants the loop.

Three kinds of work use the ledger and the queues:

- A greenlet, such as a request's, runs `on_behalf_of` an address and is timed whenever it runs. It waits in the queue
  by calling `yield_to_loop()`. That call does nothing outside `on_behalf_of`, so it never interrupts the scheduler.
- A WebSocket is read in a callback of the loop, which cannot wait. The callback charges an estimate, and calls `defer`.
- The scheduler charges for each batch of jobs that it runs at a table, and also calls `defer`.

Shares only delay work. Each address also has a budget, a token bucket of CPU milliseconds, which can refuse work. The
budget counts costly requests and requests without a player's or host's token, so it never stops a game.
"""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import gevent
import greenlet
from gevent.hub import Waiter
from gevent.lock import Semaphore
from gevent.threadpool import ThreadPool

from ..engine.declare.refusals import RateLimited
from ..settings import Settings
from .rates import Rate

T = TypeVar("T")

NOBODY = ""
THE_SERVICE, THE_OPERATOR = "the service", "the operator"
"""Names that are charged in place of an address: for upkeep, and for requests with the operator's key.

Neither has a budget.
"""

SHARE_SECONDS = 0.002
MOST_SHARES_OWED = 10
BUDGET_BURST_SECONDS = 30
BUDGET_PATIENCE_SECONDS = 1
COSTLY_PATIENCE_SECONDS = 10
THREAD_SWITCH_SECONDS = 0.0002
"""The longest that the loop waits for the GIL while `in_thread` works. Python's default of 5 ms would stall it."""


class _Payer(NamedTuple):
    limiter: "CpuLimiter"
    address: str
    is_budgeted: bool


_PAYER: ContextVar[_Payer | None] = ContextVar("payer", default=None)


class CpuLimiter:
    def __init__(self, settings: Settings) -> None:
        self.enabled, allowed_ms = settings.rate_limits, settings.work_ms_per_second
        self._loop = gevent.get_hub().loop
        self._ledger: dict[str, float] = {}
        """For each address, the event loop's iteration by which the CPU time that it owes will be paid off."""
        self._queue: dict[str, deque[Callable[[], object]]] = {}
        self._next_pass = self._loop.timer(0)
        self._serve_in_pass = 0
        self._being_served = NOBODY
        self._budget = Rate(
            allowed_ms, BUDGET_BURST_SECONDS * allowed_ms, "costly requests from this address", self.enabled
        )
        self._costly_locks: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._running: _Payer | None = None
        self._running_since = 0.0
        if self.enabled:
            greenlet.settrace(self.meter)

    def charge(self, address: str, seconds: float, is_budgeted: bool = False) -> None:
        if self.enabled:
            this_pass = self._loop.iteration
            paid_off = max(self._ledger.get(address, 0), this_pass) + seconds / SHARE_SECONDS
            self._ledger[address] = min(paid_off, this_pass + 1 + MOST_SHARES_OWED)
            if is_budgeted:
                self._budget.charge(address, 1000 * seconds)

    def is_over_share(self, address: str) -> bool:
        """Whether this address has used its share of the loop, so that its next work must be queued."""
        has_line = address in self._queue and address != self._being_served
        return self.enabled and (has_line or self._ledger.get(address, 0) > self._loop.iteration + 1)

    def defer(self, address: str, action: Callable[[], object]) -> None:
        """Queues an action until the address is within its share of the loop again. The action must not block."""
        if not self._queue:
            self._serve_in_pass = self._loop.iteration + 2
            self._next_pass.start(self._serve_queue)
        self._queue.setdefault(address, deque()).append(action)

    @contextmanager
    def on_behalf_of(self, address: str, is_budgeted: bool = False) -> Iterator[None]:
        """Charges the address for the CPU time that this greenlet uses inside the `with` block."""
        earlier = _PAYER.set(_Payer(self, address, is_budgeted) if self.enabled and address else None)
        self.meter()
        try:
            yield
        finally:
            _PAYER.reset(earlier)
            self.meter()

    @contextmanager
    def costly(self) -> Iterator[None]:
        """Runs the `with` block once the address's earlier costly requests have ended and its CPU budget allows.

        The cost is known only afterwards, so requests that ran in parallel could overspend the budget.
        """
        address = current_payer()
        if address in (NOBODY, THE_OPERATOR):
            yield
            return
        lock = self._costly_locks.setdefault(address, Semaphore())
        if not lock.acquire(timeout=COSTLY_PATIENCE_SECONDS):
            raise RateLimited("Too many costly requests from this address are waiting. Send fewer.", retry_after=1)
        try:
            self.wait_for_budget(address)
            with self.on_behalf_of(address, is_budgeted=True):
                yield_to_loop()
                yield
        finally:
            lock.release()

    def wait_for_budget(self, address: str) -> None:
        """Sleeps if the address is a little over its CPU budget, and raises RateLimited if it is far over."""
        if (seconds := self._budget.wait(address)) > BUDGET_PATIENCE_SECONDS:
            self._budget.check(address)
        elif seconds:
            gevent.sleep(seconds)

    def meter(self, *switch: object) -> None:
        """Charges the CPU time since the last call to the address whose work was running.

        This is greenlet's trace function, so it runs at every switch, in the greenlet that is switched to.
        """
        payer, running = _PAYER.get(), self._running
        if payer or running:
            now = time.thread_time()
            if running:
                self.charge(running.address, now - self._running_since, running.is_budgeted)
            self._running, self._running_since = payer, now

    def forget_idle(self) -> None:
        self._ledger = {address: paid for address, paid in self._ledger.items() if paid > self._loop.iteration}
        self._budget.forget_idle()

    def _serve_queue(self) -> None:
        self._next_pass.start(self._serve_queue)
        if self._loop.iteration < self._serve_in_pass:
            return
        self._serve_in_pass = self._loop.iteration + 2
        addresses, ends = deque(self._queue), time.perf_counter() + SHARE_SECONDS
        while addresses and time.perf_counter() < ends:
            address = self._being_served = addresses.popleft()
            if not self.is_over_share(address):
                line = self._queue.pop(address)
                action = line.popleft()
                if line:  # Round-robin: the address's remaining work goes behind the other addresses'.
                    self._queue[address] = line
                    addresses.append(address)
                action()
        self._being_served = NOBODY
        if not self._queue:
            self._next_pass.stop()


def current_payer() -> str:
    """Returns the address on whose behalf this greenlet runs, or `NOBODY`."""
    payer = _PAYER.get()
    return payer.address if payer else NOBODY


def yield_to_loop(always: bool = False) -> None:
    """Lets other work run first if this greenlet's client address has used its share of the event loop.

    Long work calls this between steps. With `always`, the greenlet waits even within its share. That spreads out a
    crowd of greenlets that were woken together, each of which may have a different address.
    """
    if payer := _PAYER.get():
        payer.limiter.meter()
        if always or payer.limiter.is_over_share(payer.address):
            waiter: Waiter[None] = Waiter()
            payer.limiter.defer(payer.address, partial(waiter.switch, None))
            waiter.get()


def yielding(items: Iterable[T]) -> Iterator[T]:
    """Iterates over the items, and calls `yield_to_loop()` after each."""
    for item in items:
        yield item
        yield_to_loop()


def in_thread(work: Callable[[], T]) -> T:
    """Uses a thread for a long call that cannot yield, and charges the call's CPU time to this greenlet's address."""
    seconds = 0.0

    def timed() -> T | Exception:
        nonlocal seconds
        began = time.thread_time()
        try:
            return work()
        except Exception as error:  # Return the error, or the pool would print a traceback even for a refusal.
            return error
        finally:
            seconds = time.thread_time() - began

    outcome = _thread().apply(timed)
    if payer := _PAYER.get():
        payer.limiter.charge(payer.address, seconds, payer.is_budgeted)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@cache
def _thread() -> ThreadPool:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    return ThreadPool(1)
