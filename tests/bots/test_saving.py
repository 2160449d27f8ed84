"""`spoons arena --save`. tests/browser/test_saved_game.py opens its files."""

import json

import pytest

from spoons_api.bots.arena.schedule import fixtures
from tests.bots.games import SUDDEN_DEATH, standings


def saved(folder):
    return json.loads((folder / "game.json").read_text())


@pytest.mark.parametrize(
    ("arguments", "table"),
    [
        (["easy", "standard", "expert", *SUDDEN_DEATH], {"options": {"word": "S"}}),
        (
            ["easy", "expert", "--game", "spit", "--option", "max_rounds=2"],
            {"game": "spit", "options": {"max_rounds": 2}},
        ),
    ],
    ids=["spoons", "spit"],
)
def test_the_file_has_the_steps_that_the_service_gives_for_the_same_game(arena, api, tmp_path, arguments, table):
    rows = standings(arena(*arguments, "--only", "2", "--save", "game.json", "--json"))
    view, rounds = saved(tmp_path).values()
    names = {player["id"]: player["name"] for player in view["players"]}
    assert rows[names[view["winner"]]]["wins"] == 1

    seed = next(fixtures(len(names), len(names), 1)).table_seed
    served = api.open(bots=list(names.values()), sandbox={"seed": seed, "clock": "manual"}, start=True, **table)
    while served.advance(30_000)["status"] != "finished":
        pass
    assert len(rounds) == served.view()["round"]["number"] > 1
    for round_ in rounds:
        steps = served.request("GET", None, f"rounds/{round_['number']}/steps").ok()["steps"]
        assert list(map(what_happened, round_["steps"][:200])) == list(map(what_happened, steps))


def what_happened(step):
    """Without its times, since the two clocks start apart."""
    return step["event"]["type"], step["event"].get("player"), step["cards"]


def test_it_is_the_first_game_of_many_and_changes_no_result(arena, tmp_path):
    command = ("easy", "easy", "easy", "--games", "3", *SUDDEN_DEATH)
    assert arena(*command, "--save", "game.json") == arena(*command)
    assert saved(tmp_path)["table"]["id"] == next(fixtures(3, 3, 1)).code


def test_a_game_with_a_fault_is_saved_as_far_as_it_went(arena, tmp_path):
    source = "def play(view): return {'type': 'draw'}"
    status, _, err = arena("bot.py:play", "easy", "easy", "--only", "1", "--save", "game.json", source=source)
    assert (status, "illegal move" in err) == (1, True)
    *_, before, last = (step["event"] for step in saved(tmp_path)["rounds"][0]["steps"])
    assert (before["type"][:5], last["result"]["reason"]) == ("card_", "void")


@pytest.mark.parametrize(("file", "said"), [("bot.py", "does not end in .json"), ("no/game.json", "Cannot write no/")])
def test_a_file_that_will_not_do_is_named(arena, file, said):
    status, out, err = arena(
        "easy", "easy", "easy", "--jobs", "2", "--games", "2", "--batch", "1", "--save", file, *SUDDEN_DEATH
    )
    assert (status, out, said in err) == (2, "", True)
