"""The short forms of `python -m benchmarks.fairness`."""

import asyncio
from random import Random

import pytest

from benchmarks.clients import Client
from benchmarks.fairness import pace, races
from benchmarks.fairness.sample import Share


def run(client, coroutine):
    async def and_hang_up():
        try:
            return await asyncio.wait_for(coroutine, 60)
        finally:
            client.hang_up()

    return asyncio.run(and_hang_up())


def test_the_slowest_finger_takes_the_letter_and_not_the_slowest_connection(server):
    client, fingers = Client(server.port), (lambda: 150, lambda: 200, lambda: 400)
    (race,) = run(client, races.play_table(client, (450, 100, 10), fingers, 1, Random(1)))
    assert race.loser == "p4", race


def test_a_quicker_finger_that_long_polls_from_far_away_beats_a_near_one(server):
    client, fingers = Client(server.port), (lambda: 300, lambda: 200, lambda: 700)
    (race,) = run(
        client, races.play_table(client, (500, 10, 10), fingers, 1, Random(1), polls=True, lag_credit_ms=1000)
    )
    assert race.loser == "p4", race


def test_a_flood_by_http_and_socket_at_once_is_held_to_the_pace(server):
    client = Client(server.port)
    gaps = run(client, pace.gaps_between_passes([client], ("HTTP", "socket"), 1.5))
    assert min(gaps) >= pace.MIN_MOVE_MS


def test_a_race_is_wrong_when_a_quicker_finger_takes_the_letter():
    fingers = {"p2": 300, "p3": 395, "p4": 400}
    verdicts = [(race.wrong, race.clear) for race in (races.Race(fingers, loser, 10) for loser in fingers)]
    assert verdicts == [(True, True), (True, False), (False, False)]


@pytest.mark.parametrize(
    ("band", "losers_rtt_ms", "is_met"),
    [
        (races.Band(600, 600, shows_the_limit=True), 500, False),
        (races.Band(600, 600, shows_the_limit=True), 501, True),
        (races.Band(500, 600, polls=True, shows_the_limit=True), 250, False),
        (races.Band(500, 600, polls=True, shows_the_limit=True), 251, True),
        (races.Band(300, 600, polls=True), 300, False),
    ],
)
def test_only_a_row_that_shows_the_limit_excuses_a_wrong_letter_and_only_past_the_credit(band, losers_rtt_ms, is_met):
    fingers = {"p2": 300, "p3": 350, "p4": 400}
    played = [races.Race(fingers, "p4", 10)] * 99 + [races.Race(fingers, "p2", losers_rtt_ms)]
    line, verdict = races.judge(band, played)
    assert "wrong in 1.0% of 100" in line and verdict == is_met


def test_the_interval_is_wilsons():
    assert str(Share(50, 100)) == "50.0% of 100 (40.4 to 59.6)"
