"""A token is derived from its seat and a serial, so no serial may be given out twice for one seat."""

import copy

import pytest

from tests.support.engine import lobby

GRANTS = {
    "joining": lambda table: table.do(None, "join", name="Newcomer"),
    "a transfer": lambda table: table.do(None, "redeem", code=table.code("p1", "p1")),
    "a new host token": lambda table: table.host("replace_host_token"),
}


@pytest.mark.parametrize("how", GRANTS)
def test_a_token_whose_entry_the_store_lost_is_not_given_to_the_next_caller(how):
    table = lobby()
    table.wait(1000)
    before_the_loss = copy.deepcopy(table.table)
    lost = GRANTS[how](table)
    table.take_up(before_the_loss, table.now + 1, [])
    again = GRANTS[how](table)
    assert again.player == lost.player
    assert again.token_serial != lost.token_serial


@pytest.mark.parametrize("how", ["a transfer", "a new host token"])
def test_a_token_that_is_replaced_twice_in_one_millisecond_changes_each_time(how):
    table = lobby()
    assert GRANTS[how](table).token_serial < GRANTS[how](table).token_serial
