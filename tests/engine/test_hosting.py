"""Rules G5 to G7, and G10: who is a host, and what a host can do to someone else's seat."""

import pytest

from spoons_api.engine.rules.hosting import transfer_code
from tests.support.engine import ODD_HANDS, REAL_SPOONS, SCOREKEEPER, Play, cards_in, lobby, nobody_close, playing

OPENERS_ALONE = {"close", "replace_host_token", "move_host"}


def works(table, code):
    return code in [transfer_code(table.table, transfer) for transfer in table.table.transfers]


def lose_phone(table, *players):
    """Waits until joining no longer counts, without anyone's becoming away."""
    table.go(*players)
    table.wait(10_000)


def take_seat(table, player):
    lose_phone(table, player)
    return table.do(None, "redeem", code=table.code("host", player))


def test_g5_a_player_becomes_a_host_once_the_host_has_been_offline_for_long_enough():
    table = lobby()
    table.go("host", ago=4999)
    assert table.refusal("p2", "claim_host") == "not_allowed"
    table.host("configure", room={"host_claim_ms": 5000})
    assert table.refusal("p2", "claim_host") == "host_present"
    table.wait(1)
    granted = table.do("p2", "claim_host")
    assert (granted.player, granted.token_serial) == ("p2", table.table.players["p2"].token_serial)
    assert table.events()[-1] == {"seq": 5, "at": table.now, "type": "host_claimed", "player": "p2"}
    assert table.players("host") == ["p2"]


def test_g5_of_two_claims_one_wins_and_its_repeat_is_harmless():
    table = lobby(host_claim_ms=5000)
    table.go("host", "p2", ago=60_000)  # As a node would have it that has not heard from p2's.
    assert table.do("p2", "claim_host") == table.do("p2", "claim_host")
    table.wait(4999)
    assert table.refusal("p1", "claim_host") == "host_present"
    table.wait(1)
    table.do("p1", "claim_host")
    assert [event["player"] for event in table.events(None, "host_claimed")] == ["p2", "p1"]


def test_g5_any_host_who_is_online_or_may_be_reconnecting_stops_a_claim():
    table = lobby(host_claim_ms=5000)
    assert table.refusal("p2", "claim_host") == "host_present"
    table.change("p1", by="host", host=True)
    table.go("host", ago=60_000)
    table.come("p1")
    assert table.refusal("p2", "claim_host") == "host_present"
    table.leave("p1")
    table.do("p2", "claim_host")


@pytest.mark.parametrize("finished", [False, True])
def test_g5_a_watcher_takes_over_a_full_table_of_guests_without_being_in_its_game(finished):
    room = {"host_claim_ms": 5000, "max_players": 3}
    table = Play(start=False, room=room, options={**SCOREKEEPER, "word": "X"})
    for name in ("Ash", "Wren", "Kit"):
        table.host("join", name=name, guest=True)
    table.host("start")
    table.lose(*["p1", "p2"][: 1 + finished])
    table.go("host", ago=5000)
    table.do(None, "join", name="Ash's phone", sitting_out=True)
    table.do("p4", "claim_host")
    assert ("rematch" if finished else "deal") in table.you("p4")["host_can"]
    if not finished:
        table.lose("p2")
    assert table.results("player") == [("p3",), ("p2",), ("p1",)]


def test_g6_a_code_works_once_and_for_five_minutes():
    table = lobby()
    used, unused = table.code("p1", "p1"), table.code("p2", "p2")
    table.wait(299_999)
    assert table.do(None, "redeem", code=used).player == "p1"
    assert table.refusal(None, "redeem", code=used) == "no_such_transfer"
    table.wait(1)
    assert table.refusal(None, "redeem", code=unused) == "no_such_transfer"


def test_g6_a_seat_has_three_codes_at_most_and_loses_them_with_its_token():
    table = lobby()
    codes = [table.code(seat, seat) for seat in ("p1",) * 4 + ("p3",)]
    assert [works(table, code) for code in codes] == [False, True, True, True, True]
    table.do(None, "redeem", code=codes[1])
    table.host("leave", player="p3")
    assert not any(works(table, code) for code in codes)


def test_g6_only_a_seat_with_a_device_can_be_moved_and_only_by_its_player_or_a_host():
    table = Play(2, bots=["easy"])
    asked = [("p2", "p3"), ("p2", "host"), ("host", "p1"), ("host", "p9")]
    refusals = [table.refusal(caller, "transfer", seat=seat) for caller, seat in asked]
    assert refusals == ["host_only", "host_only", "not_allowed", "no_such_player"]


def test_g6_a_code_follows_from_the_secret_of_the_tokens_and_not_from_a_sandboxs_seed():
    table = Play(3)
    transfer = table.do("p1", "transfer", seat="p1")
    codes = set()
    for number in range(200):
        table.table.token_secret = f"{number:064x}"
        codes.add(transfer_code(table.table, transfer))
    assert len(codes) == 200
    assert [len(set(letters)) for letters in zip(*codes, strict=True)] == [20] * 8


def test_g6_a_players_own_code_moves_the_hand_even_if_they_are_a_host():
    table = nobody_close()
    table.change("p2", by="host", host=True)
    table.come("p2")
    table.do(None, "redeem", code=table.code("p2", "p2"))
    assert (table.you("p2")["hand"], table.you("p2")["blind"]) == (ODD_HANDS[1].split(), False)


