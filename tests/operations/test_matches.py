"""`POST /v1/matches`: on SQLite, and on two nodes of one Redis."""

import itertools
import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from spoons_api.engine.rules.computers import DELAYS_MS
from spoons_api.runtime.table.receipts import digest
from spoons_api.store import open_store
from tests.support.api import Api, Table
from tests.support.keys import KEY
from tests.support.processes import until


def ask(api, name="Ash", key=None, **body):
    return api.request("POST", "/v1/matches", {"name": name, **body}, key=key)


def seat(answer):
    return answer["table"]["id"], answer["player"], answer["token"]


def table_of(api, answer):
    return Table(api, answer["table"]["id"], {answer["player"]: answer["token"]})


@pytest.fixture
def one(nodes):
    return nodes[0]


@pytest.fixture
def other(nodes):
    return nodes[-1]


def test_strangers_share_a_table_which_starts_when_it_is_full(one, other):
    first, second, third = ask(one, data={"hat": 1}), ask(other, "ash", players=4), ask(one, "Kit", game="spoons")
    assert first.status == 201 and set(first.body) == {"player", "token", "table"}
    assert first.headers["Location"] == f"/v1/tables/{first['table']['id']}"
    assert third["table"]["status"] == "lobby" and third["table"]["starts_at"] == first["table"]["starts_at"]
    view = ask(other, "Wren")["table"]
    assert (view["id"], view["status"]) == (first["table"]["id"], "playing")
    assert [player["name"] for player in view["players"]] == ["Ash", "ash 2", "Kit", "Wren"]
    assert view["players"][0]["data"] == {"hat": 1}
    assert view["room"]["auto_start"] and view["options"]["level_lag"] and view["options"]["min_move_ms"] == 200
    assert len(table_of(one, second).view("p2")["you"]["hand"]) == 4
    assert ask(one)["table"]["id"] != view["id"]


def test_another_game_another_size_and_programs_are_kept_apart(one, other):
    wishes = [{"game": "spit"}, {"players": 3}, {"players": 4}, {"players": 3, "program": True}]
    firsts = [ask(one, **wish)["table"] for wish in wishes]
    assert len({view["id"] for view in firsts}) == 4
    assert [ask(other, **wish)["table"]["id"] for wish in wishes] == [view["id"] for view in firsts]
    options, expert = firsts[3]["options"], DELAYS_MS["expert"]
    assert (options["min_move_ms"], options["min_reaction_ms"]) == (min(expert["pace"]), min(expert["notice"]))
    assert firsts[3]["players"][0]["program"]


@pytest.mark.parametrize(
    ("wish", "field"),
    [
        ({"game": "spit", "players": 3}, "players"),
        ({"players": 1}, "players"),
        ({"game": "snap"}, "game"),
        ({"pool": "x" * 65}, "pool"),
    ],
)
def test_a_match_that_cannot_be_is_refused_by_field(one, wish, field):
    refused = ask(one, **wish)
    assert refused.problem == (422, "invalid") and [*refused.body["errors"]] == [field]


def test_whoever_leaves_before_the_start_frees_their_seat(one, other):
    leaver, stayer = ask(one, "Gone", players=3), ask(other, "Ash", players=3)
    table_of(one, leaver).request("DELETE", "p1", "players/p1").ok()
    assert ask(other, "Kit", players=3)["table"]["status"] == "lobby"
    view = ask(one, "Wren", players=3)["table"]
    assert (view["id"], view["status"]) == (stayer["table"]["id"], "playing")
    assert [player["name"] for player in view["players"]] == ["Ash", "Kit", "Wren"]


def test_a_match_that_everyone_has_left_waits_afresh_for_the_next_caller(one, other):
    leaver = ask(one)
    table = table_of(one, leaver)
    table.request("DELETE", "p1", "players/p1").ok()
    assert table.view()["starts_at"] is None
    view = ask(other)["table"]
    assert view["id"] == table.id and view["starts_at"] > leaver["table"]["starts_at"]


def test_a_name_that_is_taken_however_it_is_written_gets_the_next_free_number(one, other):
    for name in ("Ash", "Ash 2", "Ａｓｈ"):
        ask(one, name, players=5).ok()
    view = ask(other, " A\u200bsh ", players=5.0, game="", program=None, data=None)["table"]
    assert [player["name"] for player in view["players"]] == ["Ash", "Ash 2", "Ａｓｈ 3", "Ash 4"]


def test_a_match_has_no_host_and_cannot_be_joined_by_its_code(one, other):
    table = table_of(one, ask(one, game="spit"))
    assert table.post("p1", "host/claim").problem == (409, "not_allowed")
    assert table.post("p1", "transfers", seat="host").status == table.post("p1", "start").status == 403
    for body in ({"name": "Kit"}, {"name": "Kit", "sitting_out": True}):
        assert table.via(other).post(None, "players", **body).problem == (409, "not_allowed")
    view = ask(other, game="spit")["table"]
    assert (view["id"], view["match"], view["status"]) == (table.id, True, "playing")


