"""Rules P1 to P7."""

from itertools import permutations, product

import pytest

from tests.games.records import scorecard_of
from tests.support.engine import Play, nobody_close, p1_has_nines


def real(players=3, **options):
    return nobody_close(players, spoons="table", **options)


def test_p1_cards_pass_on_screen_but_nobody_grabs_there_and_computers_cannot_play():
    table = p1_has_nines(spoons="table")
    assert (table.refusal("p1", "grab", round=1), table.you("p1")["can"]) == ("not_allowed", ["draw"])
    lobby = Play(1, start=False, options={"spoons": "table"})
    assert lobby.refusal("host", "join", bot="easy") == lobby.refusal("host", "start", fill_to=3) == "not_allowed"
    assert lobby.refusal("host", "configure", options={"peek": True}) == "invalid"
    assert Play(bots=["easy"], start=False).refusal("host", "configure", options={"spoons": "table"}) == "not_allowed"


def test_p1_nobody_is_ever_away_and_there_is_no_stall():
    table = real()
    table.wait(10**8)
    for _ in range(200):
        table.lap()
    assert (table.players("away"), table.result) == ([], None)


@pytest.mark.parametrize(
    ("loser", "fields", "reason", "letters", "dealer"),
    [
        ("p3", {}, "no_spoon", ["", "", "S"], "p2"),
        ("p3", {"reason": "false_grab"}, "false_grab", ["", "", "S"], "p2"),
        (None, {}, "void", ["", "", ""], "p1"),
    ],
)
def test_p2_the_hosts_report_ends_the_round_and_the_next_waits_for_deal(loser, fields, reason, letters, dealer):
    table = real()
    table.report(loser, **fields)
    table.wait(10**6)
    assert (table.result["reason"], table.letters, table.round["next_round_at"]) == (reason, letters, None)
    table.host("deal")
    assert table.round["dealer"] == dealer


def test_p2_the_host_can_report_while_paused_and_only_where_spoons_are_real():
    table = real()
    table.host("pause")
    table.report("p1")
    assert (table.letters, table.status) == (["S", "", ""], "paused")
    assert nobody_close().refusal("host", "report", round=1, loser="p1") == "not_allowed"


def test_p3_a_double_tap_hands_out_one_letter_however_late_it_comes():
    table = real()
    table.report("p1", 1)
    table.report("p1", 1)
    table.host("deal")
    table.report("p2", 2)
    table.report("p1", 1)
    assert table.letters == ["S", "S", ""]


def test_p3_any_round_of_the_game_can_be_corrected():
    table = real()
    table.report("p1")
    assert table.refusal("host", "report", round=1, loser="p2") == "already_reported"
    table.host("deal")
    table.report("p2", 1, correct=True)
    table.report("p3", 1, correct=True)
    assert (table.letters, table.round["number"], table.result) == (["", "", "S"], 2, None)
    table.report("p1", 2)
    assert table.refusal("host", "report", round=1, loser="p1") == "already_reported"
    table.report("p1", 1, correct=True)
    assert (table.letters, table.result["letter"], table.round["correctable_round"]) == (["SP", "", ""], "P", 2)
    assert table.refusal("host", "report", round=3, loser="p2") == "no_such_round"


def test_p3_a_correction_is_refused_if_someone_else_has_corrected_the_round_since():
    table = real()
    table.report("p1", was="p3")
    table.report("p2", correct=True, was="p1")
    assert table.refusal("host", "report", round=1, loser="p3", correct=True, was="p1") == "already_reported"
    table.report("p2", correct=True, was="p1", reason="false_grab")
    assert (table.letters, table.result["reason"]) == (["", "S", ""], "false_grab")


def test_p3_a_late_arrivals_letters_follow_the_correction_of_any_round_before_they_came():
    table = real(late_join=True)
    for loser in ("p1", "p1", "p2"):
        table.report(loser)
        table.host("deal")
    table.do(None, "join", name="Late")
    table.report("p3")
    table.host("deal")
    table.report("p4")
    table.do(None, "join", name="Later")
    assert table.letters == ["SP", "S", "S", "SPO", "SPO"]
    table.report(None, 1, correct=True)
    assert table.letters == ["S", "S", "S", "SP", "SP"]
    assert [row["letters"].get("p4") for row in scorecard_of(table)["rounds"]] == [None, None, None, "S", "SP"]
    table.report("p1", 4, correct=True)
    assert table.letters == ["SP", "S", "", "SP", "SP"]


def test_p3_a_correction_that_changes_who_is_in_voids_the_round_in_play():
    table = real(4, word="X")
    table.report("p1")
    table.host("deal")
    assert table.refusal("host", "report", round=2, loser="p1") == "player_out"
    table.report("p2", 1, correct=True)
    assert (table.players("out"), table.result["reason"], table.round["correctable_round"]) == (["p2"], "void", 1)
    table.report("p3", 1, correct=True)
    table.host("deal")
    assert list(table.round["seats"]) == ["p1", "p2", "p4"]


