"""Subscribes a socket to a table, and gives the socket a narrow interface to that table."""

from contextlib import suppress
from typing import Protocol

from ...engine.declare.logged import ShownEvent
from ...engine.declare.refusals import Invalid, TooFarBehind
from ...engine.declare.units import Moment, PlayerId, Viewer
from ...store.base import DamagedTable
from ..history.resuming import resume
from ..loop.scheduler import Scheduler
from ..table.listeners import Listener, Presence
from ..table.live import LiveTable
from ..table.rendering import Update

JITTER_MS, LEVELLING_JITTER_MS = 15, 4
"""The smallest change in a round trip that is reported to the rules.

`LEVELLING_JITTER_MS` is for tables with the option `level_lag`, where the round trip affects every move.
"""


class Subscription:
    __slots__ = ("_live",)

    def __init__(self, live: LiveTable) -> None:
        self._live = live

    def table_time(self) -> Moment:
        live = self._live
        now = live.context.clock.now()
        return live.replica.state.table.now(now + live.timer.ahead_ms) if live.replica.state else Moment(now)

    def presence(self) -> Presence:
        return self._live.survey()

    @property
    def listeners(self) -> int:
        return len(self._live.listeners)

    @property
    def is_race_secret(self) -> bool:
        """Whether a race could have begun without every viewer being told of it."""
        live = self._live
        return not live.gone and live.game.covered(live.table, None)

    def note_presence_changed(self) -> None:
        self._live.presence.changed()

    def note_round_trip(self, player: PlayerId, ms: int) -> None:
        """Triggers a presence update if this round trip differs enough from the one that the rules are using."""
        live = self._live
        in_use = live.presence.connections.round_trips.get(player)
        jitter_ms = LEVELLING_JITTER_MS if not live.gone and live.table.options.level_lag else JITTER_MS
        if in_use is None or abs(ms - in_use) >= jitter_ms:
            live.presence.changed()


class Subscriber(Listener, Protocol):
    def welcome(self, subscription: Subscription, update: Update, missed: list[ShownEvent] | None) -> None:
        """Sends the first frame, before any `tell`: the `missed` events, or the whole view if `missed` is None."""


def subscribe(scheduler: Scheduler, table_id: str, subscriber: Subscriber, after: int | None) -> None:
    """Adds a listener to the table, resuming from `after` if possible. Blocks until `welcome` has been called."""

    def welcome(live: LiveTable, update: Update, viewer: Viewer, missed: list[ShownEvent] | None) -> None:
        subscriber.viewer = viewer
        if not subscriber.has_hung_up():
            live.presence.arrive(subscriber)
        subscriber.welcome(Subscription(live), update, missed)

    token = subscriber.token
    if after is not None:
        with suppress(TooFarBehind, Invalid, DamagedTable):  # If the missed events cannot be read, send the view.
            return resume(scheduler, table_id, token, after, welcome)
    return scheduler.call(
        table_id,
        lambda live, arrived: live.viewer(token),
        lambda live, update, _: welcome(live, update, live.viewer(token), None),
    )
