"""Pointers, on every store."""

from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"
LONG = 60_000


def test_a_pointer_is_set_by_the_first_caller_and_moved_by_the_first_who_knows_where_it_points(store):
    assert store.pointers.read("spit:2") is None
    assert [store.pointers.point("spit:2", table, LONG) for table in (A, B, A)] == [A] * 3
    assert [store.pointers.point("spit:2", table, LONG, instead_of=A) for table in (B, "DDDDDD")] == [B] * 2
    assert (store.pointers.read("spit:2"), store.pointers.read("spoons:4")) == (B, None)


def test_a_pointer_lapses(store):
    store.pointers.point("spit:2", A, 30)
    until(lambda: store.pointers.read("spit:2") is None)
    assert store.pointers.point("spit:2", B, LONG) == B
