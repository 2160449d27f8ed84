"""The real service, handed a clock that a test controls through routes under /clock. `clocked.py` calls them."""

import os
import time

import gevent

from spoons_api.games import GAMES
from spoons_api.runtime.loop import beat
from spoons_api.runtime.loop.scheduler import Phase
from spoons_api.runtime.node_clock import PULSE_MS, NodeClock
from spoons_api.settings import Settings
from spoons_api.web.app import create_app


class ControlledClock(NodeClock):
    def __init__(self, store):
        self.added_ms, self.held_at, self._waits = 0, None, set()
        super().__init__(store)

    def now(self):
        return (self.held_at[0] if self.held_at else super().now()) + self.added_ms

    def steady_ms(self):
        return (self.held_at[1] if self.held_at else super().steady_ms()) + self.added_ms

    def wait(self, event, ms):
        self._waits.add(event)
        super().wait(event, ms)

    def hold(self):
        self.held_at = self.held_at or (super().now(), super().steady_ms())

    def add(self, ms):
        self.added_ms += ms
        self.reading_ms()
        for event in self._waits:
            event.set()


app = create_app(Settings.read(os.environ), GAMES, ControlledClock)
node = app.extensions["spoons"].node


def let_tables_finish():
    """Waits for the turns that the time has brought on, but not for a store that is down."""
    give_up = time.monotonic() + 5
    gevent.sleep(0.0001)
    tables = node._scheduler.tables
    while any(one.phase not in (Phase.IDLE, Phase.UNLOADED) for one in tables.values()) and time.monotonic() < give_up:
        gevent.sleep(0.001)


@app.post("/clock/hold")
def hold():
    node.clock.hold()
    return ""


@app.post("/clock/advance/<int:ms>")
def advance(ms):
    for passed in range(0, ms, PULSE_MS):
        node.clock.add(min(PULSE_MS, ms - passed))
        let_tables_finish()
    return ""


@app.post("/clock/stall/<int:ms>")
def stall(ms):
    node.clock.add(ms)
    return ""


@app.post("/clock/beat/<int:ms>")
def work_in_beats(ms):
    beat.BEAT_MS, node._scheduler._beat._busy_until = ms, float("inf")
    return ""
