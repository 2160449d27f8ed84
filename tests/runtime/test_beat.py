"""When a cycle of the scheduler begins, and that waiting for it does not change a race."""

from spoons_api.runtime.loop.beat import BEAT_MS, BUSY_TABLES, FULL_SECONDS, Beat
from tests.support import clocked
from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS, spoons_deal


class Clock:
    """Time passes only in a wait that nothing cuts short."""

    def __init__(self):
        self.ms = 1000

    def steady_ms(self):
        return self.ms

    def wait(self, event, ms):
        self.ms += 0 if event.is_set() else ms


def waits(tables, seconds=0.0001, beat=None, clock=None):
    """How long each of 400 moves waits for its cycle. Each comes 1 ms after the last cycle, at the next table."""
    clock = clock or Clock()
    beat, waited = beat or Beat(clock), []
    for move in range(400):
        clock.ms += 1
        came = clock.ms
        beat.note_work(4 * seconds)
        beat.wait()
        beat.note_appends(f"T{(4 * move + table) % tables}" for table in range(4 if tables else 0))
        waited.append(clock.ms - came)
    return waited


def test_a_few_tables_are_answered_at_once_however_fast_they_play():
    assert set(waits(BUSY_TABLES - 1)) == {0}


def test_turns_that_store_nothing_are_answered_at_once():
    assert set(waits(0)) == {0}


def test_a_busy_node_begins_one_cycle_a_beat():
    assert set(waits(250)[-200:]) == {BEAT_MS - 1}


def test_a_cycle_begins_early_when_enough_work_has_gathered():
    assert set(waits(250, FULL_SECONDS / 3)) == {0}


def test_a_node_that_has_gone_quiet_answers_at_once_again():
    beat = Beat(clock := Clock())
    assert waits(250, beat=beat, clock=clock)[-1] > 0
    assert set(waits(1, beat=beat, clock=clock)[50:]) == {0}


def test_a_press_that_waits_for_the_beat_is_stamped_when_it_was_read(tmp_path):
    with clocked.clocked_server(tmp_path) as server:
        clock = clocked.Clock(server)
        clock.hold()
        table = Api(server.port).open(3, True, sandbox={"seed": 1, "deals": [spoons_deal(NINES, *ODD_HANDS[:2])]})
        socket = table.socket("p2")
        began = table.post("p1", "grab", round=1)["table"]["now"]
        socket.send(type="ping")
        socket.next("heartbeat")
        clock.advance(300)

        clock.work_in_beats(60_000)
        socket.send(type="grab", round=1)
        clock.hold()  # By the time that this is answered, the press has been read.
        clock.stall(BEAT_MS)
        assert socket.next("events")["events"][0]["at"] == began + 300 + BEAT_MS

        clock.work_in_beats(0)
        clock.advance(1000)
        assert table.view()["round"]["result"]["grabs"][1]["ms"] == 300
