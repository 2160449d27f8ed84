"""Rules S1 to S12."""

import pytest

from spoons_api.engine.table.cards import RANKS
from tests.support.engine import NINES, ODD_HANDS, Play, dealt, nobody_close, p1_has_nines


@pytest.mark.parametrize("players", range(3, 14))
def test_s1_each_player_gets_four_cards_and_there_is_one_spoon_fewer(players):
    table = Play(players)
    assert {len(table.you(f"p{n}")["hand"]) for n in range(1, players + 1)} == {4}
    assert table.round["stock"] == (104 if players >= 12 else 52) - 4 * players
    assert (table.round["spoons"]["total"], table.round["dealer"]) == (players - 1, "p1")


def test_s1_three_to_thirteen_players_start():
    assert Play(2, start=False).refusal("host", "start") == "too_few_players"
    assert Play(13, start=False).refusal(None, "join", name="Fourteenth") == "table_full"


def test_s1_the_deal_moves_left_after_each_letter_past_those_who_are_out():
    table, dealers = nobody_close(4, word="AB"), []
    for loser in ("p4", "p4", "p1", "p2"):
        table.grab(loser)
        table.host("deal")
        dealers.append(table.round["dealer"])
    assert dealers == ["p2", "p3", "p1", "p2"]


def test_s2_cards_go_from_the_stock_through_each_pile_into_the_trash():
    table = nobody_close(pickup="manual", stock="KS")
    table.lap()
    assert [(event["player"], event["to"]) for event in table.events(None, "card_passed")] == [
        ("p1", "p2"),
        ("p2", "p3"),
        ("p3", None),
    ]
    assert [event.get("card") for event in table.events("p3", "card_drawn")] == [None, None, "KS"]
    assert (table.round["stock"], table.round["trash"]) == (39, 1)


def test_s2_a_player_draws_only_below_five_and_passes_only_at_five():
    table = nobody_close(pickup="manual")
    assert table.refusal("p1", "pass", card="2C") == "draw_first"
    assert table.refusal("p2", "draw") == "nothing_to_draw"
    table.do("p1", "draw")
    assert table.refusal("p1", "draw") == "hand_full"
    assert table.refusal("p1", "pass", card="2D") == "card_not_held"
    assert table.refusal("p1", "pass", card="2C", round=2) == "wrong_round"


def test_s3_with_auto_pickup_all_but_the_dealer_pick_up_as_soon_as_they_hold_four():
    table = nobody_close(stock="KS QS")
    table.hand_on("p1")
    table.hand_on("p1")
    assert (table.you("p2")["hand"][-1], table.round["seats"]["p2"]) == ("KS", {"cards": 5, "waiting": 1})
    table.do("p2", "pass", card="2D")
    assert table.you("p2")["hand"] == ["3D", "4D", "5D", "KS", "QS"]
    assert (table.round["seats"]["p1"]["cards"], table.you("p1")["can"]) == (4, ["draw"])


@pytest.mark.parametrize(("pile_order", "first"), [("oldest", "KS"), ("newest", "QS")])
def test_s3_pile_order_says_which_waiting_card_comes_first(pile_order, first):
    table = nobody_close(stock="KS QS", pickup="manual", pile_order=pile_order)
    table.hand_on("p1")
    table.hand_on("p1")
    table.do("p2", "draw")
    assert table.you("p2")["hand"][-1] == first


def test_s4_an_empty_stock_is_refilled_from_the_shuffled_trash():
    table = nobody_close()
    for _ in range(80):
        table.lap()
    drawn = [event["card"] for event in table.events("p1", "card_drawn") if "card" in event]
    assert [event["stock"] for event in table.events(None, "stock_recycled")] == [40]
    assert sorted(drawn[:40]) == sorted(drawn[40:])
    assert drawn[40:] not in (drawn[:40], drawn[:40][::-1])


def test_s4_with_no_stock_and_no_trash_the_dealer_waits():
    table = nobody_close()
    for _ in range(40):
        table.hand_on("p1")
    assert (table.refusal("p1", "draw"), table.you("p1")["can"]) == ("nothing_to_draw", [])


def test_s5_four_of_a_rank_count_as_dealt_and_among_five():
    assert p1_has_nines().you("p1")["four_of_a_kind"] == "9"
    table = dealt("KD 10H 10S 10C", *ODD_HANDS[:2], stock="10D")
    assert table.you("p1")["four_of_a_kind"] is None
    table.do("p1", "draw")
    assert (table.you("p1")["four_of_a_kind"], table.you("p1")["can"]) == ("10", ["pass", "grab"])
    table.do("p1", "pass", card="10S")
    assert table.you("p1")["four_of_a_kind"] is None


def test_s5_suits_never_matter():
    assert dealt("9H 9H 9S 9S", *ODD_HANDS[:2], decks=2).grab("p1") == "taken"


