"""`spoons_api.client` on the real server."""

import inspect
import itertools
import json
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from spoons_api.client import Api, Client, Refused, SpoonsError, Unreachable, transport
from tests.bots.games import ROOT, SHORT_GAME, spit_strategy, spoons_strategy
from tests.bots.relay import Reply
from tests.support.processes import free_port, until

GAME = {"name": "Me", "bots": ["standard", "standard"], "start": True}
SUDDEN_DEATH = {**GAME, "options": {"word": "S"}, "sandbox": {"deals": SHORT_GAME}}


@pytest.fixture
def client(relay):
    with Client.open(relay.url, **SUDDEN_DEATH) as opened:
        yield opened


@pytest.fixture
def pauses(monkeypatch):
    """The client's pauses, which take no real time."""

    class Time(list):
        sleep = list.append

        def monotonic(self):
            return sum(self)

    monkeypatch.setattr(transport, "time", Time())
    return transport.time


def trouble(relay, *answers):
    """The next requests get these answers, and then all is well."""
    waiting = list(answers)
    relay.answer = lambda request: (waiting.pop(0) if waiting else relay.forward)(request)


def problem(status, code, **headers):
    return lambda request: Reply(status, json.dumps({"code": code, "detail": "Because."}).encode(), headers)


def lose_reply(relay):
    return lambda request: relay.forward(request) and None


def draws(client):
    return [event for event in client.poll(0) if event["type"] == "card_drawn"]


def test_it_needs_only_the_standard_library_and_names_its_surface():
    code = f"import sys; sys.path.append({str(ROOT)!r}); import spoons_api.client as c; print(*c.__all__)"
    names = subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True, check=True).stdout
    assert names == "Api Client Move Refused SpoonsError Strategy StrategyView Unreachable View\n"


def test_each_documented_signature_is_the_real_one():
    documented = re.findall(
        r"^(?:\| )?`(Api|Client|Client\.\w+|\.\w+)\((.*?)\)`", (ROOT / "docs/python-client.md").read_text(), re.M
    )
    assert len(documented) >= 12
    for name, parameters in documented:
        call = eval(f"Client{name}" if name.startswith(".") else name)
        real = {each.name: each for each in inspect.signature(call).parameters.values() if each.name != "self"}
        printed = inspect.signature(eval(f"lambda {parameters}: None")).parameters
        for each in printed.values():
            assert (each.kind, each.default) == (real[each.name].kind, real[each.name].default), (name, each)
        in_order = [
            [each.name for each in both.values() if each.kind is each.POSITIONAL_OR_KEYWORD] for both in (printed, real)
        ]
        assert in_order[0] == in_order[1], name


def test_a_host_a_player_and_a_spectator(server):
    with (
        Client.open(server.url + "/", sandbox={"clock": "manual"}) as host,
        Client.join(server.url, f"{host.code[:3]} {host.code[3:]}".lower(), "Zoë") as player,
        Client(server.url, host.code) as spectator,
    ):
        host.request("POST", "start", {"fill_to": 3}, host=True)
        assert player.poll()[-1]["hand"] == player.view["you"]["hand"]
        assert player.move({"type": "draw"}) == "ok"
        assert len(player.view["you"]["hand"]) == 5
        assert [event["type"] for event in spectator.poll()][-2:] == ["round_dealt", "card_drawn"]
        assert spectator.poll(0) == []
        assert (host.player, player.player, spectator.player) == (None, "p1", None)
        with Client(server.url, host.code, f"{player.token}\n") as resumed:
            assert resumed.view["you"] == player.view["you"]


