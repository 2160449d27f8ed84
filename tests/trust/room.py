"""One live table with tokens, presence and answers, as the server has them, but with no socket, store or real time."""

import json
from types import SimpleNamespace
from unittest.mock import patch

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.declare.messages import Caller
from spoons_api.engine.table.commands import FindMatch, OpenTable
from spoons_api.games import GAMES
from spoons_api.limits.policy import Limits
from spoons_api.runtime.table.commands import CommandRequest, carry_out
from spoons_api.runtime.table.context import TableContext
from spoons_api.runtime.table.holds import Held
from spoons_api.runtime.table.live import LiveTable
from spoons_api.runtime.table.rendering import ViewCache
from spoons_api.runtime.table.replica import News
from spoons_api.settings import Settings
from spoons_api.store.format import encode
from spoons_api.web.routes.answers import FORMS, Answering, Asker
from tests.support.engine import START

ORIGIN = "http://host"


class Room:
    def __init__(self):
        self.now, self.log = START, []
        store = SimpleNamespace(peers=None, has_expired=lambda expires_at: False)
        clock = SimpleNamespace(lost_ms=0, **dict.fromkeys(("now", "reading_ms", "uptime_ms"), lambda: self.now))
        self.context = TableContext(Settings(), GAMES, store, Limits(Settings()), clock)
        self.live = None
        self.on_update = lambda update: None
        """Called with each update that listeners would be told of."""

    @property
    def table(self):
        return self.live.table

    def open(self, body, token, seed, is_match):
        self.live, self.views = LiveTable("BCDFGH", self.context), ViewCache(GAMES, None)
        command = self.context.commands.read_opening(body, FindMatch if is_match else OpenTable)
        with patch("secrets.token_hex", lambda size: f"{seed:0{2 * size}x}"):
            return self._answer(token, lambda: self.live.open(command, ORIGIN, None, token))

    def call(self, token, name, body, **in_path):
        request = CommandRequest(name, body, token, None, "key", in_path)
        try:
            return self._answer(token, lambda: self._carry_out(request))
        except Held as held:
            self.now = held.until
            return self.call(token, name, body, **in_path)

    def ask_for_match(self, token, body):
        command = self.context.commands.read_opening(body, FindMatch)
        return self._answer(token, lambda: self.live.execute(command, Caller(None, self.now), None, token))

    def wait(self, ms, online):
        """Time passes, while the devices with these tokens keep asking."""
        for left in range(ms, 0, -1000):
            self.now += min(left, 1000)
            for token in online:
                self.live.presence.note_request(token)
            self.live.must_heed_presence = True
            self._turn(lambda: None)

    def _carry_out(self, request):
        accepted = carry_out(request, self.live, self.now)
        while request.name == "clock" and not self.live.move_clock_towards(accepted.outcome, 1000):
            pass
        return accepted

    def _turn(self, job):
        self.live.begin(self.now)
        try:
            self.live.tick(self.now)
            return job()
        finally:
            self.live.tick(self.now)
            events = self.live.draft.events
            self.log += events
            self.update = self.views.update(self.table, self.now, News(events, [*map(logged, events)]))
            if events:
                self.on_update(self.update)

    def _answer(self, token, job):
        accepted = self._turn(job)
        body = FORMS[accepted.command.route.answer].body
        done = Answering(self.update, accepted, self.live.tokens, Asker(token, ORIGIN, ""))
        return body and json.loads(encode(body(done)))
