"""Whether a socket still answers, how quickly, and when to ask it."""

import time

import gevent

from ...engine.units import HOST, PlayerId, Viewer
from ...runtime.clock import in_slices
from ...runtime.live import LiveTable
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
        self._player: PlayerId | None = None if viewer is HOST else viewer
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

    def check(self, now: float, ping: bool) -> None:
        connection, live = self._connection, self._live
        if self.responsive and not connection.round_trip.responsive(now):
            self.responsive = False
            live.attendance.changed()
        if ping and self._player and not live.gone and live.game.covered(live.table, None):
            connection.ping()  # Sent with other frames, a new measure would show when this seat had been told a secret.
        elif ping:
            connection.ping_wanted = True

    def hear_pong(self) -> None:
        attendance, measure = self._live.attendance, self._connection.round_trip.ms
        in_use = attendance.connections.round_trips.get(self._player, -JITTER_MS) if self._player else measure
        levels = not self._live.gone and self._live.table.options.level_lag
        if not self.responsive or abs((measure or 0) - (in_use or 0)) >= (LEVELLING_JITTER_MS if levels else JITTER_MS):
            self.responsive = True
            attendance.changed()


class Pinger:
    """Pings often while a player's round trip is unsettled, and otherwise along with other frames."""

    def __init__(self) -> None:
        self._pulses: dict[Pulse, None] = {}
        self._unsettled: dict[Pulse, int] = {}
        """With how many more quick pings each may have. It bounds what a wavering or lying client costs."""

    def add(self, pulse: Pulse) -> None:
        self._pulses[pulse] = None
        if pulse.unsettled:
            pulse.ping()
            self._unsettled[pulse] = MOST_QUICK_PINGS

    def remove(self, pulse: Pulse) -> None:
        del self._pulses[pulse]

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
        sweeps = 0
        while True:
            gevent.sleep(SWEEP_SECONDS)
            sweeps += 1
            now, pulses = time.monotonic(), list(self._pulses)
            for number, pulse in enumerate(in_slices(pulses)):
                pulse.check(now, ping=(sweeps + number) % PING_EVERY_SWEEPS == 0)
                if pulse.responsive and pulse.wavers:
                    self._unsettled.setdefault(pulse, MOST_QUICK_PINGS)
