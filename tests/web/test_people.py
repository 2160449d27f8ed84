"""The people at a table, and their host: on SQLite, and on Redis with the two ends on different nodes."""

import base64
import io
import json
import sqlite3
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import NamedTuple
from unittest.mock import ANY

import pytest
import segno

from spoons_api.store import open_store
from tests.support import programs
from tests.support.api import Api
from tests.support.clocked import Clock, clocked_server
from tests.support.engine import ODD_HANDS, spoons_deal
from tests.support.observing import waiting_poll
from tests.support.processes import Redis, Server, until

MANUAL = {"clock": "manual"}
PLAIN_ROOM = {
    "title": None,
    "locked": False,
    "max_players": None,
    "auto_start": False,
    "host_claim_ms": None,
    "chat": "off",
    "data": {},
    "listed": False,
    "private": False,
}


class Site(NamedTuple):
    servers: list[Server]
    near: Api
    far: Api

    def entries(self, table):
        if url := self.servers[0].env.get("SPOONS_STORE"):
            with closing(open_store(url)) as store:
                return len(store.log.read(table.id, 1))
        with closing(sqlite3.connect(self.servers[0].folder / "spoons.db")) as db:
            return db.execute("SELECT count(*) FROM entries WHERE table_id = ?", (table.id,)).fetchone()[0]


