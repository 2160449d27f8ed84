"""The order in which addresses get the one loop. How long anyone then waits is `benchmarks/isolation`'s to measure."""

import gc
import time
import weakref
from contextlib import suppress
from functools import partial

import gevent
import greenlet
import pytest

from spoons_api.engine.declare.refusals import NotAllowed
from spoons_api.engine.table.commands import OpenTable
from spoons_api.games import GAMES
from spoons_api.limits.cpu import SHARE_SECONDS, CpuLimiter, current_payer, in_thread, yield_to_loop
from spoons_api.limits.policy import Limits
from spoons_api.runtime.loop.jobs import Call, FrameJob
from spoons_api.runtime.node import Node
from spoons_api.runtime.node_clock import NodeClock
from spoons_api.settings import Settings
from spoons_api.store import open_store
from spoons_api.store.format import encode
from spoons_api.web.routes.reads import ITEMS_AT_ONCE, encode_yielding


@pytest.fixture
def limits():
    tracer = greenlet.gettrace()
    yield Limits(Settings())
    greenlet.settrace(tracer)


def spend(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() <= until:
        pass


def wait_until(condition):
    with gevent.Timeout(20):
        while not condition():
            gevent.sleep(0.001)


def long_work(cpu, payers):
    """Each payer does three steps of more than a share. Returns who did each step."""
    done = []

    def work(payer):
        with cpu.on_behalf_of(payer):
            for _ in range(3):
                yield_to_loop()
                spend(1.1 * SHARE_SECONDS)
                done.append(payer)

    gevent.joinall([gevent.spawn(work, payer) for payer in payers], raise_error=True)
    return done


def test_a_little_long_work_takes_turns_with_a_lot(limits):
    done = long_work(limits.cpu, ["heavy"] * 10 + ["light"])
    assert done[:7].count("light") == 3 and len(done) == 33


def test_with_limits_off_nothing_yields():
    done = long_work(CpuLimiter(Settings(rate_limits=False)), ["heavy", "heavy", "light"])
    assert done == ["heavy"] * 6 + ["light"] * 3


def test_a_greenlet_that_works_for_nobody_never_yields(limits):
    other = gevent.spawn(lambda: None)
    spend(3 * SHARE_SECONDS)
    yield_to_loop(always=True)
    assert not other.ready() and not current_payer()


def test_work_in_the_thread_is_charged_to_the_address_that_asked(limits):
    with limits.cpu.on_behalf_of("asker"):
        in_thread(partial(spend, 3 * SHARE_SECONDS))
        assert limits.cpu.is_over_share("asker") and not limits.cpu.is_over_share("another")


def test_an_addresss_deferred_work_keeps_its_order_while_others_go_on(limits):
    done = []

    def read(address, number):
        limits.cpu.charge(address, 1.5 * SHARE_SECONDS)
        done.append((address, number))

    for address, number in [("heavy", 1), ("heavy", 2), ("heavy", 3), ("light", 1)]:
        limits.cpu.defer(address, partial(read, address, number))
    wait_until(lambda: len(done) == 4)
    assert done == [("heavy", 1), ("light", 1), ("heavy", 2), ("heavy", 3)]


def test_a_table_waits_for_its_addresss_share_unless_someone_else_is_waiting_there(limits, tmp_path):
    store, answered = open_store(f"sqlite:///{tmp_path}/spoons.db"), []
    node = Node(Settings(), GAMES, store, limits, NodeClock(store))

    class Ping(FrameJob):
        def __init__(self, payer, name):
            super().__init__(None, None, payer, node.clock.reading_ms())
            self.name = name

        def reply(self, accepted):
            answered.append(self.name)

        refuse = reply

    try:
        alone, shared, other = (
            node.open_table(OpenTable(), "", None, None, lambda stored: stored.update.table.id) for _ in range(3)
        )
        limits.cpu.charge("heavy", 10 * SHARE_SECONDS)
        node.submit(alone, Ping("heavy", "heavy alone"))
        node.submit(shared, Ping("heavy", "heavy with a guest"))
        node.submit(other, Ping("light", "light"))
        node.submit(shared, Ping("guest", "guest"))
        wait_until(lambda: len(answered) == 4)
    finally:
        node.close()
    assert answered == ["light", "heavy with a guest", "guest", "heavy alone"]


def test_a_refused_call_is_freed_without_the_collector():
    class Request:
        def __call__(self, *arguments): ...

    def refused():
        request = Request()
        call = Call(request, request, 0)
        call.refuse(NotAllowed("No."))
        with suppress(NotAllowed):
            call.wait()
        return weakref.ref(request)

    gc.disable()
    try:
        assert refused()() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("count", [0, ITEMS_AT_ONCE, ITEMS_AT_ONCE + 1, 3 * ITEMS_AT_ONCE])
def test_an_answer_encoded_in_parts_is_the_same_json(count):
    answer = {"name": '"🥄', "next": None, "inner": {"rounds": [{"number": [number]} for number in range(count)]}}
    assert encode_yielding(answer) == encode(answer)
