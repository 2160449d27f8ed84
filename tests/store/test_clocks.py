"""The store's time advances by what passes, whatever a wall clock does."""

import time

import pytest

from spoons_api.store.redis import clock as shared_clock
from tests.support import programs
from tests.support.logs import append, entry, write
from tests.support.processes import Redis, until
from tests.support.wall_clock import WallClock

A = "BBBBBB"
HOUR, DAY_MS = 3600, 86_400_000
STEPS = pytest.mark.parametrize("step", [-HOUR, 7, 25 * HOUR])


@pytest.fixture
def wall(tmp_path):
    return WallClock(tmp_path)


@pytest.fixture
def store_url(tmp_path, wall):
    programs.require("redis-server", "valkey-server")
    with Redis(tmp_path / "redis", env=wall.env) as running:
        yield running.url


@pytest.fixture
def on_other_machines(monkeypatch):
    monkeypatch.setattr(shared_clock, "offset_from", lambda anchor: None)
    monkeypatch.setattr(shared_clock, "FRESH_MS", 500)


def is_true(store, ahead_by_ms=0):
    before, now, after = time.time_ns() / 1e6, store.now(), time.time_ns() / 1e6
    return before - 100 <= now - ahead_by_ms <= after + 100


@STEPS
def test_a_step_of_rediss_clock_moves_no_nodes_time_refuses_no_append_and_deletes_nothing(open_another, wall, step):
    one, two = open_another(), open_another()
    log = write(one, A, [entry(1)], expires_at=one.now() + DAY_MS)
    two.check()
    for seconds_off in (step, 0):
        wall.set(seconds_off)
        for node in (one, two, one):
            log.append(entry(len(log) + 1))
            assert node.append([append(A, *log[-2:], node.now() + DAY_MS, renews=True)]) == [True]
            node.maintain()
            assert is_true(one) and is_true(two)
    assert two.read(A, 1) == log


@STEPS
def test_a_node_that_starts_just_after_a_step_agrees_with_one_that_is_running(
    open_another, wall, step, on_other_machines, monkeypatch
):
    running, newcomer = open_another(), open_another()
    running.check()
    wall.set(step)
    monkeypatch.setattr(shared_clock.gevent, "sleep", lambda seconds: seconds > 0.1 and running.maintain())
    newcomer.check()
    assert is_true(newcomer)
    wall.set(0)
    for node in (newcomer, running, newcomer):
        node.maintain()
        assert is_true(newcomer) and is_true(running)


@STEPS
def test_the_only_node_is_restarted_during_a_step(open_another, wall, step):
    open_another().check()
    wall.set(step)
    restarted = open_another()
    restarted.maintain()
    assert is_true(restarted)


def test_with_no_node_to_ask_a_later_wall_clock_is_believed_and_an_earlier_one_is_not(
    open_another, wall, on_other_machines
):
    open_another().check()
    wall.set(HOUR)
    later = open_another()
    later.check()
    assert is_true(later, HOUR * 1000)
    stopped_at = later.now()
    wall.set(0)
    earlier = open_another()
    earlier.check()
    assert stopped_at - 1000 <= earlier.now() <= later.now()


def test_a_node_whose_machine_stood_still_catches_up_and_does_not_hold_the_others_back(open_another):
    paused, other = open_another(), open_another()
    paused.check()
    other.check()
    paused._clock.offset -= 30_000
    until(lambda: other.maintain() or paused.maintain() or is_true(paused))
    other.maintain()
    assert is_true(other)