@pytest.fixture(scope="module", params=["sqlite", "two nodes on redis"])
def site(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("people"), [{}]
    with ExitStack() as stack:
        if request.param != "sqlite":
            programs.require("redis-server", "valkey-server")
            settings = [{"store": stack.enter_context(Redis(folder / "redis")).url}] * 2
        servers = [stack.enter_context(clocked_server(folder, listeners_per_token=1, **one)) for one in settings]
        yield Site(servers, Api(servers[0].port), Api(servers[-1].port))
        assert all('File "' not in server.output for server in servers)


def change_room(table, **room):
    return table.request("PATCH", "host", body={"room": room})


def change_player(table, player, **body):
    return table.request("PATCH", player, f"players/{player}", body)


def listening(table, who=None):
    socket = table.socket(who)
    socket.next("snapshot")
    return socket


def heard(socket):
    """The events of the next frame, without their numbers and moments."""
    events = socket.next("events")["events"]
    return [{name: value for name, value in event.items() if name not in ("seq", "at")} for event in events]


def redeem(table, code, key=None):
    return table.post(None, "transfers/redeem", key, code=code)


def test_the_room_is_merged_at_any_time_and_its_data_replaced_whole(site):
    assert site.near.open().view()["room"] == PLAIN_ROOM
    table = site.near.open(3, True, room={"title": " Friday\u00a0 night ", "data": {"a": 1}}, sandbox=MANUAL)
    socket = listening(table.via(site.far))
    change_room(table, chat="Text", data={"b": [None, 1.5, "é"]}).ok()
    frame = socket.next("events")
    assert [event["type"] for event in frame["events"]] == ["table_changed"]
    expected = {"title": "Friday night", "chat": "text", "data": {"b": [None, 1.5, "é"]}}
    assert frame["table"]["room"] == PLAIN_ROOM | expected
    assert table.request("PATCH", "p1", body={"room": {"locked": True}}).problem == (403, "host_only")


def test_null_clears_what_can_be_null_and_leaves_the_rest(site):
    kept = {"locked": True, "auto_start": True, "chat": "emoji", "data": {"a": 1}, "listed": True}
    table = site.near.open(room={"title": "T", "max_players": 4.0, "host_claim_ms": 5e3, **kept})
    before = table.view()
    assert (before["room"]["max_players"], before["room"]["host_claim_ms"]) == (4, 5000)
    for body in ({"room": None}, {"room": {}}, {"room": {"chat": ""}}):
        assert table.request("PATCH", "host", body=body)["table"]["seq"] == before["seq"]
    assert change_room(table, **dict.fromkeys(PLAIN_ROOM))["table"]["room"] == PLAIN_ROOM | kept
    joined = site.near.open().join("Ash", program=None, data=None)["table"]["players"][0]
    assert (joined["ready"], joined["program"], joined["data"]) == (False, False, {})


def test_a_bad_room_is_refused_by_its_field(site):
    table = site.near.open()
    change_room(table, title="👨‍👩‍👧" * 60, data={"a": "x" * 1016}, host_claim_ms=600_000).ok()
    faults = [("title", "x" * 61), ("title", "a\nb"), ("title", 5), ("locked", "true"), ("chat", "video")]
    faults += [("max_players", 0), ("host_claim_ms", 4999), ("host_claim_ms", 600_001), ("colour", "red")]
    faults += [("data", []), ("data", {"a": "x" * 1017}), ("data", json.loads('{"a":' * 40 + "1" + "}" * 40))]
    for field, value in faults:
        answer = change_room(table, **{field: value})
        assert (answer.problem, [*answer.body["errors"]]) == ((422, "invalid"), [f"room.{field}"])


def test_a_table_can_be_locked_and_limited(site):
    table = site.near.open(1, room={"max_players": 2})
    change_room(table, locked=True).ok()
    assert table.via(site.far).post(None, "players", name="Pest").problem == (409, "table_locked")
    table.post("host", "players", bot="easy").ok()
    change_room(table, locked=False).ok()
    assert table.via(site.far).post(None, "players", name="Late").problem == (409, "table_full")


def test_a_player_has_ready_program_and_data(site):
    table = site.near.open(1)
    joined = table.join("Script", program=True, data={"hat": 1})["table"]["players"][1]
    assert (joined["kind"], joined["program"], joined["data"]) == ("human", True, {"hat": 1})
    socket = listening(table.via(site.far))
    change_player(table, "p2", name="Kit", ready=True, data={"cap": 2}).ok()
    assert heard(socket) == [
        {"type": "player_renamed", "player": "p2", "name": "Kit"},
        {
            "type": "player_changed",
            "player": "p2",
            "ready": True,
            "data": {"cap": 2},
            "sitting_out": False,
            "host": False,
        },
    ]
    kept = change_player(table, "p2", name=None, ready=False, data=None)["table"]["players"][1]
    assert (kept["name"], kept["ready"], kept["data"]) == ("Kit", False, {"cap": 2})
    change_player(table, "p2", data={"a": "x" * 504}).ok()
    assert [*change_player(table, "p2", data={"a": "x" * 505}).body["errors"]] == ["data"]
    assert change_player(table, "p2").problem == (422, "invalid")
    assert table.request("PATCH", "p1", "players/p2", {"ready": True}).problem == (403, "host_only")


def test_the_countdown_reaches_every_screen_and_starts_the_game(site):
    table = site.near.open(3, room={"auto_start": True}, sandbox=MANUAL)
    assert change_player(table, "p1", ready=True)["table"]["starts_at"] is None
    socket = listening(table.via(site.far), "p3")
    view = change_player(table, "p2", ready=True)["table"]
    assert view["starts_at"] == view["now"] + 15_000 == socket.next("events")["table"]["starts_at"]
    assert table.advance(14_999)["status"] == "lobby"
    table.advance(1)
    view = socket.next("events")["table"]
    assert (view["status"], view["starts_at"], len(view["you"]["hand"])) == ("playing", None, 4)
    assert not any(player["ready"] for player in view["players"])


def test_a_watcher_gets_a_seat_between_games_that_start_by_themselves(site):
    table = site.near.open(3, True, room={"auto_start": True}, options={"word": "X"}, sandbox={**MANUAL, "seed": 1})
    for number in (1, 2):
        assert table.post(None, "players", name="Late").problem == (409, "already_started")
        table.post("host", "deal", round=number).ok()
        table.post(f"p{number}", "grab", round=number).ok()
    key = str(uuid.uuid4())
    first, again = (table.via(node).join("Late", key=key) for node in (site.near, site.far))
    assert (first["player"], first["table"]["status"], first["token"]) == ("p4", "lobby", again["token"])
    assert table.get("p4", "standings")["games"][0]["places"] == {"p3": 1, "p2": 2, "p1": 3}


def test_chat_goes_by_http_and_by_frame_and_is_said_once(site):
    table = site.near.open(2)
    socket = listening(table.via(site.far), "p2")
    assert table.post("p1", "say", text="🥄").problem == (409, "not_allowed")
    assert socket.move("say", text="🥄")["error"]["code"] == "not_allowed"
    change_room(table, chat="emoji").ok()
    assert [*socket.move("say", text="hello")["error"]["errors"]] == ["text"]
    assert socket.move("say", key="once", text="👍🏽")["result"] == "ok"
    assert table.post("p2", "say", "once", text="👍🏽").headers["Idempotent-Replayed"] == "true"
    change_room(table, chat="text").ok()
    table.post("p1", "say", text=" <b>hi</b> ").ok()
    assert table.post("p1", "say", text="x" * 141).problem == (422, "invalid")
    said = [(event["player"], event["text"]) for event in table.events("p2") if event["type"] == "said"]
    assert said == [("p2", "👍🏽"), ("p1", "<b>hi</b>")]
    assert [table.post(who, "say", text="hi").problem[1] for who in ("host", None)] == ["players_only", "bad_token"]


@pytest.mark.slow  # It waits for a ping, which goes by real time.
def test_presence_comes_by_request_frame_and_poll_and_changes_no_seq_and_nothing_stored(site):
    table = site.near.open(2, bots=["easy"])
    far, seq, stored = table.via(site.far), table.view()["seq"], site.entries(table)
    watcher, player = table.socket(presence=True), listening(far, "p2")
    while watcher.next("presence")["presence"]["players"]["p2"]["rtt_ms"] is None:
        pass
    for presence in (table.get(None, "presence").ok(), table.get(None, "events?presence=true")["presence"]):
        assert presence["players"].keys() == {"p2", "p3"} and presence["players"]["p2"]["online"]
        assert (presence["players"]["p3"], presence["spectators"]) == ({"online": ANY, "rtt_ms": None}, 1)
    player.close()
    watcher.close()
    until(lambda: far.get(None, "presence")["spectators"] == 0)
    assert (far.view()["seq"], site.entries(table)) == (seq, stored)


def test_a_player_who_stalls_by_frame_and_by_request_has_their_card_passed_for_them(site):
    table = site.near.dealt(*ODD_HANDS[:3], idle_ms=1000)
    table.post("p1", "draw").ok()
    socket = listening(table.via(site.far), "p1")
    for back in (lambda: socket.move("back"), lambda: table.post("p1", "back").ok()) * 2:
        back()
        assert len(table.view("p1")["you"]["hand"]) == 5
        table.advance(500)
    assert [event["type"] for event in table.events(None)[-3:]] == ["player_away", "card_passed", "card_drawn"]


def test_a_transfer_moves_a_seat_once_with_its_hand(site):
    table = site.near.dealt(*ODD_HANDS[:3])
    offer, now = table.post("p2", "transfers", seat="p2"), table.view()["now"]
    code = offer["code"]
    assert (offer.status, len(code), offer["expires_at"]) == (201, 8, now + 300_000)
    assert code.isalpha() and code.isupper()
    watcher = listening(table)
    moved = redeem(table.via(site.far), f" {code[:4].lower()}-{code[4:]} ").ok()
    assert moved.keys() == {"player", "token"}
    assert heard(watcher) == [{"type": "token_replaced", "player": "p2"}]
    assert table.view(moved["token"])["you"]["hand"] == ODD_HANDS[1].split()
    assert table.get("p2").problem == (401, "bad_token")
    assert [redeem(table, wrong).problem for wrong in (code, "", "é🥄")] == [(404, "no_such_transfer")] * 3


def test_a_transfers_qr_code_is_its_url(site):
    for page, joiner in (("https://example.com/play/{id}", "#"), ("https://example.com/#/play/{id}", "&")):
        table = site.near.open(join_url=page)
        offer = table.post("host", "transfers", seat="HOST").ok()
        assert offer["url"] == f"{page.format(id=table.id)}{joiner}move={offer['code']}"
        expected = io.BytesIO()
        segno.make_qr(offer["url"], error="m").save(
            expected, "svg", scale=8, light="white", xmldecl=False, omitsize=True
        )
        assert offer["qr"] == "data:image/svg+xml;base64," + base64.b64encode(expected.getvalue()).decode()


def test_a_second_device_joins_the_host(site):
    table = site.near.open(1)
    assert table.post("p1", "transfers", seat="host").problem == (403, "host_only")
    assert table.post(None, "transfers", seat="host").problem == (401, "bad_token")
    moved = redeem(table.via(site.far), table.post("host", "transfers", seat="host")["code"]).ok()
    assert moved.keys() == {"host_token"}
    assert [table.view(token)["you"]["host"] for token in (moved["host_token"], "host")] == [True, True]


@pytest.mark.parametrize("seat", ["p1", "host"])
def test_a_transfer_and_its_redeeming_can_be_retried_on_any_node(site, seat):
    table, key = site.near.open(1), str(uuid.uuid4())
    offers = [table.via(node).post(seat, "transfers", "k", seat=seat).ok() for node in (site.near, site.far)]
    assert offers[0] == offers[1]
    moves = [redeem(table.via(node), offers[0]["code"], key).ok() for node in (site.near, site.far)]
    assert moves[0] == moves[1]
    assert redeem(table, offers[0]["code"], str(uuid.uuid4())).problem == (404, "no_such_transfer")


def test_of_many_who_redeem_one_code_at_once_one_gets_the_seat(site):
    table = site.near.open(1)
    code = table.post("p1", "transfers", seat="p1")["code"]
    with ThreadPoolExecutor(6) as pool:
        answers = [*pool.map(lambda node: redeem(table.via(node), code), [site.near, site.far] * 3)]
    assert sorted(answer.status for answer in answers) == [200] + [404] * 5


def test_a_code_is_in_no_event_record_log_line_or_file(site):
    table = site.near.open(3, True, sandbox={**MANUAL, "deals": [spoons_deal(*ODD_HANDS[:3])]})
    viewers, seq = (None, "host", "p1", "p2"), table.view()["seq"]
    codes = [table.post(who, "transfers", "k", seat=who)["code"] for who in ("p2", "p3", "host")]
    assert {table.view(who)["seq"] for who in viewers} == {seq}
    redeem(table, codes[1], str(uuid.uuid4())).ok()
    table.post("p1", "grab", round=1).ok()
    paths = ("", "events?after=0", "presence", "scorecard", "rounds/1")
    told = json.dumps([table.via(site.far).get(who, path).ok() for who in viewers for path in paths]).encode()
    files = b"".join(path.read_bytes() for path in site.servers[0].folder.rglob("*") if path.is_file())
    assert table.id.encode() in files
    assert [code for code in codes if code.encode() in told + files] == []


STOPPING = {
    "a transfer": ("p1", lambda table: redeem(table, table.post("p1", "transfers", seat="p1")["code"])["token"]),
    "a new host token": ("host", lambda table: table.post("host", "host/token")["host_token"]),
}


@pytest.mark.parametrize("how", STOPPING)
def test_a_replaced_token_closes_its_sockets_and_polls_on_every_node(site, how):
    who, replace = STOPPING[how]
    table = site.near.open(1)
    with ThreadPoolExecutor() as pool:
        for node in (site.near, site.far):
            socket = listening(table.via(node), who)
            table.tokens[who] = replace(table)
            assert socket.close_code() == 4401
            poll = waiting_poll(pool, table.via(node), who)
            table.tokens[who] = replace(table)
            assert poll.result(10).problem == (401, "bad_token")
    assert table.view(who)["you"]["host"] == (who == "host")


def test_a_host_whose_new_token_was_lost_on_the_way_gets_it_by_retrying(site):
    table, key = site.near.open(1), str(uuid.uuid4())
    watcher = listening(table)
    new = table.post("host", "host/token", key)["host_token"]
    assert heard(watcher) == [{"type": "host_token_replaced"}]
    again = table.via(site.far).post("host", "host/token", key)
    assert (again["host_token"], again.headers["Idempotent-Replayed"]) == (new, "true")
    others = [("host", str(uuid.uuid4())), ("host", None), (None, key), ("p1", key)]
    assert [table.post(who, "host/token", other).status for who, other in others] == [401, 401, 401, 403]
    table.post(new, "host/token", "short").ok()
    assert table.post("host", "host/token", key).status == table.post(new, "host/token", "short").status == 401


def test_a_host_who_is_there_or_who_never_allowed_it_is_not_replaced(site):
    table = site.near.open(1)
    assert table.post("p1", "host/claim").problem == (409, "not_allowed")
    change_room(table, host_claim_ms=5000).ok()
    assert table.via(site.far).post("p1", "host/claim").problem == (409, "host_present")
    assert [table.post(who, "host/claim").problem[1] for who in ("host", None)] == ["players_only", "bad_token"]


def test_one_player_takes_over_from_a_host_who_has_gone_but_not_from_one_who_only_listens(site):
    attended, abandoned = (site.near.open(3, room={"host_claim_ms": 5000}) for _ in range(2))
    table, clock = abandoned.via(site.far), Clock(*site.servers)
    with closing(listening(attended, "host")):
        clock.advance(6000)  # The host is online for 5 s, and then has 5 s to come back.
        assert table.post("p2", "host/claim").problem == (409, "host_present")
        clock.advance(5000)
        claimed = until(lambda: table.post("p2", "host/claim").body.get("host_token"), seconds=3)
        assert abandoned.post("p1", "host/claim").problem == (409, "host_present")
        assert attended.via(site.far).post("p1", "host/claim").problem == (409, "host_present")
    assert [event["player"] for event in table.events(None) if event["type"] == "host_claimed"] == ["p2"]
    table.post(claimed, "start").ok()
    table.post("host", "pause").ok()
