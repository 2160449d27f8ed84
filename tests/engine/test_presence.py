"""Rules G12 to G14: what follows from who is online."""

import pytest

from tests.support.engine import Match, Play, lobby, playing


def listed_for_ms(table):
    return max((table.table.listed_until or 0) - table.now, 0)


def test_g12_whoever_is_offline_in_a_matchs_lobby_has_left_once_joining_no_longer_counts():
    table = Match("Ghost", "Ash", players=3)
    table.come("p2")
    table.go("p1")
    table.wait(9999)
    assert table.seated("name") == ["Ghost", "Ash"]
    table.wait(1)
    table.seek("Wren", players=3)
    assert (table.status, table.seated("name")) == ("lobby", ["Ash", "Wren"])


def test_g12_nobody_who_has_gone_is_dealt_in_when_the_wait_ends_even_if_they_are_ready():
    table = Match("Ghost", "Ash")
    table.ready("p1")
    table.wait(14_999)
    table.now += 1
    table.connections.offline_ms = {"p1": 1}
    table.referee.tick(table.table, table.now, table.now, table.log, table.connections)
    assert (table.status, table.seated("name")) == ("playing", ["Ash", "Bot 1", "Bot 2", "Bot 3"])


def test_g12_a_match_that_only_a_ghost_asked_for_never_starts():
    table = Match("Ghost")
    table.go("p1")
    table.wait(60_000)
    assert (table.status, table.seated("name"), table.countdown_ms) == ("lobby", [], None)


def test_g12_after_a_restart_a_full_match_waits_until_it_knows_who_is_there():
    table = Match("Ash", game="spit")
    table.wait(10_000)
    table.connections.reconnect_ms = 8000
    table.seek("Wren", game="spit")
    table.wait(5000)
    assert (table.status, table.countdown_ms) == ("lobby", 8000)
    table.come("p1")
    assert table.status == "playing"


def test_g12_those_who_have_just_joined_on_another_node_are_not_waited_for():
    table = Match("Ash", game="spit")
    table.connections.reconnect_ms = 8000
    table.seek("Wren", game="spit")
    assert table.status == "playing"


def test_g12_in_play_someone_has_left_after_a_minute_offline_without_a_move():
    table = Match("Ash", "Wren", "Kit", "Bo")
    table.come("p3", "p4")
    table.go("p1", "p2")
    table.wait(10_000)
    table.do("p1", "draw")
    table.wait(49_999)
    assert table.players("left") == []
    table.wait(1)
    assert table.players("forfeit") == ["p2"]
    table.wait(10_000)
    assert table.players("forfeit") == ["p1", "p2"]


def test_g12_those_who_vanish_together_leave_together_and_nobody_wins():
    table = Match("Ash", "Wren", game="spit")
    table.go("p1", "p2")
    table.wait(60_000)
    assert (table.status, table.view()["winner"]) == ("finished", None)
    assert table.results("won", "forfeit") == [(False, True)] * 2


def test_g12_after_a_match_ready_does_not_wait_for_a_ghost_who_has_left_a_minute_later():
    table = Match("Ash", "Wren", "Kit", players=3)
    table.come("p1", "p2")
    table.leave("p3")
    table.lose(*["p1"] * 6)
    table.go("p2")
    table.wait(60_000)
    assert (table.status, table.players("left")) == ("finished", ["p2", "p3"])
    table.ready("p1")
    assert (table.status, table.seated("kind")) == ("playing", ["human", "bot", "bot"])


def test_g12_someone_who_missed_the_start_of_a_match_gets_their_seat_back_from_the_computer():
    table = Match("Ash", "Wren", "Kit", players=3)
    table.come("p1", "p2", "p3")
    table.lose(*["p1"] * 6, *["p2"] * 6)
    table.go("p3")
    table.ready("p1", "p2")
    table.wait(15_000)
    assert ([*table.round["seats"]], table.players("sitting_out")) == (["p1", "p2", "p4"], ["p3"])
    table.come("p3")
    table.lose(*["p1"] * 6, *["p2"] * 6)
    table.ready("p1", "p3", "p2")
    assert (table.status, table.seated("name")) == ("playing", ["Ash", "Wren", "Kit"])


