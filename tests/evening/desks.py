"""Where a host's commands go: to the pure engine, or to a real server. `send` returns a refusal's code, if any."""

import msgspec

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.declare.refusals import Refusal
from spoons_api.games import GAMES
from spoons_api.runtime.table.snapshots import TableState, restore_snapshot, take_snapshot
from spoons_api.store.format import decode, encode_record
from spoons_api.store.record import Record
from tests.games.records import scorecard_of, standings_of
from tests.support.engine import Play
from tests.support.logs import replayed

REAL = {"spoons": "table", "cards": "table", "late_join": True}
ROUTES = {
    "join": "POST players",
    "leave": "DELETE players/{player}",
    "return": "POST players/{player}/return",
    "rename": "PATCH players/{player}",
    "report": "PUT rounds/{round}/result",
}


def as_request(command, fields):
    method, path = ROUTES.get(command, f"POST {command}").split()
    return method, path.format(**fields), {name: value for name, value in fields.items() if f"{{{name}}}" not in path}


class EngineDesk:
    def __init__(self, word, seats=None, **options):
        options = REAL | options | {"word": word}
        self.play, self.restarts = Play(start=False, options=options, room={"max_players": seats}), 0
        self.view = self.play.view

    def send(self, command, **fields):
        try:
            self.play.host(command, **fields)
        except Refusal as refusal:
            return refusal.code

    def scorecard(self):
        return scorecard_of(self.play)

    def standings(self):
        return msgspec.to_builtins(standings_of(self.play))

    def restart(self):
        """From a snapshot and from the stored log, in turn."""
        play, self.restarts = self.play, self.restarts + 1
        if self.restarts % 2:
            play.table = restore_snapshot(take_snapshot(TableState(play.table), GAMES), GAMES).table
        else:
            play.table = replayed(decode(encode_record(Record(0, [*map(logged, play.log)]))).events)


class ServerDesk:
    def __init__(self, table):
        self.table, self.view = table, table.view

    def send(self, command, **fields):
        method, path, body = as_request(command, fields)
        answer = self.table.request(method, "host", path, body)
        return answer.body["code"] if answer.status >= 400 else None

    def scorecard(self):
        return self.table.get(None, "scorecard").ok()

    def standings(self):
        return self.table.get(None, "standings").ok()
