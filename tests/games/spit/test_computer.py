"""Computers at Spit. `SPIT_GAMES=1000` plays the full series."""

import os
from collections import Counter

import pytest

from spoons_api.engine.parts.computer import Situation
from spoons_api.engine.table.chance import Chance, secret_from_seed
from spoons_api.games.spit import Spit
from spoons_api.games.spit.options import SpitOptions
from tests.bots.games import RANGES, Computers, results, within

GAMES = int(os.environ.get("SPIT_GAMES", "54"))
LEVELS = list(RANGES)
PAIRS = [(first, second) for first in LEVELS for second in LEVELS]


def choices(level, slots, plays=(), wrap=True):
    """Every move that a level would make. A slot is its top card and its count, or None."""
    piles = [{"top": slot and slot[0], "count": slot[1] if slot else 0} for slot in slots]
    numbered = list(enumerate(slots, 1))
    you = {
        "player": "p1",
        "plays": [{"slot": slot, "centre": "p1"} for slot in plays],
        "slides": [{"from": a, "to": b} for a, pile in numbered if pile for b, gap in numbered if not gap],
    }
    shown = SpitOptions(wrap=wrap), {"number": 1, "seats": {"p1": {"slots": piles}}}, you
    chances = [Chance(secret_from_seed(seed), "test") for seed in range(50)]
    moves = [Spit.computer.choose(Situation("play", *shown, None, level, chance, chance)) for chance in chances]
    return {(move.route.name, getattr(move, "slot", None) or move.source) for move in moves}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_slides_to_uncover_and_for_nothing_else(level):
    assert choices(level, [None, ("2S", 1), ("5H", 3), ("9D", 1), ("KC", 2)]) == {("slide", 3), ("slide", 5)}


def test_expert_plays_the_card_that_begins_the_longest_run():
    on_a_seven = [("6S", 5), ("8H", 1), ("9D", 1), ("10C", 1), ("5C", 1)]
    assert choices("expert", on_a_seven, plays=[1, 2]) == {("play", 2)}
    assert choices("standard", on_a_seven, plays=[1, 2]) == {("play", 1), ("play", 2)}


def test_experts_runs_go_round_the_corner_only_with_wrap():
    on_a_queen = [("KS", 1), ("JH", 1), ("AD", 1), ("2C", 1), ("10C", 1)]
    assert choices("expert", on_a_queen, plays=[1, 2]) == {("play", 1)}
    assert choices("expert", on_a_queen, plays=[1, 2], wrap=False) == {("play", 2)}


@pytest.mark.parametrize("level", LEVELS)
def test_moves_and_slaps_take_the_levels_time(level):
    game = Computers([level, level], game="spit", options={"max_rounds": 4})
    owing_since, moves, seen = {}, [], 0
    for _ in game.moments():
        moved = [event for event in game.log[seen:] if event.type in ("card_played", "card_slid")]
        moves += [event.at - owing_since[event.player] for event in moved]
        owing_since, seen = {id_: player.owing_since for id_, player in game.table.players.items()}, len(game.log)
    assert within(moves, RANGES[level]["pace"])
    assert within([slap["ms"] for result in results(game.log) for slap in result["slaps"]], RANGES[level]["notice"])
    assert any(event.type == "card_slid" for event in game.log)


@pytest.mark.parametrize("wrap", [True, False])
def test_seeded_games_all_end_and_expert_beats_standard_beats_easy(wrap):
    wins, longest = Counter(), 0
    for seed in range(GAMES):
        pair = PAIRS[seed % len(PAIRS)]
        table = Computers(pair, seed, game="spit", options={"wrap": wrap}).finish().table
        winner, loser = pair if table.winner == "p1" else pair[::-1]
        wins[winner, loser] += 1
        longest = max(longest, table.rounds_dealt)
    print(f"\nwrap={wrap}: {wins.total()} games ended, the longest in round {longest}. Winner and loser: {dict(wins)}")
    for better, worse in [("expert", "standard"), ("standard", "easy"), ("expert", "easy")]:
        assert wins[better, worse] > 3 * wins[worse, better]
