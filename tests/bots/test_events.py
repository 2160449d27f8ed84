"""The `events` in a strategy's view, however the strategy is run."""

import json
import shlex
import sys

import pytest

from spoons_api.bots.arena.match import Abandoned
from spoons_api.bots.loading import load
from spoons_api.bots.seated import SeatedBot
from spoons_api.client import Client
from tests.bots.games import SHORT_GAME, played, spoons_strategy
from tests.support import contract

TABLE = {"name": "Me", "bots": ["easy", "easy"], "options": {"word": "S"}, "sandbox": {"deals": SHORT_GAME}}


def in_the_arena(strategy, relay):
    played([strategy, "easy", "easy"], word="S")


def by_client_play(strategy, relay):
    with Client.open(relay.url, **TABLE) as client:
        client.host_api.start_game(client.code)
        client.play(strategy)


def by_spoons_bot(strategy, relay):
    with Client.open(relay.url, **TABLE) as client:
        client.host_api.start_game(client.code)
        SeatedBot(client, strategy, clock=lambda: relay.now, seed=2).play()


@pytest.mark.parametrize("run", [in_the_arena, by_client_play, by_spoons_bot])
def test_a_strategy_gets_each_event_of_its_seat_once_and_no_other_card(run, relay):
    events = []

    def noting(view):
        events.extend(view["events"])
        assert events[-1]["seq"] == view["seq"]
        return spoons_strategy(view)

    run(noting, relay)
    assert [event["seq"] for event in events] == [*range(events[0]["seq"], events[-1]["seq"] + 1)]
    assert len(next(event for event in events if event["type"] == "round_dealt")["hand"]) == 4
    moves = [event for event in events if event["type"] in ("card_drawn", "card_passed")]
    assert {(event["player"] == "p1", "card" in event) for event in moves} == {(True, True), (False, False)}
    for event in events[:100]:
        contract.check("Event", event)


def test_a_program_reads_the_events_in_its_line(tmp_path):
    noted = tmp_path / "view.json"
    program = f"open({str(noted)!r}, 'w').write(input()); print('[]')"
    with load("exec:" + shlex.join([sys.executable, "-c", program])) as strategy, pytest.raises(Abandoned):
        played([strategy, "easy", "easy"])
    assert "round_dealt" in [event["type"] for event in json.loads(noted.read_text())["events"]]
