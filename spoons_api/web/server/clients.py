"""Counts a worker's TCP connections by address, and closes idle ones or refuses new ones when there are too many."""

import socket
from collections import defaultdict
from contextlib import suppress

import gevent.socket

from ...engine.declare.refusals import Refusal, ServerFull
from ...limits.cpu import yield_to_loop
from ...limits.policy import too_many_connections

MOST_TURNED_AWAY = 64
_TCP_OPTIONS = {
    "TCP_NODELAY": 1,
    "TCP_USER_TIMEOUT": 60_000,  # Drops a peer that acknowledges nothing, not even a heartbeat, for a minute.
    "TCP_NOTSENT_LOWAT": 65536,  # Without it, the kernel would buffer megabytes for each slow reader.
}


class Client(gevent.socket.socket):
    """A TCP connection whose reads yield to other greenlets, so that a flood of headers or chunks cannot block them."""

    __slots__ = ("_detached", "address", "has_asked", "is_detached", "is_dropped", "refusal")

    def __init__(self, accepted: socket.socket, address: str, detached: "dict[int, Client]") -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        self.address, self._detached = address, detached
        self.has_asked = self.is_detached = self.is_dropped = False
        self.refusal: Refusal | None = None
        """The refusal for a connection that is over a limit. Such a connection is served only the health routes."""
        # Set these on each connection: one made during start-up would not inherit them from the listening socket.
        for name, value in _TCP_OPTIONS.items():
            with suppress(AttributeError, OSError):  # Some systems, and Unix sockets, lack these options.
                self.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def detach(self) -> int:
        """Hands the connection to a WebSocket. It counts towards connection limits until `Clients.remove_detached`."""
        fd = super().detach()
        self.is_detached, self._detached[fd] = True, self
        return fd

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        try:
            data = super().recv(size, flags)
        except OSError:
            if self.is_dropped:  # We shut this socket down ourselves, and gevent ends the wait with an error.
                return b""
            raise
        if not flags:  # `has_hung_up` peeks with a flag, and must never wait.
            yield_to_loop()
        return data


Oldest = dict[Client, None]
"""An ordered set of connections, the oldest first."""


class Clients:
    def __init__(self, most: int, most_per_address: int) -> None:
        self._most, self._most_per_address = most, most_per_address
        self._count = 0
        self._by_address: dict[str, set[Client]] = defaultdict(set)
        self._idle: Oldest = {}
        self._idle_by_address: dict[str, Oldest] = defaultdict(dict)
        self._turned_away: Oldest = {}
        self.detached: dict[int, Client] = {}
        """The connections that have become WebSockets, by file descriptor."""

    def add(self, client: Client) -> None:
        address = client.address
        at_cap = address and len(self._by_address.get(address, ())) >= self._most_per_address
        if at_cap and not self._drop_oldest(self._idle_by_address.get(address, {})):
            self._turn_away(client, too_many_connections())
        elif self._count >= self._most and not self._drop_oldest(self._idle):
            self._turn_away(client, ServerFull("This server has all the connections it can take.", retry_after=5))
        else:
            self._by_address[address].add(client)
            self._count += 1

    def note_idle(self, client: Client) -> None:
        self._idle[client] = self._idle_by_address[client.address][client] = None

    def note_busy(self, client: Client) -> None:
        if client in self._idle:
            del self._idle[client], self._idle_by_address[client.address][client]

    def remove(self, client: Client) -> None:
        self.note_busy(client)
        self._turned_away.pop(client, None)
        if client in (held := self._by_address.get(client.address, set())):
            held.remove(client)
            self._count -= 1
            if not held:
                del self._by_address[client.address]
                self._idle_by_address.pop(client.address, None)

    def remove_detached(self, fd: int) -> None:
        self.remove(self.detached.pop(fd))

    def _turn_away(self, client: Client, refusal: Refusal) -> None:
        if len(self._turned_away) >= MOST_TURNED_AWAY:
            self._drop_oldest(self._turned_away)
        client.refusal, self._turned_away[client] = refusal, None

    def _drop_oldest(self, among: Oldest) -> bool:
        client = next(iter(among), None)
        if client is None:
            return False
        self.remove(client)
        client.is_dropped = True
        with suppress(OSError):
            client.shutdown(socket.SHUT_RDWR)
        return True
