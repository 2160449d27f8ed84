"""Webhooks from real servers to a receiver on loopback."""

import re
import ssl
from contextlib import closing
from datetime import datetime

import msgspec
import pytest
from standardwebhooks import Webhook

from spoons_api.runtime.webhook_messages import Message
from spoons_api.runtime.webhooks import DELIVERIES_AT_ONCE, pause_ms, retry_after_ms
from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.hasty import PROMPT_REMINDERS, serve_hastily
from tests.support.logs import append, entry
from tests.support.observing import metric
from tests.support.processes import Server, self_signed, until
from tests.support.receiver import SECRET, Receiver
from tests.support.redis_groups import ask

TOLD = ("game_started", "round_ended", "result_corrected", "game_over", "table_closed")

on_both_stores = pytest.mark.parametrize("store_url", ["sqlite", "redis_server"], indirect=True)


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with Receiver() as receiver, Server(tmp_path_factory.mktemp("webhooks"), **receiver.settings) as server:
        yield server, receiver


@pytest.fixture
def shared(pair):
    """A server and its receiver, for tests that need no setting and leave no message waiting."""
    pair[1].deliveries.clear()
    return pair


def report(table, number, loser, **body):
    if number > 1:
        table.post("host", "deal", round=number).ok()
    table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser, **body}).ok()


def real_spoons(api, **body):
    return api.open(3, True, options={"spoons": "table", "word": "X"}, sandbox={"clock": "manual"}, **body)


@on_both_stores
def test_an_evening_is_told_in_order_as_a_spectator_sees_it(start_server, store_url, receiver):
    api = Api(start_server(store=store_url, **receiver.settings).port)
    table = real_spoons(api, room={"title": "Zoë's 🥄", "data": {"league": 7}})
    socket, room = table.socket(after=0), table.view()["room"]
    report(table, 1, "p1")
    report(table, 1, "p2", correct=True)
    report(table, 2, "p1")
    for command in ("rematch", "start"):
        table.post("host", command).ok()
    table.request("DELETE", "host").ok()
    seen = []
    while not seen or seen[-1]["type"] != "table_closed":
        seen += socket.next("events")["events"]

    payloads = receiver.taken_through("table_closed", table.id)
    assert [payload["data"]["event"] for payload in payloads] == [event for event in seen if event["type"] in TOLD]
    assert {payload["type"] for payload in payloads} == set(TOLD)
    assert [payload["data"]["game_number"] for payload in payloads] == [1] * (len(payloads) - 2) + [2, 2]
    for payload in payloads:
        event = payload["data"]["event"]
        assert (payload["type"], payload["data"]["room"]) == (event["type"], room)
        assert round(datetime.fromisoformat(payload["timestamp"]).timestamp() * 1000) == event["at"]
    assert [one.path for one in receiver.deliveries] == ["/hook?from=spoons"] * len(payloads)
    until(lambda: metric(api, "spoons_webhooks_total", outcome="delivered") == len(payloads))
    assert metric(api, "spoons_webhook_delay_seconds_count") == len(payloads)


def test_a_game_of_computers_is_told_without_a_card_that_a_spectator_is_not_shown(shared):
    server, receiver = shared
    api = Api(server.port)
    options, sandbox = {"word": "X", "peek": True}, {"seed": 1, "clock": "manual"}
    table = api.open(bots=["expert"] * 3, start=True, options=options, sandbox=sandbox)
    until(lambda: table.advance(60_000)["status"] == "finished")
    told = [payload["data"]["event"] for payload in receiver.taken_through("game_over", table.id)]
    assert told == [event for event in table.events(None) if event["type"] in TOLD]


