"""Tables that the first release stored can be corrected, and have standings."""

import json
import lzma
import shutil

import pytest

from tests.evening import released
from tests.evening.desks import ServerDesk
from tests.evening.host import Host
from tests.samples.test_samples import SAMPLES, into_redis
from tests.support.api import Api, Table


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_an_evening_that_the_release_began_goes_on_as_on_paper(store, tmp_path, start_server, request):
    (file := tmp_path / "spoons.db").write_bytes(lzma.decompress(released.STORE.read_bytes()))
    settings = {"store": request.getfixturevalue("redis_server").url} if store == "redis" else {}
    if settings:
        into_redis(file, settings["store"])
    stored = json.loads(released.TABLE.read_text())
    table = Table(Api(start_server(**settings).port), stored["id"], {"host": stored["host"]})
    host = Host(ServerDesk(table), released.play(lambda command, **fields: None), seed=store)
    host.compare()

    first, second = table.get(None, "standings")["games"]
    assert (first["places"], second["places"]) == (
        {"p4": 1, "p3": 2, "p2": 3, "p1": 4},
        {"p1": 1, "p2": 2, "p3": 3, "p4": 4},
    )
    cards = [table.get(None, f"scorecard?game={number}")["rounds"] for number in (1, 2, 3)]
    assert cards[0][-1]["ended_at"] < first["ended_at"] < second["started_at"], "it ended with the correction"
    assert cards[1][-1]["ended_at"] < second["ended_at"] < cards[2][0]["ended_at"], "it ended with the departure"

    host.report_as(13, "p5", correct=True)  # The first of this game's six rounds.
    assert [(one["id"], one["letters"]) for one in table.view()["players"] if not one["out"]] == [
        ("p1", "O"),
        ("p6", "O"),
    ]
    host.play(25)

    table.request("PUT", "host", "games/1/winner", {"player": "p2"}).ok()
    assert table.get(None, "standings")["games"][0]["places"] == {"p2": 1, "p3": 2, "p4": 3, "p1": 4}
    assert table.get(None, "scorecard?game=1")["winner_was"] == ["p4"]


def test_the_sample_of_the_first_format_is_corrected_two_rounds_later_and_gets_standings(tmp_path, start_server):
    shutil.copy(SAMPLES / "format-1" / "store.sqlite", tmp_path / "spoons.db")
    sample = json.loads((SAMPLES / "format-1" / "expected.json").read_text())["real_spoons_after_a_rematch"]
    table = Table(Api(start_server().port), sample["id"], sample["tokens"])
    table.post("host", "resume").ok()
    for number, loser in ((2, "p2"), (3, "p3"), (4, "p3"), (5, "p1")):
        table.post("host", "deal", round=number).ok()
        table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser}).ok()
    assert table.get(None, "standings")["games"] == []
    assert table.request("PUT", "host", "rounds/2/result", {"loser": "p1", "correct": True})["table"]["winner"] == "p2"
    assert [game["places"] for game in table.get(None, "standings")["games"]] == [{"p2": 1, "p1": 2, "p3": 3}]
    assert table.get(None, "rounds/1/steps")["steps"][-1]["event"]["type"] == "round_ended"
