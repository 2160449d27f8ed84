"""A replay shows every card of a finished round, and so must hold nothing of any other round."""

import msgspec
import pytest

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.records.scorecards import replay
from spoons_api.engine.records.steps import step_page
from tests.games.records import games_of
from tests.support.engine import NINES, ODD_HANDS, Play, cards_in, spoons_deal

SECRET_HANDS = ["AS AH AD KC", "QS QH QD JC", "10S 10H 10D 8C"]


@pytest.fixture
def in_round_3():
    """Two rounds are over, and each player has passed a card in the third."""
    deals = [spoons_deal(NINES, *ODD_HANDS[:2])] * 2 + [spoons_deal(*SECRET_HANDS)]
    table = Play(3, deals=deals, options={"next_round_ms": 0})
    table.lose("p2", "p3")
    table.lap()
    assert (table.round["number"], table.result) == (3, None)
    return table


def read(reader, table, *args):
    """The reader is handed the whole log, since one entry of it can hold a round's end and the next deal."""
    return msgspec.to_builtins(reader(games_of(table)[-1], map(logged, table.log), *args, sandbox=True))


@pytest.mark.parametrize("number", [1, 2])
def test_a_replay_runs_from_its_rounds_deal_to_its_end(in_round_3, number):
    shown = read(replay, in_round_3, number)
    assert [(event["seq"], event["type"], event["round"]) for event in shown["events"]] == [
        (1, "round_dealt", number),
        (2, "round_ended", number),
    ]
    assert shown["result"]["loser"] == ("p2", "p3")[number - 1]


def test_steps_show_no_card_of_the_round_in_play(in_round_3):
    page = read(step_page, in_round_3, 2, 0)
    assert [step["event"]["type"] for step in page["steps"]] == ["round_dealt", "round_ended"]
    assert cards_in(page) == set(" ".join([NINES, *ODD_HANDS[:2]]).split())
    assert page["next"] is None
