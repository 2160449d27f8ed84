"""Pings sockets to measure their round trips, and sends heartbeats to those that have been sent nothing for a while.

Once a second, a sweep pings a fifth of the sockets. Such a ping normally waits to go out with the socket's next frames.
A player's socket also gets quick pings, five a second, while its round trip has few samples or is changing. A socket
that stops answering stays open, but no longer counts as online.
"""

import time
from collections.abc import Callable
from itertools import cycle

import gevent

from ...engine.declare.units import Host, PlayerId, Viewer
from ...limits.cpu import THE_SERVICE, CpuLimiter, yielding
from ...runtime.listening.subscription import Subscription
from .connection import Connection, WriteBatch

QUICK_SECONDS = 0.2
MOST_QUICK_PINGS = 6
SWEEP_SECONDS = 1
PING_EVERY_SWEEPS = 5
HEARTBEAT_CHECKS_A_SECOND = 4


class Pulse:
    """Pings one WebSocket that is subscribed to a table, and tracks whether its client still answers."""

    __slots__ = ("_player", "_subscription", "connection", "responsive", "send_heartbeat")

    def __init__(
        self, connection: Connection, subscription: Subscription, viewer: Viewer, send_heartbeat: Callable[[], None]
    ) -> None:
        self.connection, self._subscription, self.send_heartbeat = connection, subscription, send_heartbeat
        self._player: PlayerId | None = None if isinstance(viewer, Host) else viewer
        self.responsive = True

    @property
    def unsettled(self) -> bool:
        """Whether the round trip needs more samples soon. Only players' round trips are used, so only they qualify."""
        return self._player is not None and self.connection.open and not self.connection.round_trip.settled

    @property
    def wavers(self) -> bool:
        return self._player is not None and self.connection.round_trip.wavers

    def ping_soon(self) -> None:
        """Schedules a ping with the socket's next frames. A player is pinged at once while the spoons are covered."""
        if self._player and self._subscription.is_race_secret:
            # Everyone can see a player's round trip. If the ping went out with a private frame, such as news of a grab,
            # the updated round trip would reveal that the frame was sent.
            self.connection.ping()
        else:
            self.connection.ping_wanted = True

    def may_lapse_by(self, moment: float) -> bool:
        return self.responsive and self.connection.round_trip.is_silent(moment)

    def check(self, now: float) -> None:
        if self.responsive and not self.connection.round_trip.responsive(now):
            self.responsive = False
            self._subscription.note_presence_changed()

    def hear_pong(self) -> None:
        if not self.responsive:
            self.responsive = True
            self._subscription.note_presence_changed()
        elif self._player and (ms := self.connection.round_trip.ms) is not None:
            self._subscription.note_round_trip(self._player, ms)


class Pinger:
    def __init__(self, cpu: CpuLimiter) -> None:
        self._cpu = cpu
        self._groups: list[set[Pulse]] = [set() for _ in range(PING_EVERY_SWEEPS)]
        """The sockets, divided into groups. Each sweep pings one group."""
        self._doubtful: set[Pulse] = set()
        """The sockets that could go offline before their group's next sweep, and so are checked at every sweep."""
        self._unsettled: dict[Pulse, int] = {}
        """The sockets that are pinged every `QUICK_SECONDS`, with how many such pings each has left.

        The count limits the work that a client with an erratic round trip can cause.
        """

    def add(self, pulse: Pulse) -> None:
        min(self._groups, key=len).add(pulse)
        if pulse.unsettled:
            pulse.connection.ping()
            self._unsettled[pulse] = MOST_QUICK_PINGS

    def remove(self, pulse: Pulse) -> None:
        for pulses in (*self._groups, self._doubtful):
            pulses.discard(pulse)

    def hear_pong(self, pulse: Pulse) -> None:
        pulse.hear_pong()
        if pulse.wavers:
            self._unsettled.setdefault(pulse, MOST_QUICK_PINGS)

    def run_quick_pings(self) -> None:
        with self._cpu.on_behalf_of(THE_SERVICE):
            while True:
                gevent.sleep(QUICK_SECONDS)
                for pulse in yielding(list(self._unsettled)):
                    if pulse.unsettled and self._unsettled[pulse]:
                        self._unsettled[pulse] -= 1
                        pulse.connection.ping()
                    else:
                        del self._unsettled[pulse]

    def run_sweeps(self) -> None:
        with self._cpu.on_behalf_of(THE_SERVICE):
            for group in cycle(self._groups):
                gevent.sleep(SWEEP_SECONDS)
                self._sweep(group)

    def _sweep(self, group: set[Pulse]) -> None:
        now = time.monotonic()
        next_visit = now + PING_EVERY_SWEEPS * SWEEP_SECONDS
        for pulse in yielding(list(group)):
            pulse.ping_soon()
            if pulse.may_lapse_by(next_visit):
                self._doubtful.add(pulse)
        for pulse in yielding(list(self._doubtful)):
            pulse.check(now)
            if not pulse.may_lapse_by(next_visit):
                self._doubtful.discard(pulse)

    def run_heartbeats(self, batch: WriteBatch, silence_seconds: int) -> None:
        """Sends heartbeats for ever. It scans all sockets once a second, and rechecks those nearly due more often."""
        while True:
            spoke_before = time.monotonic() + 1 - silence_seconds
            nearly_due = [one for group in self._groups for one in group if one.connection.spoke_at < spoke_before]
            for _ in range(HEARTBEAT_CHECKS_A_SECOND):
                gevent.sleep(1 / HEARTBEAT_CHECKS_A_SECOND)
                silent_since = time.monotonic() - silence_seconds
                for pulse in nearly_due:
                    if pulse.connection.spoke_at < silent_since:
                        pulse.send_heartbeat()
                batch.flush()
