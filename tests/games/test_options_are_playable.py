"""Computers finish games under each house rule. `HOUSE_RULE_GAMES=1000` plays the full series."""

import os
from collections import Counter

import pytest

from tests.bots.games import RANGES, Computers, played, results, spit_strategy, spoons_strategy

GAMES = int(os.environ.get("HOUSE_RULE_GAMES", "3"))
LEVELS = list(RANGES)
SPOONS = [{"ends": "first_out", "word": "OX"}, {"next_dealer": "loser"}, {"stock": False}]
TABLES = [
    *(("spoons", players, {"word": "X"} | options) for options in SPOONS for players in (3, 13)),
    ("spoons", 3, {"word": "X", "stock": False, "peek": True}),
    ("spoons", 13, {"word": "OX", "ends": "first_out", "next_dealer": "loser", "stock": False}),
    ("spit", 2, {"stack_equal": True}),
]


@pytest.mark.parametrize(("game", "players", "options"), TABLES, ids=str)
def test_computers_finish_seeded_games(game, players, options):
    reasons = Counter()
    for seed in range(GAMES):
        levels = [LEVELS[(seed + seat * (seed // 3)) % 3] for seat in range(players)]
        finished = Computers(levels, seed, game=game, options=options).finish()
        assert finished.table.winners
        reasons.update(result["reason"] for result in results(finished.log))
    print(f"\n{GAMES} games of {players} with {options}: {dict(reasons)}")
    assert "void" not in reasons
    assert reasons["stall"] <= reasons.total() / 10


def test_the_example_strategies_play_them_in_the_arena():
    pig = played([spoons_strategy, "easy", "expert"], word="X", stock=False, ends="first_out")
    assert len(pig.table.winners) == 2
    spit = played([spit_strategy, "standard"], game="spit", stack_equal=True, max_rounds=4)
    assert any(event.type == "card_slid" and event.unstacks for event in spit.log)
