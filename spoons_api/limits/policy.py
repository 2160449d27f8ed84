"""Decides which requests and frames exceed a rate limit, by token and by IP address. Each process counts separately.

A whole school can share one address. So a request with a valid token counts against the token, and not the address. An
address that reaches its limits cannot open new tables, but its games in progress go on.
"""

import ipaddress
from functools import lru_cache

from ..engine.declare.refusals import BadToken, NoSuchTable, NoSuchTransfer, RateLimited, Refusal
from ..engine.table.commands import RedeemTransfer, Say
from ..settings import Settings
from .cpu import CpuLimiter
from .rates import Cap, Rate

CROWD_MINUTES = 5
"""How many minutes' worth of new tables, matches or wrong codes may come in one burst, as when a party arrives."""
PERSONS_COMMANDS_A_SECOND, PERSONS_BURST = 10, 30
"""The rate and burst for a token's commands while its address is over `stored_kb_per_minute`.

They are just above the fastest human play.
"""
REMEMBERED_GUESSES = 4096
LONGEST_STORAGE_WAIT_SECONDS = 3600


class Limits:
    def __init__(self, settings: Settings) -> None:
        on = self.enabled = settings.rate_limits

        def for_a_crowd(per_minute: int, what: str) -> Rate:
            return Rate(per_minute / 60, CROWD_MINUTES * per_minute, what, on)

        lists, keys, stored = settings.list_rate, settings.wrong_keys_per_minute, 1024 * settings.stored_kb_per_minute
        self.cpu = CpuLimiter(settings)

        self.token = Rate(settings.token_rate, settings.token_burst, "requests with this token", on)
        self.chat = Rate(1, 5, "messages with this token", on)
        self._persons_pace = Rate(
            PERSONS_COMMANDS_A_SECOND, PERSONS_BURST, "bytes stored for this address to play faster than a person", on
        )

        self.address = Rate(settings.address_rate, 2 * settings.address_rate, "requests from this address", on)
        self.lists = Rate(lists, 5 * lists, "lists of tables asked for from this address", on)
        self.new_tables = for_a_crowd(settings.new_tables_per_minute, "new tables from this address")
        self.matches = for_a_crowd(settings.matches_per_minute, "matches asked for from this address")
        self.unknown_codes = for_a_crowd(settings.unknown_codes_per_minute, "wrong codes from this address")
        self.wrong_keys = Rate(keys / 60, keys, "wrong keys from this address", on)
        self.stored = Rate(stored / 60, stored, "bytes stored for this address", on, LONGEST_STORAGE_WAIT_SECONDS)

        self.requests_under_way = Cap(settings.connections_per_address, on)
        """Counts each address's HTTP requests in progress and open WebSockets.

        These stand in for its TCP connections, which cannot be counted behind a proxy.
        """
        self.silent_sockets = Cap(settings.silent_sockets_per_address, on)
        self._guesses: dict[tuple[str, str], None] = {}

    def admit(self, address: str, token: str | None, token_works: bool, command: str) -> None:
        """Counts a request or frame against the rate limits, or raises RateLimited. `command` is empty for a read."""
        if token and token_works:
            self.token.take(token)
        else:
            self.address.take(address)
        if token is None or command == RedeemTransfer.route.name:
            # Refuse a correct code too, or a guesser would learn which code is correct.
            self.unknown_codes.check(address)
        if command and self.stored.wait(address):
            self._persons_pace.take(token or address)
        if token and command == Say.route.name:
            self.chat.take(token)

    def count_wrong_code(self, refusal: Refusal, address: str) -> Refusal:
        """Counts a wrong room code or transfer code against the address, and returns the refusal to send.

        Past the limit, that refusal is RateLimited, which does not reveal whether the code was wrong.
        """
        if not isinstance(refusal, NoSuchTable | NoSuchTransfer | BadToken):
            return refusal
        try:
            self.unknown_codes.check(address)
        except RateLimited as limited:
            return limited
        else:
            return refusal
        finally:  # Count guesses beyond the limit too, or a burst of parallel guesses would go uncounted.
            if isinstance(refusal, NoSuchTable):
                self.count_guess(self.unknown_codes, address, refusal.table_id)
            elif isinstance(refusal, NoSuchTransfer):
                self.unknown_codes.charge(address)

    def count_guess(self, rate: Rate, address: str, guess: str) -> None:
        """Counts a wrong guess against `rate`. Repeats are free, since phones keep asking for a closed table."""
        if self.enabled and (address, guess) not in self._guesses:
            rate.charge(address)
            self._guesses[address, guess] = None
            if len(self._guesses) > REMEMBERED_GUESSES:
                del self._guesses[next(iter(self._guesses))]

    def forget_idle(self) -> None:
        for counter in vars(self).values():
            if isinstance(counter, Rate | CpuLimiter):
                counter.forget_idle()


def too_many_connections() -> RateLimited:
    return RateLimited("This address has all the connections that it may. Close some.", retry_after=5)


@lru_cache(maxsize=1024)
def network_of(address: str) -> str:
    """Returns the key under which an IP address is counted. For IPv6 that is its /64, which one household shares."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
