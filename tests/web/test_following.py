"""The long poll and the WebSocket."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import raw
from tests.support.api import Socket
from tests.support.engine import NINES, ODD_HANDS


def types(events):
    return [event["type"] for event in events]


def false_grabs(table, count):
    for _ in range(count):
        number = table.view()["round"]["number"]
        table.post(f"p{number % 3 + 1}", "grab", round=number).ok()
        table.post("host", "deal").ok()


def test_a_long_poll_returns_with_the_next_event_and_the_view(api):
    table = api.dealt(*ODD_HANDS[:3], stock="KS")
    seq = table.view("p1")["seq"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(table.get, "p1", f"events?after={seq}&wait=999")
        assert table.get("p1", f"events?after={seq}&wait=0.2")["events"] == []
        assert not waiting.done()
        table.post("p1", "draw").ok()
        page = waiting.result().ok()
    assert [(event["seq"], event["card"]) for event in page["events"]] == [(seq + 1, "KS")]
    assert page["seq"] == page["table"]["seq"] == seq + 1


def test_a_players_count_includes_what_a_spectator_saw_before_they_joined(api):
    table = api.open(2)
    assert table.join("Third")["table"]["seq"] == 3
    assert [event["seq"] for event in table.events("p3")] == [1, 2, 3]


def test_the_current_round_and_the_one_before_can_be_resumed_and_older_is_gone(api):
    table = api.dealt(*ODD_HANDS[:3])
    false_grabs(table, 1)
    assert table.events("p1", 0)[0]["seq"] == 1
    false_grabs(table, 1)
    assert table.get("p1", "events?after=0").problem == (410, "too_far_behind")
    oldest = table.get("p1", "events")["events"][0]
    assert (oldest["type"], oldest["round"]) == ("round_dealt", 2)
    assert table.events("p1", oldest["seq"] - 1)[0] == oldest
    assert table.socket("p1", after=0).receive()["type"] == "snapshot"


def test_a_long_round_comes_in_pages_of_a_thousand_or_in_one_frame(api):
    table = api.dealt(NINES, *ODD_HANDS[:2], stock="KS")
    sockets = {player: table.socket(player, views=False) for player in ("p1", "p2", "p3")}
    for _ in range(180):
        sockets["p1"].send(type="draw")
        card = sockets["p1"].until("reply")[-2]["events"][-1]["card"]
        for socket in sockets.values():
            assert socket.move("pass", card=card)["result"] == "ok"
    first = table.get("p2", "events?after=0").ok()
    rest = table.events("p2", first["seq"])
    assert (first["seq"], rest[-1]["seq"]) == (1000, first["table"]["seq"])
    assert [event["seq"] for event in first["events"] + rest] == list(range(1, rest[-1]["seq"] + 1))
    assert table.socket("p2", after=0).receive()["events"] == first["events"] + rest


def test_a_socket_starts_with_a_snapshot_or_with_what_it_missed(api):
    table = api.dealt(*ODD_HANDS[:3])
    view = table.view("p1")
    assert table.socket("p1").receive() == {"type": "snapshot", "table": view}
    assert table.socket("p1", after=view["seq"] + 1).receive() == {"type": "snapshot", "table": view}
    assert table.socket("p1", after=view["seq"]).receive() == {"type": "events", "events": [], "table": view}
    missed = table.socket("p1", after=view["seq"] - 2, views=False).receive()
    assert (set(missed), types(missed["events"])) == ({"type", "events"}, ["game_started", "round_dealt"])


def test_a_reply_follows_the_events_that_its_move_caused_and_all_of_a_players_sockets_hear_them(api):
    table = api.dealt(*ODD_HANDS[:3], stock="KS")
    one, other = table.socket("p1"), table.socket("p1")
    seq = other.next("snapshot")["table"]["seq"]
    one.send(type="DRAW", id={"any": ["json"]})
    _, events, reply = one.until("reply")
    assert reply == {"type": "reply", "id": {"any": ["json"]}, "result": "ok", "seq": seq + 1}
    assert (events["events"][0]["card"], events["table"]) == ("KS", table.view("p1"))
    assert other.receive() == events


def test_bad_frames_get_errors_in_order_and_the_socket_stays_open(api):
    socket = api.dealt(*ODD_HANDS[:3]).socket("p1")
    deep = "[" * 500 + "]" * 500
    frames = {
        "{": "bad_json",
        "[]": "bad_json",
        b"{}": "bad_json",
        "{}": "invalid",
        '{"type": []}': "invalid",
        '{"type": "hello"}': "invalid",
        '{"type": "start"}': "invalid",
        '{"type": "pass"}': "invalid",
        '{"type": "draw", "key": 7}': "invalid",
        f'{{"type": "draw", "id": {deep}}}': "invalid",
        f'{{"type": "pass", "card": {deep}}}': "invalid",
        '{"type": "pass", "card": "2C"}': "draw_first",
    }
    for frame in frames:
        socket.connection.send(frame)
    assert [socket.next("reply")["error"]["code"] for _ in frames] == list(frames.values())
    socket.connection.send(['{"type":', ' "draw"}'])
    assert socket.next("reply")["result"] == "ok"


def test_frames_mean_the_same_however_they_are_cut_into_packets(api):
    table = api.dealt(*ODD_HANDS[:3])
    socket = raw.RawSocket(api.port, table.path)  # A library would answer a ping in the middle of a cut frame.
    socket.send(raw.frame({"type": "hello", "token": table.tokens["p1"]}))
    socket.next("snapshot")
    other = table.socket("p2")
    decoy = raw.frame({"type": "draw"})
    first, second = (raw.frame({"type": "back", "id": n}) for n in (1, 2))
    # A binary frame, masked with zeros, whose payload looks like a whole text frame.
    packets = [
        first[:1],
        first[1:2],
        first[2:] + second[:7],
        second[7:],
        bytes([0x82, 0x80 + len(decoy), 0, 0, 0, 0]),
        decoy,
        first,
    ]
    for packet in packets:
        socket.send(packet)
        other.move("back")  # By its reply, the server has read the packet.
    replies = [socket.next("reply") for _ in range(4)]
    assert [(reply["id"], "error" in reply) for reply in replies] == [(1, False), (2, False), (None, True), (1, False)]
    socket.close()


@pytest.mark.parametrize(("who", "code"), [(None, "bad_token"), ("host", "players_only")])
def test_only_players_move_over_a_socket(api, who, code):
    assert api.dealt(*ODD_HANDS[:3]).socket(who).move("draw", id=1)["error"]["code"] == code


def test_a_ping_gets_a_heartbeat_by_the_tables_clock(api):
    table = api.dealt(*ODD_HANDS[:3])
    view = table.advance(1234)
    socket = table.socket("host")
    socket.send(type="ping")
    assert socket.next("heartbeat") == {"type": "heartbeat", "seq": view["seq"], "now": view["now"]}


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ("nonsense", 4400),
        ({"type": "draw"}, 4400),
        ({"type": "hello", "after": "3"}, 4400),
        ({"type": "hello", "token": "wrong"}, 4401),
        ({"type": "hello", "token": "x" * 20_000}, 1009),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_hello_closes_the_socket_with_its_own_code(api, first, code):
    socket = Socket(api.port, api.open().path)
    socket.connection.send(json.dumps(first))
    assert socket.close_code() == code


def test_a_socket_to_no_table_is_closed_with_4404(api):
    table = api.open()
    table.request("DELETE", "host")
    assert table.socket().close_code() == Socket(api.port, "/v1/tables/nonsense").close_code() == 4404


class Seat:
    """A socket client that plays to win, and keeps every event that it is sent."""

    def __init__(self, table, player):
        self.table, self.player, self.events = table, player, []
        self.socket = table.socket(player, after=0)

    def hear(self, until):
        for frame in self.socket.until(until):
            assert frame["type"] != "snapshot"
            if frame["type"] == "events":
                self.events += frame["events"]
                self.view = frame["table"]

    def catch_up(self):
        self.socket.send(type="back")  # Harmless, and its reply comes after all that was sent before.
        self.hear("reply")

    def drop(self):
        self.socket.connection.close_socket()
        self.socket = None

    def take_turn(self, chance):
        self.socket = self.socket or self.table.socket(self.player, after=self.events[-1]["seq"])
        self.catch_up()
        you = self.view["you"]
        if you["can"]:
            ranks = [card[:-1] for card in you["hand"]]
            worst = min(you["hand"], key=lambda card: (ranks.count(card[:-1]), chance.random()))
            fields = {"card": worst} if you["can"][-1] == "pass" else {}
            self.socket.send(type=you["can"][-1], round=self.view["round"]["number"], **fields)
            self.hear("reply")


def test_four_sockets_play_a_whole_game_and_the_one_that_keeps_dropping_misses_nothing(api):
    options = {"word": "AB", "next_round_ms": 0}
    table = api.open(4, True, options=options, sandbox={"seed": 5, "clock": "manual"})
    seats, steady_twin = [Seat(table, f"p{n}") for n in range(1, 5)], Seat(table, "p3")
    chance, drops = random.Random(1), 0
    while table.advance(100)["status"] != "finished":
        for seat in seats:
            seat.take_turn(chance)
        if chance.random() < 0.3:
            seats[2].drop()
            drops += 1
    for seat in (*seats, steady_twin):
        seat.take_turn(chance)
        assert [event["seq"] for event in seat.events] == list(range(1, seat.view["seq"] + 1))
        assert seat.events[-1]["type"] == "game_over"
    assert seats[2].events == steady_twin.events
    assert drops > 20
