"""The example scripts, and the bot guide's, against computers on the real server."""

import os
import re
import subprocess
import sys
import threading
from collections import Counter

import pytest

from spoons_api.client import Client
from tests.bots.games import EXAMPLES, ROOT
from tests.bots.relay import Relay
from tests.support.processes import free_port

STANDARD_LIBRARY_ONLY = ("-I", "-S")


def python(*arguments):
    env = {**os.environ, "no_proxy": "127.0.0.1"}
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=env, timeout=120)


def moves_of(player, relay):
    return Counter(event["type"] for event in relay.history() if event.get("player") == player)


@pytest.mark.parametrize(
    ("script", "player", "moves"),
    [
        ("play_spoons.py", "p4", {"card_passed", "spoon_taken"}),
        ("play_spit.py", "p2", {"card_played", "card_slid", "slap_queued"}),
    ],
)
def test_a_script_joins_and_plays_a_whole_game(relay, script, player, moves):
    ran = python(*STANDARD_LIBRARY_ONLY, EXAMPLES / script, relay.url)
    assert (ran.returncode, ran.stderr) == (0, "")
    view = relay.as_host("GET", "")
    winner = next(seated["name"] for seated in view["players"] if seated["id"] == view["winner"])
    assert ran.stdout.splitlines()[-1].startswith(f"{winner} won")
    made = moves_of(player, relay)
    assert moves <= made.keys()
    assert "player_away" not in made


def test_a_script_joins_someone_elses_table(relay):
    def start_once_joined(request):
        reply = relay.forward(request)
        if request.path.endswith("/players"):
            relay.as_host("POST", "start")
        return reply

    with Client.open(relay.url, game="spit", bots=["easy"], options={"max_rounds": 1}) as host:
        relay.answer = start_once_joined
        ran = python(*STANDARD_LIBRARY_ONLY, EXAMPLES / "play_spit.py", relay.url, host.code)
    assert ran.stdout.splitlines() == [f"Seated at {host.code} as p2.", "Script won after round 1."]


@pytest.mark.parametrize(("script", "move"), [("play_spoons.py", "/pass"), ("play_spit.py", "/play")])
def test_a_script_retries_a_move_whose_answer_is_lost_with_its_key(relay, script, move):
    def lose_the_first(request):
        reply = relay.forward(request)
        if request.path.endswith(move):
            keys.append(request.headers["Idempotency-Key"])
            return reply if len(keys) > 1 else None
        return reply

    keys, relay.answer = [], lose_the_first
    ran = python(*STANDARD_LIBRARY_ONLY, EXAMPLES / script, relay.url)
    assert (ran.returncode, ran.stderr) == (0, "") and keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize("script", ["play_spoons.py", "play_spit.py"])
def test_a_script_says_what_went_wrong(server, script):
    assert "no_such_table" in python(EXAMPLES / script, server.url, "BCDFGH").stderr
    assert python(EXAMPLES / script, f"http://127.0.0.1:{free_port()}").stderr.startswith("Cannot reach")


def guides_example():
    return re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)[1]


def test_the_guides_example_is_short_and_is_the_file_in_examples():
    assert len(guides_example().splitlines()) < 30
    assert guides_example() == (EXAMPLES / "my_bot.py").read_text()


def test_the_guides_example_runs_as_printed_and_survives_a_restart(start_server, tmp_path):
    """The server is killed after it has stored the third pass, and before the bot hears so."""
    server, passes = start_server(), []
    restarting = threading.Thread(target=server.start)

    def kill_at_third_pass(request):
        reply = relay.forward(request)
        if request.path.endswith("/pass") and reply.status == 200:
            passes.append(request.headers["Idempotency-Key"])
            if len(passes) == 3:
                server.kill()
                restarting.start()
                return None
        return reply

    (tmp_path / "my_bot.py").write_text(guides_example())
    with Relay(server.port) as relay:
        relay.answer = kill_at_third_pass
        ran = python(tmp_path / "my_bot.py", relay.url)
        restarting.join()
        assert (ran.returncode, ran.stderr) == (0, "")
        assert ran.stdout.splitlines()[-1] == ("I won" if relay.as_host("GET", "")["winner"] == "p1" else "I lost")
        assert passes[2] == passes[3]
        assert moves_of("p1", relay)["card_passed"] == len(set(passes))