def test_a_call_takes_its_path_in_order_and_its_fields_by_name_and_reads_json_text_or_nothing(server):
    with (
        Client.open(server.url, room={"chat": "text"}) as host,
        Client.join(server.url, host.code, "Zoë", True, {"hat": 3}) as player,
        Api(server.url) as anyone,
    ):
        player.api.say(host.code, text="Hello")
        page = player.api.get_events(host.code, after=player.view["seq"], wait=0.5, presence=True)
        assert ([event["text"] for event in page["events"]], page["presence"]["host"]) == (["Hello"], {"online": True})
        assert [(each["program"], each["data"]) for each in page["table"]["players"]] == [(True, {"hat": 3})]
        assert "Zoë" in anyone.print_scorecard(host.code)
        with pytest.raises(ValueError, match="no host token"):
            player.host_api.close_table(host.code)
        assert host.host_api.close_table(host.code) is None
        with pytest.raises(Refused, match="no_such_table"):
            anyone.get_qr_code(host.code)


def test_an_evening_is_kept_and_read_back_through_typed_calls(server):
    options = {"spoons": "table", "cards": "table", "word": "S"}
    with Client.open(server.url, options=options, sandbox={"clock": "manual"}) as host:
        api, code = host.host_api, host.code
        for name in ("Ash", "Wren", "Kit"):
            api.add_player(code, name=name, guest=True)
        api.start_game(code)
        api.remove_player(code, "p3")
        assert api.return_player(code, "p3")["player"] == "p3"
        for loser in ("p3", "p2"):
            number = api.deal_round(code)["table"]["round"]["number"]
            api.report_result(code, number, loser=loser)

        assert api.get_standings(code)["games"][0]["places"] == {"p1": 1, "p2": 2, "p3": 3}
        for printout in (api.export_standings, api.print_standings, api.export_scorecard):
            assert "Wren" in printout(code)
        later_steps = api.get_steps(code, number, from_=1)["steps"]
        assert [step["event"] for step in later_steps] == api.get_round(code, number)["events"][1:] != []


def test_tables_are_found_and_the_operator_closes_them(start_server):
    key = "an-operators-key-of-some-length"
    url = start_server(api_keys=key, open_tables="key").url
    with (
        Api(url) as anyone,
        Api(url, key) as operator,
        Client.open(url, key=key, room={"listed": True}) as host,
        Client.match(url, key=key, name="Ash", game="spit") as ash,
    ):
        assert operator.find_match(name="Wren", game="spit")["table"]["id"] == ash.code
        assert [table["id"] for table in anyone.list_tables(limit=5)["tables"]] == [host.code]
        assert [table["id"] for table in operator.list_all_tables(status="playing")["tables"]] == [ash.code]
        with pytest.raises(Refused, match="bad_key"):
            anyone.close_any_table(ash.code)
        operator.close_any_table(ash.code)
        with pytest.raises(Refused, match="no_such_table"):
            ash.poll()


def test_a_seat_and_the_host_move_to_another_client_though_the_answer_is_lost(client, relay, pauses):
    seat = client.api.offer_transfer(client.code, seat="p1")["code"]
    host = client.host_api.offer_transfer(client.code, seat="host")["code"]
    trouble(relay, lose_reply(relay))
    with Client.redeem(relay.url, client.code, seat) as moved, Client.redeem(relay.url, client.code, host) as second:
        assert (moved.move({"type": "draw"}), len(pauses)) == ("ok", 1)
        second.host_token = second.host_api.replace_host_token(client.code)["host_token"]
        assert second.api.pause_game(client.code)["table"]["status"] == "paused"
    with pytest.raises(Refused, match="bad_token"):
        client.poll()


def test_a_refusal_is_an_exception_with_its_code_and_is_not_retried(client, relay):
    with pytest.raises(Refused, match=r"Draw first\. \(409 draw_first\)"):
        client.move({"type": "pass", "card": "KD"})
    with pytest.raises(Refused) as refused:
        client.move({"type": "pass", "card": "purple"})
    assert (refused.value.status, refused.value.code, list(refused.value.errors)) == (422, "invalid", ["card"])
    assert len(relay.requests) == 3


