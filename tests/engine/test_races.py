"""Rules R1 to R5."""

import random

import pytest

from spoons_api.engine.race import stamp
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


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_over_a_thousand_races_with_slow_connections_the_slowest_finger_takes_the_letter(seats):
    chance, wrong_by_arrival = random.Random(seats), 0
    for _ in range(1000):
        table = racing(seats)
        started = table.now
        reactions = dict(
            zip([f"p{n}" for n in range(2, seats + 1)], chance.sample(range(200, 600), seats - 1), strict=True)
        )
        arrivals = sorted((reaction + chance.randint(0, 150), player) for player, reaction in reactions.items())
        for elapsed, player in arrivals:
            table.wait(started + elapsed - table.now)
            table.grab(player, reaction_ms=reactions[player])
        table.wait(250 * seats)
        slowest = max(reactions, key=reactions.get)
        assert table.result["loser"] == slowest, (reactions, arrivals)
        wrong_by_arrival += arrivals[-1][1] != slowest
    assert wrong_by_arrival > 80, "these races would not tell fair from first come"
