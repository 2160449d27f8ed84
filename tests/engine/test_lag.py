"""Rules L1 to L5, and what a measured round trip does to R2 and R3."""

import random
from itertools import pairwise

import pytest

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.declare.messages import Caller
from spoons_api.games.spit.moves import Play as PlayCard
from spoons_api.games.spit.moves import Slap, Slide
from spoons_api.games.spoons.moves import Draw, Grab, Pass, Peek
from tests.support.engine import NINES, ODD_HANDS, Play, nobody_close, p1_has_nines, spit, spoons_deal
from tests.support.logs import replayed

PASS, PLAY, SLIDE = Pass("2C"), PlayCard(1, "p1"), Slide(1, 2)


def racing(players=3, round_trips=(), **options):
    table = p1_has_nines(players, **options)
    table.connections.round_trips = dict(round_trips)
    table.grab("p1")
    return table


def ms_until_next_spoon(table):
    began, taken = table.now, len(table.events(None, "spoon_taken"))
    table.wait(2000)
    return table.events(None, "spoon_taken")[taken]["at"] - began


def held_ms(table, player, move):
    until = table.referee.held_until(table.table, move, Caller(player, table.now), table.connections)
    return 0 if until is None else until - table.now


@pytest.mark.parametrize(
    ("round_trip", "most", "credit"),
    [(None, 600, 150), (66, 600, 150), (100, 600, 200), (300, 600, 500), (400, 600, 600), (400, 1000, 650)],
)
def test_l1_credit_is_one_and_a_half_round_trips_and_50_ms_held_within_its_bounds(round_trip, most, credit):
    table = racing(round_trips={"p2": round_trip} if round_trip else {}, lag_credit_ms=most)
    table.wait(2000)
    table.grab("p2", reaction_ms=0)
    table.wait(250)
    assert table.result["grabs"][1] == {"player": "p2", "ms": 2000 - credit, "spoon": True, "credit_ms": credit}


def test_l1_a_slap_has_a_credit_too():
    table = spit("4S 3S", "10S QS 10H QH QD 10D QC JH JD 10C JC 9S 9H 9D JS 6H")
    table.connections.round_trips = {"p2": 400}
    table.wait(1500)
    table.do("p1", "play", slot=1, centre="p1")
    table.wait(360)
    table.slap("p1", reaction_ms=360)
    table.wait(340)
    table.slap("p2", reaction_ms=300)
    table.wait(360)
    assert table.result["slaps"] == [
        {"player": "p2", "ms": 300, "credit_ms": 600},
        {"player": "p1", "ms": 360, "credit_ms": 150},
    ]


def test_l1_a_press_keeps_the_credit_that_it_had_when_it_came_in_the_log_too():
    table = racing(round_trips={"p2": 300})
    table.wait(700)
    table.grab("p2", reaction_ms=250)
    table.connections.round_trips = {}
    table.wait(250)
    assert table.result["grabs"][1] == {"player": "p2", "ms": 250, "spoon": True, "credit_ms": 500}
    assert replayed([*map(logged, table.log)]) == table.table


def test_l1_on_a_manual_clock_the_sandbox_gives_the_round_trips():
    sandbox = {"clock": "manual", "rtt_ms": {"p2": 300}}
    table = Play(3, deals=[spoons_deal(NINES, *ODD_HANDS[:2])], sandbox=sandbox)
    table.connections.round_trips = {"p2": 20, "p3": 400}
    table.grab("p1")
    for player, reaction_ms in (("p3", 360), ("p2", 300)):
        table.host("clock", advance_ms=400)
        table.grab(player, reaction_ms=reaction_ms)
    table.host("clock", advance_ms=199)
    assert table.result is None
    table.host("clock", advance_ms=1)
    assert [(grab["player"], grab["credit_ms"]) for grab in table.result["grabs"][1:]] == [("p2", 500), ("p3", 150)]


