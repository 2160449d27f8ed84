"""What one address may cost the service: in requests on every route, in processor time and in bytes stored."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from spoons_api.limits.policy import PERSONS_BURST
from tests.support import contract
from tests.support.addresses import From, allowed_before_refusal
from tests.support.engine import ODD_HANDS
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


def overspend(api):
    """Uses up the address's budget of stored bytes."""
    table = api.open(**BUSY_TABLE)
    _, refusal = allowed_before_refusal(lambda: table.post("host", "clock", advance_ms=60_000))
    assert "bytes stored" in refusal.body["detail"]


def test_an_address_that_has_stored_too_much_gets_no_new_table_and_its_people_play_on(port):
    api = From(port)
    table, lobby = api.dealt(*ODD_HANDS[:3], stock="AS KS"), api.open()
    overspend(api)
    for path in ("/v1/tables", "/v1/matches"):
        assert "bytes stored" in api.request("POST", path, {"name": "Ash"}).body["detail"]
    assert api.request("POST", "/v1/tables", token=KEY).status == From(port).request("POST", "/v1/tables").status == 201

    socket = api.socket(table.path)
    socket.send(type="hello", token=table.tokens["p1"])
    assert socket.move("draw")["result"] == table.post("p1", "pass", card="AS")["result"] == "ok"
    assert table.post("p2", "grab", round=1)["result"] == "false_grab"
    assert lobby.join("Latecomer").status == 201
    assert table.post("host", "pause").status == 200 and table.request("DELETE", "host").status == 204


def test_an_address_that_has_stored_too_much_is_held_to_a_persons_pace(port):
    api = From(port)
    table = api.open(2)
    socket = api.socket(table.path)
    socket.send(type="hello", token=table.tokens["p1"])

    def refusals_of_a_burst():
        for _ in range(300):
            socket.send(type="back")
        return [reply.get("error") for reply in (socket.next("reply") for _ in range(300))]

    assert not any(refusals_of_a_burst())
    overspend(api)
    refusals = refusals_of_a_burst()
    assert not any(refusals[:PERSONS_BURST]) and "bytes stored" in next(filter(None, refusals))["detail"]
    assert table.post("p2", "back").status == 200


def test_whoever_keeps_a_reloaded_tables_computers_playing_is_charged(start_server):
    server = start_server(rate_limits="on", trusted_proxies=1, stored_kb_per_minute=1)
    table = From(server.port).open(bots=["expert"] * 13, start=True, options={"next_round_ms": 0})
    server.restart()
    spectator = From(server.port)
    socket = spectator.socket(table.path)
    socket.send(type="hello", views=False)
    events = 0
    while events < 20:
        events += len(socket.next("events")["events"])
    assert "bytes stored" in spectator.request("POST", "/v1/tables").body["detail"]


def test_costly_requests_are_charged_to_their_address_whose_players_play_on(start_server):
    port = start_server(rate_limits="on", trusted_proxies=1, work_ms_per_second=1).port
    greedy = From(port)
    table = From(port).open(1, join_url="https://cards.example/{id}?" + "x" * 950).via(greedy)
    table.get(None, "qr.svg").ok()
    for refused in (table.get(None), table.get("p1", "scorecard"), greedy.request("POST", "/v1/tables")):
        assert refused.problem == (429, "rate_limited") and "costly" in refused.body["detail"]
    assert greedy.request("GET", "/healthz").status == table.via(From(port)).get(None, "qr.svg").status == 200

    socket = greedy.socket(table.path)
    socket.send(type="hello", token=table.tokens["p1"])
    assert socket.move("back")["result"] == table.post("p1", "back")["result"] == "ok"
    assert table.get("p1", "events?after=1").status == 200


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
    records = ("scorecard", "scorecard.csv", "rounds/4", "rounds/6/steps")
    assert {table.get(None, path).status for path in records} == {200}
    play(7, 8, 9, 10)
    assert {table.get(None, path).status for path in (*records, "rounds/10")} == {too_long}
    assert table.get(None, "standings").status == 200
    assert len(table.get(None, "scorecard?game=1")["rounds"]) == 3 and table.get(None, "rounds/3").status == 200
