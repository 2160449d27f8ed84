"""What the referee tells the runtime's timer, and which time it lets the timer skip."""

import pytest

from spoons_api.engine.referee import NO_DEADLINE_MS
from tests.support.engine import REFEREE, Play


@pytest.mark.parametrize(
    ("setup", "ms"),
    [
        ({"options": {"idle_ms": 7000}}, 7000),
        ({"options": {"idle_ms": 0}}, NO_DEADLINE_MS),
        ({"bots": ["easy"]}, 0),
        ({"sandbox": {"clock": "manual"}}, 0),
    ],
    ids=str,
)
def test_a_pass_can_bring_no_deadline_nearer_than_the_idle_time_unless_a_computer_may_answer(setup, ms):
    assert REFEREE.min_ms_to_deadline(Play(3, **setup).table) == ms


def test_t7_a_stall_puts_off_the_deadlines_of_a_game_in_play():
    table = Play(3)
    due = REFEREE.next_deadline(table.table)
    table.stall(300)
    assert REFEREE.next_deadline(table.table) == due + 300


@pytest.mark.parametrize("state", ["manual clock", "counting down"])
def test_t7_a_stall_is_not_skipped_on_a_manual_clock_or_between_games(state):
    if state == "manual clock":
        table = Play(3, sandbox={"clock": "manual"})
    else:
        table = Play(3, start=False, room={"auto_start": True})
        table.ready("p1", "p2")
    due, logged = REFEREE.next_deadline(table.table), len(table.log)
    assert due
    table.stall(300)
    assert (REFEREE.next_deadline(table.table), len(table.log)) == (due, logged)
