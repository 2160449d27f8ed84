"""Rates, and whose address is believed. Each test is its own address, by way of a trusted proxy's header."""

import itertools
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from spoons_api.runtime.lobby.room_codes import room_codes
from tests.support.addresses import From, allowed_before_refusal
from tests.support.keys import KEY
from tests.support.processes import Server
from tests.support.raw import RawSocket, frame


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    rates = {"token_rate": 1, "token_burst": 8, "address_rate": 10, "new_tables_per_minute": 1}
    rates |= {"unknown_codes_per_minute": 1, "silent_sockets_per_address": 3, "hello_seconds": 60}
    rates |= {"matches_per_minute": 1, "list_rate": 1, "wrong_keys_per_minute": 3, "api_keys": KEY}
    with Server(tmp_path_factory.mktemp("rates"), rate_limits="on", trusted_proxies=1, **rates) as server:
        yield server.port


@pytest.fixture
def api(port):
    return From(port)


def wrong_code():
    return f"/v1/tables/{next(room_codes(None))}"


def open_table(api):
    return api.request("POST", "/v1/tables")


def test_a_token_gets_its_burst_then_waits_as_long_as_it_is_told_and_others_go_on(api):
    table = api.open(2)
    allowed, refusal = allowed_before_refusal(lambda: table.get("p1"))
    assert 8 <= allowed < 20 and "this token" in refusal.body["detail"]
    assert table.get("p2").status == table.get(None).status == 200
    time.sleep(refusal.body["retry_after"])
    assert table.get("p1").status == 200


def test_frames_share_the_tokens_rate_and_a_refused_one_leaves_the_socket_open(api):
    table = api.open(3, True)
    socket = table.socket("p1")
    for number in range(30):
        socket.send(type="back", id=number)
    replies = [socket.next("reply") for _ in range(30)]
    assert [reply["id"] for reply in replies] == list(range(30))
    assert replies[0]["result"] == "ok" and replies[-1]["error"]["code"] == "rate_limited"
    assert allowed_before_refusal(lambda: table.get("p1"))[0] < 7
    table.post("host", "pause").ok()
    assert socket.next("events")["table"]["status"] == "paused"


def test_the_manual_clock_pays_for_each_event(api):
    table = api.open(bots=["expert"] * 4, start=True, sandbox={"seed": 1, "clock": "manual"})
    table.advance(20_000)
    assert table.post("host", "clock").problem == (429, "rate_limited")


def test_requests_without_a_token_are_counted_by_address_and_players_there_go_on(api, port):
    table = api.open(1)
    allowed, refusal = allowed_before_refusal(lambda: table.get(None))
    assert allowed >= 18 and "this address" in refusal.body["detail"]
    assert table.get("p1").status == table.via(From(port)).get(None).status == 200


def test_made_up_tokens_do_not_each_get_a_rate_of_their_own(api):
    table = api.open()
    assert "this address" in allowed_before_refusal(lambda: table.get(uuid.uuid4().hex))[1].body["detail"]


def test_new_tables_are_counted_by_address(api, port):
    allowed, refusal = allowed_before_refusal(lambda: open_table(api))
    assert allowed == 5 and "new tables" in refusal.body["detail"]
    assert open_table(From(port)).status == 201


def test_matches_and_lists_are_counted_by_address(api):
    allowed, refusal = allowed_before_refusal(lambda: api.request("POST", "/v1/matches", {"name": "Ash"}))
    assert allowed == 5 and "matches" in refusal.body["detail"]
    allowed, refusal = allowed_before_refusal(lambda: api.request("GET", "/v1/tables"))
    assert allowed >= 5 and "lists" in refusal.body["detail"]


def test_a_key_lifts_the_limits_on_opening_and_has_a_tokens_rate_at_the_operators_routes(api):
    for path in ("/v1/tables", "/v1/matches"):
        assert {api.request("POST", path, {"name": "Ash"}, KEY).status for _ in range(25)} == {201}
    closings = [api.request("DELETE", wrong_code().replace("/tables", "/admin/tables"), token=KEY) for _ in range(6)]
    assert {closing.status for closing in closings} == {404}
    assert api.open().get(None).status == 200
    _, refusal = allowed_before_refusal(lambda: api.request("GET", "/v1/admin/tables", token=KEY))
    assert "this token" in refusal.body["detail"]


@pytest.mark.parametrize("guessed_at", ["/v1/admin/tables", "/v1/tables"])
def test_whoever_guesses_keys_stops_learning_which_is_right(api, port, guessed_at):
    assert {api.request("GET", "/v1/admin/tables", token="a retired key").status for _ in range(5)} == {401}
    for _ in range(2):
        api.request("GET", guessed_at, token=uuid.uuid4().hex)
    for key in (KEY, "another guess"):
        refused = api.request("GET", "/v1/admin/tables", token=key)
        assert refused.problem == (429, "rate_limited") and "wrong keys" in refused.body["detail"]
    assert allowed_before_refusal(lambda: api.request("POST", "/v1/tables", token=KEY))[0] == 5
    elsewhere = From(port)
    assert {elsewhere.request("POST", "/v1/tables", token=KEY).status for _ in range(4)} == {201}


def test_a_tables_token_is_no_guess_at_the_key(api):
    table = api.open(11)
    for token in table.tokens.values():
        api.request("GET", "/v1/tables", token=token)
    assert api.request("POST", "/v1/tables", token=KEY).status == 201
    assert "user" in api.request("GET", table.path, token=KEY)["players"][0]


