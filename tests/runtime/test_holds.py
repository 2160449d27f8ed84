"""A held move is an ordinary move that arrives later."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from spoons_api.runtime.table.holds import HELD_PER_SEAT
from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS

STOCK = ["AS", "KS", "QS", "JS", "10S", "8S", "7S", "6S"]


@pytest.fixture(params=["one node", "two nodes"])
def nodes(request, api, start_server):
    if request.param == "one node":
        return api, api
    return [Api(start_server(store=request.getfixturevalue("redis_server").url).port) for _ in range(2)]


def paced(api, ms):
    return api.dealt(NINES, *ODD_HANDS[:2], stock=" ".join(STOCK), clock="real", min_move_ms=ms, pickup="manual")


def passes(table):
    return [event for event in table.events("p1") if event["type"] == "card_passed"]


def test_a_flood_keeps_its_order_and_its_pace(api):
    table = paced(api, 150)
    socket = table.socket("p1")
    for number, card in enumerate(STOCK[:4]):
        socket.send(type="draw", id=2 * number)
        socket.send(type="pass", id=2 * number + 1, card=card)
    assert [(reply["id"], reply["result"]) for reply in (socket.next("reply") for _ in range(8))] == [
        (number, "ok") for number in range(8)
    ]
    assert [event["card"] for event in passes(table)] == STOCK[:4]
    assert min(later["at"] - earlier["at"] for earlier, later in pairwise(passes(table))) >= 150


def test_a_retry_through_any_node_happens_once_and_waits_its_time(nodes):
    table = paced(nodes[0], 600)
    far = table.via(nodes[1])
    for card in STOCK[:2]:
        far.post("p1", "draw").ok()
        with ThreadPoolExecutor() as pool:
            tries = [pool.submit(one.post, "p1", "pass", key=card, card=card) for one in (table, far, table)]
        assert [one.result()["result"] for one in tries] == ["ok"] * 3
        assert sum("Idempotent-Replayed" not in one.result().headers for one in tries) == 1
    first, second = passes(table)
    assert second["at"] - first["at"] >= 600


def hold_a_pass(table):
    socket = table.socket("p1")
    for move, fields in (("draw", {}), ("pass", {"card": "AS"}), ("draw", {})):
        assert socket.move(move, **fields)["result"] == "ok"
    socket.send(type="pass", id="held", card="KS")
    socket.send(type="ping")
    socket.next("heartbeat")
    return socket


def test_it_is_judged_against_the_table_as_it_then_stands(api):
    table = paced(api, 2000)
    socket = hold_a_pass(table)
    assert table.post("p2", "grab", round=1)["result"] == "false_grab"
    assert socket.next("reply")["error"]["code"] == "round_over"


def test_a_seat_can_have_only_a_few_held_and_closing_the_table_answers_them(api):
    table = paced(api, 2000)
    socket = hold_a_pass(table)
    for number in range(HELD_PER_SEAT):
        socket.send(type="draw", id=number)
    refused = socket.next("reply")
    assert (refused["id"], refused["error"]["code"]) == (HELD_PER_SEAT - 1, "rate_limited")
    assert table.post("p2", "draw")["result"] == "ok"
    table.request("DELETE", "host").ok()
    assert socket.close_code() == 4404


def test_a_press_in_a_race_does_not_wait_behind_held_cards(api):
    table = api.dealt(ODD_HANDS[0], NINES, ODD_HANDS[1], stock=" ".join(STOCK), clock="real", min_move_ms=2000)
    socket = hold_a_pass(table)
    assert table.post("p2", "grab", round=1)["result"] == "taken"
    reply = socket.move("grab", id="press", round=1)
    assert (reply["id"], reply["result"]) == ("press", "queued")
