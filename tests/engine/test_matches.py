"""Rule G8."""

import pytest

from spoons_api.engine.declare.refusals import AlreadyStarted, NotAllowed
from tests.support.engine import FAIRNESS, Match, Play


@pytest.mark.parametrize(("wish", "size"), [({}, 4), ({"players": 3}, 3), ({"game": "spit"}, 2)])
def test_g8_a_match_starts_when_it_is_full(wish, size):
    table = Match(*["Ash"] * (size - 1), **wish)
    assert table.status == "lobby"
    table.seek("Wren", **wish)
    assert (table.status, table.seated("kind")) == ("playing", ["human"] * size)
    with pytest.raises(AlreadyStarted):
        table.seek("Late", **wish)


def test_g8_computers_fill_it_after_the_wait_which_runs_from_its_first_player():
    table = Match("Ash")
    assert table.view()["starts_at"] == table.now + 15_000
    table.wait(14_999)
    table.seek("Wren")
    table.wait(1)
    assert (table.status, table.seated("level")) == ("playing", [None, None, "standard", "standard"])


def test_g8_enough_people_who_are_all_ready_need_not_wait():
    table = Match("Ash", "Wren", "Kit")
    for player in ("p1", "p2", "p3"):
        assert table.status == "lobby"
        table.do(player, "rename", player=player, ready=True)
    assert (table.status, table.seated("kind")) == ("playing", ["human"] * 3 + ["bot"])


def test_g8_an_empty_match_never_starts_and_its_next_player_gets_the_whole_wait():
    table = Match("Ash")
    table.do("p1", "leave", player="p1")
    table.wait(60_000)
    table.seek("Wren")
    assert (table.seated("name"), table.view()["starts_at"]) == (["Wren"], table.now + 15_000)


def test_g8_a_name_that_is_taken_gets_a_number():
    assert Match("Ash", "ASH", "Ash 3", "Ash").seated("name") == ["Ash", "ASH 2", "Ash 3", "Ash 4"]
    assert Match(*["👍🏽" * 24] * 2).seated("name")[1] == "👍🏽" * 22 + " 2"


@pytest.mark.parametrize(
    ("program", "pace"), [(False, {"min_move_ms": 200}), (True, {"min_move_ms": 350, "min_reaction_ms": 300})]
)
def test_g8_it_levels_lag_and_holds_programs_to_an_experts_quickest_times(program, pace):
    view = Match("Ash", program=program).view()
    assert {name: view["options"][name] for name in FAIRNESS} == FAIRNESS | {"level_lag": True} | pace
    assert (view["room"]["auto_start"], view["players"][0]["program"]) == (True, program)


@pytest.mark.parametrize("wish", [{"game": "spit"}, {"players": 5}, {"program": True}, {"pool": "Ours"}], ids=str)
def test_g8_it_seats_nobody_who_asked_for_another(wish):
    with pytest.raises(NotAllowed):
        Match("Ash").seek("Wren", **wish)


def test_g8_nobody_can_become_its_host():
    table = Match("Ash")
    table.go("host", ago=3_600_000)
    assert table.refusal("p1", "claim_host") == "not_allowed"
    assert table.refusal("p1", "transfer", seat="host") == "host_only"


def test_g8_whoever_stays_plays_again_by_being_ready_with_computers_in_the_empty_seats():
    table = Match("Ash", "Wren", game="spit")
    table.do("p2", "leave", player="p2")
    table.do("p1", "rename", player="p1", ready=True)
    assert (table.status, table.view()["game_number"], table.seated("name")) == ("playing", 2, ["Ash", "Bot 1"])


def test_g8_not_even_the_key_changes_its_game():
    assert Match("Ash").refusal("key", "configure", game="spit") == "not_allowed"


def test_g8_nobody_joins_it_by_its_room_code_or_is_renamed_in_it():
    table = Match("Ash", "Wren")
    table.leave("p2")
    joins = [(None, {"name": "Kit"}), (None, {"name": "Kit", "sitting_out": True}), (table.returning("p2"), {})]
    assert {table.refusal(caller, "join", **body) for caller, body in joins} == {"not_allowed"}
    assert {table.refusal(caller, "rename", player="p1", name="Rude") for caller in ("p1", "key")} == {"not_allowed"}
    table.change("p1", name="Ash", data={"hat": 1})
    assert (table.view()["match"], Play(3).view()["match"]) == (True, False)
