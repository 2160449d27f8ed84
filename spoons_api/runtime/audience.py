"""Everyone who is listening to one table, by socket or long poll."""

from collections.abc import Callable
from enum import Enum
from typing import Protocol

from ..engine.refusal import Refusal
from ..settings import Settings
from .render import Update


class Dismissal(Enum):
    TOKEN_WITHDRAWN = "token withdrawn"
    TABLE_GONE = "table closed or expired"
    EVICTED = "evicted by newer sockets"
    RESTARTING = "restarting"
    FAULT = "the table cannot be served"


class Listener(Protocol):
    token: str | None
    viewer: str | None
    seq: int

    def tell(self, update: Update, seq: int) -> None:
        """Called only when this viewer has been shown something, so silence gives nothing away."""

    def rewind(self, update: Update) -> None:
        """The log has lost its tail, so what this listener was told may never have happened."""

    def dismiss(self, reason: Dismissal) -> None: ...

    def has_hung_up(self) -> bool: ...


def _whose_place(newcomer: Listener, peers: list[Listener]) -> Listener:
    for peer in peers:
        if peer.has_hung_up():  # A long poll goes on waiting after its client has timed out.
            return peer
    if newcomer.token is None:
        raise Refusal("rate_limited", "This table has all the spectators it can take. Try later.", retry_after=5)
    return peers[0]


class Audience:
    __slots__ = ("_listeners", "_settings")

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._listeners: list[Listener] = []

    def __len__(self) -> int:
        return len(self._listeners)

    def add(self, listener: Listener) -> None:
        peers = [other for other in self._listeners if other.token == listener.token]
        limit = self._settings.spectators_per_table if listener.token is None else self._settings.listeners_per_token
        if len(peers) >= limit:
            evicted = _whose_place(listener, peers)
            self.remove(evicted)
            evicted.dismiss(Dismissal.EVICTED)
        # The list is replaced, never changed, since a listener may leave while others are being told.
        self._listeners = [*self._listeners, listener]

    def remove(self, listener: Listener) -> None:
        self._listeners = [other for other in self._listeners if other is not listener]

    def dismiss(self, reason: Dismissal, which: Callable[[Listener], bool] = lambda listener: True) -> None:
        for listener in filter(which, self._listeners):
            self.remove(listener)
            listener.dismiss(reason)

    def tell(self, update: Update) -> None:
        public, private = update.table.public_seq, update.table.private_seq
        for listener in self._listeners:
            seq = public + private[listener.viewer] if listener.viewer in private else public
            if seq > listener.seq:
                listener.tell(update, seq)

    def rewind(self, update: Update) -> None:
        for listener in self._listeners:
            listener.rewind(update)
