"""The lists of tables, on every store."""

import pytest

from spoons_api.store.base import NO_ENTRY, Listing, Page
from spoons_api.store.redis import index
from tests.support.logs import append, entry, write
from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"
FIRST, SECOND, THIRD = entry(1), entry(2), entry(3)

pytestmark = pytest.mark.usefixtures("prompt_reminders")


def listing(body, *lists, rank=1):
    return Listing(lists, rank, body)


def test_a_list_is_paged_from_the_highest_rank_even_as_tables_come_and_go(store):
    for number in range(7):
        write(store, f"T{number}", [FIRST], listing=listing(b"%d\n" % number, "all", "all:more", rank=number // 2 * 5))
    first = store.index.page("all", 3)
    assert first.bodies == [b"6\n", b"5\n", b"4\n"]
    write(store, A, [FIRST], listing=listing(b"new", "all", rank=100))
    store.log.append([append("T4", FIRST, SECOND, listing=listing(b""))])
    assert store.index.page("all", 4, first.next) == Page([b"3\n", b"2\n", b"1\n", b"0\n"], None)
    assert store.index.page("al", 4) == Page([], None)


def test_a_listing_changes_only_with_an_append_that_is_stored(store):
    write(store, A, [FIRST], listing=listing(b"waiting", "all", "open"))
    store.log.append([append(A, FIRST, SECOND, listing=listing(b"playing", "all"))])
    store.log.append([append(A, FIRST, entry(2, "rival"), listing=listing(b"rival", "all", "open"))])
    store.log.append([append(A, NO_ENTRY, FIRST, listing=listing(b"waiting", "all", "open"))])
    store.log.append([append(A, SECOND, THIRD, renews=True)])
    assert (store.index.page("all", 9).bodies, store.index.page("open", 9).bodies) == ([b"playing"], [])


def test_an_expired_table_leaves_its_lists(store):
    write(store, A, [FIRST], listing=listing(b"brief", "all"), expires_at=store.clock.running_time() + 50)
    write(store, B, [FIRST], listing=listing(b"lasting", "all"))
    until(lambda: store.maintain() or store.index.page("all", 9).bodies == [b"lasting"])


@pytest.mark.parametrize("store_url", ["redis_server", "cluster"], indirect=True)
def test_a_table_is_listed_though_the_node_that_wrote_it_died_at_once(store, open_another, monkeypatch):
    monkeypatch.setattr(index.RedisIndex, "put", lambda *_: None)
    write(store, A, [FIRST], listing=listing(b"found", "all"))
    other = open_another()
    assert other.index.page("all", 9).bodies == []
    until(lambda: other.maintain() or other.index.page("all", 9).bodies == [b"found"])
