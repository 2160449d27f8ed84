"""A game that uses Spit's class names and verbs gets schemas of its own, and leaves the other games' as they were."""

from dataclasses import replace
from typing import TypedDict

import jsonschema_rs
import pytest
from msgspec import Struct

from spoons_api.engine.declare.messages import Event, Move, move_route
from spoons_api.engine.declare.refusals import Invalid
from spoons_api.engine.registry import by_name
from spoons_api.engine.table.cards import Card
from spoons_api.engine.table.shapes import OwnView, RoundView
from spoons_api.games import GAMES
from spoons_api.schemas.commands import CommandReader
from spoons_api.settings import Settings
from spoons_api.web.openapi.document import document
from tests.support import contract
from tests.third_game.high_card import HighCard


class PileView(TypedDict):
    height: int


class LegalPlay(TypedDict):
    card: Card


class Problem(Struct):
    """It has the name of a shared schema."""

    riddle: str


class SpeedRoundView(RoundView):
    piles: list[PileView]


class SpeedYou(OwnView):
    plays: list[LegalPlay]


class Play(Move):
    """Play a card from your hand"""

    card: Card
    problem: Problem | None = None

    route = move_route("play", card="7H")


class CardPlayed(Event):
    """A card was played."""

    pile: PileView


class Speed(HighCard):
    name = "speed"
    types = replace(HighCard.types, round_view=SpeedRoundView, you=SpeedYou)
    moves = {Play: print}
    evolvers = {**HighCard.evolvers, CardPlayed: print}


WITH_SPEED = by_name(*GAMES.values(), Speed())


@pytest.fixture(scope="module")
def schemas():
    return document(WITH_SPEED)["components"]["schemas"]


def named(reference):
    return reference["$ref"].rpartition("/")[2]


def test_its_classes_are_published_with_their_own_fields(schemas):
    pile = named(schemas["SpeedRound"]["properties"]["piles"]["items"])
    play = named(schemas["SpeedYou"]["properties"]["plays"]["items"])
    assert (pile, [*schemas[pile]["properties"]]) == ("SpeedPile", ["height"])
    assert (play, [*schemas[play]["properties"]]) == ("SpeedLegalPlay", ["card"])
    assert [*schemas["SpeedProblem"]["properties"]] == ["riddle"]


def test_a_name_that_two_games_share_becomes_a_choice_between_their_schemas(schemas):
    before = contract.document()["components"]["schemas"]
    for name in ("PlayMove", "PlayFrame", "CardPlayedEvent"):
        assert [*map(named, schemas[name]["oneOf"])] == [f"Spit{name}", f"Speed{name}"]
        assert schemas[f"Spit{name}"] == before[name]
    assert schemas["SpitPlayMove"]["required"] == ["centre", "slot"]


def test_only_what_lists_the_games_or_their_shared_names_changes(schemas):
    before = contract.document()["components"]["schemas"]
    changed = {name for name in before if schemas[name] != before[name]}
    with_game = {name for name in before if len(before[name].get("properties", {}).get("game", {}).get("enum", ())) > 1}
    unions = {"View", "Scorecard", "You", "Player", "Round", "RoundResult", "RoundEndedEvent"}
    shared_names = {"PlayMove", "PlayFrame", "CardPlayedEvent", "CardDrawnEvent"}
    assert changed - with_game == unions | shared_names | {"OptionChanges", "Deal"}


@pytest.mark.parametrize(
    "event",
    [
        {"type": "round_dealt", "round": 1},
        {"type": "round_dealt", "round": 1, "dealer": "p1", "stock": 40},
        {"type": "card_drawn", "player": "p1"},
        {"type": "card_drawn", "player": "p1", "left": 3},
    ],
)
def test_an_event_that_is_another_games_with_fewer_fields_fits_one_schema_only(schemas, event):
    schema = {"$ref": "#/components/schemas/Event", "components": {"schemas": schemas}}
    jsonschema_rs.validate(schema, {"seq": 1, "at": 0, **event})


@pytest.mark.parametrize("dealer", ["p1", [], None])
def test_spits_deal_can_have_no_dealer_of_any_type(schemas, dealer):
    event = {"seq": 1, "at": 0, "type": "round_dealt", "round": 1}
    assert jsonschema_rs.is_valid(schemas["SpitRoundDealtEvent"], event)
    assert not jsonschema_rs.is_valid(schemas["SpitRoundDealtEvent"], {**event, "dealer": dealer})


def test_each_games_play_is_checked_by_its_own_fields():
    commands = CommandReader(WITH_SPEED, Settings())
    assert commands.read("speed", commands.kind("speed", "play"), {"card": "7h"}, {}) == Play("7H")
    with pytest.raises(Invalid, match="slot"):
        commands.read("spit", commands.kind("spit", "play"), {"card": "7h"}, {})
