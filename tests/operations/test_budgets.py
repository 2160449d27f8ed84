"""What one address may cost the service: in requests on every route, in processor time and in bytes stored."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import contract
from tests.support.addresses import From, allowed_before_refusal
from tests.support.keys import KEY
from tests.support.processes import Server

TIGHT = {"trusted_proxies": 1, "api_keys": KEY, "stored_kb_per_minute": 64}
BUSY_TABLE = {"bots": ["expert"] * 13, "start": True, "sandbox": {"seed": 1, "clock": "manual"}}


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("budgets"), rate_limits="on", token_burst=10**6, **TIGHT) as server:
        yield server.port


def test_every_route_of_the_api_has_a_rate_with_a_token_and_without(start_server):
    rates = dict.fromkeys(("address_rate", "token_rate", "token_burst", "list_rate"), 1)
    port = start_server(rate_limits="on", **TIGHT, **rates).port
    opened = From(port).request("POST", "/v1/tables", {"name": "Ash"})
    code, token = opened["table"]["id"], opened["token"]

    def is_limited(method, path, offered):
        api, path = From(port), re.sub(r"{\w+}", "9", path.replace("{id}", code))
        return any(api.request(method.upper(), path, token=offered).status == 429 for _ in range(30))

    routes = [(method, path) for path, methods in contract.document()["paths"].items() for method in methods]
    routes = [(method, path) for method, path in routes if path.startswith("/v1") and not path.endswith("/stream")]
    with ThreadPoolExecutor(16) as pool:  # Each refusal is held back for a moment.
        tries = {
            (*route, offered): pool.submit(is_limited, *route, offered) for route in routes for offered in (None, token)
        }
    assert len(tries) > 80 and [route for route, limited in tries.items() if not limited.result()] == []


def test_an_address_has_one_budget_for_what_it_stores_whichever_tokens_it_uses(port):
    api = From(port)
    tables = [api.open(bots=["expert"] * 13, sandbox={"clock": "manual"}) for _ in range(3)]
    commands = ((table, command) for _ in range(1000) for table in tables for command in ("start", "rematch"))

    def next_command():
        table, command = next(commands)
        return table.post("host", command)

    allowed, refusal = allowed_before_refusal(next_command)
    assert 0 < allowed < 200 and "bytes stored" in refusal.body["detail"]
    assert From(port).open(1).get("p1").status == 200


def test_what_its_computers_store_counts_and_it_can_still_read_pause_and_close(port):
    api = From(port)
    table = api.open(**BUSY_TABLE)
    allowed_before_refusal(lambda: table.post("host", "clock", advance_ms=60_000))
    for path in ("/v1/tables", "/v1/matches", f"{table.path}/players"):
        assert "bytes stored" in api.request("POST", path, {"name": "Ash"}).body["detail"]
    assert api.request("POST", "/v1/tables", token=KEY).status == 201
    assert table.get("host").status == table.post("host", "pause").status == 200
    assert table.request("DELETE", "host").status == 204


def test_costly_requests_are_charged_by_what_they_cost_and_only_to_their_address(start_server):
    port = start_server(rate_limits="on", trusted_proxies=1, work_ms_per_second=1).port
    greedy = From(port)
    table = From(port).open(join_url="https://cards.example/{id}?" + "x" * 950)
    table.via(greedy).get(None, "qr.svg").ok()
    refused = table.via(greedy).get(None)
    assert refused.problem == (429, "rate_limited") and "costly" in refused.body["detail"]
    assert greedy.request("GET", "/healthz").status == table.via(From(port)).get(None, "qr.svg").status == 200


def test_with_rate_limits_off_no_limit_of_an_address_or_a_token_is_met(start_server):
    limits = ("token_rate", "token_burst", "address_rate", "list_rate", "work_ms_per_second", "connections_per_address")
    a_minute = ("new_tables", "matches", "unknown_codes", "wrong_keys", "stored_kb")
    ones = dict.fromkeys((*limits, "silent_sockets_per_address", *(f"{name}_per_minute" for name in a_minute)), 1)
    api = From(start_server(rate_limits="off", api_keys=KEY, **ones).port)
    busy, table = api.open(**BUSY_TABLE), api.open(1, room={"chat": "text"})
    busy.advance(10_000)
    sockets = [api.socket(table.path) for _ in range(3)]
    for letter in "BCDFGHJK":
        assert api.request("GET", f"/v1/tables/BBBBB{letter}").status == 404
        assert api.request("GET", "/v1/admin/tables", token=letter).status == 401
        api.request("GET", "/v1/tables").ok()
        api.request("POST", "/v1/matches", {"name": "Ash"}).ok()
        table.post("p1", "say", text="Hello").ok()
        api.open().view()
    for socket in sockets:
        socket.send(type="hello")
        assert socket.receive()["type"] == "snapshot"


@pytest.mark.parametrize(("rate_limits", "too_long"), [("on", 409), ("off", 200)])
def test_a_game_that_is_too_long_is_not_read_into_memory(start_server, rate_limits, too_long):
    api = From(start_server(rate_limits=rate_limits, max_scorecard_events=6).port)
    table = api.open(3, start=True, options={"spoons": "table"})

    def play(*rounds):
        for number in rounds:
            table.post("host", "deal", round=number).ok()
            table.request("PUT", "host", f"rounds/{number}/result", {"loser": None}).ok()

    play(1, 2, 3)
    table.post("host", "rematch").ok()
    table.post("host", "start").ok()
    play(4, 5, 6)
    records = ("scorecard", "scorecard.csv", "standings", "rounds/4", "rounds/6/steps")
    assert {table.get(None, path).status for path in records} == {200}
    play(7, 8, 9, 10)
    assert {table.get(None, path).status for path in (*records, "rounds/10")} == {too_long}
    assert len(table.get(None, "scorecard?game=1")["rounds"]) == 3 and table.get(None, "rounds/3").status == 200
