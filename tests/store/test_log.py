"""Tables' logs, on every store."""

from contextlib import closing

from spoons_api.store import open_store
from spoons_api.store.base import MAX_OVERTAKEN, NO_ENTRY, Append, Overtaken
from tests.support.logs import FAR_FUTURE, append, entry, write
from tests.support.processes import until

A, B = "BBBBBB", "CCCCCC"
FIRST, SECOND, THIRD = entry(1), entry(2), entry(3)


def test_entries_are_read_back_in_order_and_by_range(store):
    entries = write(store, A, [entry(position) for position in range(1, 13)])
    assert store.log.read(A, 1) == entries
    assert store.log.read(A, 9, 11) == entries[8:11]
    assert store.log.read(A, 13) == []


def test_an_unknown_table_has_nothing(store):
    write(store, A, [FIRST], indexed=True, snapshot=b"state")
    assert (store.log.read(B, 1), store.log.indexed(B), store.log.snapshot(B)) == ([], [], None)


def test_of_two_writers_only_the_first_is_stored(store):
    write(store, A, [FIRST])
    rival = append(A, FIRST, entry(2, "rival"), indexed=True, snapshot=b"rival")
    assert store.log.append([append(A, FIRST, SECOND), rival]) == [True, Overtaken([SECOND])]
    assert (store.log.read(A, 1), store.log.indexed(A), store.log.snapshot(A)) == ([FIRST, SECOND], [], None)


def test_a_room_code_that_is_taken_cannot_be_opened_again(store):
    write(store, A, [FIRST])
    assert store.log.append([append(A, NO_ENTRY, entry(1, "rival"))]) == [False]


def test_the_same_append_again_is_stored_once_even_after_later_ones(store):
    write(store, A, [FIRST, SECOND, THIRD])
    assert store.log.append([append(A, SECOND, THIRD), append(A, FIRST, SECOND)]) == [True, True]
    assert store.log.read(A, 1) == [FIRST, SECOND, THIRD]


def test_an_append_after_an_entry_that_the_log_lacks_is_refused(store):
    write(store, A, [FIRST])
    after_a_lost_tail = append(A, SECOND, THIRD)
    after_another_history = append(A, entry(1, "lost"), SECOND)
    after_a_deleted_log = append(B, FIRST, SECOND)
    assert store.log.append([after_a_lost_tail, after_another_history, after_a_deleted_log]) == [False] * 3
    assert (store.log.read(A, 1), store.log.read(B, 1)) == ([FIRST], [])


def test_a_lost_append_does_not_spoil_the_rest_of_its_batch(store):
    assert store.log.append([append(A, FIRST, SECOND), append(B, NO_ENTRY, FIRST)]) == [False, True]
    assert store.log.read(B, 1) == [FIRST]


def test_an_append_without_an_entry_asks_whether_the_log_ends_there(store):
    write(store, A, [FIRST, SECOND])
    questions = [Append(A, last, None) for last in (SECOND, FIRST, THIRD, entry(2, "rival"))]
    assert store.log.append(questions) == [True, Overtaken([SECOND]), False, False]
    assert store.log.append([Append(table_id, NO_ENTRY, None) for table_id in (A, B)]) == [False, True]


def test_a_writer_is_given_what_it_missed_unless_that_is_too_much(store):
    entries = write(store, A, [entry(position) for position in range(1, MAX_OVERTAKEN + 3)])
    rivals = [append(A, after, entry(after.position + 1, "rival")) for after in (FIRST, SECOND)]
    assert store.log.append(rivals) == [False, Overtaken(entries[2:])]


def test_a_writer_from_another_history_is_given_nothing(store):
    write(store, A, [FIRST, SECOND, THIRD])
    assert store.log.append([append(A, entry(1, "lost"), entry(2, "rival"))]) == [False]


def test_indexed_entries_and_the_latest_snapshot_are_kept(store):
    store.log.append(
        [
            append(A, NO_ENTRY, FIRST, indexed=True, snapshot=b"old"),
            append(A, FIRST, SECOND, snapshot=b"new \xff"),
            append(A, SECOND, THIRD, indexed=True),
        ]
    )
    assert (store.log.indexed(A), store.log.snapshot(A)) == ([FIRST, THIRD], b"new \xff")


def test_all_of_an_expired_table_is_freed_and_a_renewed_one_stays(store):
    for table_id in (A, B):
        write(store, table_id, [FIRST], indexed=True, snapshot=b"state", expires_at=store.clock.running_time() + 60_000)
    store.log.append([append(A, FIRST, SECOND, store.clock.running_time() + 50, renews=True)])
    store.log.append([append(B, FIRST, SECOND, FAR_FUTURE, renews=True)])
    until(lambda: store.maintain() or not store.log.read(A, 1))
    assert (store.log.indexed(A), store.log.snapshot(A)) == ([], None)
    assert (store.log.read(B, 1), store.log.indexed(B), store.log.snapshot(B)) == ([FIRST, SECOND], [FIRST], b"state")
    write(store, A, [entry(1, "next")])


def test_what_is_stored_is_there_for_the_next_process(store_url):
    with closing(open_store(store_url)) as store:
        write(store, A, [FIRST, SECOND])
    with closing(open_store(store_url)) as store:
        assert store.log.read(A, 1) == [FIRST, SECOND]
