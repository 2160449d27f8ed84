"""What presence decides, through real servers whose waits are short (tests/runtime/hasty_app.py)."""

import signal
import time

import pytest

from tests.support.engine import NINES, ODD_HANDS
from tests.support.keys import KEY
from tests.support.processes import until

from .steps import Strangers, change, having, listening, lose, once_accepted, wait_until_offline

LONGER_THAN_ANY_WAIT = 5
"""Seconds. The hasty servers give someone in a match 1.5 s of grace, and then 3 s."""


def names(table):
    return [player["name"] for player in table.view()["players"]]


def test_a_match_starts_without_whoever_closed_the_tab_and_ends_when_another_does(site):
    strangers = Strangers(game="spit")
    table = strangers.ask(site.near, "Ghost")
    until(lambda: names(table.via(site.far)) == [])
    ash = listening(strangers.ask(site.far, "Ash"), "p2")
    wren = listening(strangers.ask(site.near, "Wren"), "p3")
    assert (names(table), table.view()["status"]) == (["Ash", "Wren"], "playing")
    wren.close()
    while (view := ash.next("events")["table"])["status"] != "finished":
        pass
    assert (view["winner"], having(table, "forfeit")) == ("p2", ["p3"])
    assert table.get("p3").problem == (401, "bad_token")
    assert change(table, "p2", ready=True)["table"]["status"] == "playing"


def test_three_who_are_ready_start_and_three_who_went_home_sit_out(site):
    table = site.near.open(6, room={"auto_start": True})
    socket = listening(table.via(site.far), "p1")
    for player in ("p1", "p2", "p3"):
        change(table, player, ready=True).ok()
    while (view := socket.next("events")["table"])["status"] == "lobby":
        pass
    assert ([*view["round"]["seats"]], having(table, "sitting_out")) == (["p1", "p2", "p3"], ["p4", "p5", "p6"])


def test_the_computers_play_on_while_someone_who_is_out_is_online(site):
    table = site.near.open(3, True, options={"word": "X", "idle_ms": 1000, "next_round_ms": 0}, sandbox={"seed": 1})
    lose(table, "p3")
    until(lambda: table.view()["paused_by"] == "idle")
    socket = listening(table.via(site.far), "p3")
    until(lambda: table.view()["paused_by"] is None)
    socket.close()
    until(lambda: table.view()["paused_by"] == "idle")


def test_a_table_is_in_the_public_list_only_while_someone_is_there_unless_the_key_opened_it(site):
    def listed():
        return {one["id"] for one in site.far.request("GET", "/v1/tables?limit=100")["tables"]}

    attended, abandoned = (site.near.open(1, room={"listed": True}) for _ in range(2))
    socket = listening(attended.via(site.far), "p1")
    keys = site.near.request("POST", "/v1/tables", {"room": {"listed": True}}, KEY)["table"]["id"]
    onlookers = [listening(abandoned, who) for who in (None, KEY)]
    assert abandoned.id in listed()
    until(lambda: abandoned.id not in listed())
    assert {attended.id, keys} <= listed()
    abandoned.view("p1")
    until(lambda: abandoned.id in listed())
    for one in (socket, *onlookers):
        one.close()


def test_a_player_takes_over_from_a_host_who_has_gone_though_the_key_is_watching(site):
    table = site.near.open(2, room={"host_claim_ms": 5000})
    far, watching = table.via(site.far), listening(table, KEY)
    assert far.post("p1", "host/claim").problem == (409, "host_present")
    assert once_accepted(lambda: far.post("p1", "host/claim"), "host_present")["host_token"] == table.tokens["p1"]
    assert table.post("p2", "host/claim").problem == (409, "host_present")
    until(lambda: far.view("p1") and table.get(None, "presence")["host"]["online"])
    table.post("p1", "start", fill_to=3).ok()
    watching.close()


