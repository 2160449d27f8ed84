"""The edges of leaving, returning and sitting out."""

import pytest

from tests.support.engine import Play, lobby


@pytest.mark.parametrize(("sent", "kept"), [({}, {"team": "red"}), ({"data": {"team": "blue"}}, {"team": "blue"})])
def test_g11_someone_who_comes_back_keeps_their_data_unless_they_send_more(sent, kept):
    table = lobby()
    table.change("p3", data={"team": "red"})
    table.leave("p3")
    table.do(table.returning("p3"), "join", **sent)
    assert table.view()["players"][2]["data"] == kept


@pytest.mark.parametrize(("late_join", "benched"), [(True, []), (False, ["p4"])])
def test_g11_someone_who_left_the_lobby_plays_in_the_current_game_only_if_a_latecomer_could(late_join, benched):
    table = lobby(4, {"late_join": late_join})
    table.leave("p4")
    table.host("start")
    table.do(table.returning("p4"), "join")
    assert table.players("benched") == benched


@pytest.mark.parametrize("field", ["ready", "sitting_out", "host"])
def test_someone_who_has_left_cannot_be_changed_until_they_are_back(field):
    table = Play(4)
    table.leave("p4")
    assert table.refusal("host", "rename", player="p4", **{field: True}) == "not_allowed"


def test_another_games_option_is_refused_unless_it_is_null():
    table = Play(start=False, game="spit")
    assert table.refusal("host", "configure", options={"decks": 2}) == "invalid"
    table.host("configure", options={"decks": None, "wrap": False})
    assert table.view()["options"]["wrap"] is False


def test_p7_someone_who_left_the_game_can_take_the_last_free_seat_and_no_more():
    table = Play(5, options={"spoons": "table", "late_join": True}, room={"max_players": 5})
    table.leave("p4", "p5")
    table.do(None, "join", name="Newcomer")
    table.do(table.returning("p4"), "join")
    assert table.refusal(table.returning("p5"), "join") == "table_full"


def test_g9_a_player_cannot_stop_sitting_out_once_the_next_game_is_full():
    table = Play(2, game="spit")
    table.change("p2", sitting_out=True)
    table.change("p2", sitting_out=False)
    table.do(None, "join", name="Next", sitting_out=True)
    assert table.refusal("p3", "rename", player="p3", sitting_out=False) == "table_full"
