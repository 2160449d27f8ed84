"""Rules S14 to S17: the options `ends`, `next_dealer` and `stock`."""

from collections import Counter

import pytest

from spoons_api.engine.declare.refusals import Invalid
from tests.games.records import standings_of
from tests.support.engine import NINES, Play, nobody_close, spoons_deal

MIXED = ("AS AH KS QS", "KH KD QH AD", "QD QC AC KC")


def pig(*hands, stock="", **options):
    return Play(len(hands), deals=[spoons_deal(*hands, stock=stock)], options={"stock": False, **options})


def lose(table, *losers):
    """Each grabs falsely in turn."""
    for loser in losers:
        if table.result:
            table.host("deal")
        table.grab(loser)


def ending(table):
    [*_, over] = table.events(None, "game_over")
    return over["winner"], {result["player"]: result["place"] for result in over["results"]}


def test_s14_the_game_ends_when_someone_spells_the_word_and_fewer_letters_place_higher():
    table = nobody_close(4, word="PIG", ends="first_out")
    lose(table, "p1", "p2", "p3", "p2", "p2")
    assert (table.status, table.players("out"), table.round["next_round_at"]) == ("finished", ["p2"], None)
    assert ending(table) == ("p4", {"p4": 1, "p1": 2, "p3": 2, "p2": 4})


def test_s14_those_who_share_first_place_each_have_a_win():
    table = nobody_close(word="X", ends="first_out")
    lose(table, "p2")
    assert ending(table) == (None, {"p1": 1, "p3": 1, "p2": 3})
    assert (table.view()["winner"], table.view()["winners"]) == (None, ["p1", "p3"])
    assert {one["id"]: one["wins"] for one in standings_of(table)["players"]} == {"p1": 1, "p3": 1, "p2": 0}


def test_s14_someone_who_leaves_neither_ends_the_game_nor_wins_it():
    table = nobody_close(4, word="OX", ends="first_out")
    table.do("p4", "leave", player="p4")
    lose(table, "p1")
    assert (table.status, table.players("out")) == ("playing", ["p4"])
    lose(table, "p2", "p2")
    assert ending(table) == ("p3", {"p3": 1, "p1": 2, "p2": 3, "p4": 4})


@pytest.mark.parametrize("spoons", ["screen", "table"])
def test_s14_a_latecomer_who_was_never_dealt_in_has_no_win_and_no_place(spoons):
    table = nobody_close(word="X", ends="first_out", late_join=True, spoons=spoons)
    table.do(None, "join", name="Late")
    table.lose("p2")
    assert (table.view()["winners"], ending(table)) == (["p1", "p3"], (None, {"p1": 1, "p3": 1, "p2": 3}))
    assert table.standings("id", "games", "wins") == [("p1", 1, 1), ("p3", 1, 1), ("p2", 1, 0)]


def test_s14_a_latecomer_who_was_dealt_in_can_share_the_win():
    table = nobody_close(word="OX", ends="first_out", late_join=True)
    table.do(None, "join", name="Late")
    table.lose("p2", "p2")
    assert table.view()["winners"] == ["p1", "p3", "p4"]


def test_s14_latecomers_win_if_everyone_who_was_dealt_in_is_out_or_has_left():
    table = nobody_close(word="X", ends="first_out", late_join=True)
    for name in ("Late", "Later"):
        table.do(None, "join", name=name)
    table.leave("p1", "p3")
    table.lose("p2")
    assert (table.status, table.view()["winners"]) == ("finished", ["p4", "p5"])


def real_game(*losers):
    table = nobody_close(4, word="OX", ends="first_out", spoons="table")
    for loser in losers:
        if table.result:
            table.host("deal")
        table.report(loser)
    return table


def test_s14_a_correction_can_end_the_game_change_who_won_and_reopen_it():
    table = real_game("p1", "p2", "p3")
    table.host("deal")
    table.report("p3", 1, correct=True)
    assert (table.result["reason"], ending(table)) == ("void", (None, {"p1": 1, "p4": 1, "p2": 3, "p3": 4}))
    table.report("p4", 2, correct=True)
    assert ending(table) == (None, {"p1": 1, "p2": 1, "p4": 3, "p3": 4})
    table.report(None, 3, correct=True)
    assert (table.status, table.events()[-1]["type"]) == ("playing", "game_reopened")


def test_s14_going_home_after_the_game_keeps_a_place_and_coming_back_after_a_forfeit_gains_none():
    table = real_game("p1")
    table.host("leave", player="p4")
    for loser in ("p2", "p2"):
        table.host("deal")
        table.report(loser)
    table.host("leave", player="p3")
    table.host("return", player="p4")
    table.report("p3", 1, correct=True)
    assert ending(table) == ("p1", {"p1": 1, "p3": 2, "p2": 3, "p4": 4})


