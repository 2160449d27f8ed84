"""When a host's ruling reopens a game, and when it must not (P5)."""

from tests.support.engine import nobody_close


def test_p5_a_ruling_during_a_game_reopens_nothing():
    table = nobody_close(spoons="table")
    table.change("p1", by="host", letters=2)
    assert table.events(None, "game_reopened") == []


def test_p5_a_winner_who_has_gone_home_is_still_the_winner_after_a_correction():
    table = nobody_close(spoons="table", word="X")
    table.lose("p1", "p2")
    table.leave("p3")
    table.report("p1", 1, reason="false_grab", correct=True)
    assert table.events(None, "result_corrected")
    assert (table.status, table.view()["winner"]) == ("finished", "p3")