@pytest.mark.parametrize("guesser", [None, "p2"])
def test_wrong_transfer_codes_count_as_unknown_room_codes(api, port, guesser):
    table = api.open(2)
    code = table.post("p1", "transfers", seat="p1")["code"]
    allowed, refusal = allowed_before_refusal(lambda: table.post(guesser, "transfers/redeem", code="BBBBBBBB"))
    assert allowed == 5 and "wrong codes" in refusal.body["detail"]
    assert table.post(guesser, "transfers/redeem", code=code).status == table.get(None).status == 429
    assert table.via(From(port)).post(None, "transfers/redeem", code=code)["player"] == "p1"


def test_each_player_may_say_five_things_at_once_and_then_one_a_second_however_they_send_them(api):
    table = api.open(2, room={"chat": "text"})
    socket, began = table.socket("p1"), time.monotonic()
    socket.next("snapshot")
    for _ in range(2):
        table.post("p1", "say", text="Hello").ok()
    for _ in range(4):
        socket.send(type="say", text="Hello")
    refusals = [reply["error"] for reply in (socket.next("reply") for _ in range(4)) if "error" in reply]
    assert 5 <= 6 - len(refusals) <= 5 + time.monotonic() - began
    allowed, refusal = allowed_before_refusal(lambda: table.post("p2", "say", text="Hello"))
    assert 5 <= allowed <= 5 + time.monotonic() - began and "messages" in refusal.body["detail"]
    time.sleep(refusal.body["retry_after"])
    assert table.post("p2", "say", text="Hello").status == 200


def test_whoever_guesses_room_codes_stops_learning_which_exist(api):
    table = api.open(1)
    allowed, refusal = allowed_before_refusal(lambda: api.request("GET", wrong_code()))
    assert allowed == 5 and "wrong codes" in refusal.body["detail"]
    assert table.get(None).status == table.get("made-up").status == 429
    socket = api.socket(table.path)
    socket.send(type="hello")
    assert socket.close_code() == 4429
    assert table.get("p1").status == 200


def test_phones_that_keep_asking_after_a_closed_table_are_not_guessing(api):
    table = api.open(1)
    table.request("DELETE", "host").ok()
    assert {table.get("p1").problem for _ in range(10)} == {(404, "no_such_table")}
    api.open(1)


def test_an_address_may_hold_only_so_many_sockets_that_have_not_said_hello(api, port):
    table = api.open()
    silent = [api.socket(table.path) for _ in range(3)]
    assert api.socket(table.path).close_code() == 4429
    for socket in (From(port).socket(table.path), silent[0]):
        socket.send(type="hello")
        assert socket.receive()["type"] == "snapshot"
    later = RawSocket(port, table.path, headers=api.headers)
    later.send(frame({"type": "hello"}))
    assert b"snapshot" in later.receive()[1]


def test_only_the_address_that_the_trusted_proxy_added_is_believed(port):
    forged = (From(port, f"192.0.2.{number}, 203.0.113.1") for number in itertools.count())
    assert allowed_before_refusal(lambda: open_table(next(forged)))[0] == 5


def test_one_ipv6_network_is_one_address(port):
    household = (From(port, f"2001:db8:0:1::{number:x}") for number in itertools.count(1))
    assert allowed_before_refusal(lambda: open_table(next(household)))[0] == 5
    assert open_table(From(port, "2001:db8:0:2::1")).status == 201


def test_a_port_makes_no_new_address(port):
    for address in ("203.0.113.2", "[2001:db8:0:3::1]"):
        ports = (From(port, f"{address}:{number}") for number in itertools.count(4000))
        assert allowed_before_refusal(lambda ports=ports: open_table(next(ports)))[0] == 5


def test_a_trusted_proxy_says_which_address_people_join_at(api):
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "spoons.example"}
    assert api.request("POST", "/v1/tables", headers=proxied)["table"]["join_url"].startswith("https://spoons.example/")


def test_proxy_headers_are_ignored_unless_a_setting_trusts_them(start_server):
    server = start_server(rate_limits="on", new_tables_per_minute=1)
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "spoons.example"}
    assert From(server.port).request("POST", "/v1/tables", headers=proxied)["table"]["join_url"].startswith(server.url)
    assert allowed_before_refusal(lambda: open_table(From(server.port)))[0] == 4


def test_a_whole_party_behind_one_address_meets_no_default_limit(start_api):
    """Three full tables. Each guest mistypes the code, tries a match, joins, reloads, and passes cards at once."""
    api = start_api(rate_limits="on")
    for _ in range(3):
        table = api.open(options={"idle_ms": 0}, sandbox={"seed": 1})
        for number in range(13):
            assert api.request("GET", wrong_code()).status == 404
            table.view()
            api.request("GET", "/v1/tables").ok()
            api.request("POST", "/v1/matches", {"name": "Ash"}).ok()
            table.join(f"Guest {number}")
        table.post("host", "start").ok()
        viewers = ["host", None, None, *(f"p{number}" for number in range(1, 14))]
        sockets = [table.socket(who) for who in viewers * 2]
        assert {socket.receive()["type"] for socket in sockets} == {"snapshot"}
        for _ in range(3):
            card = table.post("p1", "draw")["table"]["you"]["hand"][-1]
            for player in viewers[3:]:
                table.post(player, "pass", card=card).ok()
        for socket in sockets:
            socket.close()


def test_a_school_behind_one_address_gets_in_at_once_with_the_default_limits(start_api):
    """Each of 200 opens a table against three computers and asks for a match, and half mistype a code first."""
    api = start_api(rate_limits="on")

    def arrive(number):
        time.sleep(0.2)  # Twenty at a time then arrive over 2 s at the least.
        if number % 2:
            assert api.request("GET", wrong_code()).status == 404
        table = api.open(name="Ash", bots=["easy"] * 3)
        api.request("POST", "/v1/matches", {"name": "Ash"}).ok()
        return table.get(None).status

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(arrive, range(200))) == [200] * 200
