"""Rules G9, G11 and G17: sitting out, coming back as the same person, and the operator's users."""

import pytest

from tests.support.engine import REAL_SPOONS, SCOREKEEPER, Match, Play, cards_in, lobby, playing


def finished(options=None, **room):
    """A game that p3 has won."""
    table = playing(3, options, **room)
    table.lose("p1", "p2")
    return table


def test_g9_someone_who_sits_out_is_not_dealt_in_and_is_in_no_result():
    table = lobby(4, chat="text")
    table.change("p2", sitting_out=True)
    table.host("start")
    assert ([*table.round["seats"]], table.players("benched")) == (["p1", "p3", "p4"], ["p2"])
    assert (table.you("p2")["can"], table.refusal("p2", "grab", round=1)) == ([], "player_out")
    table.do("p2", "say", text="Go on")
    table.lose("p1", "p3")
    assert table.results("player") == [("p4",), ("p3",), ("p1",)]


def test_g9_it_counts_from_the_next_game_either_way():
    table = playing(3)
    table.change("p1", sitting_out=True)
    table.do(None, "join", name="Watcher", sitting_out=True)
    table.change("p4", sitting_out=False)
    table.lose("p2")
    table.host("deal")
    assert [*table.round["seats"]] == ["p1", "p3"]
    table.host("rematch")
    table.host("start")
    assert [*table.round["seats"]] == ["p2", "p3", "p4"]


def test_g9_they_count_neither_towards_a_games_size_nor_towards_its_start():
    table = lobby(4, auto_start=True)
    table.change("p4", sitting_out=True)
    table.change("p3", sitting_out=True)
    assert (table.refusal("host", "start"), "start" in table.you("host")["host_can"]) == ("too_few_players", False)
    table.host("configure", game="spit")
    table.ready("p1", "p2")
    assert [*table.round["seats"]] == ["p1", "p2"]


def test_g9_being_ready_ends_it_if_the_game_has_room_and_sitting_out_ends_being_ready():
    table = lobby(2, max_players=2)
    table.do(None, "join", name="Third", sitting_out=True)
    changes = ({"ready": True}, {"sitting_out": False})
    assert {table.refusal("p3", "rename", player="p3", **change) for change in changes} == {"table_full"}
    table.ready("p1")
    table.change("p1", sitting_out=True)
    table.ready("p3")
    assert (table.players("ready"), table.players("sitting_out")) == (["p3"], ["p1"])


@pytest.mark.parametrize("table", [lobby, playing, finished])
def test_g9_one_can_join_so_at_a_table_that_is_full_playing_or_finished_but_not_locked(table):
    table = table(max_players=3, auto_start=True)
    status = table.status
    for number in range(13):
        table.do(None, "join", name=f"Watcher {number}", sitting_out=True)
    assert (table.status, len(table.players("sitting_out"))) == (status, 13)
    assert table.refusal(None, "join", name="One more", sitting_out=True) == "table_full"
    assert table.refusal("p1", "rename", player="p1", sitting_out=True) == "table_full"
    table.leave("p4")
    table.host("configure", room={"locked": True})
    assert table.refusal(None, "join", name="One more", sitting_out=True) == "table_locked"


def test_g9_a_party_of_three_plays_spoons_then_spit_then_spoons_with_one_row_each():
    table = finished()
    table.host("rematch")
    assert table.refusal("host", "configure", game="spit") == "table_full"
    table.change("p3", by="host", sitting_out=True)
    table.host("configure", game="spit")
    table.host("start")
    table.leave("p1")
    table.host("rematch")
    table.do(table.returning("p1"), "join")
    table.host("configure", game="spoons", options={"word": "X"})
    table.change("p3", sitting_out=False)
    table.host("start")
    table.lose("p1", "p2")
    assert table.standings("id", "games", "wins") == [("p3", 2, 2), ("p2", 3, 1), ("p1", 3, 0)]


def test_g9_a_guest_or_a_computer_sits_out_a_game_that_could_not_seat_them():
    table = Play(start=False, options=SCOREKEEPER)
    table.host("join", name="Gran", guest=True, sitting_out=True)
    table.host("join", bot="easy", sitting_out=True)
    assert table.refusal("host", "rename", player="p2", sitting_out=False) == "not_allowed"
    table.host("configure", game="spit")
    assert table.refusal("host", "rename", player="p1", sitting_out=False) == "not_allowed"


WAYS_BACK = {
    "their token": lambda table: table.do(table.returning("p3"), "join").player,
    "the host": lambda table: table.host("return", player="p3").seat,
}


@pytest.mark.parametrize("way", WAYS_BACK)
@pytest.mark.parametrize("steps", ["leave back rematch", "leave rematch back", "rematch leave back"])
def test_g11_whoever_wins_leaves_comes_back_and_wins_has_one_row(steps, way):
    table = finished()
    for step in steps.split():
        if step == "back":
            assert WAYS_BACK[way](table) == "p3"
        else:
            table.leave("p3") if step == "leave" else table.host("rematch")
    table.host("start")
    table.lose("p1", "p2")
    assert table.standings("name", "games", "wins") == [("Player 3", 2, 2), ("Player 1", 2, 0), ("Player 2", 2, 0)]


def test_g11_a_guest_is_known_by_name_however_it_is_typed():
    table = Play(start=False, options=SCOREKEEPER)
    table.host("join", name="Gran", guest=True)
    table.host("leave", player="p1")
    assert table.you("host")["departed"] == [{"id": "p1", "name": "Gran", "kind": "guest"}]
    assert table.host("join", name="GRAN", guest=True).player == "p1"
    assert table.refusal("host", "join", name="Gran", guest=True) == "name_taken"


