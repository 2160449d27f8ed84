"""The two times, on every store. Each store's own tests step its wall clock."""

import time

from tests.support.processes import until


def test_the_date_is_milliseconds_since_the_epoch(store):
    store.check()
    before, now, after = time.time(), store.clock.now(), time.time()
    assert before * 1000 - 5 <= now <= after * 1000 + 5


def test_an_expiry_passes_with_running_time_and_zero_is_none(store):
    store.maintain()
    now = store.clock.running_time()
    until(lambda: store.has_expired(now + 30))
    assert not store.has_expired(now + 600_000) and not store.has_expired(0)


def test_the_next_process_goes_on_from_the_same_running_time(store, open_another):
    store.maintain()
    before = store.clock.running_time()
    store.close()
    later = open_another()
    later.check()
    assert -200 <= later.clock.running_time() - before < 60_000
