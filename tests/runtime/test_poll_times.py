"""How the round trip of long polls is measured (L5), at one node and between two."""

import pytest

from spoons_api.runtime.table.polls import Answer, Poll, PollHistory, poll_round_trip


def measure(*nodes):
    return poll_round_trip(node.times for node in nodes)


def exchange(node, public_seq, ms):
    """The node answers with a public event, and the next poll reaches it `ms` later."""
    node.note_answer(Answer(public_seq, public_seq, 1000 * public_seq))
    node.note_poll(Poll(public_seq, 1000 * public_seq + ms, waits=True))


@pytest.mark.parametrize("count", [1, 2])
def test_the_round_trip_is_the_shortest_of_the_last_five_at_any_node(count):
    nodes, measures = [PollHistory() for _ in range(count)], []
    for number, ms in enumerate((100, 300, 250, 400, 900, 350, 500), 1):
        exchange(nodes[number % count], number, ms)
        measures.append(measure(*nodes))
    assert measures == [100, 100, 100, 100, 100, 250, 250]
    assert all(len(node.times.round_trips) <= 5 for node in nodes)


def test_a_poll_is_timed_when_word_of_another_nodes_answer_comes_after_it():
    node = PollHistory()
    node.note_poll(Poll(7, 1040, waits=True))
    assert measure(node) is None
    node.note_answer(Answer(7, 7, 1000))
    assert measure(node) == 40


def test_a_poll_that_is_sent_again_after_its_wait_is_no_round_trip():
    one, other = PollHistory(), PollHistory()
    exchange(one, 1, 200)
    other.note_answer(one.times.answer)
    for node in (one, other):
        node.note_poll(Poll(1, 31_000, waits=True))
    assert measure(one) == measure(one, other) == 200


@pytest.mark.parametrize(
    "first", [Poll(7, 1200, waits=False), Poll(7, 900, waits=True)], ids=["does not wait", "came before the answer"]
)
def test_nothing_is_measured_if_the_first_poll(first):
    node = PollHistory()
    node.note_answer(Answer(7, 7, 1000))
    node.note_poll(first)
    node.note_poll(Poll(7, 5000, waits=True))
    assert measure(node) is None


@pytest.mark.parametrize("is_at_another_node", [False, True])
def test_answers_of_private_events_alone_change_no_measure(is_at_another_node):
    first = PollHistory()
    exchange(first, 1, 200)
    node = PollHistory() if is_at_another_node else first
    node.note_answer(first.times.answer)
    for seq in range(2, 12):
        node.note_answer(Answer(1, seq, 1000 * seq))
        node.note_poll(Poll(seq, 1000 * seq + 50, waits=True))
    assert measure(first, node) == 200
