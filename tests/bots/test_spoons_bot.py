"""`spoons bot` at a table on the real server."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from itertools import pairwise
from statistics import median

import pytest

from spoons_api.bots.seated import SeatedBot
from spoons_api.bots.strategies import StrategyFault
from spoons_api.client import Client
from spoons_api.games.spoons import Spoons
from tests.bots.games import (
    FOUR_NINES,
    RANGES,
    SHORT_GAME,
    SHORT_SPIT,
    Computers,
    grab_stamps,
    javascript_bot,
    pass_times,
    spit_strategy,
    spoons_strategy,
    within,
)
from tests.support.api import Api
from tests.support.clocked import Clock, clocked_server
from tests.support.engine import plain_view
from tests.support.keys import KEY
from tests.support.processes import free_port, until


def play(relay, plays, options=None, **table):
    """A game by the table's manual clock, so that the bot's pace can be read off the events exactly."""
    table = {"bots": ["expert", "expert"], "options": {"word": "S"} if options is None else options, **table}
    with Client.open(relay.url, name="Me", start=True, **table) as client:
        SeatedBot(client, plays, clock=lambda: relay.now, seed=2).play()
    events = relay.history()
    assert "player_away" not in {event["type"] for event in events}
    return events, [event["result"] for event in events if event["type"] == "round_ended"]


@pytest.mark.parametrize(
    "table",
    [
        {"preset": "party", "options": {"word": "S"}},
        {"options": {"word": "S", "peek": True}},
        {"options": {"word": "S", "stock": False}},
        {"options": {"word": "S", "stock": False, "peek": True}},
        {"game": "spit", "options": {"max_rounds": 3}},
        {"game": "spit", "options": {"max_rounds": 3, "stack_equal": True}},
    ],
)
def test_the_cues_read_from_a_view_are_the_engines(table):
    game, seen = Computers(["easy", "expert"] * (1 if "game" in table else 2), **table), set()
    for _ in game.moments():
        for player in game.table.still_in() if game.table.round_in_play else ():
            cues = {cue.move: cue.tempo for cue in game.game.computer.cues(game.table, player)}
            view = plain_view(game.table, player.id, 0)
            assert game.game.computer.cues_in_view(view["round"], view["you"]) == cues
            seen |= set(cues.values())
    assert seen >= {"pace", "notice"}


@pytest.mark.parametrize(
    ("plays", "pace"),
    [("easy", "easy"), ("expert", "expert"), (spoons_strategy, "standard")],
    ids=["easy", "expert", "file"],
)
def test_it_keeps_its_pace_and_notice_time(relay, plays, pace):
    events, results = play(relay, plays, bots=["standard", "easy"], sandbox={"deals": SHORT_GAME})
    passes = pass_times(events, "p1")
    assert within([min(passes), median(passes)], RANGES[pace]["pace"])
    assert within(grab_stamps(results, "p1"), RANGES[pace]["notice"])
    assert within([body["reaction_ms"] for body in relay.bodies("grab")], RANGES[pace]["notice"])


@pytest.mark.parametrize("plays", ["expert", spoons_strategy], ids=["level", "file"])
def test_it_plays_pig(relay, plays):
    events, results = play(relay, plays, {"word": "OX", "stock": False, "ends": "first_out"}, sandbox={"seed": 2})
    assert results[-1]["letter"] == "X"
    assert any(event["type"] == "card_passed" and event["player"] == "p1" for event in events)


def test_expert_remembers_its_passes_from_the_events(relay, monkeypatch):
    memories, choose = [], Spoons.computer.choose
    monkeypatch.setattr(Spoons.computer, "choose", lambda situation: memories.append(situation) or choose(situation))
    events, _ = play(relay, "expert", sandbox={"deals": SHORT_GAME})
    first_round = events[: [event["type"] for event in events].index("round_ended")]
    passed = [event["card"] for event in first_round if event["type"] == "card_passed" and event["player"] == "p1"]
    recalled = [situation.memory.passed for situation in memories if situation.cue == "pass"]
    assert recalled[:4] == [passed[:count] for count in range(4)]


@pytest.mark.parametrize("plays", ["expert", spoons_strategy], ids=["level", "file"])
def test_it_looks_before_it_grabs_at_a_peek_table(relay, plays):
    deal = {"hands": {"p1": FOUR_NINES}}
    events, results = play(relay, plays, {"word": "S", "peek": True}, sandbox={"deals": [deal, deal]})
    own = [event["type"] for event in events if event.get("player") == "p1"]
    assert own.index("peek_started") < own.index("spoon_taken")
    assert [result["grabs"][0]["player"] for result in results] == ["p1", "p1"]


@pytest.mark.parametrize(("plays", "pace"), [("expert", "expert"), (spit_strategy, "standard")], ids=["level", "file"])
def test_it_plays_spit(relay, plays, pace):
    events, _ = play(relay, plays, {"max_rounds": 1}, game="spit", bots=["easy"], sandbox={"deals": [SHORT_SPIT]})
    moves = [event["at"] for event in events if event["type"][:5] == "card_" and event["player"] == "p1"]
    assert min(later - earlier for earlier, later in pairwise(moves)) >= RANGES[pace]["pace"][0]
    assert within([body["reaction_ms"] for body in relay.bodies("slap")], RANGES[pace]["notice"])


def test_an_illegal_move_is_a_fault(relay):
    with pytest.raises(StrategyFault, match=r"illegal move.*draw_first"):
        play(relay, lambda view: {"type": "pass", "card": "KD"})


@pytest.fixture
def bot(server, tmp_path):
    with ExitStack() as stack:

        def start(*arguments, url=server.url, key=""):
            argv = [sys.executable, "-m", "spoons_api", "bot", url, *arguments]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            process = stack.enter_context(
                subprocess.Popen(argv, cwd=tmp_path, env=os.environ | {"SPOONS_API_KEYS": key}, **pipes)
            )
            stack.callback(process.kill)
            return process

        yield start


def ended(process):
    out, err = process.communicate(timeout=60)
    return process.returncode, out + err


def seated(table, count):
    return until(lambda: len(players := table.view()["players"]) == count and players, 60)


def test_the_command_plays_a_game_in_real_time_and_frees_its_seat(api, bot):
    deals = [{"hands": {"p3": FOUR_NINES}}] * 2
    options, sandbox = {"word": "S", "next_round_ms": 0}, {"seed": 1, "deals": deals}
    table = api.open(bots=["standard", "standard"], options=options, sandbox=sandbox)
    process = bot(table.id.lower())
    seated(table, 3)
    table.post("host", "start").ok()
    assert ended(process) == (0, f"Seated at {table.id} as Expert bot (p3).\nExpert bot won.\n")
    assert {field: table.view()["players"][2][field] for field in ("left", "program")} == {
        "left": True,
        "program": True,
    }


def test_it_is_ready_when_most_people_are(api, bot):
    def ready():
        return table.view()["players"][3]["ready"]

    table = api.open(3, room={"auto_start": True}, sandbox={"clock": "manual"})
    _online = [table.socket(player) for player in ("p1", "p2", "p3")]
    bot(table.id)
    seated(table, 4)
    for player, now_ready, then in [("p1", True, False), ("p2", True, True), ("p2", False, False), ("p3", True, True)]:
        table.request("PATCH", player, f"players/{player}", {"ready": now_ready}).ok()
        until(lambda: ready() == then)  # noqa: B023
    assert table.request("PATCH", "p2", "players/p2", {"ready": True}).ok()["table"]["status"] == "playing"


def test_it_gets_ready_again_after_a_rematch_in_mid_game(api, bot):
    table = api.open(1, bots=["easy"], room={"auto_start": True}, sandbox={"clock": "manual"})
    bot(table.id)
    person = next(player["id"] for player in seated(table, 3) if player["kind"] == "human")
    for _ in range(2):
        table.request("PATCH", "host", f"players/{person}", {"ready": True}).ok()
        until(lambda: table.view()["status"] == "playing")
        table.post("host", "rematch").ok()


def test_it_learns_who_won_though_the_next_game_starts_at_once(relay):
    table = {"bots": ["expert", "expert"], "options": {"word": "S"}, "room": {"auto_start": True}}
    with Client.open(relay.url, name="Me", start=True, **table) as client:
        client.api.rename_player(client.code, client.player, ready=True)
        winners = SeatedBot(client, "easy", clock=lambda: relay.now, seed=2).play()
        assert client.view["game_number"] == 2 and winners == [client.api.get_scorecard(client.code, game=1)["winner"]]


def test_it_says_when_a_computer_has_taken_its_seat(api, capsys, server):
    table = api.open(bots=["easy", "easy"], sandbox={"clock": "manual"})
    with Client.join(server.url, table.id, "Idle") as client:
        table.post("host", "start").ok()
        table.advance(30_000)
        SeatedBot(client, lambda view: None).listen(0)
    assert "has not moved in time" in capsys.readouterr().err


def test_the_command_finds_a_match_among_programs(server, bot):
    process = bot("match:Spit", "--players", "2")
    code = process.stdout.readline().split()[2]
    with Client.match(server.url, name="Other", game="spit", program=True) as other:
        assert (other.code, [player["name"] for player in other.view["players"]]) == (code, ["Expert bot", "Other"])


def test_it_does_not_start_a_match_that_others_may_yet_fill(server):
    with ExitStack() as seats:

        def sit():
            return seats.enter_context(Client.match(server.url, name="Bot", players=4, program=True))

        def fill_the_last_seat(seconds):
            assert sit().code == third.code
            third.poll(0)

        for eager in (sit(), sit()):
            eager.api.rename_player(eager.code, eager.player, ready=True)
        waiting = SeatedBot(third := sit(), "easy")
        waiting.listen = fill_the_last_seat
        waiting.wait_for_a_game()


def test_two_bots_get_two_names_and_stop_when_told_or_when_the_table_closes(api, bot):
    table = api.open()
    first, second = bot(table.id, "--strategy", "easy"), bot(table.id, "--strategy", "easy", "--stay")
    assert {player["name"] for player in seated(table, 2)} == {"Easy bot", "Easy bot 2"}
    assert first.stdout.readline().startswith("Seated")
    first.terminate()
    assert ended(first) == (130, "")
    seated(table, 1)
    table.request("DELETE", "host").ok()
    status, output = ended(second)
    assert (status, output.splitlines()[-1]) == (0, "The table was closed.")


def test_a_strategy_that_raises_is_reported_with_its_view(api, bot, tmp_path):
    (tmp_path / "broken.py").write_text("def play(view):\n    return view['nothing']\n")
    table = api.open(sandbox={"seed": 1})
    process = bot(table.id, "--strategy", "broken.py:play")
    seated(table, 1)
    table.post("host", "start", fill_to=3).ok()
    status, output = ended(process)
    assert status == 1
    for part in ("broken.py:play raised KeyError", 'broken.py", line 2', '"can":["draw"]'):
        assert part in output


def test_a_program_plays_at_a_live_table(api, bot):
    deals = [{"hands": {"p3": FOUR_NINES}}] * 2
    options, sandbox = {"word": "S", "next_round_ms": 0}, {"seed": 1, "deals": deals}
    table = api.open(bots=["easy", "easy"], options=options, sandbox=sandbox)
    process = bot(table.id, "--strategy", javascript_bot())
    seated(table, 3)
    table.post("host", "start").ok()
    assert ended(process) == (0, f"Seated at {table.id} as Bot (p3).\nBot won.\n")


def test_what_stops_it_from_sitting_down_is_named(api, bot):
    cases = {
        "no_such_table": bot("BCDFGH"),
        "Cannot connect": bot("BCDFGH", url=f"http://127.0.0.1:{free_port()}"),
        "has started. Seat the bot in the lobby": bot(api.open(3, start=True).id),
        "--players is for a quick match": bot("--players", "3", "BCDFGH"),
        "--pool is for a quick match": bot("--pool", "7b", "BCDFGH"),
        "set SPOONS_API_KEYS": bot("match:spit", "--use-key"),
        "game: Must be one of": bot("match:snap"),
        "need a person": bot(api.open(options={"spoons": "table"}).id),
    }
    for cause, process in cases.items():
        status, output = ended(process)
        assert (status, cause in output, "Traceback" in output) == (2, True, False), output


def test_serve_is_not_preceded_by_anything_that_gevent_must_patch():
    code = "import sys; import spoons_api.cli.serve; before = set(sys.modules); import spoons_api.cli.main; "
    code += "print(*set(sys.modules) - before)"
    added = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "spoons_api.cli.bot" in added
    assert not {"ssl", "http.client", "threading", "tqdm", "prometheus_client"} & set(added)


def test_bots_meet_in_their_pool_and_send_the_key_only_when_told_to(start_server, bot):
    url = start_server(api_keys=KEY, open_tables="key").url
    status, output = ended(bot("match:spit", url=url, key=KEY))
    assert status == 2 and "--use-key" in output
    bots = [bot("match:spit", "--pool", pool, "--use-key", url=url, key=KEY) for pool in ("7a", "7b", "7a")]
    codes = [process.stdout.readline().split()[2] for process in bots]
    assert codes[0] == codes[2] != codes[1]


def test_the_key_seats_it_at_a_private_and_locked_table(start_server, bot):
    server = start_server(api_keys=KEY)
    table = Api(server.port).open(room={"private": True, "locked": True})
    assert bot(table.id, "--use-key", url=server.url, key=KEY).stdout.readline().startswith("Seated")


def test_it_sits_out_when_told_to_and_plays_the_next_game_that_it_is_in(api, bot):
    table = api.open(
        1, bots=["easy", "easy"], room={"auto_start": True}, options={"word": "S"}, sandbox={"clock": "manual"}
    )
    process = bot(table.id)
    players = seated(table, 4)
    person, program = (
        next(each["id"] for each in players if each["kind"] == "human" and each["program"] == is_program)
        for is_program in (False, True)
    )
    table.request("PATCH", "host", f"players/{program}", {"sitting_out": True}).ok()
    assert table.request("PATCH", person, f"players/{person}", {"ready": True})["table"]["status"] == "playing"
    until(lambda: table.advance(60_000)["status"] == "finished" or not table.post(person, "back").ok())
    table.request("PATCH", "host", f"players/{program}", {"sitting_out": False}).ok()
    table.request("PATCH", person, f"players/{person}", {"ready": True}).ok()
    until(lambda: table.view()["game_number"] == 2 and table.view()["status"] == "playing")
    assert process.poll() is None and not table.view()["players"][3]["benched"]


def test_people_who_have_gone_home_do_not_keep_it_from_being_ready(tmp_path, bot):
    with clocked_server(tmp_path) as server:
        table = Api(server.port).open(3, bots=["easy"], room={"auto_start": True})
        stays = next(player for player in table.tokens if player != "host")
        online = table.socket(stays)
        online.next("snapshot")
        Clock(server).advance(11_000)  # Joining counts as being online for 10 s.
        bot(table.id, url=server.url)
        seated(table, 5)
        table.request("PATCH", stays, f"players/{stays}", {"ready": True}).ok()
        until(lambda: table.view()["starts_at"])


@pytest.mark.slow
def test_it_keeps_its_seat_in_a_matchs_lobby_and_says_so_if_it_loses_it(start_server, bot):
    server = start_server(match_wait_ms=600_000)
    patient, frozen = (bot("match:spoons", "--name", name, url=server.url) for name in ("Patient", "Frozen"))
    [code] = {process.stdout.readline().split()[2] for process in (patient, frozen)}
    frozen.send_signal(signal.SIGSTOP)
    with Client.match(server.url, name="Witness", program=True) as witness:
        until(lambda: witness.poll(1) and len(witness.view["players"]) == 2, 90)
        assert (witness.code, [each["name"] for each in witness.view["players"]]) == (code, ["Patient", "Witness"])
    frozen.send_signal(signal.SIGCONT)
    status, output = ended(frozen)
    assert status == 1 and "out of touch" in output