@pytest.mark.parametrize(("right", "status", "winner"), [("p3", "finished", "p2"), (None, "playing", None)])
def test_p3_a_report_that_ended_the_game_can_be_corrected(right, status, winner):
    table = real(word="X")
    table.report("p1")
    table.host("deal")
    table.report("p2")
    assert table.view()["winner"] == "p3"
    table.report(right, correct=True)
    assert (table.status, table.view()["winner"], table.result["loser"]) == (status, winner, right)


def test_p3_correcting_a_void_moves_the_deal_and_a_late_arrivals_letters():
    table = real(late_join=True)
    table.report(None)
    table.do(None, "join", name="Late")
    table.report("p3", correct=True)
    table.host("deal")
    assert (table.letters, table.round["dealer"]) == (["", "", "S", "S"], "p2")


def test_p3_a_correction_does_not_bring_back_someone_who_left():
    table = real(4, word="X")
    table.report("p1")
    table.host("leave", player="p1")
    table.report("p2", correct=True)
    assert (table.players("out"), table.letters) == (["p1", "p2"], ["", "X", "", ""])


def test_p3_someone_who_went_home_after_the_game_keeps_the_win_that_a_correction_gives_them():
    table = real(word="X")
    table.report("p1")
    table.host("deal")
    table.report("p2")
    table.host("leave", player="p2")
    table.report("p3", correct=True)
    assert (table.status, table.view()["winner"]) == ("finished", "p2")


def after_comings_and_goings(word, reported, changes):
    table = real(word=word, late_join=True)
    table.report(reported)
    for change in changes:
        if change != "join":
            table.host("leave", player=change)
        elif table.status == "playing":
            table.do(None, "join", name="Late")
    return table


def standings(table):
    return table.letters, table.players("out"), table.status, table.view()["winner"]


@pytest.mark.parametrize("word", ["X", "XY"])
def test_p3_a_correction_gives_what_the_right_report_would_have_whoever_has_come_or_gone_since(word):
    orders = [order for count in range(5) for order in permutations(["p1", "p2", "p3", "join"], count)]
    compared = 0
    for changes, (right, wrong) in product(orders, permutations(["p1", "p2", None], 2)):
        twin, table = (after_comings_and_goings(word, report, changes) for report in (right, wrong))
        if len(twin.letters) == len(table.letters):  # Or the game ended before the join at one of them.
            table.report(right, correct=True)
            assert standings(table) == standings(twin), (changes, right, wrong)
            compared += 1
    assert compared > 300


def test_p3_someone_who_joined_a_game_that_should_have_ended_is_out_of_it():
    table = real(word="X", late_join=True)
    table.report("p1")
    table.host("deal")
    table.report(None)
    table.do(None, "join", name="Late")
    table.report("p2", correct=True)
    assert (table.players("out"), table.view()["winner"]) == (["p1", "p2", "p4"], "p3")
    table.report(None, correct=True)
    assert (table.players("out"), table.status) == (["p1"], "playing")


def test_p3_a_correction_reaches_the_scorecards_later_void_rounds():
    table = real(4)
    table.report("p1")
    table.host("deal")
    table.host("leave", player="p4")
    table.report("p2", 1, correct=True)
    rows = [row["letters"] for row in scorecard_of(table)["rounds"]]
    assert rows == [{"p1": "", "p2": "S", "p3": "", "p4": ""}] * 2


def test_p4_a_scorekeeper_has_guests_and_no_cards():
    table = Play(1, start=False, options={"spoons": "table", "cards": "table"})
    for name in ("Gran", "Tot"):
        assert table.host("join", name=name, guest=True).token_serial is None
    table.host("start")
    assert (table.you("p1")["hand"], table.you("p1")["can"], table.refusal("p1", "draw")) == ([], [], "not_allowed")
    table.report("p2")
    table.host("deal")
    assert (table.letters, table.round["dealer"], table.round["spoons"]["total"]) == (["", "S", ""], "p2", 2)


def test_p4_guests_need_real_cards_and_real_cards_need_real_spoons():
    table = Play(start=False, options={"spoons": "table"})
    assert table.refusal("host", "join", name="Gran", guest=True) == "not_allowed"
    assert table.refusal("host", "configure", options={"cards": "table", "spoons": "screen"}) == "invalid"


def test_p4_twenty_six_can_play_with_real_cards():
    table = Play(26, start=False, options={"spoons": "table", "cards": "table"}, room={"max_players": 26})
    assert table.refusal("host", "join", name="Gran", guest=True) == "table_full"
    assert table.refusal("host", "configure", options={"cards": "screen"}) == "table_full"
    table.host("start")
    table.report("p26")
    assert (table.round["spoons"]["total"], table.letters[-1]) == (25, "S")
    assert Play(13, start=False, room={"max_players": 26}).refusal(None, "join", name="Gran") == "table_full"
