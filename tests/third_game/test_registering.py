"""Slips in a game's events are refused when the game is registered, and not when the event first happens."""

import sys
from itertools import count
from types import ModuleType

import pytest

from spoons_api.engine.evolve import event_types
from spoons_api.engine.registry import BadGame, by_name
from spoons_api.games import GAMES
from tests.third_game.high_card import HighCard

_numbers = count()
SOURCE = """
from spoons_api.engine.declare.messages import Event
from spoons_api.engine.table.events import RoundEnded, Said
from tests.third_game.high_card import CardDrawn, HighCard

{events}

class Variant(HighCard):
    evolvers = {{**HighCard.evolvers, **dict.fromkeys([{evolved}], print)}}
"""


@pytest.fixture
def variant(monkeypatch):
    """Returns High Card with further events, which a module of its own declares."""

    def declare(events, evolved=""):
        module = ModuleType(f"variant_{next(_numbers)}")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(SOURCE.format(events=events, evolved=evolved), vars(module))
        return module.Variant()

    return declare


@pytest.mark.parametrize(
    ("events", "evolved", "message"),
    [
        ("class Bonus(Event): ...", "", "`Bonus` has no evolver"),
        ("class BonusEvent(Event): ...", "", "`BonusEvent` has no evolver"),
        ("class BonusEvent(Event): ...", "BonusEvent", "`BonusEvent` has no `type`"),
        ("class AceDrawn(CardDrawn): ...", "", "`AceDrawn` has no evolver"),
        ("class AceDrawn(CardDrawn): ...", "AceDrawn", "`AceDrawn` would be stored as 'card_drawn', as `CardDrawn`"),
        ("class Shouted(Said): ...", "Shouted", "`Shouted` would be stored as 'said'"),
        ("class GameOver(Event): ...", "GameOver", "`GameOver` would be stored as 'game_over'"),
        ("class Tied(RoundEnded): ...", "Tied", "`Tied` would be stored as 'round_ended', as `Ended`"),
    ],
)
def test_a_slip_is_refused_by_name(variant, events, evolved, message):
    with pytest.raises(BadGame, match=f"Highcard cannot be registered.*{message}"):
        by_name(*GAMES.values(), variant(events, evolved))


@pytest.mark.parametrize(
    "events",
    [
        "class Bonus(Event): ...",
        "class Bonus(CardDrawn): type = 'bonus'",
        "class PrizeEvent(Event): ...\nclass Bonus(PrizeEvent): ...",
    ],
)
def test_an_event_with_a_type_of_its_own_and_an_evolver_is_taken(variant, events):
    game = by_name(*GAMES.values(), variant(events, "Bonus"))["highcard"]
    assert [event_types(game)[name].__name__ for name in ("bonus", "card_drawn")] == ["Bonus", "CardDrawn"]


def test_two_games_cannot_have_one_name():
    with pytest.raises(BadGame, match="Two games are named 'highcard'"):
        by_name(HighCard(), HighCard())
