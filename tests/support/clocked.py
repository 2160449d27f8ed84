"""Servers whose time a test moves on, so that it neither sleeps nor races a real window.

    with clocked_server(tmp_path) as server:
        clock = Clock(server)
        clock.hold()
        ...
        clock.advance(10_000)

It is the time of play and of presence. Pings, rates and the store's expiry keep real time.
"""

import http.client
from contextlib import closing

from .own_app import serving


def clocked_server(folder, **settings):
    return serving("tests.support.clocked_app:app", folder, **settings)


class Clock:
    """The clocks of one or more servers. Hold only one: each would stop at a moment of its own."""

    def __init__(self, *servers):
        self._servers = servers

    def hold(self):
        """From now until the server restarts, time passes only by `advance` and `stall`."""
        self._post("hold")

    def advance(self, ms):
        """Lets time pass as it really would, with each deadline fired in its turn."""
        for passed in range(0, ms, 500):  # In parts, so that several servers stay close together.
            self._post(f"advance/{min(500, ms - passed)}")

    def stall(self, ms):
        """Lets time pass at one stroke, as it does for a process that is frozen."""
        self._post(f"stall/{ms}")

    def work_in_beats(self, ms):
        """Has a server behave as if it were busy, with beats of this length. Moving the clock ends a beat."""
        self._post(f"beat/{ms}")

    def _post(self, path):
        for server in self._servers:
            with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
                connection.request("POST", f"/clock/{path}")
                assert connection.getresponse().status == 200
