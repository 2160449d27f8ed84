"""Putting right the winner of an earlier game, on a real server: the log is read for it, and webhooks are told."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.evening.desks import REAL
from tests.evening.test_routes import play_out, report
from tests.support.api import Api
from tests.support.receiver import Receiver


def after_one_game(api, **options):
    """p1 has won, ahead of p2, p3 and p4."""
    table = api.open(4, options=REAL | {"word": "X"} | options)
    play_out(table, "p4", "p3", "p2")
    table.post("host", "rematch").ok()
    return table


def set_winner(table, player, game=1, caller="host", **more):
    return table.request("PUT", caller, f"games/{game}/winner", {"player": player}, **more)


def places(table):
    return table.get(None, "standings")["games"][0]["places"]


def wins(table):
    return {player["id"]: player["wins"] for player in table.get(None, "standings")["players"] if player["wins"]}


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_p8_the_change_is_in_every_record_and_lasts_through_a_restart(store, start_server, request):
    server = start_server(**({"store": request.getfixturevalue("redis_server").url} if store == "redis" else {}))
    table = after_one_game(Api(server.port))
    play_out(table, "p1")
    assert "set_winner" in set_winner(table, "p3", key="once")["table"]["you"]["host_can"]
    set_winner(table, "p2").ok()
    server.restart()
    assert set_winner(table, "p3", key="once").headers["Idempotent-Replayed"] == "true"
    card = table.get(None, "scorecard?game=1").ok()
    assert (card["winner"], card["winner_was"], len(card["rounds"])) == ("p2", ["p1"], 3)
    assert (places(table), wins(table)) == ({"p2": 1, "p3": 2, "p1": 3, "p4": 4}, {"p2": 1})
    assert [row["loser"] for row in table.get(None, "scorecard")["rounds"]] == ["p1"]
    set_winner(table, None).ok()
    assert wins(table) == {}


def test_p8_changes_that_are_sent_together_each_build_on_the_one_before(either_api):
    table = after_one_game(either_api)
    seq = table.view()["seq"]
    with ThreadPoolExecutor(3) as pool:
        assert {answer.status for answer in pool.map(lambda one: set_winner(table, one), ["p2", "p3", "p4"])} == {200}
    order, changes = ["p1", "p2", "p3", "p4"], table.events(None, seq)
    assert [change["type"] for change in changes] == ["winner_changed"] * 3
    for change in changes:
        place = order.index(change["winner"])
        order[0], order[place] = order[place], order[0]
        assert [result["player"] for result in change["results"]] == order
    assert list(places(table)) == order


def test_p8_mistakes_are_refused(api):
    table = after_one_game(api)
    assert set_winner(table, "p2", caller="p1").problem == (403, "host_only")
    assert [set_winner(table, "p2", game).problem for game in (0, 3, "x")] == [(404, "not_found")] * 3
    assert set_winner(table, "p9").problem == (404, "no_such_player")
    assert table.request("PUT", "host", "games/1/winner", {}).problem == (422, "invalid")
    assert wins(table) == {"p1": 1}


def test_whenever_a_winner_changes_the_operator_gets_a_new_game_over(start_server):
    with Receiver() as receiver:
        table = Api(start_server(**receiver.settings).port).open(3, options=REAL | {"word": "OX", "ends": "first_out"})
        play_out(table, "p2", "p3", "p3")
        report(table, 1, "p1", correct=True).ok()
        table.post("host", "rematch").ok()
        table.request("PATCH", "host", "", {"options": {"word": "X"}}).ok()
        play_out(table, "p1")
        set_winner(table, "p3").ok()
        table.request("DELETE", "host").ok()
        told = [one for one in receiver.taken_through("table_closed", table.id) if one["type"] == "game_over"]
    assert [(one["data"]["game_number"], one["data"]["event"]["winner"]) for one in told] == [
        (1, "p1"),
        (1, "p2"),
        (2, None),
        (1, "p3"),
    ]
    last = told[-1]["data"]["event"]
    assert (last["type"], last.keys()) == ("game_over", told[0]["data"]["event"].keys())
