"""The index, pointers and the outbox, on every store."""

import pytest

from spoons_api.store.base import NO_ENTRY, Listing, Page
from spoons_api.store.redis import appending, index, outbox, reminders
from tests.support.logs import append, entry, write
from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"
FIRST, SECOND, THIRD = entry(1), entry(2), entry(3)
LONG = 60_000


@pytest.fixture(autouse=True)
def prompt_reminders(monkeypatch):
    monkeypatch.setattr(appending, "SETTLED_MS", 0)
    monkeypatch.setattr(reminders, "HOLD_MS", 50)
    monkeypatch.setattr(outbox, "REST_MS", 5)


def listing(body, *lists, rank=1):
    return Listing(lists, rank, body)


def test_a_list_is_paged_from_the_highest_rank_even_as_tables_come_and_go(store):
    for number in range(7):
        write(store, f"T{number}", [FIRST], listing=listing(b"%d\n" % number, "all", "all:more", rank=number // 2 * 5))
    first = store.index.page("all", 3)
    assert first.bodies == [b"6\n", b"5\n", b"4\n"]
    write(store, A, [FIRST], listing=listing(b"new", "all", rank=100))
    store.append([append("T4", FIRST, SECOND, listing=listing(b""))])
    assert store.index.page("all", 4, first.next) == Page([b"3\n", b"2\n", b"1\n", b"0\n"], None)
    assert store.index.page("al", 4) == Page([], None)


def test_a_listing_changes_only_with_an_append_that_is_stored(store):
    write(store, A, [FIRST], listing=listing(b"waiting", "all", "open"))
    store.append([append(A, FIRST, SECOND, listing=listing(b"playing", "all"))])
    store.append([append(A, FIRST, entry(2, "rival"), listing=listing(b"rival", "all", "open"))])
    store.append([append(A, NO_ENTRY, FIRST, listing=listing(b"waiting", "all", "open"))])
    store.append([append(A, SECOND, THIRD, renews=True)])
    assert (store.index.page("all", 9).bodies, store.index.page("open", 9).bodies) == ([b"playing"], [])


def test_an_expired_table_leaves_its_lists(store):
    write(store, A, [FIRST], listing=listing(b"brief", "all"), expires_at=store.running_time() + 50)
    write(store, B, [FIRST], listing=listing(b"lasting", "all"))
    until(lambda: store.maintain() or store.index.page("all", 9).bodies == [b"lasting"])


@pytest.mark.parametrize("store_url", ["redis_server", "cluster"], indirect=True)
def test_a_table_is_listed_though_the_node_that_wrote_it_died_at_once(store, open_another, monkeypatch):
    monkeypatch.setattr(index.RedisIndex, "put", lambda *_: None)
    write(store, A, [FIRST], listing=listing(b"found", "all"))
    other = open_another()
    assert other.index.page("all", 9).bodies == []
    until(lambda: other.maintain() or other.index.page("all", 9).bodies == [b"found"])


def test_a_pointer_is_set_by_the_first_caller_and_moved_by_the_first_who_knows_where_it_points(store):
    assert store.pointer("spit:2") is None
    assert [store.point("spit:2", table, LONG) for table in (A, B, A)] == [A] * 3
    assert [store.point("spit:2", table, LONG, instead_of=A) for table in (B, "DDDDDD")] == [B] * 2
    assert (store.pointer("spit:2"), store.pointer("spoons:4")) == (B, None)


def test_a_pointer_lapses(store):
    store.point("spit:2", A, 30)
    until(lambda: store.pointer("spit:2") is None)
    assert store.point("spit:2", B, LONG) == B


def next_claim(store, lease_ms=LONG):
    [claim] = until(lambda: store.outbox.claim(9, lease_ms))
    return claim


def test_a_tables_messages_come_in_order_one_at_a_time_and_only_if_their_entry_was_stored(store):
    store.outbox.on_message = lambda: None
    write(store, A, [FIRST], messages=[b"one", b"two"])
    store.append([append(A, NO_ENTRY, new, messages=[b"never"]) for new in (FIRST, entry(1, "rival"))])
    store.append([append(A, FIRST, SECOND, messages=[b"three"])])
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
    until(lambda: store.maintain() or not store.read(A, 1))
    store.close()
    assert next_claim(open_another()).message == b"closed"
