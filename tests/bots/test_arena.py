"""`spoons arena`."""

import io
import json
import sys
from collections import Counter
from itertools import islice, pairwise
from statistics import median

import pytest

from spoons_api.bots import watchdog
from spoons_api.bots.arena import match
from spoons_api.bots.arena.match import Abandoned
from spoons_api.bots.arena.schedule import fixtures
from spoons_api.bots.arena.standings import Standing
from spoons_api.engine.table.cards import DECK
from tests.bots.games import (
    EXAMPLES,
    RANGES,
    SUDDEN_DEATH,
    as_sent,
    grab_stamps,
    pass_times,
    played,
    results,
    spit_strategy,
    spoons_strategy,
    standings,
    within,
)

MY_BOT = f"{EXAMPLES}/my_bot.py:play"


def test_expert_ranks_over_standard_over_easy(arena):
    rows = standings(arena("easy", "standard", "expert", "--games", "60", "--json", *SUDDEN_DEATH))
    assert list(rows) == ["expert", "standard", "easy"]
    assert rows["expert"]["wins"] > rows["standard"]["wins"] > rows["easy"]["wins"]
    assert sum(row["wins"] for row in rows.values()) == 60


def test_more_strategies_than_seats_meet_in_turn_and_the_table_is_best_first(arena):
    status, out, err = arena("easy", "standard", "expert", "--game", "spit", "--games", "6")
    assert (status, err) == (0, "")
    assert [line.split() for line in out.splitlines()[2:]] == [
        ["expert", "expert", "4", "4", "100.0%", "51.0%", "to", "100.0%"],
        ["standard", "standard", "4", "2", "50.0%", "15.0%", "to", "85.0%"],
        ["easy", "easy", "4", "0", "0.0%", "0.0%", "to", "49.0%"],
    ]


