"""Rules T8 and T12: leaving a game, and its results."""

import pytest

from tests.support.engine import REAL_SPOONS, SCOREKEEPER, Play, nobody_close, playing


@pytest.mark.parametrize("caller", ["p1", "host"])
def test_t8_a_computer_finishes_the_round_for_a_leaver_who_is_then_out(caller):
    table = nobody_close(4)
    table.do(caller, "leave", player="p1")
    table.wait(1250)
    assert (table.players("left"), table.players("forfeit"), table.players("out")) == (["p1"], ["p1"], [])
    assert table.events(None, "card_passed")[0]["player"] == "p1"
    table.lose("p2")
    assert table.players("out") == ["p1"]
    table.host("deal")
    assert [*table.round["seats"]] == ["p2", "p3", "p4"]


def test_t8_someone_who_leaves_between_rounds_is_out_at_once():
    table = nobody_close(4)
    table.lose("p2")
    table.leave("p1")
    assert table.players("out") == ["p1"]


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize(("game", "leavers"), [("spoons", ["p1", "p3"]), ("spit", ["p1"])])
def test_t8_the_one_player_who_is_left_in_wins_at_once(game, leavers, paused):
    table = Play(len(leavers) + 1, game=game)
    if paused:
        table.host("pause")
    table.leave(*leavers)
    assert (table.status, table.view()["winner"], table.result["reason"]) == ("finished", "p2", "void")


def test_t8_a_leaver_does_not_win_though_the_others_spell_the_word():
    table = playing(3)
    table.leave("p1")
    table.lose("p2")
    assert table.view()["winner"] == "p3"


@pytest.mark.parametrize("seed", range(10))
def test_t8_a_leavers_stand_in_never_wins_against_easy_computers(seed):
    table = Play(1, bots=["easy", "easy"], seed=seed, options={"word": "X"})
    table.leave("p3")
    table.wait(3_600_000)
    assert table.view()["winner"] in ("p1", "p2")
    assert ("p3", 0, 1) in table.standings("id", "wins", "forfeits")


def test_t8_with_real_spoons_a_player_who_leaves_is_out_and_the_round_is_void():
    table = nobody_close(**REAL_SPOONS)
    table.host("leave", player="p1")
    assert (table.players("out"), table.result["reason"]) == (["p1"], "void")
    table.host("leave", player="p2")
    assert table.view()["winner"] == "p3"


def test_t8_the_last_person_leaving_an_idle_table_lets_the_computers_finish():
    table = Play(1, bots=["easy", "easy"], options={"idle_ms": 1000, "word": "X"})
    table.wait(10_000)
    assert table.status == "paused"
    table.host("leave", player="p3")
    table.wait(3_600_000)
    assert table.status == "finished"


def test_t12_results_give_each_players_place_and_mark_a_forfeit_but_not_a_leaver_who_was_out():
    table = playing(4)
    table.lose("p1")
    table.leave("p1", "p2")
    table.lose("p3")
    assert table.results("player", "name", "place", "forfeit", "won") == [
        ("p4", "Player 4", 1, False, True),
        ("p3", "Player 3", 2, False, False),
        ("p2", "Player 2", 3, True, False),
        ("p1", "Player 1", 4, False, False),
    ]


def test_t12_a_leaver_places_below_someone_who_stayed_and_lost_that_round():
    table = playing(4)
    table.leave("p2")
    table.lose("p1", "p3")
    assert table.results("player", "place") == [("p4", 1), ("p3", 2), ("p1", 3), ("p2", 4)]


def test_t12_rounds_away_counts_the_rounds_in_which_a_computer_moved_for_a_person():
    table = nobody_close(word="X", idle_ms=5000)
    table.wait(8000)
    assert len(table.events(None, "card_passed")) > 1
    table.do("p1", "back")
    table.lose("p2", "p3")
    assert table.results("player", "rounds_away") == [("p1", 1), ("p3", 0), ("p2", 0)]
    assert table.standings("id", "wins", "wins_with_rounds_away")[0] == ("p1", 1, 1)


def test_t12_the_standings_keep_the_results_whoever_leaves_after_the_game():
    table = playing(4)
    table.lose("p1", "p2", "p3")
    announced = table.results("player", "place", "forfeit", "won")
    table.leave("p4", "p2")
    table.host("rematch")
    kept = table.table.past_games[1].results
    assert [(one.player, one.place, one.forfeit, one.won) for one in kept] == announced


def test_t12_a_guest_whose_only_rounds_were_void_is_in_no_record():
    table = Play(start=False, options={**SCOREKEEPER, "word": "X"})
    for name in ("Ash", "Wren", "Kit", "Mistake"):
        table.host("join", name=name, guest=True)
    table.host("start")
    table.host("leave", player="p4")
    table.lose("p1", "p2")
    assert table.results("name") == [("Kit",), ("Wren",), ("Ash",)]
    assert len(table.standings("id")) == 3
