"""Under Peek, no window, hold or measure tells a covered player that a spoon has gone."""

import pytest
from websockets.frames import Opcode

from spoons_api.engine.declare.messages import Caller, Connections
from spoons_api.games.spoons.moves import Draw, Grab
from spoons_api.web.socket.pings import MOST_QUICK_PINGS
from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS, REFEREE, dealt
from tests.support.own_app import serving
from tests.support.processes import until

HANDS = (ODD_HANDS[0], NINES, *ODD_HANDS[1:3])
FAR_P4 = Connections({"p4": 600})


def look(play, player, grabs):
    play.do(player, "peek")
    if grabs:
        REFEREE.execute(play.table, Grab(round=1), Caller(player, play.now), play.now, play.log, FAR_P4)


@pytest.mark.parametrize("slowest", ["p2", "p3", "p4"])
def test_a_levelled_move_is_held_as_long_whoever_has_a_spoon(slowest):
    def held_ms(grabs):
        play = dealt(*HANDS, peek=True, level_lag=True)
        look(play, "p2", grabs)
        look(play, "p3", grabs)
        now = play.table.time
        return REFEREE.held_until(play.table, Draw(), Caller("p1", now), Connections({"p1": 20, slowest: 320})) - now

    assert held_ms(True) == held_ms(False) == 300


def test_a_long_window_opens_and_closes_unseen():
    def seen(grabs):
        play = dealt(*HANDS, peek=True)
        look(play, "p2", grabs)
        look(play, "p3", grabs)
        views = []
        for _ in range(10):
            play.wait(100)
            views.append(play.view("p1"))
        assert len(play.table.current.holders) == 2 * grabs
        return views, play.events("p1")

    assert seen(True) == seen(False)


@pytest.mark.parametrize("grabs", [True, False])
def test_a_covered_press_waits_behind_held_cards_whether_or_not_a_race_is_on(api, grabs):
    table = api.dealt(*HANDS, stock="AS KS", clock="real", peek=True, min_move_ms=500)
    socket = table.socket("p1")
    table.post("p2", "peek").ok()
    if grabs:
        assert table.post("p2", "grab", round=1)["result"] == "taken"
    for card in ("AS", "KS"):
        socket.send(type="draw", id="draw")
        socket.send(type="pass", id=card, card=card)
    socket.send(type="grab", id="press", round=1)
    assert [socket.next("reply")["id"] for _ in range(5)] == ["draw", "AS", "draw", "KS", "press"]


def test_round_trips_are_measured_whether_or_not_a_seat_is_told_anything(tmp_path):
    """Elsewhere a ping waits for the next frame. Here a fresh `rtt_ms` would then show who had been sent a secret."""
    with serving("tests.runtime.hasty_app:app", tmp_path, heartbeat_seconds=600) as server:
        socket = Api(server.port).dealt(*HANDS, peek=True).socket("p2")
        socket.next("snapshot")
        protocol, pings = socket.connection.protocol, []
        receive = protocol.recv_frame
        protocol.recv_frame = lambda frame: (pings.append(frame.opcode), receive(frame))
        until(lambda: pings.count(Opcode.PING) > MOST_QUICK_PINGS + 2, what="pings on a quiet socket")
