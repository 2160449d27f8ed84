"""Rules T1 to T7, T9 and T10."""

from dataclasses import replace

import pytest

from tests.support.engine import REFEREE, Play, cards_in, dealt, nobody_close, p1_has_nines


def test_t1_a_table_goes_from_lobby_to_playing_to_finished():
    table = Play(3, start=False, options={"word": "X"})
    assert (table.status, table.round) == ("lobby", None)
    table.host("start")
    assert table.status == "playing"
    table.grab("p1")
    table.host("deal")
    table.grab("p2")
    assert (table.status, table.view()["winner"]) == ("finished", "p3")


def test_t1_a_new_order_counts_from_the_next_deal():
    table = nobody_close()
    table.host("configure", order=["p1", "p3", "p2"])
    table.hand_on("p1")
    assert table.events(None, "card_passed")[-1]["to"] == "p2"
    table.grab("p1")
    table.host("deal")
    table.hand_on("p3")
    assert (table.round["dealer"], table.events(None, "card_passed")[-1]["to"]) == ("p3", "p2")


def test_t1_players_join_only_in_the_lobby():
    assert nobody_close().refusal(None, "join", name="Late") == "already_started"


def test_t1_a_late_joiner_is_dealt_in_next_round_with_the_worst_letters_still_in():
    table = nobody_close(4, late_join=True, word="PIG")
    for loser in ("p1", "p1", "p1", "p2", "p2"):
        table.grab(loser)
        table.host("deal")
    table.do(None, "join", name="Late")
    assert table.letters == ["PIG", "PI", "", "", "PI"]
    assert (table.you("p5")["hand"], table.refusal("p5", "draw")) == ([], "player_out")
    table.grab("p3")
    table.host("deal")
    assert (len(table.you("p5")["hand"]), table.round["spoons"]["total"]) == (4, 3)


def test_t2_the_next_round_is_dealt_next_round_ms_after_a_result():
    table = nobody_close(next_round_ms=1234)
    table.grab("p1")
    assert table.round["next_round_at"] == table.now + 1234
    table.wait(1233)
    assert table.round["number"] == 1
    table.wait(1)
    assert (table.round["number"], table.round["next_round_at"]) == (2, None)


def test_t2_the_host_can_deal_early_and_a_double_tap_deals_once():
    table = nobody_close()
    assert table.refusal("host", "deal") == "round_not_over"
    table.grab("p1")
    assert table.refusal("host", "deal", round=3) == "wrong_round"
    table.host("deal", round=2)
    table.host("deal", round=2)
    table.wait(3000)
    assert table.round["number"] == 2


def test_t3_a_refused_command_changes_nothing_not_even_who_is_away():
    table = nobody_close(idle_ms=1000)
    table.wait(1000)
    assert table.refusal("p1", "pass", card="2C") == "draw_first"
    assert table.players("away") == ["p1"]


def test_t3_deadlines_due_by_a_commands_arrival_fire_before_it():
    table = p1_has_nines()
    table.grab("p1")
    table.grab("p2")
    table.now += 250
    assert table.grab("p3") == "late"


def test_t4_nobody_is_told_a_card_they_could_not_see_until_the_round_is_over():
    table = dealt("2C 3C 4C 5C", "2D 3D 4D 5D", "2H 3H 4H 5H", stock="KS")
    table.hand_on("p1")
    told = {viewer: cards_in([table.view(viewer), table.events(viewer)]) for viewer in (None, "host", "p2", "p3")}
    assert told == {None: set(), "host": set(), "p2": {"2D", "3D", "4D", "5D", "KS"}, "p3": {"2H", "3H", "4H", "5H"}}
    table.grab("p1")
    assert table.result["hands"]["p2"] == ["2D", "3D", "4D", "5D", "KS"]


def test_t5_a_deal_depends_only_on_the_secret_the_round_and_who_is_in():
    quick, slow, other = Play(4, seed=7), Play(4, seed=7), Play(4, seed=8)
    first = quick.you("p1")["hand"]
    for _ in range(40):
        slow.lap()
    slow.host("configure", order=["p4", "p2", "p3", "p1"])
    for table, loser in ((quick, "p1"), (slow, "p3"), (other, "p1")):
        table.grab(loser)
        table.host("deal")
    hands = [[table.you(f"p{n}")["hand"] for n in range(1, 5)] for table in (quick, slow, other)]
    assert hands[0] == hands[1] != hands[2]
    assert hands[0][0] != first


def test_t5_the_same_secret_gives_the_same_game_between_computers():
    games = [Play(bots=["easy", "standard", "expert"], seed=seed) for seed in (3, 3, 4)]
    for game in games:
        game.wait(60_000)
    assert games[0].log == games[1].log != games[2].log


def test_t6_a_person_who_owes_a_move_for_idle_ms_is_away_and_a_computer_plays_the_seat():
    table = nobody_close(idle_ms=5000)
    table.wait(4999)
    assert table.players("away") == []
    table.wait(1)
    assert table.players("away") == ["p1"]
    table.wait(1250)
    assert [event["player"] for event in table.events(None, "card_passed")] == ["p1"]


