"""Everyone who is listening to one table, by socket or long poll."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from typing import Annotated, Protocol, TypedDict

from ...engine.declare.refusals import RateLimited
from ...engine.declare.units import OPERATOR, PlayerId, Viewer
from ...settings import Settings
from ..faults import contained
from .rendering import Update


class PlayerPresence(TypedDict):
    online: bool
    rtt_ms: Annotated[int | None, "The player's round trip, as the server measured it on their socket or long polls."]


class HostPresence(TypedDict):
    online: Annotated[bool, "Whether the host token, or any player who is a host, is online."]


class Presence(TypedDict):
    """Who is connected. It is not part of the view, and changes no `seq`."""

    players: Annotated[
        dict[PlayerId, PlayerPresence], "The people at the table, by id. Computers and guests are left out."
    ]
    host: HostPresence
    spectators: int


class Dismissal(Enum):
    TOKEN_WITHDRAWN = "token withdrawn"
    TABLE_GONE = "table closed or expired"
    EVICTED = "evicted by newer sockets"
    RESTARTING = "restarting"
    FAULT = "the table cannot be served"


class Listener(Protocol):
    token: str | None
    viewer: Viewer
    seq: int
    comes_back: bool
    """True for a long poll, whose client disconnects after each answer and polls again."""

    @property
    def responsive(self) -> bool: ...

    @property
    def round_trip(self) -> int | None: ...

    def tell(self, update: Update, seq: int) -> None:
        """Sends the update. It is called only if this viewer may see an event, so no frame betrays a hidden event."""

    def rewind(self, update: Update) -> None:
        """Restarts the listener from the current view, because the store lost events that it may have been sent."""

    def offer_presence(self, presence: Presence, now: int) -> int | None:
        """Sends presence if the listener wants it. If it is too soon to send, returns the time to try again."""

    def dismiss(self, reason: Dismissal) -> None: ...

    def has_hung_up(self) -> bool: ...


def _listener_to_evict(newcomer: Listener, peers: list[Listener]) -> Listener:
    for peer in peers:
        if peer.has_hung_up():  # A long poll goes on waiting after its client has timed out.
            return peer
    if newcomer.token is None:
        raise RateLimited("This table has all the spectators it can take. Try later.", retry_after=5)
    return peers[0]


class Listeners:
    __slots__ = ("_listeners", "_settings")

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._listeners: list[Listener] = []

    def __len__(self) -> int:
        return len(self._listeners)

    def __iter__(self) -> Iterator[Listener]:
        return iter(self._listeners)

    def add(self, listener: Listener) -> None:
        peers = [other for other in self._listeners if other.token == listener.token]
        limit = self._settings.spectators_per_table if listener.token is None else self._settings.listeners_per_token
        if len(peers) >= limit:
            evicted = _listener_to_evict(listener, peers)
            self.remove(evicted)
            evicted.dismiss(Dismissal.EVICTED)
        # The list is replaced, never changed, since a listener may leave while others are being told.
        self._listeners = [*self._listeners, listener]

    def remove(self, listener: Listener) -> bool:
        """Removes a listener, and returns whether it was there."""
        before, self._listeners = self._listeners, [other for other in self._listeners if other is not listener]
        return len(self._listeners) < len(before)

    def dismiss(self, reason: Dismissal, which: Callable[[Listener], bool] = lambda listener: True) -> None:
        for listener in filter(which, self._listeners):
            self.remove(listener)
            with contained("a dismissal"):
                listener.dismiss(reason)

    def dismiss_withdrawn(self, tokens: Mapping[str, Viewer], is_private: bool) -> None:
        """Disconnects the listeners who may no longer see the table."""
        self.dismiss(
            Dismissal.TOKEN_WITHDRAWN, lambda one: one.viewer not in (None, OPERATOR) and one.token not in tokens
        )
        if is_private:
            self.dismiss(Dismissal.TABLE_GONE, lambda one: one.viewer is None)

    def tell(self, update: Update) -> None:
        public, private = update.table.public_seq, update.table.private_seq
        for listener in self._listeners:
            seq = public + private[listener.viewer] if listener.viewer in private else public
            if seq > listener.seq:
                listener.tell(update, seq)

    def rewind(self, update: Update) -> None:
        for listener in self._listeners:
            listener.rewind(update)
