"""Rule G15: at a table of strangers, the host can neither rig a game nor decide it."""

import pytest

from spoons_api.engine.declare.messages import Caller
from spoons_api.engine.declare.refusals import Refusal
from spoons_api.engine.views import transfer_page
from spoons_api.games.spoons.moves import Draw
from tests.support.engine import REAL_SPOONS, Match, Play, lobby, playing


def once_listed(players=3, **options):
    table = playing(players, options, listed=True)
    table.host("configure", room={"listed": False})
    return table


@pytest.mark.parametrize("rigged", [{"sandbox": {}}, {"sandbox": None, "options": REAL_SPOONS}], ids=str)
def test_g15_a_sandbox_or_a_table_with_real_spoons_cannot_be_listed(rigged):
    with pytest.raises(Refusal) as refused:
        Play(start=False, room={"listed": True}, **rigged)
    assert refused.value.code == "invalid"
    assert Play(start=False, **rigged).refusal("host", "configure", room={"listed": True}) == "invalid"


def test_g15_nor_can_a_table_that_has_been_listed_take_up_real_spoons():
    assert lobby().refusal("host", "configure", room={"listed": True}, options=REAL_SPOONS) == "invalid"
    table = lobby(listed=True)
    assert table.refusal("host", "configure", room={"listed": False}, options=REAL_SPOONS) == "invalid"
    table.host("configure", room={"listed": False})
    assert table.refusal("host", "configure", options=REAL_SPOONS) == "invalid"


def test_g15_a_pause_begins_when_the_round_ends_so_no_press_is_refused():
    table = once_listed(4, next_round_ms=0)
    table.host("pause")
    assert (table.status, table.view()["pausing"]) == ("playing", True)
    assert {"pause", "resume"} & set(table.you("host")["host_can"]) == {"resume"}
    table.grab("p1")
    table.wait(60_000)
    assert (table.view()["paused_by"], table.view()["pausing"], table.round["number"]) == ("host", False, 1)
    table.host("resume")
    assert table.round["number"] == 2


def test_g15_resume_calls_off_a_pause_and_the_end_of_the_game_does_too():
    table = once_listed()
    table.host("pause")
    table.host("resume")
    table.lose("p1")
    assert table.status == "playing"
    table.host("deal")
    table.host("pause")
    table.lose("p2")
    assert (table.status, table.view()["pausing"]) == ("finished", False)


def test_g15_there_is_no_rematch_while_another_person_is_still_in():
    table = lobby(2, listed=True)
    table.change("p1", by="host", host=True)
    table.host("start", fill_to=4)
    for host in ("p1", "host", "key"):
        assert (table.refusal(host, "rematch"), "rematch" in table.you(host)["host_can"]) == ("not_allowed", False)
    table.lose("p2")
    table.do("p1", "rematch")
    assert table.status == "lobby"


def test_g15_the_openers_own_seat_is_not_another_person():
    table = Play(sandbox=None, name="Ash", bots=["easy"] * 2, room={"listed": True})
    table.host("rematch")
    assert table.status == "lobby"


@pytest.mark.parametrize("between_rounds", [False, True])
def test_g15_a_game_that_ends_because_the_host_removed_someone_has_no_winner(between_rounds):
    table = once_listed()
    table.lose("p1")
    if not between_rounds:
        table.host("deal")
    table.host("leave", player="p2")
    assert (table.status, table.view()["winner"], table.results("won")) == ("finished", None, [(False,)] * 3)
    assert {wins for (wins,) in table.standings("wins")} == {0}


def test_g15_nor_does_the_host_win_by_removing_a_rival_just_before_the_other_goes_out():
    table = once_listed()
    table.host("leave", player="p2")
    table.lose("p1")
    assert (table.status, table.view()["winner"]) == ("finished", None)


def test_g15_but_a_rival_who_leaves_forfeits_as_anywhere():
    table = once_listed()
    table.leave("p1", "p2")
    assert table.view()["winner"] == "p3"


@pytest.mark.parametrize(
    ("table", "page"),
    [
        ({"join_url": "https://theirs/{id}"}, "https://theirs/BCDFGH"),
        ({"join_url": "https://theirs/{id}", "room": {"listed": True}}, "http://mine/join/BCDFGH"),
        ({"join_url": "https://theirs/{id}", "room": {"listed": True}, "by_key": True}, "https://theirs/BCDFGH"),
        ({"room": {"listed": True}, "by_key": True}, "http://mine/join/BCDFGH"),
    ],
    ids=str,
)
def test_g15_a_link_with_a_code_leads_nowhere_that_another_player_chose(table, page):
    assert transfer_page(Play(start=False, sandbox=None, **table).table, None, "http://mine") == page
    assert transfer_page(Match("Ash").table, None, "http://mine") == "http://mine/join/BCDFGH"


def test_g15_answering_pings_late_holds_the_others_for_150_ms_at_most():
    def held_ms(table):
        table.connections.round_trips = {"p1": 20, "p2": 600}
        return table.referee.held_until(table.table, Draw(), Caller("p1", table.now), table.connections) - table.now

    tables = playing(3, {"level_lag": True}), once_listed(level_lag=True), Match("Ash", "Liar", "Kit", players=3)
    assert [*map(held_ms, tables)] == [580, 150, 150]
