"""The order in which addresses get the one loop. How long anyone then waits is `benchmarks/isolation`'s to measure."""

import gc
import time
import weakref
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import gevent
import greenlet
import pytest

from spoons_api.engine.declare.refusals import NotAllowed
from spoons_api.runtime import clock
from spoons_api.runtime.loop.jobs import Call
from spoons_api.runtime.loop.shares import SHARE_SECONDS, within_shares
from spoons_api.runtime.payer import PAYER
from spoons_api.runtime.table.rendering import ITEMS_AT_ONCE, encode_in_slices
from spoons_api.settings import Settings
from spoons_api.store.format import encode
from spoons_api.web.work import TURN_SECONDS, Work


def spend(seconds):
    until = time.perf_counter() + seconds
    while time.perf_counter() <= until:
        pass


def test_a_little_long_work_takes_turns_with_a_lot():
    done = []

    def work(payer):
        PAYER.set(payer)
        for _ in range(3):
            clock.pause()
            spend(clock.SLICE_SECONDS)
            done.append(payer)

    spend(clock.SLICE_SECONDS)
    gevent.joinall([gevent.spawn(work, payer) for payer in ["heavy"] * 10 + ["light"]], raise_error=True)
    assert done == ["heavy", "light"] * 3 + ["heavy"] * 27


def table(payer, *waiting):
    jobs = [SimpleNamespace(payer=caller) for caller in waiting]
    return SimpleNamespace(payer=payer, jobs=jobs, live=SimpleNamespace(listeners=[]))


def test_an_address_that_has_had_its_share_of_a_cycle_waits_but_nobody_who_sits_with_it_does():
    first, timed, asked, shared, other = tables = [
        *(table("heavy"), table("heavy"), table("light", "heavy")),
        *(table("heavy", "heavy", "guest"), table("light")),
    ]
    taken, put_off = [], []
    for one in within_shares(tables, put_off):
        taken.append(one)
        spend(SHARE_SECONDS)
    assert (taken, put_off) == ([first, shared, other], [timed, asked])


def test_an_addresss_sockets_are_read_in_order_and_wait_for_its_turn_while_others_go_on():
    tracer, work, done = greenlet.gettrace(), Work(Settings()), []

    def read(address, number):
        work.charge(address, 1.5 * TURN_SECONDS)
        done.append((address, number))

    try:
        for address, number in [("heavy", 1), ("heavy", 2), ("heavy", 3), ("light", 1)]:
            work.put_off(address, partial(read, address, number))
        with gevent.Timeout(10):
            while len(done) < 4:
                gevent.sleep(0.001)
    finally:
        greenlet.settrace(tracer)
    assert done == [("heavy", 1), ("light", 1), ("heavy", 2), ("heavy", 3)]


def test_a_refused_call_is_freed_without_the_collector():
    class Request:
        def __call__(self, *arguments): ...

    def refused():
        request = Request()
        call = Call(request, request, 0, False)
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
def test_an_answer_encoded_in_slices_is_the_same_json(count):
    answer = {"name": '"🥄', "next": None, "inner": {"rounds": [{"number": [number]} for number in range(count)]}}
    assert encode_in_slices(answer) == encode(answer)


def test_a_long_list_is_freed_a_slice_at_a_time_once_its_owner_has_gone(monkeypatch):
    items, owner, lengths = [None] * (3 * clock.FREED_AT_ONCE), Settings(), []
    monkeypatch.setattr(clock, "pause", lambda: lengths.append(len(items) // clock.FREED_AT_ONCE))
    clock.free_in_slices(items, after=owner)
    gevent.sleep(0)
    assert lengths == []
    del owner
    gevent.sleep(0)
    assert lengths == [3, 2, 1] and items == []
