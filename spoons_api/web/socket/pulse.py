"""Whether a socket still answers, how quickly, and when to ask it."""

import time
from itertools import cycle

import gevent

from ...engine.declare.units import Host, PlayerId, Viewer
from ...runtime.clock import in_slices
from ...runtime.table.live import LiveTable
from .connection import Connection

QUICK_SECONDS = 0.2
MOST_QUICK_PINGS = 6
SWEEP_SECONDS = 1
PING_EVERY_SWEEPS = 5
JITTER_MS, LEVELLING_JITTER_MS = 15, 4
"""A smaller change in a round trip is not worth passing on. Under `level_lag` it counts at every move."""


class Pulse:
    """One listening socket's."""

    __slots__ = ("_connection", "_live", "_player", "responsive")

    def __init__(self, connection: Connection, live: LiveTable, viewer: Viewer) -> None:
        self._connection, self._live = connection, live
        self._player: PlayerId | None = None if isinstance(viewer, Host) else viewer
        self.responsive = True

    @property
    def unsettled(self) -> bool:
        """Only a player's round trip is used, and so worth hurrying for."""
        return self._player is not None and self._connection.open and not self._connection.round_trip.settled

    @property
    def wavers(self) -> bool:
        return self._player is not None and self._connection.round_trip.wavers

    def ping(self) -> None:
        self._connection.ping()

    def ping_soon(self) -> None:
        live = self._live
        if self._player and not live.gone and live.game.covered(live.table, None):
            self.ping()  # Sent with other frames, a new measure would show when this seat had been told a secret.
        else:
            self._connection.ping_wanted = True

    def may_lapse_by(self, moment: float) -> bool:
        return self.responsive and self._connection.round_trip.is_silent(moment)

    def check(self, now: float) -> None:
        if self.responsive and not self._connection.round_trip.responsive(now):
            self.responsive = False
            self._live.presence.changed()

    def hear_pong(self) -> None:
        presence, measure = self._live.presence, self._connection.round_trip.ms
        in_use = presence.connections.round_trips.get(self._player, -JITTER_MS) if self._player else measure
        levels = not self._live.gone and self._live.table.options.level_lag
        if not self.responsive or abs((measure or 0) - (in_use or 0)) >= (LEVELLING_JITTER_MS if levels else JITTER_MS):
            self.responsive = True
            presence.changed()


class Pinger:
    """Pings often while a player's round trip is unsettled, and otherwise along with other frames."""

    def __init__(self) -> None:
        self._shares: list[set[Pulse]] = [set() for _ in range(PING_EVERY_SWEEPS)]
        """A sweep visits one of these."""
        self._doubtful: set[Pulse] = set()
        """Those that might stop counting before their next visit, and so are checked at every sweep."""
        self._unsettled: dict[Pulse, int] = {}
        """With how many more quick pings each may have. It bounds what a wavering or lying client costs."""

    def add(self, pulse: Pulse) -> None:
        min(self._shares, key=len).add(pulse)
        if pulse.unsettled:
            pulse.ping()
            self._unsettled[pulse] = MOST_QUICK_PINGS

    def remove(self, pulse: Pulse) -> None:
        for pulses in (*self._shares, self._doubtful):
            pulses.discard(pulse)

    def hear_pong(self, pulse: Pulse) -> None:
        pulse.hear_pong()
        if pulse.wavers:
            self._unsettled.setdefault(pulse, MOST_QUICK_PINGS)

    def run_quick_pings(self) -> None:
        while True:
            gevent.sleep(QUICK_SECONDS)
            for pulse in in_slices(list(self._unsettled)):
                if pulse.unsettled and self._unsettled[pulse]:
                    self._unsettled[pulse] -= 1
                    pulse.ping()
                else:
                    del self._unsettled[pulse]

    def run_sweeps(self) -> None:
        for share in cycle(self._shares):
            gevent.sleep(SWEEP_SECONDS)
            now = time.monotonic()
            next_visit = now + PING_EVERY_SWEEPS * SWEEP_SECONDS
            for pulse in in_slices(list(share)):
                pulse.ping_soon()
                if pulse.may_lapse_by(next_visit):
                    self._doubtful.add(pulse)
            for pulse in in_slices(list(self._doubtful)):
                pulse.check(now)
                if not pulse.may_lapse_by(next_visit):
                    self._doubtful.discard(pulse)