def test_callers_share_a_table_only_if_they_name_the_same_pool(one, other):
    firsts = [ask(one, **pool)["table"]["id"] for pool in ({}, {"pool": "Café"}, {"pool": "café"}, {"pool": "x" * 64})]
    assert len(set(firsts)) == 4
    assert [ask(other, pool=pool)["table"]["id"] for pool in (None, " Cafe\u0301 ")] == firsts[:2]


def test_a_match_that_the_operator_closes_is_replaced(one, other):
    closed = ask(one)["table"]["id"]
    one.request("DELETE", f"/v1/admin/tables/{closed}", token=KEY).ok()
    view = ask(other)["table"]
    assert view["id"] != closed and len(view["players"]) == 1


def test_a_retry_gets_the_same_seat_though_the_match_has_started_and_the_next_is_filling(one, other):
    key = str(uuid.uuid4())
    first = ask(one, key=key, game="spit")
    later = [ask(other, game="spit") for _ in range(2)]
    again = ask(other, key=key, game="spit")
    assert seat(again) == seat(first) and again.headers["Idempotent-Replayed"] == "true"
    assert len(table_of(one, later[1]).view()["players"]) == 1
    assert ask(one, key=key, players=5).problem == (422, "key_reused")
    assert ask(one, key="guessable").problem == (422, "invalid")


def test_a_crowd_on_every_node_each_asking_twice_at_once_fills_whole_tables(nodes, one):
    keys = [str(uuid.uuid4()) for _ in range(30)]
    calls = zip(itertools.cycle(nodes), sorted(keys * 2))
    with ThreadPoolExecutor(20) as pool:
        seats = [*pool.map(lambda call: seat(ask(call[0], key=call[1], players=3)), calls)]
    assert seats[::2] == seats[1::2] and len(set(seats)) == 30
    assert [*Counter(table for table, _, _ in set(seats)).values()] == [3] * 10
    listed = one.request("GET", "/v1/admin/tables", token=KEY)["tables"]
    assert [(table["status"], table["players"]) for table in listed] == [("playing", 3)] * 10


def test_computers_fill_a_match_after_the_wait_even_across_a_crash(start_server, store_url):
    server = start_server(store=store_url, match_wait_ms=500)
    first = ask(Api(server.port))
    assert 0 < first["table"]["starts_at"] - first["table"]["now"] <= 500
    server.restart()
    table = table_of(Api(server.port), first)
    view = until(lambda: (view := table.view("p1"))["status"] == "playing" and view)
    assert [player["kind"] for player in view["players"]] == ["human", "bot", "bot", "bot"]


def test_a_crash_between_choosing_a_table_and_sitting_down_loses_nothing(start_api, store_url):
    """As such a crash leaves the pointers: one key's table is yet to be opened, and another's is long gone."""
    chosen, stale = str(uuid.uuid4()), str(uuid.uuid4())
    store = open_store(store_url)
    store.pointers.point("match:spoons:4:people", "BCDFGH", 600_000)
    store.pointers.point(f"seeker:{digest(chosen.encode())}", "BCDFGH", 600_000)
    store.pointers.point(f"seeker:{digest(stale.encode())}", "HGFDCB", 600_000)
    store.close()
    api = start_api(store=store_url)
    seats = [seat(ask(api, key=key))[:2] for key in (stale, chosen, None)]
    assert seats == [("BCDFGH", "p1"), ("BCDFGH", "p2"), ("BCDFGH", "p3")]


def test_killing_the_service_while_matches_fill_seats_everyone_once(start_server, store_url):
    server = start_server(store=store_url, api_keys=KEY, match_wait_ms=600_000)
    api, keys = Api(server.port), [str(uuid.uuid4()) for _ in range(48)]
    answered, under_way = {}, threading.Event()

    def try_once(key):
        with suppress(OSError, HTTPException):
            answered[key] = seat(ask(api, key=key))
        if len(answered) >= 10:
            under_way.set()

    with ThreadPoolExecutor(12) as pool:
        tries = [pool.submit(try_once, key) for key in keys[:-1]]
        assert under_way.wait(30)
        server.kill()
    assert [attempt.exception() for attempt in tries] == [None] * 47
    server.start()
    seats = {key: seat(ask(api, key=key)) for key in keys}
    assert answered.items() < seats.items() and len(set(seats.values())) == 48
    assert [table["players"] for table in api.request("GET", "/v1/admin/tables", token=KEY)["tables"]] == [4] * 12
