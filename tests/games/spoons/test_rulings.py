"""Rules P5 to P7."""

from tests.support.engine import nobody_close


def real(players=3, **options):
    return nobody_close(players, spoons="table", **options)


def set_letters(table, player, count):
    table.host("rename", player=player, letters=count)


def test_p5_who_is_out_and_who_has_won_follow_from_the_letters():
    table = real(word="PIG")
    set_letters(table, "p1", 3)
    assert (table.players("out"), table.result["reason"]) == (["p1"], "void")
    set_letters(table, "p2", 3)
    assert (table.status, table.view()["winner"]) == ("finished", "p3")
    assert table.refusal("host", "rename", player="p3", letters=3) == "not_allowed"
    set_letters(table, "p1", 2)
    table.host("deal")
    assert (table.view()["winner"], list(table.round["seats"])) == (None, ["p1", "p3"])


def test_p6_letters_that_the_host_set_stand_when_an_earlier_round_is_corrected():
    table = real(word="PIG")
    table.report("p1")
    for _ in range(2):
        set_letters(table, "p2", 1)
    assert [(event["player"], event["change"]) for event in table.events(None, "score_set")] == [("p2", 1)]
    table.report("p2", correct=True)
    assert table.letters == ["", "PI", ""]
    assert table.refusal("host", "rename", player="p2", letters=4) == "invalid"
    assert nobody_close().refusal("host", "rename", player="p2", letters=1) == "not_allowed"


def test_p7_someone_who_left_comes_back_with_their_id_and_letters_from_the_next_deal():
    table = real(4)
    table.report("p2")
    table.host("leave", player="p2")
    table.host("deal")
    assert table.host("return", player="p2").seat == "p2"
    assert (table.letters[1], table.players("left"), table.result) == ("S", [], None)
    assert "p2" not in table.round["seats"]
    table.report("p1")
    table.host("deal")
    assert "p2" in table.round["seats"]
