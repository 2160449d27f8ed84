"""The store's time advances by what passes, whatever a wall clock does."""

import time

import pytest

from spoons_api.store import clock
from spoons_api.store.redis import shared_clock
from tests.support import programs
from tests.support.logs import append, entry, write
from tests.support.processes import Redis, until
from tests.support.wall_clock import WallClock

A = "BBBBBB"
HOUR, DAY, DAY_MS = 3600, 86_400, 86_400_000
STEPS = pytest.mark.parametrize("step", [-HOUR, 7, 25 * HOUR])

pytestmark = pytest.mark.slow


@pytest.fixture
def wall(tmp_path):
    return WallClock(tmp_path)


@pytest.fixture
def store_url(tmp_path, wall):
    programs.require("redis-server", "valkey-server")
    with Redis(tmp_path / "redis", env=wall.env) as running:
        yield running.url


@pytest.fixture
def brief_wait(monkeypatch):
    monkeypatch.setattr(shared_clock, "FRESH_MS", 500)


def is_true(store, ahead_by_ms=0):
    before, now, after = time.time_ns() / 1e6, store.clock.now(), time.time_ns() / 1e6
    return before - 100 <= now - ahead_by_ms <= after + 100


@STEPS
def test_a_step_of_rediss_clock_moves_no_nodes_time_refuses_no_append_and_deletes_nothing(open_another, wall, step):
    one, two = open_another(), open_another()
    log = write(one, A, [entry(1)], expires_at=one.clock.running_time() + DAY_MS)
    two.check()
    for seconds_off in (step, 0):
        wall.set(seconds_off)
        for node in (one, two, one):
            log.append(entry(len(log) + 1))
            assert node.log.append([append(A, *log[-2:], node.clock.running_time() + DAY_MS, renews=True)]) == [True]
            node.maintain()
            assert is_true(one) and is_true(two)
    assert two.log.read(A, 1) == log


@STEPS
def test_a_node_that_starts_just_after_a_step_agrees_with_one_that_is_running(
    open_another, wall, step, brief_wait, monkeypatch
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


def alone(open_another):
    """Starts a node after the others have stopped writing heartbeats."""
    node = open_another()
    node.maintain()
    return node


@pytest.mark.parametrize("boots", [[0, 400 * DAY, 0], [-2 * DAY, 0, 0], [0, -20_000 * DAY, 0]], ids=str)
def test_each_start_adopts_the_wall_clock_and_none_deletes_a_table(open_another, wall, brief_wait, boots):
    wall.set(boots[0])
    node = alone(open_another)
    began = node.clock.running_time()
    log = write(node, A, [entry(1)], expires_at=began + DAY_MS)
    for seconds_off in boots[1:]:
        wall.set(seconds_off)
        node = alone(open_another)
        assert is_true(node, seconds_off * 1000)
        assert node.log.read(A, 1) == log and -1000 < node.clock.running_time() - began < 60_000


def test_a_clock_that_is_put_right_under_a_running_node_is_adopted_at_its_restart(open_another, wall, brief_wait):
    wall.set(-2 * DAY)
    node = alone(open_another)
    wall.set(0)
    node.maintain()
    assert is_true(node, -2 * DAY_MS)
    log = write(node, A, [entry(1)], expires_at=node.clock.running_time() + DAY_MS)
    restarted = alone(open_another)
    assert is_true(restarted) and restarted.log.read(A, 1) == log


@pytest.mark.parametrize("seconds_off", [-2 * DAY, 2 * DAY])
def test_running_nodes_adopt_a_clock_that_is_put_right_once_no_table_is_in_use(
    cooperative, open_another, wall, seconds_off
):
    wall.set(seconds_off)
    busy, idle = alone(open_another), alone(open_another)
    log = write(busy, A, [entry(1)], expires_at=busy.clock.running_time() + DAY_MS)
    busy.clock.is_in_use = lambda: True
    wall.set(0)

    def let_running_time_pass(ms):
        for node in (busy, idle):
            node.clock._running_offset += ms

    for _ in range(3):
        busy.maintain()
        idle.maintain()
        assert is_true(busy, seconds_off * 1000) and is_true(idle, seconds_off * 1000)
        let_running_time_pass(shared_clock.QUIET_MS + 1)
    busy.clock.is_in_use = lambda: False
    until(lambda: idle.maintain() or busy.maintain() or (is_true(busy) and is_true(idle)))
    assert idle.log.append([append(A, *log, entry(2))]) == [True]


def test_running_time_stands_still_while_no_node_runs_and_running_nodes_agree_on_it(
    open_another, wall, brief_wait, monkeypatch
):
    stopped_at = alone(open_another).clock.running_time()
    wall.set(HOUR)  # An hour passes, on Redis's clock and on this machine's.
    for name in ("ticks", "awake_ms"):
        real = getattr(clock, name)
        for module in (clock, shared_clock):
            monkeypatch.setattr(module, name, lambda real=real: real() + HOUR * 1000)
    began = time.monotonic()
    first = alone(open_another)
    assert -1000 < first.clock.running_time() - stopped_at <= (time.monotonic() - began) * 1000
    assert is_true(first, HOUR * 1000)
    second = alone(open_another)
    first.maintain()
    assert abs(first.clock.running_time() - second.clock.running_time()) <= 2 * shared_clock.STEP_MS


def test_a_node_whose_machine_stood_still_catches_up_and_does_not_hold_the_others_back(open_another):
    paused, other = open_another(), open_another()
    paused.check()
    other.check()
    paused.clock._date_offset -= 30_000
    until(lambda: other.maintain() or paused.maintain() or is_true(paused))
    other.maintain()
    assert is_true(other)