@pytest.mark.parametrize("how", ["back", "draw"])
def test_t6_a_move_or_back_takes_the_seat_back(how):
    table = nobody_close(idle_ms=5000)
    table.wait(5000)
    table.do("p1", how)
    passes = len(table.events(None, "card_passed"))
    table.wait(4000)
    assert (table.players("away"), len(table.events(None, "card_passed"))) == ([], passes)


def test_t6_not_pressing_in_a_race_is_owing_a_move():
    table = p1_has_nines(4, idle_ms=1000, passing_stops=True)
    table.grab("p1")
    table.grab("p2")
    table.wait(1000)
    assert table.players("away") == ["p3", "p4"]


def test_t6_on_a_peek_table_everyone_owes_all_round_and_a_look_is_a_move():
    table = nobody_close(idle_ms=5000, peek=True)
    table.wait(3000)
    table.do("p3", "peek")
    table.wait(2000)
    assert table.players("away") == ["p1", "p2"]


def test_t6_with_idle_ms_zero_nobody_is_ever_away():
    table = nobody_close(idle_ms=0)
    table.wait(10**9)
    assert (table.status, table.players("away")) == ("playing", [])


@pytest.mark.parametrize(
    ("caller", "command", "still_away"),
    [("p2", "back", ["p1", "p3"]), ("p2", "peek", ["p1", "p3"]), ("host", "resume", [])],
)
def test_t6_when_everyone_is_away_the_table_pauses_until_someone_returns(caller, command, still_away):
    table = nobody_close(idle_ms=1000, peek=True)
    table.wait(1000)
    assert (table.status, table.view()["paused_by"]) == ("paused", "idle")
    table.do(caller, command)
    assert (table.status, table.players("away")) == ("playing", still_away)


def test_t7_time_stands_still_while_paused():
    table = p1_has_nines(4)
    table.grab("p1")
    table.wait(300)
    table.grab("p2")
    table.wait(100)
    table.host("pause")
    assert (table.refusal("p3", "grab", round=1), table.you("p3")["can"]) == ("paused", [])
    table.wait(3_600_000)
    table.host("resume")
    table.wait(149)
    assert table.you("p2")["grab"] == "queued"
    table.grab("p3")
    table.wait(251)
    assert [(grab["player"], grab["ms"]) for grab in table.result["grabs"]] == [("p1", 0), ("p2", 300), ("p3", 549)]


def test_t7_an_outage_uses_up_nobodys_time():
    table = p1_has_nines(idle_ms=20_000)
    table.grab("p1")
    table.outage(60_000)
    assert (table.status, table.players("away")) == ("playing", [])
    table.wait(400)
    table.grab("p2")
    table.wait(250)
    assert table.result["grabs"][1] == {"player": "p2", "ms": 400, "spoon": True, "credit_ms": 150}


@pytest.mark.parametrize(("overdue", "number"), [(5000, 2), (5001, 1)])
def test_t7_only_a_deadline_more_than_five_seconds_overdue_is_an_outage(overdue, number):
    table = nobody_close()
    table.grab("p1")
    table.outage(3000 + overdue)
    assert table.round["number"] == number


def test_t9_a_rematch_voids_the_round_and_keeps_all_but_letters_and_leavers():
    table = nobody_close(4, word="PIG")
    table.grab("p2")
    table.host("deal")
    table.host("leave", player="p4")
    table.host("rematch")
    view = table.view()
    assert table.events(None, "round_ended")[-1]["result"]["reason"] == "void"
    assert (view["status"], view["game_number"], view["options"]["word"]) == ("lobby", 2, "PIG")
    assert table.letters == ["", "", ""]
    table.host("start")
    assert (table.round["number"], table.round["dealer"]) == (3, "p1")


@pytest.mark.parametrize("request_", [{"preset": "party"}, {"options": {"peek": True}}, {"game": "spit"}], ids=str)
def test_t10_a_game_in_which_nobody_acts_moves_on_ends_or_pauses(request_):
    table = Play(2, bots=[] if "game" in request_ else ["easy"], **request_)
    table.wait(3_600_000)
    assert table.status in ("paused", "finished")


def test_a_round_with_too_many_events_is_void_and_a_table_with_too_many_is_retired():
    table = Play(3, referee=replace(REFEREE, max_round_events=12, max_table_events=25))
    table.lap()
    table.lap()
    assert (table.result["reason"], table.table.retired) == ("void", False)
    table.host("deal")
    while table.status == "playing":
        table.lap()
    assert [event["type"] for event in table.events()[-3:]] == ["round_ended", "game_over", "table_retired"]
    assert (table.view()["winner"], table.you("host")["host_can"]) == (None, ["close"])
    assert table.refusal("host", "rematch") == "not_allowed"
    table.host("close")
