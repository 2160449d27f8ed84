"""When a cycle of the scheduler begins."""

from spoons_api.runtime.loop.beat import BEAT_MS, BUSY_TABLES, FULL_SECONDS, Beat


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
        for table in range(4):
            beat.note_work(f"T{(4 * move + table) % tables}", seconds)
        beat.wait()
        waited.append(clock.ms - came)
    return waited


def test_a_few_tables_are_answered_at_once_however_fast_they_play():
    assert set(waits(BUSY_TABLES - 1)) == {0}


def test_a_busy_node_begins_one_cycle_a_beat():
    assert set(waits(250)[-200:]) == {BEAT_MS - 1}


def test_a_cycle_begins_early_when_enough_work_has_gathered():
    assert set(waits(250, FULL_SECONDS / 3)) == {0}


def test_a_node_that_has_gone_quiet_answers_at_once_again():
    beat = Beat(clock := Clock())
    assert waits(250, beat=beat, clock=clock)[-1] > 0
    assert set(waits(1, beat=beat, clock=clock)[50:]) == {0}
