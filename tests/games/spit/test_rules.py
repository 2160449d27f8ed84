"""Rules X1 to X9. A share is written in dealing order: slot 1, slot 2 bottom to top, and so on, then the spit pile."""

import pytest

from spoons_api.engine.table.cards import DECK
from tests.support.engine import FAIRNESS, Play, spit, spit_deal

# Tops 10S 10H 10D 10C JS, so that this player cannot play on a low card.
STUCK = "10S QS 10H QH QD 10D QC JH JD 10C JC 9S 9H 9D JS"


def after_spit(p1, p2, **options):
    table = spit(p1, p2, **options)
    table.wait(table.view()["options"]["spit_ms"])
    return table


def tops(table, player="p1"):
    return [slot["top"] for slot in table.round["seats"][player]["slots"]]


def centres(table):
    return [pile["top"] for pile in table.round["centre"].values()]


def cleared_by_p1(**options):
    """p1 has played 4S on their own pile, which has two cards to the other's one."""
    table = after_spit("4S 3S", f"{STUCK} 6H", **options)
    table.do("p1", "play", slot=1, centre="p1")
    return table


def test_x1_exactly_two_players_get_26_cards_each():
    assert Play(1, game="spit", start=False).refusal("host", "start") == "too_few_players"
    assert Play(2, game="spit", start=False).refusal(None, "join", name="Third") == "table_full"
    for seat in Play(2, game="spit").round["seats"].values():
        assert ([slot["count"] for slot in seat["slots"]], seat["spit"]) == ([1, 2, 3, 4, 5], 11)


@pytest.mark.parametrize("total", range(1, 52))
def test_x1_only_complete_piles_are_laid_and_the_rest_is_the_spit_pile(total):
    table = spit(" ".join(DECK[:total]), "")
    laid = [pile for pile in (1, 3, 6, 10, 15) if pile <= total]
    seat = table.round["seats"]["p1"]
    assert [slot["count"] for slot in seat["slots"]] == [*range(1, len(laid) + 1)] + [0] * (5 - len(laid))
    assert tops(table)[: len(laid)] == [DECK[used - 1] for used in laid]
    assert seat["spit"] == total - laid[-1]
    assert (seat["spit"] == 0) == (total in (1, 3, 6, 10, 15))


def test_x2_a_round_opens_with_a_spit_and_another_follows_while_neither_can_play():
    table = spit("KS 3S 4S 5S 6S", f"{STUCK} 6H 7H", spit_ms=800)
    assert (centres(table), table.round["spit_at"]) == ([None, None], table.now + 800)
    table.wait(800)
    assert (centres(table), table.round["spit_at"]) == (["5S", "6H"], None)
    table.do("p1", "play", slot=2, centre="p1")
    table.do("p1", "play", slot=2, centre="p1")
    table.wait(800)
    assert table.events(None, "cards_spat")[-1]["cards"] == {"p1": "6S", "p2": "7H"}


def test_x2_a_player_without_a_spit_card_does_not_spit():
    assert centres(after_spit("KS", f"{STUCK} 6H")) == [None, "6H"]


def test_x2_a_slide_that_makes_a_play_possible_calls_the_spit_off():
    table = after_spit("KS 4S KH 3S 2D", f"{STUCK} 6H")
    assert table.round["spit_at"] is not None
    table.do("p1", "slide", **{"from": 2, "to": 3})
    assert (table.events()[-1]["type"], table.round["spit_at"]) == ("spit_called_off", None)
    table.wait(1500)
    assert centres(table) == ["3S", "6H"]


def test_x3_a_top_card_goes_on_either_pile_one_rank_away_and_the_card_beneath_turns_up():
    table = after_spit("2D 8S 4S 3S", f"{STUCK} 5H")
    assert table.you("p1")["plays"] == [
        {"slot": 1, "centre": "p1"},
        {"slot": 2, "centre": "p1"},
        {"slot": 2, "centre": "p2"},
    ]
    assert table.refusal("p1", "play", slot=1, centre="p2") == "does_not_fit"
    assert table.refusal("p1", "play", slot=3, centre="p2") == "slot_empty"
    assert table.refusal("p1", "play", slot=2, centre="p2", card="2D") == "card_not_held"
    table.do("p1", "play", slot=2, centre="p2", card="4S")
    assert (centres(table), tops(table)[1], table.events(None, "card_played")[0]["uncovered"]) == (
        ["3S", "4S"],
        "8S",
        "8S",
    )


