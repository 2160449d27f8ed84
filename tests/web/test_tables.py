"""Opening tables, seating players, and who may do what."""

import pytest
import segno

from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS


def test_a_table_opens_with_no_body_at_all(api):
    opened = api.request("POST", "/v1/tables")
    view = opened["table"]
    assert (opened.status, set(opened.body)) == (201, {"host_token", "table"})
    assert opened.headers["Location"] == f"/v1/tables/{view['id']}"
    assert len(view["id"]) == 6 and not set(view["id"]) & set("AEIOUY")
    assert (view["status"], view["sandbox"], view["you"]["host"], view["you"]["player"]) == ("lobby", False, True, None)
    assert view["join_url"] == f"http://127.0.0.1:{api.port}/join/{view['id']}"


def test_one_call_seats_me_with_computers_and_deals(api):
    opened = api.request("POST", "/v1/tables", {"name": "Ash", "bots": ["easy", "EXPERT"], "start": True})
    view = opened["table"]
    assert [(player["kind"], player["level"]) for player in view["players"]] == [
        ("human", None),
        ("bot", "easy"),
        ("bot", "expert"),
    ]
    assert (opened["player"], view["you"]["player"], len(view["you"]["hand"])) == ("p1", "p1", 4)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"start": True}, "too_few_players"),
        ({"bots": ["easy"] * 14}, "table_full"),
        ({"bots": ["easy"], "options": {"spoons": "table"}}, "not_allowed"),
    ],
)
def test_a_table_that_cannot_be_as_asked_is_not_opened(api, body, code):
    assert api.request("POST", "/v1/tables", body).problem == (409, code)


def test_start_can_fill_the_table_with_computers(api):
    view = api.open(1).post("host", "start", fill_to=4, level="easy")["table"]
    assert [player["level"] for player in view["players"]] == [None, "easy", "easy", "easy"]
    assert len({player["name"] for player in view["players"]}) == 4


def test_the_room_code_ignores_case_spaces_and_hyphens(api):
    code = api.open().id
    for typed in (code.lower(), f"{code[:3]}-{code[3:]}", f"%20{code[:3]}%20{code[3:].lower()}", code + "/"):
        assert api.request("GET", f"/v1/tables/{typed}")["id"] == code


def test_the_qr_code_holds_the_join_url(api):
    table = api.open(join_url="https://party.example/t/{id}?x=1")
    url = f"https://party.example/t/{table.id}?x=1"
    path = segno.make_qr(url, error="m").svg_inline(scale=8).split(' d="')[1].split('"')[0]
    assert table.view()["join_url"] == url
    assert path in table.get(None, "qr.svg").body


def test_lan_prints_the_networks_address_with_a_qr_code_and_puts_it_in_join_url(start_server):
    server = start_server(lan="on", lan_address="192.0.2.77", host="127.0.0.1")
    view = Api(server.port).open().view()
    assert view["join_url"] == f"http://192.0.2.77:{server.port}/join/{view['id']}"
    assert f"join at http://192.0.2.77:{server.port}\n" in server.output
    assert len(server.output.splitlines()) > 15


def test_player_ids_are_never_reused(api):
    table = api.open(2)
    assert table.request("DELETE", "p2", "players/p2").status == 204
    assert table.join("Again")["player"] == "p3"
    assert table.get("p2").problem == (401, "bad_token")


def test_names_are_unique_ignoring_case_but_one_may_respell_ones_own(api):
    table = api.open()
    table.join("Straße")
    table.join("Wren")
    assert table.post(None, "players", name=" STRASSE ").problem == (409, "name_taken")
    assert table.request("PATCH", "p2", "players/p2", {"name": "strasse"}).problem == (409, "name_taken")
    assert table.request("PATCH", "p2", "players/p2", {"name": "WREN"})["table"]["players"][1]["name"] == "WREN"


def test_a_new_token_stops_the_old_one_and_everyone_is_told(api):
    table = api.dealt(*ODD_HANDS[:3])
    old, stopped = table.socket("p2"), table.tokens["p2"]
    old.next("snapshot")
    replaced = table.move_seat("p2")
    assert table.get(replaced["token"], "hand")["hand"] == ODD_HANDS[1].split()
    assert (table.get(stopped).problem, old.close_code()) == ((401, "bad_token"), 4401)
    assert table.events(None)[-1]["type"] == "token_replaced"