def test_the_receiver_in_the_docs_takes_a_real_delivery_and_refuses_a_changed_one(shared, monkeypatch, capsys):
    server, receiver = shared
    table = real_spoons(Api(server.port))
    report(table, 1, "p1")
    report(table, 2, "p2")
    receiver.taken_through("game_over", table.id)
    monkeypatch.setenv("SPOONS_WEBHOOK_SECRET", SECRET)
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/webhooks.md").read_text(), re.DOTALL)
    exec(code, names := {"__name__": "receiver"})
    client, last = names["app"].test_client(), receiver.deliveries[-1]
    for body, status in ((last.body, 204), (last.body.replace(b'"p3"', b'"p1"'), 400)):
        assert client.post("/spoons", data=body, headers=dict(last.headers)).status_code == status
    assert capsys.readouterr().out == f"{last.id} p3 won\n"


@pytest.mark.parametrize("status", [500, 307])
def test_a_refused_message_is_sent_again_with_its_id_and_the_next_waits_for_it(shared, status):
    server, receiver = shared
    api, receiver.status = Api(server.port), status
    failed = metric(api, "spoons_webhooks_total", outcome="failed")
    table = real_spoons(api)
    report(table, 1, "p1")
    until(lambda: metric(api, "spoons_webhooks_total", outcome="failed") > failed)
    receiver.status = 204
    assert [one["type"] for one in receiver.taken_through("round_ended", table.id)] == ["game_started", "round_ended"]
    *firsts, second = receiver.deliveries
    assert len(firsts) > 1 and len({(one.id, one.body) for one in firsts}) == 1 and second.id != firsts[0].id
    assert "/elsewhere" not in [one.path for one in receiver.deliveries]
    assert firsts[1].at - firsts[0].at >= 0.99
    assert "receiver is failing" in server.output and "/hook" not in server.output


def test_pauses_double_from_a_second_to_ten_minutes():
    assert [pause_ms(failures) for failures in (0, 1, 2, 9, 10, 5000)] == [1000, 2000, 4000, 512_000, 600_000, 600_000]


@pytest.mark.parametrize(
    ("header", "ms"),
    [
        ("120", 120_000),
        (" 1.5 ", 1500),
        ("Thu, 01 Jan 1970 00:01:00 GMT", 50_000),
        ("Thursday, 01-Jan-70 00:01:00 GMT", 50_000),
        ("Thu Jan  1 00:01:00 1970", 50_000),
        ("Thu, 01 Jan 1970 00:00:01 GMT", 0),
        *((malformed, 0) for malformed in ("", "-5", "soon", "nan", "1e999", "²", "9" * 400)),
    ],
    ids=lambda value: str(value)[:32],
)
def test_retry_after_is_seconds_or_a_date(header, ms):
    assert retry_after_ms(header, now=10) == ms


@on_both_stores
def test_retry_after_is_honoured_and_a_new_message_does_not_cut_it_short(start_server, store_url, receiver):
    receiver.status, receiver.retry_after = 429, "3"
    table = real_spoons(Api(start_server(store=store_url, **receiver.settings).port))
    until(lambda: receiver.deliveries)
    receiver.status = 204
    report(table, 1, "p1")
    receiver.taken_through("round_ended", table.id)
    refused, taken, _ = receiver.deliveries
    assert taken.id == refused.id and taken.at - refused.at >= 2.99


def test_each_of_several_secrets_signs(start_server, receiver):
    newer = "whsec_" + "b" * 32
    table = real_spoons(Api(start_server(**receiver.settings | {"webhook_secret": f"{newer}, {SECRET},"}).port))
    [payload] = receiver.taken_through("game_started", table.id)
    assert Webhook(newer).verify(receiver.deliveries[0].body, dict(receiver.deliveries[0].headers)) == payload


