"""A finished round as steps, each with the state that the table was really in."""

import msgspec
import pytest

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.records.steps import steps
from spoons_api.engine.table.events import RoundDealt, RoundEnded
from spoons_api.games import GAMES
from tests.games.records import games_of
from tests.support.engine import Play, nobody_close
from tests.support.logs import replayed


def computers(**request):
    """Three rounds, with a pause and an outage in each few seconds, and then a fourth that a rematch cuts short."""
    play = Play(**request)
    while play.table.rounds_dealt < 4:
        play.wait(4000)
        play.host("pause")
        play.wait(700)
        play.host("resume")
        play.outage(900)
    play.host("rematch")
    return play


def real_spoons():
    play = nobody_close(4, spoons="table", late_join=True)
    for number in (1, 2, 3):
        play.lap()
        play.do(None, "join", name=f"Late {number}")
        if number == 2:
            play.report("p3", 1, correct=True)
        if number == 3:
            play.host("rename", player="p1", letters=3)
            play.host("leave", player="p2")
        else:
            play.report("p1")
        play.host("deal")
    play.host("rematch")
    return play


PLAYS = {
    "spoons": lambda: computers(bots=["expert"] * 4),
    "peek": lambda: computers(bots=["expert", "easy", "expert"], options={"peek": True}, preset="family"),
    "pig": lambda: computers(bots=["expert"] * 4, options={"stock": False}),
    "stacking": lambda: computers(game="spit", bots=["expert", "standard"], options={"stack_equal": True}),
    "spit": lambda: computers(game="spit", bots=["expert", "standard"]),
    "real spoons": real_spoons,
}


@pytest.mark.parametrize("make", PLAYS.values(), ids=PLAYS)
def test_each_step_has_the_round_and_the_cards_as_they_were_after_its_event(make):
    play = make()
    log, table, was, number = [*map(logged, play.log)], None, {}, None
    for event in log:
        table = replayed([event], table)
        rules = GAMES[table.game]
        if event.type == RoundDealt.type:
            number = event.shown["round"]
        if number and event.only != []:
            was.setdefault(number, []).append((event.type, rules.round_view(table, False), rules.cards(table)))
            was[number][-1] = msgspec.to_builtins(was[number][-1])
        if event.type == RoundEnded.type:
            number = None
    assert len(was) >= 4
    for number, expected in was.items():
        found = [(one["event"]["type"], one["round"], one["cards"]) for one in steps(games_of(play)[0], log, number)]
        assert msgspec.to_builtins(found) == expected


def test_steps_come_in_pages_that_join_up_to_the_replay_in_any_game_of_the_night(either_api):
    sandbox = {"seed": 3, "clock": "manual"}
    table = either_api.open(bots=["expert"] * 8, start=True, sandbox=sandbox)
    for command in ("rematch", "start"):
        table.post("host", command).ok()
    assert table.get("host", "rounds/2/steps").problem == (409, "round_not_over")
    assert table.get(None, "rounds/3/steps").problem == (404, "no_such_round")
    while table.advance(10_000)["round"]["number"] < 3:
        pass
    table.post("host", "rematch").ok()

    pages = [table.get(None, "rounds/2/steps").ok()]
    while pages[-1]["next"] is not None:
        pages.append(table.get(None, f"rounds/2/steps?from={pages[-1]['next']}").ok())
    found, replay = [step for page in pages for step in page["steps"]], table.get(None, "rounds/2").ok()
    assert {len(page["steps"]) for page in pages[:-1]} == {200}
    assert [step["event"] for step in found] == replay["events"]
    assert (found[0]["cards"], found[-1]["cards"]) == (replay["deal"]["hands"], replay["result"]["hands"])
    assert (found[-1]["round"]["number"], found[-1]["round"]["in_game"]) == (2, 1)
    assert table.get(None, f"rounds/2/steps?from={len(found)}").ok() == {"sandbox": True, "steps": [], "next": None}
    assert table.get(None, "rounds/2/steps?from=-1").problem == (422, "invalid")