@pytest.mark.parametrize(("mine", "centre"), [("AS", "KS"), ("KS", "AS")])
@pytest.mark.parametrize("wrap", [True, False])
def test_x3_ace_and_king_are_adjacent_unless_wrap_is_off(mine, centre, wrap):
    assert bool(after_spit(f"{mine} {centre}", f"{STUCK} 6H", wrap=wrap).you("p1")["plays"]) == wrap


def test_x3_nothing_can_be_played_on_an_empty_centre_pile():
    assert spit("4S 3S", STUCK).refusal("p1", "play", slot=1, centre="p1") == "does_not_fit"


def test_x4_of_two_plays_for_one_pile_the_second_lands_only_if_it_still_fits():
    table = after_spit("9C 2S KS 8S", f"{STUCK.replace('JS', '7D')} 3H")
    table.do("p1", "play", slot=1, centre="p1")
    assert table.refusal("p2", "play", slot=5, centre="p1") == "does_not_fit"
    table.do("p2", "play", slot=1, centre="p1")
    assert table.round["centre"]["p1"] == {"top": "10S", "count": 3}


def test_x5_a_top_card_slides_into_an_empty_slot_and_never_onto_a_pile():
    table = spit("KS 4S KH 3S", STUCK)
    assert table.refusal("p1", "slide", **{"from": 2, "to": 1}) == "slot_taken"
    assert table.refusal("p1", "slide", **{"from": 2, "to": 2}) == "slot_taken"
    assert table.refusal("p1", "slide", **{"from": 4, "to": 5}) == "slot_empty"
    assert (len(table.you("p1")["slides"]), table.you("p2")["slides"]) == (6, [])
    table.do("p1", "slide", **{"from": 2, "to": 5})
    assert tops(table) == ["KS", "4S", None, None, "KH"]


def slide(table, source, target):
    table.do("p1", "slide", **{"from": source, "to": target})


def test_x10_with_stack_equal_a_top_card_slides_onto_one_of_its_own_rank():
    table = spit("KS 4S KH 3S 2D 5C", STUCK, stack_equal=True)
    assert [one for one in table.you("p1")["slides"] if one["to"] < 4] == [{"from": 1, "to": 2}, {"from": 2, "to": 1}]
    for source, target in ((3, 1), (1, 1)):
        assert table.refusal("p1", "slide", **{"from": source, "to": target}) == "slot_taken"
    slide(table, 2, 1)
    assert table.round["seats"]["p1"]["slots"][:2] == [
        {"top": "KH", "count": 2, "face_up": 2},
        {"top": "4S", "count": 1},
    ]
    slide(table, 1, 4)
    assert table.round["seats"]["p1"]["slots"][0] == {"top": "KS", "count": 1}


def test_x10_sliding_equal_cards_to_and_fro_is_stalling():
    table = spit("KS 4S KH 3S 2D KD", STUCK, stack_equal=True, idle_ms=1000, spit_ms=10_000)
    slide(table, 1, 2)
    for source, target in [(2, 3), (3, 2)] * 2:
        table.wait(450)
        slide(table, source, target)
    table.wait(250)
    assert "p1" in [event["player"] for event in table.events(None, "player_away")]


def test_x10_a_stack_hides_nothing_so_it_keeps_no_round_going():
    table = spit("KS 4S KH", STUCK, stack_equal=True)
    slide(table, 2, 1)
    assert (table.round["seats"]["p1"]["slots"][0]["count"], table.table.players["p1"].owing_since) == (2, None)


def test_x6_the_round_ends_when_a_players_slots_are_empty():
    table = cleared_by_p1()
    assert (table.round["phase"], table.you("p1")["can"], table.you("p2")["can"]) == ("slap", ["slap"], ["slap"])
    assert table.refusal("p2", "play", slot=1, centre="p1") == "round_over"


def test_x6_the_round_ends_when_nobody_can_spit_play_or_uncover():
    # Nothing that is laid out goes on the last card spat, a seven.
    laid = "AS AH AD AC KS KH KD KC 2S 2H 2D 2C QS QH QD"
    spat = [card for card in DECK if card not in [*laid.split(), "7S", "7H", "7D", "7C"]]
    table = spit("7S 7H 7D", " ".join([*laid.split(), *spat, "7C"]), idle_ms=0)
    while table.round["seats"]["p2"]["spit"]:
        table.table.current.spit_at = table.table.clock + 1  # Spit on, whatever could be played.
        table.wait(1)
    assert (table.round["phase"], table.round["spit_at"], table.you("p1")["can"]) == ("playing", None, ["slide"])
    table.do("p1", "slide", **{"from": 2, "to": 3})
    table.slap("p1")
    table.wait(250)
    assert (table.result["cleared"], table.result["claimed_by"]) == (None, "p1")


