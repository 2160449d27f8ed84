"""Rates and budgets, by token and by address. Each process counts for itself."""

import ipaddress
from functools import lru_cache

from ...engine.declare.refusals import RateLimited
from ...settings import Settings
from ..rate import Rate
from ..work import Work

HEALTH_PATHS = ("/healthz", "/readyz")
"""These answer whatever limit their caller has met."""
REMEMBERED_GUESSES = 4096
LONGEST_STORAGE_WAIT_SECONDS = 3600
"""Computers go on storing after their address is over its budget, and that debt is not soon forgiven."""


class Limits:
    def __init__(self, settings: Settings, work: Work) -> None:
        on = settings.rate_limits
        tables, codes = settings.new_tables_per_minute, settings.unknown_codes_per_minute
        self.token = Rate(settings.token_rate, settings.token_burst, "requests with this token", on)
        self.address = Rate(settings.address_rate, 2 * settings.address_rate, "requests from this address", on)
        self.new_tables = Rate(tables / 60, tables, "new tables from this address", on)
        self.unknown_codes = Rate(codes / 60, codes, "wrong codes from this address", on)
        matches, lists, keys = settings.matches_per_minute, settings.list_rate, settings.wrong_keys_per_minute
        self.matches = Rate(matches / 60, matches, "matches asked for from this address", on)
        self.lists = Rate(lists, 5 * lists, "lists of tables asked for from this address", on)
        self.wrong_keys = Rate(keys / 60, keys, "wrong keys from this address", on)
        self.chat = Rate(1, 5, "messages with this token", on)
        stored = 1024 * settings.stored_kb_per_minute
        self.stored = Rate(stored / 60, stored, "bytes stored for this address", on, LONGEST_STORAGE_WAIT_SECONDS)
        self._work = work
        self._guesses: dict[tuple[str, str], None] = {}

    def spend(self, address: str, seconds: float, stored_bytes: int) -> None:
        """Charges an address for its part of a table's turn."""
        self._work.charge(address, seconds)
        if address and stored_bytes:
            self.stored.charge(address, stored_bytes)

    def note_guess(self, rate: Rate, address: str, guess: str) -> None:
        """The same one again is free: it is a party's phones asking after a closed table, or a key that was retired."""
        if (address, guess) not in self._guesses:
            rate.charge(address)
            self._guesses[address, guess] = None
            if len(self._guesses) > REMEMBERED_GUESSES:
                del self._guesses[next(iter(self._guesses))]

    def forget_idle(self) -> None:
        for rate in (*(one for one in vars(self).values() if isinstance(one, Rate)), self._work.budget):
            rate.forget_idle()


def too_many_connections() -> RateLimited:
    return RateLimited("This address has all the connections that it may. Close some.", retry_after=5)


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