@pytest.mark.parametrize("listed", [False, True])
def test_g7_a_hosts_code_is_given_and_redeemed_only_while_its_player_is_offline(listed):
    table = lobby(listed=listed)
    table.go("p1")
    table.wait(9999)
    assert table.refusal("host", "transfer", seat="p1") == "player_present", "joining counts for 10 s"
    table.wait(1)
    assert table.refusal("host", "transfer", seat="p2") == "player_present", "p2 may be reconnecting"
    code = table.code("host", "p1")
    table.come("p1")
    assert table.refusal(None, "redeem", code=code) == "player_present"
    assert table.refusal("host", "return", player="p1") == "player_present"
    table.go("p1")
    assert table.do(None, "redeem", code=code).player == "p1"


def test_g7_the_device_sees_no_card_of_the_round_which_a_computer_finishes_and_it_plays_the_next():
    table = nobody_close()
    take_seat(table, "p1")
    you = table.you("p1")
    assert (you["blind"], you["can"], cards_in(table.view("p1"))) == (True, [], set())
    moves = [("draw", {}), ("pass", {"card": "2C"}), ("pass", {"card": "KH"}), ("grab", {"round": 1})]
    assert {table.refusal("p1", move, **body) for move, body in moves} == {"not_allowed"}
    table.do("p1", "back")
    table.wait(1250)
    assert (table.players("away"), table.events(None, "card_passed")[0]["player"]) == (["p1"], "p1")
    table.lose("p2")
    table.host("deal")
    assert (table.players("away"), table.you("p1")["blind"], len(table.you("p1")["hand"])) == ([], False, 4)


@pytest.mark.parametrize(
    "trick",
    [
        lambda table: table.do(None, "redeem", code=table.code("p1", "p1")),
        lambda table: (table.leave("p1"), table.do(table.returning("p1"), "join")),
        lambda table: (table.host("pause"), table.host("resume")),
        lambda table: table.wait(15_000),
    ],
    ids=["its own code", "leaving and coming back", "a pause", "waiting"],
)
def test_g7_nothing_that_the_device_does_uncovers_the_hand(trick):
    table = nobody_close(4)
    take_seat(table, "p1")
    trick(table)
    assert table.table.rounds_dealt == 1 and cards_in(table.view("p1")) == set()


def test_g7_a_code_that_was_asked_for_before_the_deal_is_as_blind_after_it():
    table = lobby()
    lose_phone(table, "p1")
    code = table.code("host", "p1")
    table.host("start")
    table.do(None, "redeem", code=code)
    assert table.you("p1")["blind"]


def test_g7_with_real_spoons_no_computer_plays_and_the_host_voids_the_round():
    table = playing(3, REAL_SPOONS)
    take_seat(table, "p1")
    assert (table.players("away"), cards_in(table.view("p1"))) == ([], set())
    table.report(None)
    table.host("deal")
    assert len(table.you("p1")["hand"]) == 4


def test_g7_where_no_card_is_on_a_screen_nobody_is_blind():
    table = playing(3, SCOREKEEPER)
    take_seat(table, "p1")
    assert not table.you("p1")["blind"]


def test_g7_a_blind_seat_ends_the_idle_pause_so_that_its_round_can_end():
    table = Play(1, bots=["expert"] * 2, options={"idle_ms": 1000})
    lose_phone(table, "p3")
    assert table.status == "paused"
    table.do(None, "redeem", code=table.code("host", "p3"))
    assert table.status == "playing"


def test_g10_a_host_who_plays_has_a_hand_and_all_the_hosts_commands_but_the_openers():
    table = nobody_close()
    assert (table.you("p1")["host"], "host_can" in table.you("p1")) == (False, False)
    table.change("p1", by="host", host=True)
    you, openers = table.you("p1"), table.you("host")
    assert (you["host"], you["hand"], you["can"]) == (True, ODD_HANDS[0].split(), ["draw"])
    assert set(openers["host_can"]) - set(you["host_can"]) == OPENERS_ALONE
    assert table.refusal("p1", "transfer", seat="host") == "opener_only"


@pytest.mark.parametrize(
    "end",
    [
        lambda table: table.host("leave", player="p1"),
        lambda table: table.leave("p1"),
        lambda table: table.change("p1", by="host", host=False),
        lambda table: table.host("replace_host_token"),
    ],
    ids=["removed", "left", "demoted", "a new host token"],
)
@pytest.mark.parametrize("table", [lobby, playing])
def test_g10_when_a_player_stops_being_a_host_so_do_the_codes_that_they_asked_for(table, end):
    table = table(4, host_claim_ms=5000)
    lose_phone(table, "host", "p2")
    table.do("p1", "claim_host")
    codes = [table.code("p1", "p2"), table.code("p3", "p3")]
    end(table)
    if "p1" not in table.table.players or table.players("left"):
        table.do(table.returning("p1"), "join")
    assert (table.players("host"), [works(table, code) for code in codes]) == ([], [False, True])


def test_g10_a_new_host_token_ends_the_codes_for_the_old_one():
    table = lobby()
    code = table.code("host", "host")
    table.host("replace_host_token")
    assert not works(table, code)


def test_g10_only_a_person_with_a_device_can_be_a_host_and_they_stay_one_from_game_to_game():
    table = Play(3, bots=["easy"])
    table.leave("p3")
    assert {table.refusal("host", "rename", player=player, host=True) for player in ("p1", "p3")} == {"not_allowed"}
    table.change("p2", by="host", host=True)
    table.host("rematch")
    assert table.players("host") == ["p2"]