def leave_waiting(store_url, ages_by_table):
    """Stores a message for each age, in hours, as if a receiver had been down for that long. None is a damaged one."""

    def message(table, number, hours):
        payload = msgspec.Raw(msgspec.json.encode({"type": f"{hours} hours", "data": {"table": table}}))
        stored_at = store.clock.running_time() - (hours or 0) * 3_600_000
        return b"noise" if hours is None else msgspec.json.encode(Message(f"{table}-{number}", stored_at, payload))

    with closing(open_store(store_url)) as store, pytest.MonkeyPatch.context() as patch:
        patch.setattr("spoons_api.store.redis.appending.SETTLED_MS", 0)
        store.check()
        appends = [
            append(table, NO_ENTRY, entry(1), 1, messages=[message(table, *one) for one in enumerate(ages)])
            for table, ages in ages_by_table.items()
        ]
        assert store.log.append(appends) == [True] * len(appends)


@on_both_stores
def test_a_message_is_tried_for_90_days_and_a_damaged_one_holds_up_no_other(start_server, store_url, receiver):
    leave_waiting(store_url, {"BBBBBB": [91 * 24, None, 89 * 24, 25]})
    receiver.status = 500
    api = Api(start_server(store=store_url, **receiver.settings).port)
    until(lambda: metric(api, "spoons_webhooks_total", outcome="failed"))
    receiver.status = 204
    assert [one["type"] for one in receiver.taken_through("25 hours", "BBBBBB")] == [f"{89 * 24} hours", "25 hours"]
    assert metric(api, "spoons_webhooks_total", outcome="given_up") == 2


@on_both_stores
def test_a_long_backlog_is_tried_at_a_bounded_rate_and_then_delivered_in_order(start_server, store_url, receiver):
    tables = [f"T{number}" for number in range(200)]
    leave_waiting(store_url, dict.fromkeys(tables, (2, 1)))
    receiver.status = 503
    start_server(store=store_url, **receiver.settings)
    until(lambda: len(receiver.deliveries) > 3 * DELIVERIES_AT_ONCE)
    receiver.status = 204
    failed = [one.at for one in receiver.deliveries if one.status == 503]
    assert failed[3 * DELIVERIES_AT_ONCE] - failed[0] >= 2
    until(lambda: len(receiver.deliveries) >= 400 and sum(one.status == 204 for one in receiver.deliveries) == 400, 60)
    taken = [one.id for one in receiver.deliveries if one.status == 204]
    assert all(taken.index(f"{table}-0") < taken.index(f"{table}-1") for table in tables)


def test_a_reminder_that_redis_refuses_and_then_a_kill_lose_no_message(start_server, redis_server, receiver):
    server = start_server(command=serve_hastily(PROMPT_REMINDERS), store=redis_server.url, **receiver.settings)
    table = real_spoons(Api(server.port))
    until(lambda: receiver.deliveries and not ask(redis_server, "EXISTS", "spoons:{home}:deliveries"))
    receiver.status = None
    ask(redis_server, "ACL", "SETUSER", "default", "-zadd")
    result = ("PUT", "host", "rounds/1/result", {"loser": "p1"})
    assert table.request(*result).problem == (503, "store_unavailable")
    server.kill()
    ask(redis_server, "ACL", "SETUSER", "default", "+zadd")
    receiver.status = 204
    server.start()
    table.request(*result).ok()
    assert [one["type"] for one in receiver.taken_through("round_ended", table.id)] == ["game_started", "round_ended"]


def test_a_message_is_given_up_when_a_table_would_no_longer_be_kept_and_the_next_goes_out(start_server, receiver):
    receiver.status = 500
    server = start_server(keep_finished_seconds=1, **receiver.settings)
    api = Api(server.port)
    table = real_spoons(api)
    until(lambda: metric(api, "spoons_webhooks_total", outcome="given_up") == 1)
    receiver.status = 204
    report(table, 1, "p1")
    assert [one["type"] for one in receiver.taken_through("round_ended", table.id)] == ["round_ended"]
    assert f"{receiver.deliveries[0].id}: it answered 500" in server.output


