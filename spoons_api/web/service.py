"""The running service: the one place where its parts are wired together."""

import time
from collections import Counter
from typing import Protocol

import gevent

from ..engine.declare.refusals import BadToken, NoSuchTable, NoSuchTransfer, Refusal
from ..engine.declare.units import OPERATOR
from ..engine.game import Games
from ..engine.table.commands import CloseTable, PauseGame, RedeemTransfer, RemovePlayer, Say
from ..runtime.faults import keep_running
from ..runtime.lobby.matchmaker import Matchmaker
from ..runtime.node import Node
from ..runtime.table.context import TableContext
from ..runtime.table.listeners import Dismissal
from ..runtime.table.tokens import TOKEN_SHAPE
from ..settings import Settings
from ..store import open_store
from .http.keys import Keys, digest
from .http.limits import Limits
from .socket.connection import Connection, WriteBatch
from .work import Work

HEARTBEAT_SWEEP_SECONDS = 0.25
FRAME_SECONDS, FRAME_SECONDS_PER_BYTE = 40e-6, 20e-9
"""What reading a frame costs. Measuring it would cost nearly as much."""
REFUSED_FRAME_PAUSE_SECONDS = 0.005
_WINDING_DOWN = (CloseTable.route.name, RemovePlayer.route.name, PauseGame.route.name)
"""Taken from an address that has stored too much, since they are how it stores less."""


class Socket(Protocol):
    connection: Connection

    def beat(self) -> None: ...

    def dismiss(self, reason: Dismissal) -> None: ...


class Service:
    def __init__(self, settings: Settings, games: Games) -> None:
        self.settings = settings
        self.keys = Keys(settings.keys)
        self.work = Work(settings)
        self.limits = Limits(settings, self.work)
        self.write_batch = WriteBatch()
        store = open_store(settings.store, settings.durable, settings.redis_replicas)
        self.node = Node(TableContext(settings, games, store), self.write_batch.flush)
        self.matchmaker = Matchmaker(self.node)
        if settings.rate_limits:
            self.node.scheduler.charge, self.node.costly = self.limits.spend, self.work.costly
        self.sockets: set[Socket] = set()
        self.silent_sockets: Counter[str] = Counter()
        self.requests_under_way = 0
        self.leaving = False
        """Told to stop, and still serving while a load balancer takes notice."""
        self._upkeep = keep_running(self._run_upkeep)

    def admit(self, table_id: str, token: str | None, address: str, command: str = "") -> None:
        """Charges a request or a frame. A token counts as one only once it is known to work."""
        limits, live = self.limits, self.node.in_memory(table_id)
        if token is OPERATOR:
            limits.token.take(f"key at {table_id}")
            return
        if token is not None and live is not None and token in live.tokens.known:
            limits.token.take(token)
        else:
            limits.address.take(address)
        if token is None or command == RedeemTransfer.route.name:  # Or a guesser would still learn which codes exist.
            limits.unknown_codes.check(address)
        if command and command not in _WINDING_DOWN:
            limits.stored.check(address)
        if command == Say.route.name and token:
            limits.chat.take(token)

    def admit_frame(
        self, table_id: str, token: str | None, address: str, command: str, size: int
    ) -> tuple[Refusal | None, float]:
        """The refusal of a frame, if any, and for how many seconds its socket is then not to be read."""
        self.work.charge(address, FRAME_SECONDS + size * FRAME_SECONDS_PER_BYTE)
        pause = self.work.pause(address)
        try:
            self.admit(table_id, token, address, command)
        except Refusal as refusal:
            return refusal, max(pause, REFUSED_FRAME_PAUSE_SECONDS)
        return None, pause

    def accepts_key(self, offered: str | None, address: str) -> bool:
        """An address that has tried too many wrong keys is not told when it hits on a right one."""
        if not (offered and self.keys):
            return False
        if TOKEN_SHAPE.fullmatch(offered):  # A table's token is no guess, and a key of that shape cannot be guessed.
            return self.keys.fit(offered)
        if self.limits.wrong_keys.wait(address):
            return False
        if not (fits := self.keys.fit(offered)):
            self.limits.note_guess(self.limits.wrong_keys, address, digest(offered))
        return fits

    def counted(self, refusal: Refusal, address: str) -> Refusal:
        """Notes a refusal on its way out. It may turn into a refusal to go on guessing room codes."""
        if address and isinstance(refusal, NoSuchTable | NoSuchTransfer | BadToken):
            missed = refusal
            try:
                self.limits.unknown_codes.check(address)
            except Refusal as limited:
                refusal = limited
            if isinstance(missed, NoSuchTable):  # Past the limit too, or guesses sent all at once would be free.
                self.limits.note_guess(self.limits.unknown_codes, address, missed.table_id)
            elif isinstance(missed, NoSuchTransfer):
                self.limits.unknown_codes.charge(address)
        self.node.metrics.refusals.labels(refusal.code).inc()
        return refusal

    @property
    def spent(self) -> bool:
        """A crowd has come and gone. Python keeps most of the memory that it took, and a new process would not."""
        crowd_came = 0 < self.settings.renew_after_tables <= self.node.scheduler.tables_served
        return crowd_came and not (len(self.node) or self.sockets or self.requests_under_way)

    def drain(self, seconds: float) -> None:
        """Closes the sockets, answers the long polls, and waits for what is under way."""
        self.node.stop_listening()
        for socket in list(self.sockets):
            socket.dismiss(Dismissal.RESTARTING)
        give_up = time.monotonic() + seconds
        while (self.sockets or self.requests_under_way) and time.monotonic() < give_up:
            gevent.sleep(0.02)

    def close(self) -> None:
        self._upkeep.kill()
        self.node.close()

    def _run_upkeep(self) -> None:
        while True:
            for _ in range(10):
                self._beat_for_a_second()
            self.limits.forget_idle()

    def _beat_for_a_second(self) -> None:
        """Looks through all the sockets only once, for those that may fall due."""
        silence = self.settings.heartbeat_seconds
        spoke_before = time.monotonic() + 1 - silence
        nearly_due = [socket for socket in self.sockets if socket.connection.spoke_at < spoke_before]
        for _ in range(round(1 / HEARTBEAT_SWEEP_SECONDS)):
            gevent.sleep(HEARTBEAT_SWEEP_SECONDS)
            silent_since = time.monotonic() - silence
            for socket in nearly_due:
                if socket.connection.spoke_at < silent_since:
                    socket.beat()
            self.write_batch.flush()