def test_a_long_polls_round_trip_earns_credit_in_a_race(site):
    table = site.near.dealt(NINES, *ODD_HANDS[:2], stock="KS", clock="real", idle_ms=0)
    far = table.via(site.far)
    seq = far.view("p2")["seq"]
    for move, body in (("draw", {}), ("pass", {"card": "KS"}), ("grab", {"round": 1})):
        table.post("p1", move, **body).ok()
        seq = far.get("p2", f"events?after={seq}&wait=30")["seq"]
        time.sleep(0.4)  # The way back to the browser, and the next request's way here.
    for node in (far, table):
        assert until(lambda node=node: node.get(None, "presence")["players"]["p2"]["rtt_ms"]) >= 400
    table.post("p2", "grab", round=1, reaction_ms=300).ok()
    result = until(lambda: far.view()["round"]["result"])
    assert result["grabs"][1]["credit_ms"] == 600


def test_long_polls_that_go_to_each_node_in_turn_are_timed_and_credited_for_two_round_trips(site):
    table = site.near.dealt(NINES, *ODD_HANDS[:2], stock="KS", clock="real", idle_ms=0, lag_credit_ms=1000)
    far = table.via(site.far)
    seq = far.view("p2")["seq"]
    for node, move, body in ((far, "draw", {}), (table, "pass", {"card": "KS"}), (far, "grab", {"round": 1})):
        table.post("p1", move, **body).ok()
        seq = node.get("p2", f"events?after={seq}&wait=30")["seq"]
        time.sleep(0.35)
    for node in (far, table):
        assert until(lambda node=node: node.get(None, "presence")["players"]["p2"]["rtt_ms"]) >= 345
    table.post("p2", "grab", round=1, reaction_ms=300).ok()
    assert until(lambda: far.view()["round"]["result"])["grabs"][1]["credit_ms"] == 1000


def match_in_play(site):
    strangers = Strangers(game="spit")
    sockets = [listening(strangers.ask(site.far, "Ash"), "p1")]
    table = strangers.ask(site.far, "Wren")
    return table, [*sockets, listening(table, "p2")]


def assert_only_the_one_who_stays_away_leaves(table):
    """Asked as soon as the service is back. Nobody has been heard from for longer than a match waits."""
    assert having(table, "left") == []
    socket = listening(table, "p1")
    until(lambda: table.view()["status"] == "finished")
    assert (table.view()["winner"], having(table, "left")) == ("p1", ["p2"])
    socket.close()


@pytest.mark.slow
def test_a_restart_counts_against_nobody(site):
    friends = site.near.open(1, room={"host_claim_ms": 5000})
    table, sockets = match_in_play(site)
    sockets[1].close()
    wait_until_offline(table, "p2")
    for server in site.servers:
        server.kill()
    time.sleep(LONGER_THAN_ANY_WAIT + 2)
    for server in site.servers:
        server.start()
    assert friends.post("p1", "host/claim").problem == (409, "host_present")
    assert_only_the_one_who_stays_away_leaves(table)


@pytest.mark.slow
def test_a_server_that_was_frozen_counts_it_against_nobody(site):
    table, sockets = match_in_play(site)
    for socket in sockets:
        socket.close()
    for server in site.servers:
        server.signal(signal.SIGSTOP)
    time.sleep(LONGER_THAN_ANY_WAIT)
    for server in site.servers:
        server.signal(signal.SIGCONT)
    assert_only_the_one_who_stays_away_leaves(table)


@pytest.mark.slow
@pytest.mark.parametrize("site", ["two nodes on redis"], indirect=True)
def test_an_outage_of_the_store_counts_against_nobody(site):
    table, sockets = match_in_play(site)
    site.redis.kill()
    for socket in sockets:
        socket.close()
    time.sleep(LONGER_THAN_ANY_WAIT)
    site.redis.start()
    until(lambda: table.get(None).status == 200)
    assert_only_the_one_who_stays_away_leaves(table)


@pytest.mark.slow
@pytest.mark.parametrize("site", ["two nodes on redis"], indirect=True)
def test_those_whose_node_dies_are_given_time_to_reconnect_to_another(site):
    table, _ = match_in_play(site)
    near = table.via(site.near)
    watcher = listening(near)
    until(lambda: near.get(None, "presence")["players"]["p2"]["rtt_ms"] is not None)
    site.servers[-1].kill()
    try:
        wait_until_offline(near, "p1", "p2")
        assert near.post(KEY, "transfers", seat="p2").problem == (409, "player_present")
        assert_only_the_one_who_stays_away_leaves(near)
    finally:
        watcher.close()
        site.servers[-1].start()