def test_s6_the_first_spoon_goes_at_once_then_anyone_may_grab_and_the_last_ends_the_round():
    table = dealt(NINES, "8H 8S 8C 8D", *ODD_HANDS[:2])
    assert table.you("p3")["can"] == []
    assert [table.grab(player) for player in ("p1", "p2", "p3")] == ["taken", "queued", "queued"]
    assert (table.round["phase"], table.you("p4")["can"], table.you("p1")["can"]) == ("scramble", ["grab"], ["draw"])
    table.wait(500)
    assert (table.round["phase"], table.result["loser"], table.result["reason"]) == ("over", "p4", "no_spoon")


def test_s7_a_false_grab_ends_the_round_and_only_the_grabber_takes_a_letter():
    table = dealt("9H 9S 9C KD", *ODD_HANDS[:2])
    assert [table.grab("p1"), table.grab("p2"), table.grab("p1")] == ["false_grab", "late", "false_grab"]
    assert (table.letters, table.result["reason"], table.result["letter"]) == (["S", "", ""], "false_grab", "S")


def test_s7_a_false_grab_can_be_a_fumble_instead():
    table = nobody_close(false_grab="fumble")
    assert (table.grab("p1"), table.result, table.letters) == ("fumbled", None, ["", "", ""])


def test_s8_passing_goes_on_during_the_scramble_for_spoon_holders_too():
    table = p1_has_nines()
    table.grab("p1")
    table.lap()
    assert table.round["trash"] == 1


def test_s8_passing_stops_at_the_first_spoon_if_the_table_says_so():
    table = p1_has_nines(passing_stops=True)
    table.hand_on("p1")
    table.grab("p1")
    assert [table.refusal("p1", "draw"), table.refusal("p2", "pass", card="2C")] == ["passing_stopped"] * 2
    assert table.you("p2")["can"] == ["grab"]


def test_s9_whoever_spells_the_word_is_out_and_skipped_and_the_last_one_in_wins():
    table = p1_has_nines(word="PIG")
    for survivor, rounds in (("p3", 3), (None, 3)):
        for _ in range(rounds):
            if table.result:
                table.host("deal")
            table.grab("p1")
            if survivor:
                table.grab(survivor)
                table.wait(250)
        if survivor:
            table.host("deal")
            assert (table.players("out"), table.refusal("p2", "draw")) == (["p2"], "player_out")
            assert (list(table.round["seats"]), table.round["spoons"]["total"]) == (["p1", "p3"], 1)
    assert (table.letters, table.status, table.view()["winner"]) == (["", "PIG", "PIG"], "finished", "p1")
    assert [event["type"] for event in table.events()[-3:]] == ["round_ended", "player_out", "game_over"]


def laps_until_over(table, most=400):
    for laps in range(most):
        table.lap()
        if table.result:
            return laps
    return None


def test_s10_the_third_return_of_the_trash_is_a_stall_and_the_same_dealer_deals_again():
    table = nobody_close()
    assert laps_until_over(table) == 120
    assert (table.result["reason"], table.result["loser"], table.letters) == ("stall", None, ["", "", ""])
    table.wait(3000)
    assert (table.round["number"], table.round["dealer"]) == (2, "p1")


def test_s10_cards_are_counted_not_shuffles():
    straights = [" ".join(RANKS[(n + k) % 12] + suit for k, suit in enumerate("SHDC")) for n in range(12)]
    table = dealt(*straights, decks=1)
    assert laps_until_over(table) == 108
    assert len(table.events(None, "stock_recycled")) == 26


def test_s10_there_is_no_stall_while_someone_holds_four_of_a_kind():
    assert laps_until_over(p1_has_nines(), most=200) is None


@pytest.mark.parametrize(("decks", "players", "stock"), [(None, 11, 8), (None, 12, 56), (1, 13, 0), (2, 3, 92)])
def test_s11_there_is_one_deck_and_two_from_twelve_players_unless_the_table_says(decks, players, stock):
    assert Play(players, options={"decks": decks}).round["stock"] == stock


def test_s11_decks_follow_the_players_in_the_round():
    table = Play(12, options={"word": "X"})
    table.grab("p1")
    table.host("deal")
    assert table.round["stock"] == 8


def test_s11_with_no_spare_card_the_dealer_may_pass_from_four():
    table = Play(13, options={"decks": 1})
    assert (table.you("p1")["can"], table.you("p2")["can"]) == (["pass"], [])
    table.hand_on("p1")
    assert (table.you("p1")["can"], table.refusal("p1", "pass", card=table.you("p1")["hand"][0])) == ([], "draw_first")
    for n in range(2, 14):
        table.hand_on(f"p{n}")
    table.do("p1", "draw")
    assert (len(table.you("p1")["hand"]), table.you("p1")["can"]) == (4, ["pass"])


@pytest.mark.parametrize(("alert", "expected"), [("loud", [True, False]), ("silent", [False, False])])
def test_s12_only_a_loud_table_marks_the_first_spoon(alert, expected):
    table = p1_has_nines(alert=alert)
    table.grab("p1")
    table.grab("p2")
    table.wait(250)
    assert [event["alert"] for event in table.events(None, "spoon_taken")] == expected
