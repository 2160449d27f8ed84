"""Rates, by token and by address. Each process counts for itself."""

import ipaddress
import math
import time
from functools import lru_cache

from ...engine.refusals import RateLimited
from ...settings import Settings

MAX_WAIT_SECONDS = 300
REMEMBERED_WRONG_CODES = 4096


class Rate:
    """A token bucket per caller, kept as the moment at which it will be full again."""

    def __init__(self, per_second: float, burst: int, what: str, enabled: bool) -> None:
        self._interval = 1 / per_second
        self._tolerance = (burst - 1) / per_second
        self._what = what
        self._enabled = enabled
        self._full_at: dict[str, float] = {}

    def check(self, caller: str) -> None:
        wait = self._full_at.get(caller, 0) - self._tolerance - time.monotonic()
        if wait > 0:
            seconds = math.ceil(wait)
            raise RateLimited(f"Too many {self._what}. Try again in {seconds} s.", retry_after=seconds)

    def charge(self, caller: str, cost: int = 1) -> None:
        if self._enabled:
            now = time.monotonic()
            full_at = max(self._full_at.get(caller, 0), now) + cost * self._interval
            self._full_at[caller] = min(full_at, now + self._tolerance + MAX_WAIT_SECONDS)

    def take(self, caller: str) -> None:
        if self._enabled:
            self.check(caller)
            self.charge(caller)

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {caller: moment for caller, moment in self._full_at.items() if moment > now}


class Limits:
    def __init__(self, settings: Settings) -> None:
        on = settings.rate_limits
        tables, codes = settings.new_tables_per_minute, settings.unknown_codes_per_minute
        self.token = Rate(settings.token_rate, settings.token_burst, "requests with this token", on)
        self.address = Rate(settings.address_rate, 2 * settings.address_rate, "requests from this address", on)
        self.new_tables = Rate(tables / 60, tables, "new tables from this address", on)
        self.unknown_codes = Rate(codes / 60, codes, "wrong room codes from this address", on)
        self._wrong_codes: dict[tuple[str, str], None] = {}

    def note_wrong_code(self, address: str, code: str) -> None:
        """The same code again is no guess: it is a party's phones, asking after a table that has closed."""
        if (address, code) not in self._wrong_codes:
            self.unknown_codes.charge(address)
            self._wrong_codes[address, code] = None
            if len(self._wrong_codes) > REMEMBERED_WRONG_CODES:
                del self._wrong_codes[next(iter(self._wrong_codes))]

    def forget_idle(self) -> None:
        for rate in (self.token, self.address, self.new_tables, self.unknown_codes):
            rate.forget_idle()


@lru_cache(maxsize=1024)
def network_of(address: str) -> str:
    """One household has a whole IPv6 /64, so that counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