def test_g12_at_a_table_with_a_host_nobody_leaves_by_being_offline():
    table = playing(listed=True)
    table.go("p1", "p2", "p3")
    table.wait(120_000)
    assert table.players("left") == []


def test_g13_three_who_are_ready_start_after_the_countdown_and_three_who_went_home_sit_out():
    table = lobby(6, auto_start=True)
    table.come("p1", "p2", "p3", "p4", "p5", "p6")
    table.ready("p1", "p2", "p3")
    table.wait(10_000)
    assert table.countdown_ms is None
    table.go("p4", "p5", "p6")
    assert table.events(None, "countdown_changed")[-1]["starts_at"] == table.now + 15_000
    table.wait(15_000)
    assert ([*table.round["seats"]], table.players("sitting_out")) == (["p1", "p2", "p3"], ["p4", "p5", "p6"])


def test_g13_someone_who_is_ready_counts_though_offline_and_one_who_comes_back_in_time_plays():
    table = lobby(4, auto_start=True)
    table.go("p1", "p2", "p3", "p4")
    table.wait(10_000)
    table.ready("p1", "p2")
    assert table.countdown_ms is None, "two are too few"
    table.ready("p3")
    table.wait(14_000)
    table.come("p4")
    table.wait(1000)
    assert len(table.round["seats"]) == 4


def test_g13_the_countdown_does_not_end_while_people_are_given_time_to_reconnect():
    table = lobby(4, auto_start=True)
    table.ready("p1", "p2", "p3")
    table.connections.reconnect_ms = 4000
    table.wait(15_000)
    assert (table.status, table.countdown_ms) == ("lobby", 4000)


@pytest.mark.parametrize("watcher", ["p1", "p4"], ids=["out", "sitting out"])
def test_g13_there_is_no_idle_pause_while_someone_who_is_out_is_online(watcher):
    table = playing(3, {"idle_ms": 1000})
    table.do(None, "join", name="Watcher", sitting_out=True)
    table.lose("p1")
    table.come("p2", "p3")
    table.wait(60_000)
    assert table.view()["paused_by"] == "idle"
    table.come(watcher)
    assert table.status == "playing"
    table.go(watcher)
    assert table.status == "paused"
    table.come(watcher)
    table.wait(600_000)
    assert table.status == "finished"


def test_g13_on_a_manual_clock_presence_starts_and_ends_no_game():
    table = Play(5, start=False, room={"auto_start": True}, options={"word": "X"}, sandbox={"clock": "manual"})
    table.host("clock", advance_ms=10_000)
    table.go("p3", "p4", "p5")
    table.host("join", bot="easy")
    table.ready("p1", "p2")
    assert table.view()["starts_at"] is None
    table.ready("p3")
    table.host("clock", advance_ms=15_000)
    assert len(table.round["seats"]) == 6
    table.come("p1")
    table.grab("p1")
    while table.status == "playing":
        table.host("clock", advance_ms=60_000)
    assert table.view()["paused_by"] == "idle"


def test_g14_a_table_is_listed_until_45_s_after_anyone_was_last_online():
    table = lobby(1, listed=True)
    assert listed_for_ms(table) == 45_000
    table.come("p1")
    for _ in range(20):
        table.wait(7000)
        assert 29_000 <= listed_for_ms(table) <= 45_000
    table.go("p1")
    assert listed_for_ms(table) == 45_000
    table.wait(45_000)
    assert table.table.listed_until is None
    table.come("host")
    assert listed_for_ms(table) == 45_000


def test_g14_a_table_that_the_key_opened_needs_nobody():
    table = Play(start=False, sandbox=None, by_key=True, room={"listed": True})
    table.come("host")
    table.wait(60_000)
    assert [event.type for event in table.log] == ["table_opened"]