@pytest.mark.parametrize(("slow", "window"), [("p3", 600), ("p2", 250), ("p1", 250)])
def test_r3_a_window_outlasts_by_100_ms_the_credit_of_those_who_can_still_press(slow, window):
    table = racing(round_trips={slow: 300})
    table.grab("p2")
    assert ms_until_next_spoon(table) == window


def test_r3_what_a_press_has_waited_already_counts_towards_its_window():
    table = racing(5, {"p5": 400})
    table.grab("p2")
    table.grab("p3")
    table.wait(600)
    table.grab("p4")
    began = table.now - 600
    table.wait(2000)
    assert [event["at"] - began for event in table.events(None, "spoon_taken")[1:]] == [700, 950, 1300]


@pytest.mark.parametrize("most", [150, 600, 1000])
def test_r3_a_liar_holds_up_a_race_by_less_than_lag_credit_ms_however_many_spoons_it_has(most):
    def length(presses, round_trips):
        table = Play(len(presses) + 2, deals=[spoons_deal(NINES)], options={"lag_credit_ms": most, "idle_ms": 0})
        table.connections.round_trips, began = round_trips, table.now
        table.grab("p1")
        for number, elapsed in enumerate(presses, 3):
            table.wait(began + elapsed - table.now)
            table.grab(f"p{number}")
        table.wait(10_000)
        return table.events(None, "round_ended")[0]["at"] - began

    chance = random.Random(most)
    races = [sorted(chance.sample(range(200, 3000), chance.randint(1, 11))) for _ in range(60)]
    assert max(length(presses, {"p2": 59_000}) - length(presses, {}) for presses in races) == most - 150


def test_r2_no_stamp_is_under_min_reaction_ms_and_equal_ones_still_go_by_arrival():
    table = racing(min_reaction_ms=400)
    table.wait(200)
    table.grab("p3", reaction_ms=190)
    table.wait(10)
    table.grab("p2", reaction_ms=100)
    table.wait(250)
    assert [(grab["player"], grab["ms"]) for grab in table.result["grabs"][1:]] == [("p3", 400), ("p2", 400)]


def test_l2_card_moves_are_held_until_they_are_as_late_as_over_the_slowest_connection():
    table = nobody_close(level_lag=True)
    table.connections.round_trips = {"p1": 20, "p2": 320}
    assert [held_ms(table, player, Draw()) for player in ("p1", "p2", "p3")] == [300, 0, 320]
    assert [held_ms(table, "p1", move) for move in (PASS, PLAY, SLIDE)] == [300] * 3


@pytest.mark.parametrize("most", [150, 600, 1000])
def test_l2_a_liar_holds_up_a_move_by_lag_credit_ms_at_most(most):
    table = nobody_close(level_lag=True, lag_credit_ms=most)
    table.connections.round_trips = {"p2": 59_000, "p3": 50}
    assert [held_ms(table, player, Draw()) for player in ("p1", "p2", "p3")] == [most, 0, most - 50]


@pytest.mark.parametrize(
    ("how", "stop"),
    [
        ("away", lambda table: table.wait(1000)),
        ("out", lambda table: table.grab("p1")),
        ("left", lambda table: table.host("leave", player="p1")),
    ],
)
def test_l2_nobody_waits_for_a_slow_player_who_has_stopped_playing(how, stop):
    table = nobody_close(4, level_lag=True, word="X", idle_ms=1000)
    table.connections.round_trips = {"p1": 300, "p3": 40}
    stop(table)
    assert (table.players(how), held_ms(table, "p2", Draw())) == (["p1"], 40)


def test_l3_a_seats_cards_move_min_move_ms_apart_and_its_draws_are_free():
    table = nobody_close(min_move_ms=500)
    assert held_ms(table, "p1", PASS) == 0
    table.hand_on("p1")
    table.wait(120)
    assert [held_ms(table, *move) for move in (("p1", PASS), ("p1", Draw()), ("p2", PASS))] == [380, 0, 0]


