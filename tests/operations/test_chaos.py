"""The short forms of `python -m benchmarks.chaos`, and proof that its checker can fail."""

import copy
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.chaos import check, matches, runs
from tests.support import programs


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    return runs.one_server(tmp_path_factory.mktemp("chaos"), tables=6, kills=3, seed=2)


def test_no_move_is_lost_or_doubled_while_the_server_is_killed(outcome):
    assert outcome.faults() == []
    assert outcome.moves > 20 and outcome.counts["retries"] > 0


def test_no_move_is_lost_or_doubled_and_play_goes_on_whatever_fails_on_redis(tmp_path):
    """The three runs spend most of their time waiting, so they do it together."""
    programs.require("redis-server", "valkey-server")
    with ThreadPoolExecutor(3) as pool:
        futures = [
            pool.submit(run, tmp_path / run.__name__, tables=tables, cycles=1, seed=2)
            for run, tables in ((runs.three_nodes, 6), (runs.sentinel, 3), (runs.cluster, 3))
        ]
    three_nodes, sentinel, cluster = outcomes = [future.result() for future in futures]
    assert [outcome.faults() for outcome in outcomes] == [[], [], []]
    for outcome in outcomes:
        assert outcome.moves > 20 and outcome.counts["retries"] > 0 and outcome.counts["seats in matches"] > 3
    assert three_nodes.counts["Redis replies lost"] > 0
    assert set(sentinel.waits_after_failovers) == {"planned failover", "killed primary"}
    assert set(cluster.waits_after_failovers) == {"planned failover", "killed primary", "moved slots"}


def test_no_move_is_lost_or_doubled_on_valkey_over_tls(tmp_path):
    outcome = runs.valkey_tls(tmp_path, tables=6, cycles=1, seed=2)
    assert outcome.faults() == []
    assert outcome.moves > 20 and outcome.counts["retries"] > 0 and outcome.counts["Redis replies lost"] > 0


def lose_a_move(log, diary):
    next(record for record in log if any(event.mover == diary.player for event in record.events)).receipts.clear()


def store_a_move_twice(log, diary):
    log[-1].receipts += [receipt for record in log for receipt in record.receipts]


def forget_an_acknowledgement(log, diary):
    diary.moves.clear()


def miss_an_event(log, diary):
    del diary.events[1]


def get_a_needless_snapshot(log, diary):
    missed = diary.events.pop(1)["seq"]
    diary.skipped.append(range(missed, missed + 1))


def see_a_wrong_card(log, diary):
    diary.view["you"]["hand"].append("AS")


def hurry_a_computer(log, diary):
    for record in log:
        for event in record.events:
            event.at //= 100


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (lose_a_move, "acknowledged and lost"),
        (store_a_move_twice, "applied twice"),
        (forget_an_acknowledgement, "move 1 is None for the client"),
        (miss_an_event, "event 2 is"),
        (get_a_needless_snapshot, "snapshot in place of"),
        (see_a_wrong_card, "last view"),
        (hurry_a_computer, "a computer passed twice"),
    ],
)
def test_the_checker_notices(outcome, harm, complaint):
    log, diaries = copy.deepcopy(outcome.tables[1])
    harm(log, diaries[0])
    assert any(complaint in fault for fault in check.faults(log, diaries))


@pytest.mark.parametrize(
    ("seats_of_kit", "seated", "complaint"),
    [
        ([("A", "p2", ""), ("A", "p3", "")], {"A": {"p1": "Ash", "p2": "Kit"}}, "two seats"),
        ([("A", "p1", "")] * 2, {"A": {"p1": "Ash"}}, "one seat"),
        ([("A", "p3", "")] * 2, {"A": {"p1": "Ash", "p2": "Kit", "p3": "Kit 2"}}, "A seats"),
        ([("B", "p1", "")] * 2, {"A": {"p1": "Ash"}, "B": {"p1": "Kit"}}, "spread over 2"),
    ],
)
def test_the_checker_of_matches_notices(seats_of_kit, seated, complaint):
    [fault] = matches.faults({"Ash": [("A", "p1", "")] * 2, "Kit": seats_of_kit}, seated)
    assert complaint in fault
