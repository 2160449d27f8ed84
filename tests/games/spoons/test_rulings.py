"""Rules P5 to P8."""

from tests.games.records import standings_of, summaries_of
from tests.support.engine import nobody_close


def real(players=3, **options):
    return nobody_close(players, spoons="table", **options)


def set_letters(table, player, count):
    table.host("rename", player=player, letters=count)


def test_p5_who_is_out_and_who_has_won_follow_from_the_letters():
    table = real(word="PIG")
    set_letters(table, "p1", 3)
    assert (table.players("out"), table.result["reason"]) == (["p1"], "void")
    set_letters(table, "p2", 3)
    assert (table.status, table.view()["winner"]) == ("finished", "p3")
    assert table.refusal("host", "rename", player="p3", letters=3) == "not_allowed"
    set_letters(table, "p1", 2)
    table.host("deal")
    assert (table.view()["winner"], list(table.round["seats"])) == (None, ["p1", "p3"])


def test_p6_letters_that_the_host_set_stand_when_an_earlier_round_is_corrected():
    table = real(word="PIG")
    table.report("p1")
    for _ in range(2):
        set_letters(table, "p2", 1)
    assert [(event["player"], event["change"]) for event in table.events(None, "score_set")] == [("p2", 1)]
    table.report("p2", correct=True)
    assert table.letters == ["", "PI", ""]
    assert table.refusal("host", "rename", player="p2", letters=4) == "invalid"
    assert nobody_close().refusal("host", "rename", player="p2", letters=1) == "not_allowed"


def test_p7_someone_who_left_comes_back_with_their_id_and_letters_from_the_next_deal():
    table = real(4)
    table.report("p2")
    table.host("leave", player="p2")
    table.host("deal")
    assert table.host("return", player="p2").seat == "p2"
    assert (table.letters[1], table.players("left"), table.result) == ("S", [], None)
    assert "p2" not in table.round["seats"]
    table.report("p1")
    table.host("deal")
    assert "p2" in table.round["seats"]


def after_a_game(*losers, **options):
    table = real(4, word="X", **options)
    for loser in losers:
        if table.result:
            table.host("deal")
        table.report(loser)
    table.host("rematch")
    return table


def ending(table):
    summary = summaries_of(table)[0]
    return summary.winner, summary.winner_was, {one.player: one.place for one in summary.results}


def test_p8_the_new_winner_of_an_earlier_game_changes_places_with_the_old():
    table = after_a_game("p4", "p3", "p2")
    for _ in range(2):
        table.host("set_winner", game_number=1, player="p3")
    assert ending(table) == ("p3", ["p1"], {"p3": 1, "p2": 2, "p1": 3, "p4": 4})
    assert len(table.events(None, "winner_changed")) == 1
    table.host("set_winner", game_number=1, player=None)
    assert {player["wins"] for player in standings_of(table)["players"]} == {0}
    table.host("set_winner", game_number=1, player="p1")
    assert ending(table) == ("p1", None, {"p1": 1, "p2": 2, "p3": 3, "p4": 4})


def test_p8_those_who_shared_first_place_give_it_up_together():
    table = after_a_game("p4", ends="first_out")
    table.host("set_winner", game_number=1, player="p2")
    assert ending(table) == ("p2", ["p1", "p2", "p3"], {"p2": 1, "p1": 2, "p3": 2, "p4": 4})


def test_p8_only_an_earlier_game_that_was_finished_with_real_spoons_can_be_changed():
    table = after_a_game("p4", "p3", "p2")
    table.do(None, "join", name="Late")
    assert table.refusal("host", "set_winner", game_number=1, player="p5") == "player_out"
    assert table.refusal("host", "set_winner", game_number=2, player="p1") == "not_allowed"
    assert after_a_game("p4").refusal("host", "set_winner", game_number=1, player="p1") == "not_allowed"
    on_screen = nobody_close(word="X", ends="first_out")
    on_screen.grab("p1")
    on_screen.host("rematch")
    on_screen.host("configure", options={"spoons": "table"})
    assert on_screen.refusal("host", "set_winner", game_number=1, player="p1") == "not_allowed"
    assert "set_winner" not in on_screen.you("host")["host_can"]