def test_x6_a_slap_before_the_end_is_a_fumble():
    table = spit("4S 3S", STUCK)
    assert (table.slap("p1"), table.refusal("p1", "slap", round=1)) == ("fumbled", "too_soon")


@pytest.mark.parametrize(
    ("quicker", "slower", "cards"), [("p1", "p2", {"p1": 1, "p2": 51}), ("p2", "p1", {"p1": 2, "p2": 50})]
)
def test_x7_the_quicker_slap_claims_the_smaller_pile_and_both_lay_out_again(quicker, slower, cards):
    table = cleared_by_p1()
    table.wait(400)
    table.slap(slower)
    table.wait(50)
    assert [table.slap(quicker, reaction_ms=320), table.slap(quicker)] == ["queued", "queued"]
    table.wait(200)
    assert (table.result["cleared"], table.result["claimed_by"], table.result["cards"]) == ("p1", quicker, cards)
    assert table.result["slaps"] == [
        {"player": quicker, "ms": 320, "credit_ms": 150},
        {"player": slower, "ms": 400, "credit_ms": 150},
    ]
    assert table.slap(slower) == "late"
    table.wait(3000)
    seats = table.round["seats"]
    assert {
        player: seat["spit"] + sum(slot["count"] for slot in seat["slots"]) for player, seat in seats.items()
    } == cards


def test_x7_between_equal_piles_the_quicker_player_takes_their_own():
    table = after_spit("4S 3S", f"{STUCK} 9C")
    table.do("p2", "play", slot=1, centre="p2")
    table.do("p1", "play", slot=1, centre="p1")
    table.slap("p2")
    table.wait(3250)
    assert sorted(table.table.current.sides["p1"].dealt) == ["3S", "4S"]


def test_x8_clearing_with_no_spit_pile_dealt_wins_at_once():
    table = after_spit("7S", f"{STUCK} 6H")
    table.do("p1", "play", slot=1, centre="p2")
    assert (table.status, table.view()["winner"], table.result["claimed_by"]) == ("finished", "p1", None)


def test_x8_a_player_left_with_no_cards_after_a_claim_wins():
    table = cleared_by_p1()
    sides = table.table.current.sides
    # No deal leads here, since whoever clears with a spit pile has spat: the position is set up by hand.
    sides["p1"].centre += sides["p2"].centre
    sides["p2"].centre.clear()
    table.slap("p1")
    table.wait(250)
    assert (table.result["cards"], table.view()["winner"]) == ({"p1": 0, "p2": 52}, "p1")


def test_x9_after_max_rounds_whoever_holds_fewer_cards_wins():
    table = cleared_by_p1(max_rounds=1)
    table.slap("p2")
    table.wait(250)
    assert (table.status, table.view()["winner"]) == ("finished", "p1")


def test_x9_a_tie_plays_on():
    for seed in range(500):
        table = Play(game="spit", bots=["standard", "standard"], seed=seed, options={"max_rounds": 1})
        while not table.result:
            table.wait(2000)
        if table.result["cards"]["p1"] == 26:
            break
        assert table.status == "finished"
    assert (table.result["cards"], table.status) == ({"p1": 26, "p2": 26}, "playing")


def test_a_move_of_the_other_game_is_not_allowed():
    assert Play(2, game="spit").refusal("p1", "draw") == Play(3).refusal("p1", "slap", round=1) == "not_allowed"


def test_a_host_can_switch_a_lobby_between_the_games():
    table = Play(2, start=False, deals=[], options={"idle_ms": 9000, "word": "PIG"})
    table.host("configure", game="spit", options={"wrap": False})
    options = {"wrap": False, "stack_equal": False, "spit_ms": 1500, "max_rounds": None}
    assert table.view()["options"] == options | {"idle_ms": 9000, "next_round_ms": 3000} | FAIRNESS
    table.host("configure", game="spoons")
    table.do(None, "join", name="Third")
    assert table.refusal("host", "configure", game="spit") == "table_full"


def test_a_stacked_deal_goes_by_seat_when_its_ids_have_left():
    table = Play(2, game="spit", start=False, deals=[spit_deal("4S 3S", STUCK)])
    table.host("leave", player="p1")
    table.do(None, "join", name="New")
    table.host("start")
    assert tops(table, "p2")[0] == "4S"