def test_a_terminal_gets_a_progress_bar(arena, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", Terminal())
    arena("easy", "easy", "easy", "--games", "2", *SUDDEN_DEATH)
    assert "0/2" in sys.stderr.getvalue()


def test_the_interval_is_wilsons():
    assert Standing("", "", games=263, wins=81).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_everyone_plays_each_set_of_deals_from_every_seat_and_neighbours_change():
    games = list(islice(fixtures(4, 4, seed=1), 80))
    assert set(Counter((game.table_seed, *seat) for game in games for seat in enumerate(game.seats)).values()) == {1}
    assert len({game.table_seed for game in games}) == 20
    assert len({game.code for game in games}) == 80
    assert len({tuple(game.seats[:2]) for game in games}) == 12


def test_the_deal_does_not_depend_on_who_sits_where():
    def first_deal(players):
        return next((event.order, event.deal) for event in played(players, word="S").log if event.type == "round_dealt")

    assert first_deal(["easy", "expert", spoons_strategy]) == first_deal([spoons_strategy, "easy", "expert"])


def test_a_seed_repeats_even_with_a_strategy_that_uses_random_and_prints(arena):
    source = f"""
import random, runpy
sound = runpy.run_path({str(EXAMPLES / "my_bot.py")!r})["play"]
def play(view):
    print(view["you"]["hand"])
    move = sound(view)
    return {{**move, "card": random.choice(view["you"]["hand"])}} if move and "card" in move else move
"""
    command = ("bot.py:play", "easy", "easy", "--games", "3", "--json", *SUDDEN_DEATH)
    first, again, other = (arena(*command, "--seed", seed, source=source) for seed in "112")
    assert first == again != other
    assert standings(first).keys() == {"bot.py:play", "easy #1", "easy #2"}


def test_two_seats_with_one_strategy_share_no_globals(arena):
    source = f"""
import runpy
sound, seats = runpy.run_path({str(EXAMPLES / "my_bot.py")!r})["play"], {{}}
def play(view):
    assert seats.setdefault(view["id"], view["you"]["player"]) == view["you"]["player"]
    return sound(view)
"""
    outcome = arena(*["bot.py:play"] * 3, "--games", "3", "--json", *SUDDEN_DEATH, source=source)
    assert [row["wins"] for row in standings(outcome).values()] == [1, 1, 1]


@pytest.mark.parametrize("equal_pace", [False, True])
def test_an_outside_strategy_has_standards_pace_and_with_the_flag_so_has_everyone(equal_pace):
    def claims_to_be_quick(view):
        move = spoons_strategy(view)
        return {**move, "reaction_ms": 0} if move == {"type": "grab"} else move

    log = played([claims_to_be_quick, "expert", "easy"], preset="family", equal_pace=equal_pace, word="SPOON").log
    for player, level in {"p1": "standard", "p2": "expert", "p3": "easy"}.items():
        ranges = RANGES["standard" if equal_pace else level]
        passes = pass_times(as_sent(log), player)
        assert within([min(passes), median(passes)], ranges["pace"])  # One who goes for a spoon passes later.
        assert within(grab_stamps(results(log), player), ranges["notice"])


def test_the_least_times_of_a_table_hold_for_levels_and_strategies_alike():
    log = played([spoons_strategy, "expert", "easy"], word="PI", min_move_ms=1800, min_reaction_ms=900).log
    for player in ("p1", "p2"):
        passes = [event.at for event in log if event.type == "card_passed" and event.player == player]
        assert min(later - earlier for earlier, later in pairwise(passes)) == 1800
    assert min(stamp for player in ("p1", "p2") for stamp in grab_stamps(results(log), player)) == 900


def test_a_slide_that_no_computer_would_make_keeps_to_the_least_time_too():
    def fidgets(view):
        slides = view["you"]["slides"]
        return spit_strategy(view) or (slides and {"type": "slide", **slides[0]}) or None

    events = as_sent(played([fidgets, "easy"], game="spit", max_rounds=1, min_move_ms=2000).log)
    moves = [event["at"] for event in events if event["type"][:5] == "card_" and event["player"] == "p1"]
    assert min(later - earlier for earlier, later in pairwise(moves)) == 2000


def test_the_flag_shows_in_the_result(arena):
    rows = standings(arena("easy", "expert", MY_BOT, "--games", "1", "--equal-pace", "--json", *SUDDEN_DEATH))
    assert {row["pace"] for row in rows.values()} == {"standard"}


@pytest.mark.parametrize(
    ("strategy", "others", "table"),
    [
        (spoons_strategy, ["easy", "expert"], {"word": "PI", "peek": True}),
        (spit_strategy, ["standard"], {"game": "spit", "max_rounds": 3}),
    ],
)
def test_a_strategy_cannot_change_the_game_through_its_view(strategy, others, table):
    def wreck(node):
        for child in node.values() if isinstance(node, dict) else node:
            if isinstance(child, dict | list):
                wreck(child)
        node.clear()

    def vandal(view):
        move = json.loads(json.dumps(strategy(view)))
        wreck(view)
        return move

    assert played([vandal, *others], **table).log == played([strategy, *others], **table).log


def test_a_strategy_is_shown_no_card_but_its_own():
    def spy(view):
        others = [each for each in view["events"] if each.get("player") != "p1" and each["type"] != "round_ended"]
        shown = json.dumps({**view, "you": None, "events": [{**each, "hand": None} for each in others]})
        strangers.update(card for card in DECK if f'"{card}"' in shown)
        return spoons_strategy(view)

    strangers = set()
    assert pass_times(as_sent(played([spy, "easy", "expert"], word="S").log), "p1")
    assert strangers == set()


def test_a_strategy_may_make_a_move_that_no_computer_does():
    def glances(view):
        return spoons_strategy(view) or {"type": "unpeek"}

    events = as_sent(played(["easy", "easy", glances], peek=True, word="S").log)
    looks = [
        event["at"] for event in events if event.get("player") == "p3" and event["type"][:6] in ("peek_s", "peek_e")
    ]
    assert looks[1] - looks[0] < 2000


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", 'bot.py", line 1'),
        ("__import__('sys').exit()", "raised SystemExit"),
        ("'draw'", "returned 'draw', which is not a move"),
        ("{'type': ['draw']}", "one of draw, pass, grab, peek, unpeek"),
        ("{'type': 'slap'}", "which is not a move"),
        ("{'type': 'pass', 'card': 7}", "card: Not a valid string"),
        ("{'type': 'draw', 1: object()}", "which is not a move"),
        ("{'type': 'peek'}", 'made the illegal move {"type":"peek","round":1}'),
        ("None", "owed a move for 20 s and made none"),
        ("{'type': 'back'}", "owed a move for 20 s and made none"),
        ("{'type': 'grab', 'round': 99}", "owed a move for 20 s and made none"),
    ],
)
def test_a_fault_is_reported_with_the_seed_and_the_view(arena, body, said):
    status, out, err = arena("bot.py:play", "easy", "easy", "--seed", "7", source=f"def play(view): return {body}")
    assert (status, out) == (1, "")
    assert err.startswith("spoons: bot.py:play ")
    assert said in err
    assert "game 1 of seed 7" in err
    assert "spoons_api" not in err
    assert json.loads(err.splitlines()[-1])["you"]["can"] == ["draw"]


