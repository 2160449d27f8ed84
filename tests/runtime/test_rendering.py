"""The spliced, cached JSON that goes out must be the engine's plain view, and cost one encoding."""

import json

import pytest

from spoons_api.engine.declare.logged import logged
from spoons_api.games import GAMES
from spoons_api.runtime.table import rendering
from spoons_api.runtime.table.listeners import Listeners
from spoons_api.runtime.table.rendering import ViewCache
from spoons_api.runtime.table.replica import News
from spoons_api.settings import Settings
from tests.support.engine import Play, as_viewer, p1_has_nines, show


def update_of(play, cache, events):
    return cache.update(play.table, play.now, News(events, [*map(logged, events)]))


@pytest.mark.parametrize(
    ("players", "setup"),
    [
        (3, {"options": {"peek": True, "word": "AB"}}),
        (4, {"preset": "party", "options": {"word": "AB"}}),
        (11, {"preset": "family", "options": {"word": "X"}}),
        (13, {"options": {"decks": 1, "word": "X"}}),
        (2, {"game": "spit", "options": {"max_rounds": 2}}),
    ],
    ids=str,
)
def test_what_is_sent_is_the_plain_view_and_events_at_every_step_of_a_game(players, setup):
    play, cache, steps = Play(bots=["easy"] + ["expert"] * (players - 1), **setup), ViewCache(GAMES, None), 0
    viewers = (None, "host", *play.table.players)
    while play.status != "finished" and steps < 1200:
        seqs, before = {viewer: play.table.seq(viewer) for viewer in viewers}, len(play.log)
        play.wait(play.referee.next_deadline(play.table) - play.now)
        update, steps = update_of(play, cache, play.log[before:]), steps + 1
        for viewer, seq in seqs.items():
            expected = {"type": "events", "events": show(play.log[before:], viewer, seq), "table": play.view(viewer)}
            assert json.loads(update.news(as_viewer(viewer), seq, True)) == expected
    assert steps > 50


class Spectator:
    token = viewer = None

    def __init__(self, seq):
        self.seq = seq

    def tell(self, update, seq):
        self.frame = update.news(self.viewer, self.seq, True)


def test_with_200_spectators_an_update_is_encoded_once(monkeypatch):
    encodings = []
    encode = rendering.encode
    monkeypatch.setattr(rendering, "encode", lambda value: encodings.append(value) or encode(value))

    def encodings_for(count):
        play, listeners = p1_has_nines(), Listeners(Settings())
        spectators, before = [Spectator(play.view()["seq"]) for _ in range(count)], len(play.log)
        for spectator in spectators:
            listeners.add(spectator)
        play.do("p1", "draw")
        encodings.clear()
        listeners.tell(update_of(play, ViewCache(GAMES, None), play.log[before:]))
        assert len({id(spectator.frame) for spectator in spectators}) == 1
        return len(encodings)

    assert encodings_for(200) == encodings_for(1) > 0