def test_s15_the_loser_deals_or_if_they_are_out_the_next_on_their_left():
    table, dealers = nobody_close(4, word="AB", next_dealer="loser"), []
    for loser in ("p3", "p2", "p3", "p1"):
        lose(table, loser)
        table.host("deal")
        dealers.append(table.round["dealer"])
    assert dealers == ["p3", "p2", "p4", "p1"]


def test_s15_a_void_round_keeps_its_dealer_and_a_correction_moves_the_next_deal():
    table = nobody_close(next_dealer="loser", spoons="table")
    table.report("p2")
    table.report("p3", correct=True)
    table.host("deal")
    table.report(None)
    table.host("deal")
    assert [event["dealer"] for event in table.events(None, "round_dealt")] == ["p1", "p3", "p3"]


def ranks_dealt(table):
    return Counter(card[:-1] for player in table.round["seats"] for card in table.you(player)["hand"])


@pytest.mark.parametrize("players", [3, 7, 12, 13])
def test_s16_without_a_stock_there_is_one_rank_for_each_player_and_all_are_dealt(players):
    table = Play(players, options={"stock": False, "decks": 2})
    assert list(ranks_dealt(table).values()) == [4] * players
    assert (table.round["stock"], table.round["trash"], table.refusal("p1", "draw")) == (0, 0, "not_allowed")


def test_s16_a_rank_leaves_with_each_player_who_is_out():
    table = Play(4, options={"stock": False, "word": "X"})
    assert ranks_dealt(table).keys() == set("AKQJ")
    lose(table, "p1")
    table.host("deal")
    assert ranks_dealt(table).keys() == set("AKQ")


@pytest.mark.parametrize("pickup", ["auto", "manual"])
def test_s16_each_passes_one_of_four_and_the_cards_move_together(pickup):
    table = pig(*MIXED, pickup=pickup)
    table.do("p3", "pass", card="AC")
    table.do("p1", "pass", card="KS")
    assert (table.you("p1")["hand"], table.you("p1")["can"], table.you("p2")["can"]) == (
        ["AS", "AH", "QS"],
        [],
        ["pass"],
    )
    assert table.refusal("p1", "pass", card="QS") == "already_passed"
    assert "KS" not in str([table.view("p2"), table.events("p2")])
    table.do("p2", "pass", card="QH")
    assert [table.you(player)["hand"][-1] for player in ("p1", "p2", "p3")] == ["AC", "KS", "QH"]
    assert list(table.round["seats"].values()) == [{"cards": 4, "waiting": 0}] * 3


def test_s16_four_of_a_kind_takes_a_spoon_and_someone_who_has_passed_can_still_grab():
    table = pig(NINES, "AS AH KS KH", "AD AC KD KC")
    table.do("p2", "pass", card="AS")
    assert (table.grab("p1"), table.you("p1")["can"], table.grab("p2")) == ("taken", ["pass"], "queued")
    table.wait(250)
    assert table.result["loser"] == "p3"


def test_s16_a_computer_stands_in_only_for_whoever_the_others_are_waiting_for():
    table = pig(*MIXED)
    table.do("p1", "pass", card="KS")
    table.do("p2", "pass", card="QH")
    table.wait(21_200)
    assert (table.players("away"), table.you("p1")["can"]) == (["p3"], ["pass"])


def test_s16_a_stacked_deal_names_the_ranks_and_no_stock():
    table = pig(NINES, "2S 2H 2D AS", "2C AH AD AC")
    assert (table.you("p1")["four_of_a_kind"], ranks_dealt(table).keys()) == ("9", set("92A"))
    partly = Play(3, deals=[{"hands": {"p2": ["9S", "9H", "9D", "2C"]}}], options={"stock": False})
    assert ranks_dealt(partly) == dict.fromkeys("92A", 4)
    with pytest.raises(Invalid, match=r"sandbox\.deals\.0\.stock"):
        pig(*MIXED, stock="2S")


def passes_until_over(table, most=150):
    """Everyone passes on the card that came last."""
    for count in range(1, most):
        for player in table.round["seats"]:
            table.do(player, "pass", card=table.you(player)["hand"][-1])
        if table.result:
            return count
    return None


def test_s17_a_round_without_a_stock_stalls_after_a_hundred_passes_each():
    table = pig(*MIXED)
    assert (passes_until_over(table), table.result["reason"], table.letters) == (100, "stall", ["", "", ""])


def test_s17_the_stall_waits_while_someone_holds_four_of_a_kind_and_never_comes_with_real_spoons():
    table = pig("9H 9S 9C AS", "KS KH AH AD", "KD KC AC 9D")
    assert passes_until_over(table) == 101  # The last nine is with p1 after passes 1, 4 and so on to 100.
    assert passes_until_over(pig(*MIXED, spoons="table")) is None
