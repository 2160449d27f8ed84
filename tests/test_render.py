"""The spliced, cached JSON that goes out must be the engine's plain view, and cost one encoding."""

import json

from spoons_api.catalog import GAMES
from spoons_api.runtime import render
from spoons_api.runtime.audience import Audience
from spoons_api.runtime.render import LastingPart, Update
from spoons_api.settings import Settings
from tests.support.engine import Play, p1_has_nines


def update_of(play, lasting, events=()):
    return Update(play.table, GAMES[play.table.game], lasting, play.now, list(events))


def test_an_encoded_view_is_the_plain_view_at_every_step_of_a_game():
    play, lasting, steps = (
        Play(bots=["easy", "expert", "expert"], options={"peek": True, "word": "AB"}),
        LastingPart(None),
        0,
    )
    while play.status != "finished":
        play.wait(play.referee.next_deadline(play.table) - play.now)
        update, steps = update_of(play, lasting), steps + 1
        for viewer in ("p1", None, "p2", "host"):
            assert json.loads(update.view(viewer)) == play.view(viewer)
    assert steps > 100


class Spectator:
    token = viewer = None

    def __init__(self, seq):
        self.seq = seq

    def tell(self, update):
        self.frame = update.news(self.viewer, self.seq, True)


def test_with_200_spectators_an_update_is_encoded_once(monkeypatch):
    encodings = []
    monkeypatch.setattr(render, "dumps", lambda value: encodings.append(value) or json.dumps(value).encode())

    def encodings_for(count):
        play, audience = p1_has_nines(), Audience(Settings())
        spectators, logged = [Spectator(play.view()["seq"]) for _ in range(count)], len(play.log)
        for spectator in spectators:
            audience.add(spectator)
        play.do("p1", "draw")
        encodings.clear()
        audience.tell(update_of(play, LastingPart(None), play.log[logged:]))
        assert len({id(spectator.frame) for spectator in spectators}) == 1
        return len(encodings)

    assert encodings_for(200) == encodings_for(1) > 0