def test_a_move_names_the_round_in_view_unless_it_names_its_own(client, relay):
    client.move({"type": "draw"})
    assert json.loads(relay.requests[-1].body) == {"round": 1}
    assert client.move({"type": "grab", "round": 7}) == "late"


@pytest.mark.parametrize("nonsense", ["draw", {}, {"type": 3}, {"type": "../players"}])
def test_nonsense_is_not_sent(client, nonsense):
    with pytest.raises(ValueError, match="A move is a dict"):
        client.move(nonsense)


@pytest.mark.parametrize("url", ["", "localhost:8000", "ftp://127.0.0.1", "http://", "http://127.0.0.1:port"])
def test_a_bad_address_is_named(url):
    with pytest.raises(ValueError, match="is not an address"):
        Client(url, "BCDFGH")


@pytest.mark.parametrize("code", ["", "..", "http://127.0.0.1:8000/join/BCDFGH"])
def test_a_code_that_is_empty_or_looks_like_a_path_reaches_no_other_route(server, code):
    with pytest.raises(Refused, match="no_such_table"):
        Client(server.url, code)


def test_an_address_where_nothing_listens_fails_at_once(pauses):
    with pytest.raises(Unreachable, match="Cannot connect"):
        Client(f"http://127.0.0.1:{free_port()}", "BCDFGH")
    assert pauses == []


def test_another_kind_of_server_is_named_as_such(relay):
    trouble(relay, lambda request: Reply(200, b"<html>"))
    with pytest.raises(SpoonsError, match="not with this API's JSON"):
        Client(relay.url, "BCDFGH")


def test_a_move_whose_reply_is_lost_happens_once(client, relay, pauses):
    trouble(relay, lose_reply(relay), lose_reply(relay))
    assert client.move({"type": "draw"}) == "ok"
    assert len(pauses) == 2
    assert len(draws(client)) == 1


def test_a_move_that_times_out_happens_once(client, relay):
    retried = threading.Event()
    with Client(relay.url, client.code, client.token, timeout=0.3) as hasty:
        trouble(
            relay,
            lambda request: relay.forward(request) and retried.wait(20) and None,
            lambda request: retried.set() or relay.forward(request),
        )
        assert hasty.move({"type": "draw"}) == "ok"
    assert retried.is_set()
    assert len(draws(client)) == 1


def test_opening_joining_and_leaving_survive_a_lost_reply(relay, pauses):
    trouble(relay, *[lose_reply(relay), relay.forward] * 3)
    with Client.open(relay.url) as host, Client.join(relay.url, host.code, "Me") as player:
        assert [seated["id"] for seated in player.view["players"]] == [player.player]
        player.leave()
        assert host.request("GET")["players"] == []
    assert len(pauses) == 3


def test_429_and_503_are_retried_with_one_key_and_no_sooner_than_asked(client, relay, pauses):
    trouble(
        relay,
        problem(429, "rate_limited", **{"Retry-After": 3}),
        problem(503, "store_unavailable", **{"Retry-After": 1}),
        lambda request: Reply(502, b"<html>"),
    )
    assert client.move({"type": "draw"}) == "ok"
    assert [int(pause) for pause in pauses] == [3, 1, 0]
    assert len({request.headers["Idempotency-Key"] for request in relay.requests[-4:]}) == 1


def test_it_backs_off_and_gives_up_when_its_patience_ends(client, relay, pauses):
    relay.answer = problem(503, "store_unavailable")
    with pytest.raises(Unreachable, match=r"within 60 s\. Last: 503"):
        client.poll()
    assert 58 <= sum(pauses) <= 60
    assert len(pauses) < 70


def test_events_that_are_gone_are_skipped(client, relay):
    client.move({"type": "draw"})
    trouble(relay, problem(410, "too_far_behind"))
    assert client.poll() == []
    client.move({"type": "pass", "card": client.view["you"]["hand"][0]})
    assert client.poll()[0]["type"] == "card_passed"


