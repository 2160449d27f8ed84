"""The running service: its store, its limits and its node, and the state that a graceful stop needs."""

import time
from collections.abc import Callable
from hashlib import sha256
from hmac import compare_digest
from typing import Protocol

import gevent

from ..engine.declare.refusals import Refusal
from ..engine.declare.units import OPERATOR
from ..engine.game import Games
from ..limits.policy import Limits
from ..runtime.node import Node
from ..runtime.node_clock import NodeClock
from ..runtime.table.listeners import Dismissal
from ..runtime.table.tokens import TOKEN_SHAPE
from ..settings import Settings
from ..store import open_store
from ..store.base import Store


class Socket(Protocol):
    def dismiss(self, reason: Dismissal) -> None: ...


class Service:
    def __init__(self, settings: Settings, games: Games, make_clock: Callable[[Store], NodeClock]) -> None:
        store = open_store(settings.store, settings.durable, settings.redis_replicas)
        self.settings, self.limits = settings, Limits(settings)
        self.node = Node(settings, games, store, self.limits, make_clock(store))
        self._key_digests = [*map(_digest, settings.keys)]
        self.logs_commands = settings.log_level == "debug"
        self.sockets: set[Socket] = set()
        self.on_socket_closed: Callable[[int], None] = lambda fd: None
        """A callback that the gunicorn worker sets. It is given the file descriptor of each WebSocket that closes."""
        self.requests_under_way = 0
        self.leaving = False
        """True after the signal to stop.

        The process keeps serving, but fails `/readyz` so that a load balancer drops it.
        """

    def admit(self, table_id: str, token: str | None, address: str, command: str = "") -> None:
        """Counts a request or a frame for a table against the rate limits, or raises RateLimited."""
        if token is OPERATOR:
            self.limits.token.take(f"key at {table_id}")
        elif self.limits.enabled:
            self.limits.admit(address, token, self.node.knows_token(table_id, token), command)

    def accepts_key(self, offered: str | None, address: str) -> bool:
        """Whether `offered` is one of the operator's keys. Always False for an address with too many wrong tries."""
        if not (offered and self._key_digests):
            return False
        # Text in the format of a table's token is not counted as a guess at a key, since clients send their token to
        # every route. A key in that format is too long to be guessed.
        is_guess = not TOKEN_SHAPE.fullmatch(offered)
        if is_guess and self.limits.wrong_keys.wait(address):
            return False
        tried = _digest(offered)  # Digests are compared in constant time, so timing reveals nothing about a key.
        fits = sum(compare_digest(tried, known) for known in self._key_digests) > 0
        if is_guess and not fits:
            self.limits.count_guess(self.limits.wrong_keys, address, tried)
        return fits

    def record_refusal(self, refusal: Refusal, address: str) -> Refusal:
        """Counts a refusal in the metrics and the limits, and returns the refusal to send.

        An address that has tried too many wrong room codes, transfer codes or tokens is sent a 429 instead.
        """
        if address:
            refusal = self.limits.count_wrong_code(refusal, address)
        self.node.metrics.refusals.labels(refusal.code).inc()
        return refusal

    @property
    def should_restart(self) -> bool:
        """True when the process has served many tables and is now idle.

        Python seldom gives memory back to the system, so the worker is then replaced by a new one.
        """
        crowd_came = 0 < self.settings.renew_after_tables <= self.node.tables_served
        return crowd_came and not (self.node.tables_in_memory or self.sockets or self.requests_under_way)

    def drain(self, seconds: float) -> None:
        """Closes the sockets, answers the long polls, and waits for the requests under way."""
        self.node.stop_listening()
        for socket in list(self.sockets):
            socket.dismiss(Dismissal.RESTARTING)
        give_up = time.monotonic() + seconds
        while (self.sockets or self.requests_under_way) and time.monotonic() < give_up:
            gevent.sleep(0.02)


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()
