"""A program written against the first release is answered as it was then. `record.py` made the recordings."""

import lzma
from itertools import islice

import pytest

from tests.support.contract import document
from tests.support.processes import Server

from .compare import differences, expected, route
from .games import GAMES
from .keyed import KEYED
from .names import public_names
from .refusals import REFUSALS
from .transcript import RECORDINGS, SETTINGS, Visit, load


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Today's server, on a store that the release wrote."""
    folder = tmp_path_factory.mktemp("upgraded")
    (folder / "spoons.db").write_bytes(lzma.decompress((RECORDINGS / "keys.sqlite.xz").read_bytes()))
    with Server(folder, **SETTINGS) as server:
        yield server
        assert 'File "' not in server.output, server.output


@pytest.fixture(scope="module")
def answers():
    return load("answers")


@pytest.mark.parametrize("name", [play.__name__ for play in (*GAMES, *REFUSALS)])
def test_every_step_is_answered_as_the_release_answered_it(name, upgraded, answers):
    report = []
    with Visit(upgraded.port) as visit:
        for number, (step, released) in enumerate(answers["tables"][name]):
            faults = differences(
                visit.take(step), expected(step, released), answers["vocabulary"], "answer", route(step)
            )
            if first_few := list(islice(faults, 4)):
                report.append("\n    ".join([f"step {number}: {step}", *first_few]))
            if len(report) == 10:
                break
    if report:
        pytest.fail("\n".join(report), pytrace=False)


@pytest.mark.parametrize("name", [play.__name__ for play in KEYED])
def test_a_command_that_the_release_stored_is_replayed_when_retried(name, upgraded):
    table = load("keys")[name]
    with Visit(upgraded.port, table["code"], table["tokens"]) as visit:
        before = visit.request("host", "GET", "~", None, None)
        for step, first in table["steps"]:
            if step[0] == "hello":
                visit.take(step)
            elif step[0] == "send":
                reply = visit.take(step)[-1]
                assert (reply.get("result"), reply.get("replayed")) == (first[-1]["result"], True), (step, reply)
            elif step[-1]:
                again = visit.take(step)
                assert again["status"] == first["status"], (step, again)
                assert again["headers"] == {**first["headers"], "Idempotent-Replayed": "true"}, step
                for field in first["body"].keys() - {"table"}:
                    assert again["body"][field] == first["body"][field], step
        last_key = table["steps"][-1][0][-1]
        assert visit.request("host", "POST", "~/pause", {}, last_key)["body"]["code"] == "key_reused"
        assert visit.request("host", "GET", "~", None, None) == before


def test_openapi_keeps_the_released_operations_schemas_and_properties():
    assert sorted(set(load("names")) - public_names(document())) == []


@pytest.mark.parametrize(
    ("found", "faults"),
    [
        ({"type": "card_drawn", "seq": 4, "new": 1}, []),
        ({"type": "card_drawn", "seq": 5}, [".seq is 5, and was 4"]),
        ({"type": "card_drawn"}, [".seq is missing, and was 4"]),
        ({"type": "card_drawn", "seq": 4, "card": "9H"}, [".card is '9H', and was left out"]),
    ],
)
def test_only_a_new_field_is_no_difference(found, faults, answers):
    assert list(differences(found, {"type": "card_drawn", "seq": 4}, answers["vocabulary"])) == faults
