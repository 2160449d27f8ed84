"""The arena in several processes."""

import os
import signal
import subprocess
import sys
from functools import partial
from itertools import islice

from spoons_api.bots.arena.schedule import fixtures
from tests.bots.games import EXAMPLES, SUDDEN_DEATH, standings
from tests.support.processes import until

COMMAND = ("bot.py:play", "easy", "easy", "--batch", "2", "--json", *SUDDEN_DEATH)
SOUND = f"import os, random, runpy\nsound = runpy.run_path({str(EXAMPLES / 'my_bot.py')!r})['play']\n"
CODES = [fixture.code for fixture in islice(fixtures(3, 3, 1), 5)]


def test_a_seed_gives_the_same_games_in_one_process_or_two_even_with_memory_and_chance(arena, tmp_path):
    source = f"""{SOUND}
asked = 0
def play(view):
    global asked
    asked += 1
    move = sound(view)
    if move and "card" in move and asked % 7 == 0:
        move["card"] = random.choice(view["you"]["hand"])
    with open(view["id"], "a") as moves:
        print(move, file=moves)
    open(f"{{os.getpid()}}.pid", "w").close()
    print("thinking")
    return move
"""

    def games_with(jobs):
        rows = standings(arena(*COMMAND, "--games", "5", "--jobs", jobs, source=source))
        moves = [(tmp_path / code).read_text() for code in CODES]
        processes = len(list(tmp_path.glob("*.pid")))
        for path in [*tmp_path.glob("*.pid"), *(tmp_path / code for code in CODES)]:
            path.unlink()
        return processes, (rows, moves)

    (one, alone), (two, shared) = games_with("1"), games_with("2")
    assert (one, two) == (1, 2)
    assert alone == shared


def test_the_earliest_fault_is_the_one_reported(arena):
    source = f"{SOUND}def play(view):\n    assert view['id'] not in {CODES[1:3]}\n    return sound(view)"
    failed = arena(*COMMAND, "--jobs", "2", source=source)
    assert "add: --seed 1 --only 2" in failed[2]
    assert failed == arena(*COMMAND, "--jobs", "1", source=source)


def test_a_strategy_that_takes_its_process_down_is_reported(arena):
    source = f"{SOUND}def play(view):\n    return os._exit(3) if view['id'] == {CODES[2]!r} else sound(view)"
    status, out, err = arena(*COMMAND, "--jobs", "2", source=source)
    assert (status, out) == (1, "")
    assert "played game 3 exited with status 3" in err


def test_ctrl_c_ends_the_workers_and_their_programs_quietly(tmp_path):
    stuck = "exec:sh -c 'read view; touch $$.pid; exec sleep 100'"
    argv = [sys.executable, "-m", "spoons_api", "arena", stuck, "easy", "easy", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A suite run with `&` inherits it ignored.
    with subprocess.Popen(argv, cwd=tmp_path, start_new_session=True, preexec_fn=hear_ctrl_c, **pipes) as arena:
        until(lambda: len(os.listdir(tmp_path)) == 2, 60)
        os.killpg(arena.pid, signal.SIGINT)
        printed, _ = arena.communicate(timeout=60)  # It returns only when nothing holds the pipe.
    assert (arena.returncode, printed) == (130, "")
