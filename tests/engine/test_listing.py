"""Which tables belong in the public list."""

import pytest

from spoons_api.engine.rules.presence import is_open_to_strangers
from spoons_api.games import GAMES
from tests.support.engine import lobby

SHUTTING = {
    "locked": lambda table: table.host("configure", room={"locked": True}),
    "private": lambda table: table.host("configure", room={"private": True}),
    "unlisted": lambda table: table.host("configure", room={"listed": False}),
    "full": lambda table: table.do(None, "join", name="Last"),
    "started": lambda table: table.host("start"),
    "closed": lambda table: table.host("close"),
}


@pytest.mark.parametrize("how", SHUTTING)
def test_g14_a_table_that_a_stranger_cannot_join_is_not_listed(how):
    table = lobby(3, listed=True, max_players=4)
    assert is_open_to_strangers(table.table, GAMES["spoons"])
    SHUTTING[how](table)
    assert not is_open_to_strangers(table.table, GAMES["spoons"])