@on_both_stores
def test_a_receiver_that_hangs_delays_no_play_and_a_kill_meanwhile_loses_nothing(start_server, store_url, receiver):
    receiver.status = None
    command = serve_hastily(PROMPT_REMINDERS | {"runtime.webhooks.LEASE_MS": 1000})
    server = start_server(command=command, store=store_url, **receiver.settings)
    table = real_spoons(Api(server.port))
    [hanging] = until(lambda: receiver.deliveries[:1])
    report(table, 1, "p1")
    table.request("DELETE", "host").ok()
    server.kill()
    receiver.status = 204
    server.start()
    told = receiver.taken_through("table_closed", table.id)
    assert [payload["type"] for payload in told] == ["game_started", "round_ended", "table_closed"]
    assert next(one.id for one in receiver.deliveries if one.status) == hanging.id


def test_a_receiver_that_never_answers_is_tried_again(start_server, receiver):
    receiver.status = None
    server = start_server(command=serve_hastily({"runtime.webhooks.ANSWER_SECONDS": 0.3}), **receiver.settings)
    table = real_spoons(Api(server.port))
    until(lambda: receiver.deliveries)
    receiver.status = 204
    receiver.taken_through("game_started", table.id)


@pytest.mark.parametrize("store_url", ["cluster"], indirect=True)
def test_nodes_that_write_at_one_table_in_turn_tell_each_thing_once_and_in_order(start_server, store_url, receiver):
    nodes = [Api(start_server(store=store_url, **receiver.settings).port) for _ in range(2)]
    table = nodes[0].open(3, True, options={"spoons": "table", "word": "ABCDEFGH"}, sandbox={"clock": "manual"})
    for number in range(1, 13):
        report(table.via(nodes[number % 2]), number, f"p{number % 3 + 1}")
    table.request("DELETE", "host").ok()
    told = receiver.taken_through("table_closed", table.id)
    assert [payload["data"]["event"].get("round") for payload in told] == [None, *range(1, 13), None]
    assert len(receiver.deliveries) == len(told)


@pytest.mark.parametrize("trusted", [True, False])
def test_over_https_only_a_trusted_receiver_is_told_and_it_gets_the_urls_login(start_server, tmp_path, trusted):
    certificate, key = self_signed(tmp_path)
    tls, receiver = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Receiver()
    tls.load_cert_chain(certificate, key)
    receiver.server.socket = tls.wrap_socket(receiver.server.socket, server_side=True)
    settings = receiver.settings | {"webhook_url": receiver.url.replace("http://", "https://app:p%40ss@") + "%2Fé"}
    with receiver:
        server = start_server(env={"SSL_CERT_FILE": str(certificate)} if trusted else {}, **settings)
        table = real_spoons(Api(server.port))
        if trusted:
            receiver.taken_through("game_started", table.id)
            assert receiver.deliveries[0].headers["Authorization"] == "Basic YXBwOnBAc3M="
            assert receiver.deliveries[0].path == "/hook?from=spoons%2F%C3%A9"
        else:
            until(lambda: "SSLCertVerificationError" in server.output)
            assert receiver.deliveries == []


def test_a_corrected_winner_lists_even_a_player_whom_the_table_has_forgotten(start_server, receiver):
    server = start_server(command=serve_hastily({"engine.evolvers.people.PEOPLE_REMEMBERED": 0}), **receiver.settings)
    table = real_spoons(Api(server.port))
    report(table, 1, "p1")
    report(table, 2, "p2")
    table.request("DELETE", "p3", "players/p3").ok()
    table.post("host", "rematch").ok()
    table.request("PUT", "host", "games/1/winner", {"player": "p1"}).ok()
    table.request("DELETE", "host").ok()
    *_, corrected, _ = receiver.taken_through("table_closed", table.id)
    assert (corrected["type"], corrected["data"]["event"]["winner"]) == ("game_over", "p1")
    assert [player["name"] for player in corrected["data"]["players"]] == ["Player 1", "Player 2", "Player 3"]
