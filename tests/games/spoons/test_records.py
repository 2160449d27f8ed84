"""What the records of a game of Spoons say: printed cells, places, and pages of steps."""

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.records import steps
from spoons_api.games import GAMES
from spoons_api.games.spoons import evolve
from tests.games.records import games_of
from tests.support.engine import nobody_close, p1_has_nines

RECORDS = GAMES["spoons"].records


def test_a_printed_row_has_each_players_own_time_and_the_losers_letter():
    table = p1_has_nines()
    table.grab("p1")
    table.wait(400)
    table.grab("p2")
    table.wait(1000)
    table.lose("p2")
    table.wait(table.table.options.next_round_ms)
    table.host("rematch")
    race, false_grab, void = games_of(table)[0].rows
    cells = [RECORDS.printed_cell(race, one, table.table.options) for one in ("p1", "p2", "p3")]
    assert cells == [["", "0 ms"], ["", "400 ms"], ["S"]]
    assert RECORDS.printed_cell(false_grab, "p2", table.table.options) == ["S", "false grab"]
    assert [*map(RECORDS.printed_remark, (race, false_grab, void))] == ["", "", "void"]


def test_p6_a_printed_adjustment_is_the_net_change():
    table = nobody_close(spoons="table")
    for letters in (3, 2, 0):
        table.change("p1", by="host", letters=letters)
    three, two, none = (event for event in table.log if event.type == "score_set")
    runs = [three, two], [none], [three, two, none]
    printed = [RECORDS.printed_adjustment(events, table.table.options) for events in runs]
    assert printed == ["2 more", "2 fewer", ""]


def test_t12_someone_who_leaves_after_a_round_places_above_the_player_whom_it_put_out():
    table = nobody_close(4, spoons="table", word="X")
    table.lose("p1")
    table.leave("p2")
    table.lose("p3")
    assert table.results("player", "place") == [("p4", 1), ("p3", 2), ("p2", 3), ("p1", 4)]


def test_p3_a_correction_knows_who_played_a_round_after_older_rounds_have_been_settled(monkeypatch):
    monkeypatch.setattr(evolve, "ROUNDS_CORRECTABLE", 2)
    table = nobody_close(4, spoons="table")
    table.lose("p1", "p2")
    table.leave("p4")
    table.lose("p3")
    assert table.refusal("host", "report", round=1, loser="p2", correct=True) == "result_final"
    assert table.refusal("host", "report", round=3, loser="p4", correct=True) == "player_out"
    table.report("p4", 2, correct=True)
    assert table.letters == ["S", "", "S", "S"]


def test_each_page_of_steps_names_the_next(monkeypatch):
    monkeypatch.setattr(steps, "PAGE", 3)
    table = nobody_close()
    table.lap()
    table.lose("p2")
    pages = [steps.step_page(games_of(table)[0], map(logged, table.log), 1, first, True) for first in (0, 3, 6)]
    assert [page["next"] for page in pages] == [3, 6, None]
    assert [step["event"]["seq"] for page in pages for step in page["steps"]] == [*range(1, 9)]


def test_t1_a_scorecard_has_the_letters_with_which_a_latecomer_started():
    table = nobody_close(spoons="table", late_join=True)
    table.lose("p1")
    table.do(None, "join", name="Late")
    table.lose("p4")
    assert games_of(table)[0].rows[-1].letters == {"p1": "S", "p2": "", "p3": "", "p4": "SP"}
