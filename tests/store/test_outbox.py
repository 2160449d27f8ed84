"""The outbox, on every store."""

import pytest

from spoons_api.store.base import NO_ENTRY
from tests.support.logs import append, entry, write
from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"
FIRST, SECOND = entry(1), entry(2)
LONG = 60_000

pytestmark = pytest.mark.usefixtures("prompt_reminders")


def next_claim(store, lease_ms=LONG):
    [claim] = until(lambda: store.outbox.claim(9, lease_ms))
    return claim


def test_a_tables_messages_come_in_order_one_at_a_time_and_only_if_their_entry_was_stored(store):
    store.outbox.on_message = lambda: None
    write(store, A, [FIRST], messages=[b"one", b"two"])
    store.log.append([append(A, NO_ENTRY, new, messages=[b"never"]) for new in (FIRST, entry(1, "rival"))])
    store.log.append([append(A, FIRST, SECOND, messages=[b"three"])])
    for expected in (b"one", b"two", b"three"):
        claim = next_claim(store)
        assert (claim.table, claim.message, store.outbox.claim(9, LONG)) == (A, expected, [])
        store.outbox.remove(claim)
    assert store.outbox.claim(9, LONG) == []


def test_a_postponed_message_holds_back_only_its_own_table_and_counts_its_failures(store):
    write(store, A, [FIRST], messages=[b"one", b"two"])
    store.outbox.postpone(next_claim(store), 20)
    claim = next_claim(store)
    assert (claim.message, claim.failures) == (b"one", 1)
    store.outbox.postpone(claim, LONG)
    write(store, B, [FIRST], messages=[b"other"])
    assert next_claim(store).message == b"other"


def test_a_message_whose_lease_ran_out_is_claimed_again_and_the_old_lease_is_void(store):
    write(store, A, [FIRST], messages=[b"one", b"two"])
    lapsed, current = next_claim(store, 20), next_claim(store, 20)
    store.outbox.remove(lapsed)
    assert current.message == next_claim(store).message == b"one"


def test_messages_outlive_their_table_and_the_process_that_stored_them(store, open_another):
    write(store, A, [FIRST], messages=[b"closed"], expires_at=1)
    until(lambda: store.maintain() or not store.log.read(A, 1))
    store.close()
    assert next_claim(open_another()).message == b"closed"
