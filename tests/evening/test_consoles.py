"""The console's own code, with the network and the page coming and going: every tap is saved, or let go by the host."""

import pytest

from tests.evening.consoles import Console, losers, started


@pytest.fixture
def pair(api, order):
    """A table at which the word is OX, a console that is offline, and one that is not."""
    table = started(api, word="OX")
    cut_off, other = Console(order, table, "A"), Console(order, table, "B")
    cut_off.online = False
    return table, cut_off, other


def test_rounds_that_follow_an_undone_exit_are_saved(pair):
    table, console, _ = pair
    console.score("p1", "p1")
    console.deal()
    console.report(None, 2)
    console.score("p2", "p3", "p1")
    shown = console.letters
    console.settle()
    assert (losers(table), console.taps) == (["p1", None, None, "p2", "p3", "p1"], [])
    assert console.letters == shown == {"p1": "OX", "p2": "O", "p3": "O", "p4": ""}


def test_rounds_that_another_console_entered_too_count_once(pair):
    table, console, other = pair
    console.score("p1", "p2", "p3", "p4")
    other.score("p1", "p2")
    other.deal()
    other.settle()
    console.settle()
    assert (losers(table), console.taps) == (["p1", "p2", "p3", "p4"], [])


def test_a_deal_that_only_one_console_had_to_repeat_makes_no_round_count_twice(pair):
    table, console, other = pair
    console.score("p1", "p1")
    console.deal()
    console.report("p2", 2)
    console.score("p3", "p4")
    other.score("p1", "p2", "p3")
    other.settle()
    console.settle()
    assert (losers(table), console.taps) == (["p1", "p2", "p3", "p4"], [])


@pytest.mark.parametrize(("decision", "first"), [("instead", None), (None, "p2")])
def test_an_old_undo_waits_for_the_host_if_its_round_was_corrected_since(pair, decision, first):
    table, console, other = pair
    console.score("p1")
    console.settle()
    console.online = False
    console.report(None)
    other.settle()
    other.report("p2")
    other.score("p3")
    other.settle()
    console.open()
    console.settle()
    assert (losers(table), len(console.listed)) == (["p2", "p3"], 1)
    console.apply(decision) if decision else console.let_go()
    console.settle()
    assert (losers(table), console.taps) == ([first, "p3"], [])


def test_a_correction_on_its_way_does_not_replace_one_that_overtook_it(pair):
    table, console, other = pair
    console.score("p1")
    console.settle()
    console.report(None)
    other.settle()
    other.report("p2")
    other.settle()
    console.carry()
    console.settle()
    assert (losers(table), len(console.listed)) == (["p2"], 1)


def test_a_correction_whose_answer_was_lost_is_not_made_again(pair):
    table, console, other = pair
    console.score("p1")
    console.settle()
    console.report("p2")
    console.carry(loses_answer=True)
    other.settle()
    other.report("p1")
    other.settle()
    console.open()
    console.settle()
    assert (losers(table), console.taps) == (["p1"], [])


def test_rounds_from_a_flat_phone_can_be_added_to_those_played_since(pair):
    table, console, other = pair
    console.score("p1", "p2")
    other.score("p3", "p4", "p3")
    other.settle()
    console.settle()
    console.apply("asNewRound")
    console.settle()
    assert (losers(table), console.taps) == (["p3", "p4", "p3", "p1", "p2"], [])


def test_later_rounds_take_the_place_of_one_that_is_let_go(pair):
    table, console, _ = pair
    console.score("p1", "p4", "p2")
    table.request("PUT", "host", "rounds/1/result", {"loser": "p1"}).ok()
    table.request("DELETE", "host", "players/p4").ok()
    console.settle()
    assert not any(console.ways.values())
    console.let_go()
    console.settle()
    assert (losers(table), console.taps) == (["p1", "p2"], [])


def test_taps_of_an_earlier_game_never_reach_the_next(pair):
    table, console, other = pair
    console.score("p1", "p2")
    other.score("p1")
    other.settle()
    table.post("host", "rematch").ok()
    table.post("host", "start").ok()
    console.settle()
    assert [tap["outcome"]["loser"] for tap in console.listed] == ["p2"]
    assert (losers(table, 1), losers(table, 2), any(console.ways.values())) == (["p1"], [], False)


def test_a_deal_waits_out_a_pause(pair):
    table, console, _ = pair
    console.score("p1", "p2")
    table.post("host", "pause").ok()
    console.settle()
    assert (losers(table), len(console.taps), console.listed) == (["p1"], 2, [])
    table.post("host", "resume").ok()
    console.settle()
    assert losers(table) == ["p1", "p2"]


def test_a_correction_that_the_server_refuses_is_listed_and_can_be_applied_later(api, order):
    table = started(api, 3, word="X")
    console = Console(order, table, "A")
    console.score(None, "p1", "p2")
    console.settle()
    console.report("p3", 1)
    console.settle()
    assert [tap["refusal"] for tap in console.listed] == ["not_allowed"]
    console.report(None, 3)
    console.settle()
    console.apply("asItIs")
    console.settle()
    assert (losers(table), table.view()["winner"], console.taps) == (["p3", "p1", None], "p2", [])


def test_two_tabs_of_one_browser_share_their_taps(api, order):
    table = started(api, word="PIG")
    one, other = (Console(order, table, name, browser="phone") for name in "AB")
    one.score("p1", "p2")
    other.hear_other_tab()
    other.score("p3")
    while one.call or other.call:
        for tab in filter(lambda tab: tab.call, (one, other)):
            tab.carry()
    assert (losers(table), one.taps, other.taps) == (["p1", "p2", "p3"], [], [])


def test_a_latecomer_who_was_never_dealt_in_is_not_shown_as_a_winner(api, order):
    table = started(api, 3, word="X", ends="first_out")
    table.post("host", "players", name="Late", guest=True).ok()
    console = Console(order, table, "A")
    console.report("p1")
    assert (len(console.taps), console.tally["winners"]) == (1, ["p2", "p3"])
    console.settle()
    assert (console.taps, console.tally["winners"]) == ([], ["p2", "p3"])
