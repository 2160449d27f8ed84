"""A table's status changes only as `table/status.py` allows, and only events change a table."""

import copy

import pytest

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.referee import RuleBug
from spoons_api.engine.table.events import GameOver, GameResumed, GameStarted
from spoons_api.games import GAMES
from tests.support.engine import Play
from tests.support.logs import replayed


@pytest.mark.parametrize(
    "wrong", [[GameStarted()], [GameResumed()], [GameOver(None, []), GameOver(None, [])]], ids=lambda one: one[0].type
)
def test_t1_a_rule_that_changes_the_status_illegally_is_stopped_before_its_event_is_logged(monkeypatch, wrong):
    table = Play(3, start=False)
    monkeypatch.setattr(GAMES["spoons"], "deal", lambda table: iter(wrong))
    with pytest.raises(RuleBug, match=wrong[-1].type):
        table.host("start")
    assert not any(event is wrong[-1] for event in table.log)


def test_a_stored_log_opens_even_if_todays_rules_could_not_have_made_it():
    table = Play(3)
    over = GameOver("p1", [], at=table.now)
    assert replayed(map(logged, [*table.log, over, copy.copy(over)])).status == "finished"