def test_a_move_waits_for_a_server_that_was_killed(start_server):
    server = start_server()
    with Client.open(server.url, **GAME, sandbox={"clock": "manual"}) as client, ThreadPoolExecutor() as pool:
        server.kill()
        moving = pool.submit(client.move, {"type": "draw"})
        server.start()
        assert moving.result() == "ok"
        assert len(draws(client)) == 1


@pytest.mark.parametrize(
    ("table", "strategy"),
    [
        ({**SUDDEN_DEATH, "preset": "family", "options": {"word": "S", "peek": True}}, spoons_strategy),
        ({**GAME, "game": "spit", "bots": ["easy"], "options": {"max_rounds": 1}}, spit_strategy),
    ],
)
def test_play_finishes_a_game_whatever_the_strategy_does_to_its_view(relay, table, strategy):
    def vandal(view):
        move = strategy(view)
        view["you"].clear()
        view.clear()
        return move

    with Client.open(relay.url, **table) as client:
        assert client.play(vandal)["status"] == "finished"
    assert "player_away" not in {event["type"] for event in relay.history()}


def test_play_returns_though_the_next_game_starts_at_once(relay):
    with Client.open(relay.url, **SUDDEN_DEATH, room={"auto_start": True}) as client:
        client.api.rename_player(client.code, client.player, ready=True)
        view = client.play(spoons_strategy)
        assert (view["game_number"], view["status"]) == (2, "playing")
        assert client.api.get_scorecard(client.code, game=1)["winner"]


def test_play_drops_a_move_that_the_table_overtook(client, relay):
    def overtaken_once(view):
        if not overtaken:
            overtaken.append(client.request("POST", "draw"))
        return spoons_strategy(view)

    overtaken = []
    assert client.play(overtaken_once)["status"] == "finished"


def test_play_raises_an_illegal_move(client):
    with pytest.raises(Refused, match="draw_first"):
        client.play(lambda view: {"type": "pass", "card": "KD"})


def test_play_asks_a_waiting_strategy_again_each_second(client):
    def waits(view):
        asked.append(view["now"])
        return spoons_strategy(view) if len(asked) > 2 else None

    asked = []
    client.play(waits)
    assert [moment - asked[0] for moment in asked[:3]] == [0, 1000, 2000]


def test_a_poll_returns_every_event_up_to_its_view_however_many_pages_they_take(client, relay):
    def one_event_a_page(request):
        page = json.loads(relay.forward(request).body)
        return Reply(200, json.dumps({**page, "events": page["events"][:1], "seq": page["events"][0]["seq"]}).encode())

    client.move({"type": "draw"})
    client.move({"type": "pass", "card": "2C"})
    relay.answer = one_event_a_page
    events = client.poll()
    assert [event["type"] for event in events[:2]] == ["card_drawn", "card_passed"]
    assert events[-1]["seq"] == client.view["seq"]


def test_acknowledging_polls_without_waiting_and_loses_no_event(client, relay):
    client.move({"type": "draw"})
    seq, answer = client.poll()[-1]["seq"], threading.Event()
    trouble(relay, lambda request: answer.wait(20) and relay.forward(request))
    client.acknowledge()
    until(lambda: f"events?after={seq}&" in relay.requests[-1].path)
    client.move({"type": "pass", "card": "2C"})
    answer.set()
    assert client.poll()[0]["type"] == "card_passed"


def test_the_time_that_a_strategy_thinks_is_no_part_of_its_round_trip(server):
    def thinks(view):
        time.sleep(thinking_ms / 1000)
        if next(turns) == 4:
            raise StopIteration
        return spoons_strategy(view)

    thinking_ms, turns = 300, itertools.count()
    with Client.open(server.url, **GAME, sandbox={"seed": 1}) as client:
        with pytest.raises(StopIteration):
            client.play(thinks)
        assert client.api.get_presence(client.code)["players"]["p1"]["rtt_ms"] < thinking_ms
