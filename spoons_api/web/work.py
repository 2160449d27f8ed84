"""The processor time that each address uses, and the turns that its requests take with other addresses'."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

import gevent
import greenlet
from gevent.lock import Semaphore

from ..engine.declare.refusals import RateLimited
from ..runtime.faults import contained
from ..runtime.payer import NOBODY, PAYER
from ..settings import Settings
from .beside import processor_seconds
from .rate import Rate

BURST_SECONDS = 10
TURN_SECONDS = 0.002
"""How much an address may do in one pass of the loop, before every other socket has been looked at."""
MOST_TURNS_MISSED = 10
NEXT_PASS_SECONDS = 0.001
PATIENCE_SECONDS = 1
"""How long a request waits for its address's budget, before it is refused."""
COSTLY_PATIENCE_SECONDS = 10


class _Lines:
    """A queue for each address, which exists only while someone is in it."""

    def __init__(self) -> None:
        self._lines: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    def __getitem__(self, address: str) -> Semaphore:
        return self._lines.setdefault(address, Semaphore())


class Work:
    def __init__(self, settings: Settings) -> None:
        self._enabled, share = settings.rate_limits, settings.work_ms_per_second
        self.budget = Rate(share, BURST_SECONDS * share, "costly requests from this address", self._enabled)
        """In milliseconds."""
        self._this_pass: dict[str, float] = defaultdict(float)
        self._next_pass = gevent.get_hub().loop.timer(0)
        self._for_turn, self._for_budget, self._for_costly = _Lines(), _Lines(), _Lines()
        self._put_off: dict[str, deque[Callable[[], None]]] = {}
        self._running, self._since = NOBODY, 0.0
        if self._enabled:
            greenlet.settrace(self._meter)

    @contextmanager
    def on_behalf_of(self, address: str) -> Iterator[None]:
        """Charges the address for the time in which this greenlet runs, and not for that in which it waits."""
        earlier = PAYER.set(address if self._enabled else NOBODY)
        self._meter()
        try:
            yield
        finally:
            PAYER.reset(earlier)
            self._meter()

    def charge(self, address: str, seconds: float) -> None:
        if self._enabled and address:
            self.budget.charge(address, 1000 * seconds)
            if not self._this_pass:
                self._next_pass.start(self._end_pass)
            self._this_pass[address] += seconds

    def pause(self, address: str) -> float:
        """How long a caller that cannot wait in line, as a socket cannot, should hold back the address's input."""
        return max(self.budget.wait(address), NEXT_PASS_SECONDS if self.has_had_turn(address) else 0)

    def take_turn(self, address: str) -> None:
        """Returns at once, unless the address has just kept the loop busy."""
        self._meter()
        if self.has_had_turn(address):
            with self._for_turn[address]:
                while self.has_had_turn(address):
                    gevent.sleep(NEXT_PASS_SECONDS)

    def put_off(self, address: str, action: Callable[[], None]) -> None:
        """`take_turn` for a callback of the loop. An address's actions are done in order, as its turns allow."""
        if address not in self._put_off:
            self._put_off[address] = deque()
            gevent.spawn(self._catch_up, address)
        self._put_off[address].append(action)

    def await_budget(self, address: str) -> None:
        """Slows an address that is a little over its budget, and refuses one that is far over."""
        if not self.budget.wait(address):
            return
        with gevent.Timeout(PATIENCE_SECONDS, False), self._for_budget[address]:
            while seconds := self.budget.wait(address):
                gevent.sleep(seconds)
            return
        raise self.budget.refusal(address)

    @contextmanager
    def costly(self) -> Iterator[None]:
        """One at a time for each address, since what a request costs is known only afterwards."""
        if not (address := PAYER.get()):
            yield
            return
        line = self._for_costly[address]
        if not line.acquire(timeout=COSTLY_PATIENCE_SECONDS):
            raise RateLimited("Too many costly requests from this address are waiting. Send fewer.", retry_after=1)
        try:
            self.await_budget(address)
            self.take_turn(address)
            yield
        finally:
            line.release()

    def has_had_turn(self, address: str) -> bool:
        return self._this_pass.get(address, 0) > TURN_SECONDS

    def _catch_up(self, address: str) -> None:
        with self.on_behalf_of(address):
            while self._put_off[address]:
                self.take_turn(address)
                with contained("a socket's turn"):
                    self._put_off[address].popleft()()
        del self._put_off[address]

    def _end_pass(self) -> None:
        """An address that overran its turn sits out as many more, since another's request takes several passes."""
        overrun = {
            address: min(used - TURN_SECONDS, MOST_TURNS_MISSED * TURN_SECONDS)
            for address, used in self._this_pass.items()
            if used > TURN_SECONDS
        }
        self._this_pass = defaultdict(float, overrun)
        if overrun:
            self._next_pass.start(self._end_pass)

    def _meter(self, *switch: object) -> None:
        """Runs at each switch of greenlets, in the one that is switched to."""
        payer = PAYER.get()
        if payer or self._running:
            now = processor_seconds()
            self.charge(self._running, now - self._since)
            self._running, self._since = payer, now