def test_a_closed_table_says_so_and_is_gone(api):
    table = api.open(1)
    socket = table.socket("p1")
    socket.next("snapshot")
    assert table.request("DELETE", "host").status == 204
    assert (socket.next("events")["events"][0]["type"], socket.close_code()) == ("table_closed", 4404)
    assert table.get("host").problem == table.request("DELETE", "host").problem == (404, "no_such_table")


@pytest.mark.parametrize(
    ("method", "who", "path", "body", "problem"),
    [
        ("POST", None, "draw", {}, (401, "bad_token")),
        ("GET", None, "hand", None, (401, "bad_token")),
        ("GET", "wrong", "", None, (401, "bad_token")),
        ("POST", "wrong", "players", {"name": "New"}, (401, "bad_token")),
        ("POST", None, "players", {"bot": "easy"}, (401, "bad_token")),
        ("POST", "p1", "players", {"bot": "nonsense"}, (403, "host_only")),
        ("POST", "p1", "players", {"name": "Gran", "guest": True}, (403, "host_only")),
        ("POST", "p1", "start", b"{broken", (403, "host_only")),
        ("DELETE", "p1", "", None, (403, "host_only")),
        ("DELETE", "p1", "players/p2", None, (403, "host_only")),
        ("POST", "p1", "players/p1/return", {}, (403, "host_only")),
        ("POST", "host", "players/p1/token", {}, (404, "not_found")),
        ("POST", "host", "pass", {"card": "nonsense"}, (403, "players_only")),
        ("POST", "p1", "pass", {"card": "nonsense"}, (422, "invalid")),
        ("POST", "p1", "pass", {"card": "AS"}, (409, "not_playing")),
        ("POST", "p1", "grab", {"round": 1}, (409, "not_playing")),
        ("POST", "p1", "slap", {"round": 1}, (409, "not_allowed")),
        ("POST", "host", "pause", {}, (409, "not_playing")),
        ("POST", "host", "clock", {}, (409, "not_allowed")),
        ("DELETE", "host", "players/p9", None, (404, "no_such_player")),
        ("GET", None, "rounds/1", None, (404, "no_such_round")),
        ("GET", None, "rounds/one", None, (404, "no_such_round")),
        ("GET", None, "scorecard?game=2", None, (404, "not_found")),
        ("GET", None, "nonsense", None, (404, "not_found")),
        ("GET", "p1", "draw", None, (405, "method_not_allowed")),
        ("GET", "wrong", "events?after=x", None, (401, "bad_token")),
    ],
)
def test_refusals_come_in_the_order_token_rights_body_rules(api, method, who, path, body, problem):
    assert api.open(2).request(method, who, path, body).problem == problem


def test_size_comes_before_the_table_and_the_table_before_the_token(api):
    assert api.request("POST", "/v1/tables/AAAAAA/draw", b" " * 16385, "wrong").problem == (413, "too_large")
    assert api.request("POST", "/v1/tables/AAAAAA/draw", b"{", "wrong").problem == (404, "no_such_table")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Basic abc", "Bearer é"])
def test_a_malformed_token_is_never_a_quiet_spectator(api, header):
    assert api.open().request("GET", None, headers={"Authorization": header}).problem == (401, "bad_token")


def test_a_token_works_only_at_its_own_table_even_with_the_same_seed(api):
    one, other = (api.open(1, sandbox={"seed": 1}) for _ in range(2))
    assert other.get(one.tokens["p1"]).problem == other.get(one.tokens["host"]).problem == (401, "bad_token")


def test_asking_for_what_is_already_so_is_harmless(api):
    table = api.dealt(NINES, *ODD_HANDS[:2], peek=True)
    seq = table.view("p1")["seq"]
    for who, path in (("host", "resume"), ("p1", "unpeek"), ("p1", "back"), ("host", "pause"), ("host", "pause")):
        assert table.post(who, path)["result"] == "ok"
    assert [event["type"] for event in table.events("p1", seq)] == ["game_paused"]


def test_every_answer_allows_any_origin_and_no_cache(api):
    table = api.open()
    for answer in (table.get(None), table.get("wrong"), table.get(None, "nonsense")):
        assert (answer.headers["Access-Control-Allow-Origin"], answer.headers["Cache-Control"]) == ("*", "no-store")
        assert "Idempotent-Replayed" in answer.headers["Access-Control-Expose-Headers"]
    asking = {"Origin": "https://party.example", "Access-Control-Request-Method": "PUT"}
    preflight = table.request("OPTIONS", None, "rounds/1/result", headers=asking)
    assert preflight.status == 204
    assert "PUT" in preflight.headers["Access-Control-Allow-Methods"]
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
