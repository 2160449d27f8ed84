"""A token bucket for each caller."""

import math
import time

from ..engine.declare.refusals import RateLimited


class Rate:
    """Each bucket is kept as the moment at which it will be full again. A charge may leave it in debt."""

    def __init__(self, per_second: float, burst: int, what: str, enabled: bool, longest_wait: int = 300) -> None:
        self._interval = 1 / per_second
        self._tolerance = (burst - 1) / per_second
        self._what, self._enabled, self._longest_wait = what, enabled, longest_wait
        self._full_at: dict[str, float] = {}

    def wait(self, caller: str) -> float:
        return max(self._full_at.get(caller, 0) - self._tolerance - time.monotonic(), 0)

    def refusal(self, caller: str) -> RateLimited:
        seconds = math.ceil(self.wait(caller)) or 1
        return RateLimited(f"Too many {self._what}. Try again in {seconds} s.", retry_after=seconds)

    def check(self, caller: str) -> None:
        if self.wait(caller):
            raise self.refusal(caller)

    def charge(self, caller: str, cost: float = 1) -> None:
        if self._enabled:
            now = time.monotonic()
            full_at = max(self._full_at.get(caller, 0), now) + cost * self._interval
            self._full_at[caller] = min(full_at, now + self._tolerance + self._longest_wait)

    def take(self, caller: str) -> None:
        if self._enabled:
            self.check(caller)
            self.charge(caller)

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {caller: moment for caller, moment in self._full_at.items() if moment > now}
