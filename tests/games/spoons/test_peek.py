"""Rule S13."""

from tests.support.engine import Play, p1_has_nines


def first_spoon_gone(players=4, **options):
    table = p1_has_nines(players, peek=True, **options)
    table.do("p1", "peek")
    assert table.grab("p1") == "taken"
    return table


def test_s13_peek_covers_the_spoons_their_holders_and_the_phase():
    table = first_spoon_gone()
    for viewer in (None, "host", "p2"):
        round_ = table.view(viewer)["round"]
        assert (round_["spoons"], round_["phase"], table.events(viewer, "spoon_taken")) == (None, "passing", [])
    assert table.you("p2")["can"] == ["peek"]


def test_s13_a_look_lasts_two_seconds_and_the_next_waits_three():
    table = first_spoon_gone()
    table.do("p2", "peek")
    assert table.events("p2")[-1]["spoons"] == {"total": 3, "left": 2, "holders": ["p1"]}
    assert table.you("p2")["peek"] == {"until": table.now + 2000, "ready_at": table.now + 5000}
    table.wait(1999)
    assert (table.view("p2")["round"]["phase"], table.you("p2")["can"]) == ("scramble", ["grab", "unpeek"])
    table.wait(1)
    assert table.view("p2")["round"]["spoons"] is None
    table.wait(2999)
    assert table.refusal("p2", "peek") == "peek_not_ready"
    table.wait(1)
    assert [event["type"] for event in table.events("p2")[-3:]] == ["peek_started", "peek_ended", "peek_ready"]


def test_s13_the_wait_runs_from_the_end_of_the_look_or_until_the_next_deal():
    table = p1_has_nines(peek=True)
    table.do("p2", "peek")
    table.wait(500)
    table.do("p2", "unpeek")
    assert table.you("p2")["peek"] == {"until": None, "ready_at": table.now + 3000}
    table.do("p3", "peek")
    table.grab("p3")
    table.host("deal")
    assert table.you("p2")["can"] == ["draw", "peek"]


def test_s13_spoon_taken_goes_to_those_who_are_looking_and_to_the_taker():
    table = first_spoon_gone()
    table.do("p2", "peek")
    table.grab("p2")
    table.do("p2", "unpeek")
    table.wait(250)
    told = {viewer: [event["left"] for event in table.events(viewer, "spoon_taken")] for viewer in ("p1", "p2", "p3")}
    assert told == {"p1": [2, 1], "p2": [None], "p3": []}
    assert table.you("p2")["grab"] == "taken"


def test_s13_a_grab_while_covered_is_refused_and_costs_nothing():
    table = p1_has_nines(peek=True)
    assert [table.refusal(player, "grab", round=1) for player in ("p1", "p2")] == ["spoons_covered"] * 2


def test_s13_the_end_of_the_round_uncovers_everything():
    table = first_spoon_gone(3)
    table.do("p2", "peek")
    table.grab("p2")
    table.wait(250)
    assert table.round["spoons"] == {"total": 2, "left": 0, "holders": ["p1", "p2"]}


def test_s13_peek_cannot_be_combined_with_passing_stops():
    table = Play(start=False, preset="party")
    assert table.refusal("host", "configure", options={"peek": True}) == "invalid"


def test_a_table_without_peek_has_nothing_to_look_at():
    assert [p1_has_nines().refusal("p1", move) for move in ("peek", "unpeek")] == ["not_allowed"] * 2