def test_l3_with_level_lag_too_the_later_moment_counts():
    table = nobody_close(min_move_ms=500, level_lag=True)
    table.connections.round_trips = {"p2": 200}
    table.hand_on("p1")
    assert held_ms(table, "p1", PASS) == 500
    table.wait(400)
    assert held_ms(table, "p1", PASS) == 200


@pytest.mark.parametrize(("game", "seats"), [("spoons", 3), ("spit", 2)])
def test_l3_computers_keep_the_pace_too(game, seats):
    table = Play(bots=["expert"] * seats, game=game, options={"min_move_ms": 2000})
    table.wait(30_000)
    moves = table.events(None, "card_passed", "card_played", "card_slid")
    moments = [event["at"] for event in moves if event["player"] == "p1"]
    assert min(later - earlier for earlier, later in pairwise(moments)) == 2000


def test_l4_no_press_or_look_is_held_and_nothing_on_a_manual_clock():
    options = {"level_lag": True, "min_move_ms": 500}
    real, manual = Play(3, options=options), Play(3, options=options, sandbox={"clock": "manual"})
    for table in (real, manual):
        table.connections.round_trips = {"p2": 300}
        table.hand_on("p1")
    assert [held_ms(real, "p1", move) for move in (PASS, Grab(round=1), Slap(round=1), Peek())] == [500, 0, 0, 0]
    assert held_ms(manual, "p1", PASS) == 0


def test_l5_a_long_polls_round_trip_earns_credit_and_levels_nothing():
    table = racing(round_trips={"p2": 400}, level_lag=True)
    table.connections.polling = ["p2"]
    assert held_ms(table, "p3", Draw()) == 0
    table.wait(360)
    table.grab("p3", reaction_ms=360)
    table.wait(340)
    table.grab("p2", reaction_ms=300)
    table.wait(1000)
    assert table.result["loser"] == "p3"


def polling(round_trip, **options):
    table = racing(round_trips={"p2": round_trip}, **options)
    table.connections.polling = ["p2"]
    return table


@pytest.mark.parametrize(
    ("round_trip", "most", "credit"),
    [(20, 600, 150), (100, 600, 350), (200, 600, 600), (5000, 600, 600), (300, 1000, 950), (5000, 150, 150)],
)
def test_l5_long_polls_are_credited_for_two_round_trips_and_never_more_than_lag_credit_ms(round_trip, most, credit):
    table = polling(round_trip, lag_credit_ms=most)
    table.wait(2000)
    table.grab("p2", reaction_ms=0)
    table.wait(250)
    assert table.result["grabs"][1] == {"player": "p2", "ms": 2000 - credit, "spoon": True, "credit_ms": credit}


@pytest.mark.parametrize(
    ("measured", "slowest", "most"), [(80, 120, 600), (200, 300, 600), (300, 300, 600), (334, 500, 1000)]
)
def test_l5_the_quicker_finger_wins_though_the_spoon_went_just_after_a_poll_was_answered(measured, slowest, most):
    """The spoon waits one slow round trip for the next poll, and its answer and the press take another."""
    table = polling(measured, lag_credit_ms=most)
    table.wait(301)
    table.grab("p3", reaction_ms=301)
    table.wait(2 * slowest - 1)
    table.grab("p2", reaction_ms=300)
    table.wait(2000)
    assert (table.result["loser"], table.result["grabs"][1]["ms"]) == ("p3", 300)


def test_l5_on_a_manual_clock_polling_changes_no_credit():
    table = Play(3, deals=[spoons_deal(NINES, *ODD_HANDS[:2])], sandbox={"clock": "manual", "rtt_ms": {"p2": 100}})
    table.connections.polling = ["p2"]
    table.grab("p1")
    table.grab("p2")
    table.host("clock", advance_ms=250)
    assert table.result["grabs"][1]["credit_ms"] == 200