def test_the_reported_game_can_be_played_alone(arena):
    source = f"""
import runpy
sound = runpy.run_path({str(EXAMPLES / "my_bot.py")!r})["play"]
def play(view):
    assert view["id"] != {next(islice(fixtures(3, 3, 1), 4, None)).code!r}
    return sound(view)
"""
    command = ("bot.py:play", "easy", "easy", *SUDDEN_DEATH)
    failed = arena(*command, source=source)
    assert "add: --seed 1 --only 5" in failed[2]
    assert arena(*command, "--seed", "1", "--only", "5", source=source) == failed


def test_a_strategy_that_never_returns_is_stopped():
    def spins(view):
        while True:
            pass

    with pytest.raises(Abandoned, match="gave no answer within") as abandoned:
        played([watchdog.watched(spins, 0.05), "easy", "easy"])
    assert "in spins" in abandoned.value.fault.trace


def never_grabs(view):
    can, hand = view["you"]["can"], view["you"]["hand"]
    return {"type": "draw"} if "draw" in can else {"type": "pass", "card": hand[-1]} if "pass" in can else None


def test_endless_stalls_are_stopped(monkeypatch):
    monkeypatch.setattr(match, "MAX_STALLS_IN_A_ROW", 2)
    with pytest.raises(Abandoned, match="never ends: 2 rounds in a row stalled"):
        played([never_grabs] * 3)


def test_an_endless_round_is_stopped(monkeypatch):
    monkeypatch.setattr(match, "MAX_ROUND_EVENTS", 50)
    with pytest.raises(Abandoned, match="never ends: a round passed 50 events"):
        played([never_grabs] * 3)


def test_a_strategy_that_slides_to_and_fro_and_never_plays_is_stopped():
    def fidgets(view):
        you = view["you"]
        return {"type": "slide", **you["slides"][0]} if you["slides"] else spit_strategy(view)

    with pytest.raises(Abandoned, match="owed a card for 40 s and made only other moves"):
        played([fidgets] * 2, game="spit")


def test_an_endless_game_is_stopped(monkeypatch):
    monkeypatch.setattr(match, "MAX_ROUNDS", 2)
    with pytest.raises(Abandoned, match="never ends: 2 rounds have been played"):
        played([spoons_strategy] * 3)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("easy easy", "3 seats need 3 strategies, and you gave 2"),
        ("easy easy hard", "'hard' is not a strategy"),
        ("easy easy bot.py", "file.py:function"),
        ("easy easy missing.py:play", "There is no file missing.py"),
        ("easy easy bot.py:play", "bot.py has no function `play`"),
        ("easy easy easy --game snap", "Choose spoons or spit"),
        ("easy easy easy --game spit --players 3", "Spit seats 2 players, not 3"),
        ("easy easy --game spit --preset party", "Spit has no preset"),
        ("easy easy easy --option wrap=false", "no option 'wrap' for Spoons"),
        ("easy easy easy --option decks=3", "decks: Must be"),
        ("easy easy easy --option word", "is not NAME=VALUE"),
        ("easy easy easy --option spoons=table", "Computers cannot play"),
        ("easy easy easy --preset party --option peek=true", "`passing_stops` would show"),
        ("easy easy easy --games 0", "not a whole number"),
    ],
)
def test_bad_input_is_named(arena, arguments, said):
    status, out, err = arena(*arguments.split())
    assert (status, out) == (2, "")
    assert said in err


def test_a_file_that_does_not_load_is_reported_with_its_line(arena):
    status, _, err = arena("easy", "easy", "bot.py:play", source="\ndef play(view:\n")
    assert status == 2
    assert all(part in err for part in ("bot.py failed as it was loaded", "line 2", "SyntaxError"))
