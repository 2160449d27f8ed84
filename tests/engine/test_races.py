"""Rules R1 to R6."""

import random

import pytest

from spoons_api.engine.rules.race import stamp
from tests.support.engine import nobody_close, p1_has_nines


def racing(players=4, **options):
    table = p1_has_nines(players, **options)
    assert table.grab("p1") == "taken"
    return table


def test_r1_a_race_starts_when_the_first_spoon_goes():
    table = p1_has_nines()
    table.wait(7000)
    table.grab("p1")
    table.wait(420)
    table.grab("p2")
    table.wait(250)
    assert [grab["ms"] for grab in table.result["grabs"]] == [0, 420]


@pytest.mark.parametrize(
    ("elapsed", "reaction_ms", "expected"),
    [
        (500, None, 500),
        (500, 400, 400),
        (500, 349, 350),
        (500, 0, 350),
        (500, 900, 500),
        (120, 20, 100),
        (0, None, 100),
    ],
)
def test_r2_a_stamp_is_the_reaction_held_within_the_credit_and_above_the_human_limit(elapsed, reaction_ms, expected):
    assert stamp(elapsed, reaction_ms, credit_ms=150, least=100) == expected


def test_r2_arrival_is_when_the_request_was_read():
    table = racing(3)
    table.wait(400)
    table.grab("p2")
    table.now += 260  # The node was busy: this press was read before the window closed.
    table.grab("p3", arrived=table.now - 270)
    assert table.result["grabs"][1:] == [
        {"player": "p3", "ms": 390, "spoon": True, "credit_ms": 150},
        {"player": "p2", "ms": 400, "spoon": False, "credit_ms": 150},
    ]


def test_r3_the_lowest_stamp_takes_one_prize_when_the_window_closes_and_the_next_opens_at_once():
    table = racing(5)
    table.wait(400)
    assert table.grab("p2") == "queued"
    table.wait(100)
    table.grab("p3", reaction_ms=360)
    table.wait(149)
    assert table.round["spoons"]["holders"] == ["p1"]
    table.wait(1)
    assert table.round["spoons"]["holders"] == ["p1", "p3"]
    table.wait(250)
    assert table.round["spoons"]["holders"] == ["p1", "p3", "p2"]
    table.wait(5000)
    assert table.round["phase"] == "scramble"


def test_r3_equal_stamps_go_by_arrival():
    table = racing(3)
    table.wait(400)
    table.grab("p3", reaction_ms=300)
    table.wait(10)
    table.grab("p2", reaction_ms=300)
    table.wait(250)
    assert table.result["loser"] == "p2"


def test_r4_a_repeat_changes_nothing_and_says_where_the_first_press_stands():
    table = racing(3)
    table.wait(400)
    table.grab("p2")
    table.grab("p3")
    logged = len(table.log)
    assert [table.grab("p1"), table.grab("p3", reaction_ms=0)] == ["taken", "queued"]
    assert len(table.log) == logged
    table.wait(250)
    assert [table.grab(player) for player in ("p1", "p2", "p3")] == ["taken", "taken", "late"]


def test_r4_a_press_between_rounds_for_another_round_or_after_the_game_is_late_and_free():
    table = nobody_close(word="X")
    table.grab("p1")
    assert table.grab("p2") == "late"
    table.host("deal")
    assert [table.grab("p2", round=1), table.grab("p2", round=3)] == ["late", "late"]
    table.grab("p3")
    assert (table.status, table.grab("p2"), table.letters) == ("finished", "late", ["X", "", "X"])
    table.host("rematch")
    assert table.grab("p2") == "late"


def test_r5_a_fumble_refuses_that_players_presses_for_a_second():
    table = p1_has_nines(false_grab="fumble")
    assert table.grab("p2") == "fumbled"
    table.grab("p1")
    table.wait(999)
    assert (table.refusal("p2", "grab", round=1), table.you("p2")["can"]) == ("too_soon", [])
    table.wait(1)
    assert (table.events("p2")[-1]["type"], table.you("p2")["can"]) == ("fumble_over", ["grab"])
    assert table.events("p3", "fumbled", "fumble_over") == []


def stamps(table):
    return [(grab["player"], grab["ms"]) for grab in table.result["grabs"][1:]]


def test_r6_a_stall_is_left_out_of_a_press_and_of_a_window():
    table = racing(3)
    table.wait(300)
    table.grab("p2")
    table.wait(100)
    table.stall(2000)
    table.wait(149)
    assert table.grab("p3") == "queued"
    table.wait(1)
    assert stamps(table) == [("p2", 300), ("p3", 549)]


def test_r6_a_reaction_that_runs_through_a_stall_is_believed_as_far_as_the_time_really_gone():
    table = racing(4)
    table.stall(1000)
    table.grab("p2", reaction_ms=950)
    table.wait(120)
    table.grab("p3", reaction_ms=900)
    table.grab("p4", reaction_ms=5000)
    table.wait(500)
    assert stamps(table) == [("p3", 900), ("p2", 950), ("p4", 1120)]


def test_r6_presses_that_waited_out_a_restart_arrive_together_and_go_by_their_reactions():
    table = racing(4)
    table.wait(200)
    table.now += 3000
    table.referee.skip(table.table, 3000, table.now, table.log)
    for player, reaction_ms in (("p2", None), ("p3", 700), ("p4", 600)):
        table.grab(player, reaction_ms=reaction_ms)
        table.wait(20)
    table.wait(500)
    assert stamps(table) == [("p4", 200), ("p3", 200), ("p2", 200)]


@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize(("slowest_ms", "measured"), [(150, False), (600, True)])
def test_over_many_races_with_slow_connections_the_slowest_finger_takes_the_letter(seats, slowest_ms, measured):
    chance, wrong_by_arrival = random.Random(seats), 0
    racers = [f"p{n}" for n in range(2, seats + 1)]
    for _ in range(300):
        table = racing(seats)
        started = table.now
        reactions = dict(zip(racers, chance.sample(range(200, 600), seats - 1), strict=True))
        round_trips = {player: chance.randint(0, slowest_ms) for player in racers}
        table.connections.round_trips = round_trips if measured else {}
        arrivals = sorted((reactions[player] + round_trips[player], player) for player in racers)
        for elapsed, player in arrivals:
            table.wait(started + elapsed - table.now)
            table.grab(player, reaction_ms=reactions[player])
        table.wait(250 * seats + slowest_ms)
        slowest = max(reactions, key=reactions.get)
        assert table.result["loser"] == slowest, (reactions, arrivals)
        wrong_by_arrival += arrivals[-1][1] != slowest
    assert wrong_by_arrival > 24, "these races would not tell fair from first come"
