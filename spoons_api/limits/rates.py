"""Two limits on each caller: `Rate` on how often they act, and `Cap` on how many things they hold at once."""

import math
import time
from collections import Counter

from ..engine.declare.refusals import RateLimited


class Rate:
    """A token bucket for each caller, kept as the moment at which that bucket will be full again."""

    def __init__(self, per_second: float, burst: int, what: str, enabled: bool, longest_wait: int = 300) -> None:
        """Makes the buckets. `what` follows "Too many" in a refusal. `longest_wait` caps any wait, in seconds."""
        self._interval = 1 / per_second
        self._tolerance = (burst - 1) / per_second
        self._what, self._enabled, self._longest_wait = what, enabled, longest_wait
        self._full_at: dict[str, float] = {}

    def wait(self, caller: str) -> float:
        """Returns the seconds until the caller may go on, which is 0 unless their bucket is empty."""
        return max(self._full_at.get(caller, 0) - self._tolerance - time.monotonic(), 0)

    def check(self, caller: str) -> None:
        """Raises RateLimited if the caller's bucket is empty."""
        if seconds := math.ceil(self.wait(caller)):
            raise RateLimited(f"Too many {self._what}. Try again in {seconds} s.", retry_after=seconds)

    def charge(self, caller: str, cost: float = 1) -> None:
        """Takes from the caller's bucket without refusing, so the bucket can go into debt."""
        if self._enabled:
            now = time.monotonic()
            full_at = max(self._full_at.get(caller, 0), now) + cost * self._interval
            self._full_at[caller] = min(full_at, now + self._tolerance + self._longest_wait)

    def take(self, caller: str) -> None:
        """Takes one from the caller's bucket, or raises RateLimited."""
        if self._enabled:
            now = time.monotonic()
            full_at = self._full_at.get(caller, now)
            if full_at > now + self._tolerance:
                self.check(caller)
            self._full_at[caller] = max(full_at, now) + self._interval

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {caller: moment for caller, moment in self._full_at.items() if moment > now}


class Cap:
    """A limit on how many of something each caller holds at once."""

    def __init__(self, most: int, enabled: bool) -> None:
        self._most = most if enabled else math.inf
        self._held: Counter[str] = Counter()

    def add(self, caller: str) -> bool:
        """Counts one more, and returns whether the caller is still within the limit. Call `remove` either way."""
        self._held[caller] += 1
        return self._held[caller] <= self._most

    def remove(self, caller: str) -> None:
        self._held[caller] -= 1
        if not self._held[caller]:
            del self._held[caller]
