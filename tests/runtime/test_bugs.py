"""A table's fault ends with that table, is logged as a bug, and tells no card."""

import json

import pytest

from spoons_api.engine.declare.refusals import BadToken
from spoons_api.runtime.table.tokens import require_access
from tests.support.api import Api
from tests.support.engine import ODD_HANDS
from tests.support.own_app import serving
from tests.support.processes import until


@pytest.fixture(scope="module")
def buggy(tmp_path_factory):
    with serving("tests.runtime.buggy_app:app", tmp_path_factory.mktemp("buggy")) as server:
        yield server


def test_a_refusal_that_raises_holds_up_no_other_table_and_not_its_own(buggy):
    tables = [Api(buggy.port).dealt(*ODD_HANDS[:3]) for _ in range(6)]
    sockets = [table.socket("p1") for table in tables]
    for socket in sockets:
        socket.next("snapshot")
    for socket in sockets:
        socket.send(type="pass", id=666, card="AS")
        socket.send(type="draw", id=1)
    assert [socket.next("reply")["result"] for socket in sockets] == ["ok"] * 6
    assert [table.post("p1", "pass", card="2C")["result"] for table in tables] == ["ok"] * 6
    assert "RuntimeError in a refusal" in buggy.output


def test_a_computers_illegal_move_voids_its_round_and_play_goes_on(buggy):
    deal = {"hands": {"p1": ODD_HANDS[0].split()}, "stock": ["AS"]}
    options, sandbox = {"word": "ILLEGAL", "next_round_ms": 0}, {"seed": 1, "deals": [deal]}
    table = Api(buggy.port).open(bots=["expert"] * 3, start=True, options=options, sandbox=sandbox)
    until(lambda: table.view()["round"]["number"] > 1)
    assert table.get(None, "scorecard")["rounds"][0]["reason"] == "void"
    until(lambda: any(event["type"] == "card_passed" for event in table.events(None)))
    assert "CardNotHeld in a computer's move" in buggy.output
    assert "2C" not in buggy.output


def test_a_refusal_from_a_timer_is_a_bug_and_its_detail_goes_to_nobody(buggy):
    api = Api(buggy.port)
    table, bystander = api.dealt(*ODD_HANDS[:3], stock="AS", word="TIMER"), api.dealt(*ODD_HANDS[:3])
    table.post("p1", "draw").ok()
    for player in ("p1", "p2"):
        table.post(player, "pass", card="AS").ok()
    socket = table.socket("p3")
    refused = socket.move("pass", card="AS")["error"]
    assert refused["code"] == "internal_error"
    assert f"HandFull in table {table.id}" in buggy.output
    assert "2D" not in json.dumps(refused) + buggy.output
    assert bystander.post("p1", "draw")["result"] == "ok"
    assert table.post("host", "rematch")["table"]["status"] == "lobby"


def test_an_unknown_access_level_lets_nobody_through():
    with pytest.raises(AssertionError):
        require_access("hots", None, "p1")
    with pytest.raises(BadToken):
        require_access("hots", None, None)
