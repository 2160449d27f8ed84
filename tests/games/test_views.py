"""Fields of views and events that clients draw from, and that no rule reads back."""

from spoons_api.games import GAMES
from tests.support.engine import NINES, ODD_HANDS, Play, nobody_close, p1_has_nines, spoons_deal


def test_s2_card_drawn_counts_the_cards_that_are_still_waiting():
    table = nobody_close(pickup="manual")
    table.hand_on("p1")
    table.hand_on("p1")
    table.hand_on("p2")
    table.hand_on("p2")
    assert [event["left"] for event in table.events(None, "card_drawn") if event["player"] == "p2"] == [1, 0]


def test_a_stacked_deal_can_name_its_dealer():
    assert Play(3, deals=[spoons_deal(*ODD_HANDS[:3]) | {"dealer": "p3"}]).round["dealer"] == "p3"


def test_s13_unpeek_without_a_look_starts_no_wait():
    table = p1_has_nines(peek=True)
    table.do("p2", "unpeek")
    assert (table.events("p2", "peek_ended"), table.you("p2")["can"]) == ([], ["peek"])


def test_s13_a_look_ends_with_its_round():
    table = p1_has_nines(peek=True)
    table.do("p2", "peek")
    table.do("p3", "peek")
    table.grab("p3")
    assert (table.result["reason"], table.you("p2")["peek"]) == ("false_grab", {"until": None, "ready_at": None})


def test_p1_host_can_has_the_scorekeepers_commands_only_when_they_would_do_something():
    def offered():
        return {"report", "correct", "set_score"} & {*table.you("host")["host_can"]}

    table = Play(3, start=False, options={"spoons": "table"})
    assert offered() == set()
    table.host("start")
    assert offered() == {"report", "set_score"}
    table.report("p1")
    assert offered() == {"correct", "set_score"}


def test_spit_offers_no_move_to_the_host_or_before_the_deal():
    assert Play(2, game="spit").you("host")["can"] == []
    assert Play(2, game="spit", start=False).you("p1")["can"] == []


def test_a_host_is_offered_to_name_another_once_someone_has_a_device():
    assert "name_host" not in Play(start=False, bots=["easy"]).you("host")["host_can"]
    assert "name_host" in Play(1, start=False).you("host")["host_can"]


def test_a_computer_that_has_only_its_view_does_not_pass_from_four_of_a_kind():
    table = Play(3, deals=[spoons_deal(NINES)], options={"stock": False})
    cues = [GAMES["spoons"].computer.cues_in_view(table.round, table.you(player)) for player in ("p1", "p2")]
    assert cues == [{"grab": "notice"}, {"pass": "pace"}]