def test_g11_a_name_alone_does_not_make_a_person_someone_who_left():
    table = lobby(1)
    table.leave("p1")
    assert table.do(None, "join", name="Player 1").player == "p2"


@pytest.mark.parametrize("body", [{}, {"name": "Player 1"}], ids=str)
def test_g11_a_name_that_was_taken_meanwhile_gets_a_number(body):
    table = lobby(1)
    table.leave("p1")
    table.do(None, "join", name="Player 1")
    table.do(table.returning("p1"), "join", **body)
    assert [player["name"] for player in table.view()["players"]] == ["Player 1", "Player 1 2"]


def test_g11_the_lock_and_the_size_apply_to_a_token_and_only_the_size_to_the_host():
    table = lobby(3, max_players=3)
    table.leave("p3")
    table.host("join", bot="easy")
    assert table.refusal(table.returning("p3"), "join") == table.refusal("host", "return", player="p3") == "table_full"
    table.host("leave", player="p4")
    table.host("configure", room={"locked": True})
    assert table.refusal(table.returning("p3"), "join") == "table_locked"
    table.host("return", player="p3")


def test_g11_coming_back_does_not_undo_a_forfeit_or_show_the_hand():
    table = playing(4)
    table.leave("p1")
    assert table.refusal("host", "return", player="p1") == "not_allowed"
    table.do(table.returning("p1"), "join")
    assert (table.players("left"), cards_in(table.view("p1"))) == ([], set())
    assert table.refusal("p1", "draw") == "not_allowed"
    table.lose("p2", "p3")
    assert (table.view()["winner"], ("p1", True) in table.results("player", "forfeit")) == ("p4", True)


def test_g11_someone_who_left_before_a_game_waits_for_the_next():
    table = lobby(4)
    table.leave("p4")
    table.host("start")
    table.do(table.returning("p4"), "join")
    assert (table.players("benched"), table.players("sitting_out")) == (["p4"], [])
    table.host("rematch")
    table.host("start")
    assert "p4" in table.round["seats"]


@pytest.mark.parametrize("way", WAYS_BACK)
def test_g11_with_real_spoons_they_play_on_with_their_letters(way):
    table = playing(4, {**REAL_SPOONS, "word": "PIG"})
    table.lose("p3")
    table.leave("p3")
    WAYS_BACK[way](table)
    table.host("deal")
    assert (table.letters, len(table.round["seats"]), table.players("forfeit")) == (["", "", "P", ""], 4, [])


def test_g11_with_real_spoons_one_who_comes_back_to_sit_out_takes_no_seat():
    table = playing(3, {**REAL_SPOONS, "late_join": True}, max_players=3)
    table.leave("p3")
    table.do(None, "join", name="Late")
    table.do(table.returning("p3"), "join", sitting_out=True)
    table.host("deal")
    assert [*table.round["seats"]] == ["p1", "p2", "p4"]


def test_g11_the_host_gets_a_code_and_no_token_and_the_old_token_works_until_it_is_redeemed():
    table = lobby()
    table.host("leave", player="p1")
    first = table.host("return", player="p1")
    assert first.by_host and table.host("return", player="p1") != first
    assert table.table.players["p1"].left_with is not None
    table.do(table.returning("p1"), "join")
    assert table.table.transfers == []


def test_g17_the_key_seats_a_user_at_a_locked_table_and_again_with_a_new_token_and_the_same_hand():
    table = lobby(2, locked=False)
    table.host("configure", room={"locked": True})
    first = table.do("key", "join", name="Ash", user="u1")
    table.host("start")
    hand = table.you("p3")["hand"]
    again = table.do("key", "join", user="u1")
    assert (again.player, again.token_serial > first.token_serial, table.you("p3")["hand"]) == ("p3", True, hand)
    table.leave("p3")
    table.host("rematch")
    assert table.do("key", "join", name="Ash", user="u1").player == "p3"


def test_g17_only_the_key_renames_a_user_or_moves_their_seat():
    table = lobby(0)
    table.do("key", "join", name="Ash", user="u1")
    table.go("p1")
    table.wait(10_000)
    for caller in ("p1", "host"):
        assert table.refusal(caller, "rename", player="p1", name="Kit") == "not_allowed"
        assert table.refusal(caller, "transfer", seat="p1") == "not_allowed"
    assert ["move_seat" in table.you(caller)["host_can"] for caller in ("host", "key")] == [False, True]
    table.change("p1", by="key", name="Kit")
    table.code("key", "p1")
    table.leave("p1")
    assert table.refusal("host", "return", player="p1") == "not_allowed"
    assert table.refusal(table.returning("p1"), "join", name="Rude") == "not_allowed"


def test_g17_only_the_key_is_shown_a_user_and_it_is_shown_no_hand():
    table = Play(2, name="Ash", user="a-secret-id", by_key=True)
    assert [player["user"] for player in table.view("key")["players"]] == ["a-secret-id", None, None]
    assert cards_in([table.view("key"), table.events("key")]) == set()
    assert "a-secret-id" not in str([(table.view(one), table.events(one)) for one in (None, "host", "p1", "p2")])


def test_g17_nobody_is_in_one_match_twice():
    table = Match("Ash", user="u1")
    assert [table.seek("Ash", user=user).player for user in ("u1", "u2", "u1")] == ["p1", "p2", "p1"]
    table.leave("p1")
    assert (table.seek("Ash", user="u1").player, table.seated("id")) == ("p1", ["p2", "p1"])
