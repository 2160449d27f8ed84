"""The commands on a simulated Windows: no Unix modules, backslashes in paths, and pipes that are not UTF-8."""

import os
import subprocess
import sys
from pathlib import Path

from tests.bots.games import EXAMPLES, FOUR_NINES
from tests.support.contract import ROOT
from tests.support.processes import until

ENV = {"PYTHONPATH": f"{Path(__file__).parent / 'like_windows'}:{ROOT}", "PYTHONIOENCODING": "cp1252"}


def spoons(*arguments, cwd):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([sys.executable, "-m", "spoons_api", *arguments], env=os.environ | ENV, cwd=cwd, **pipes)


def ended(process):
    printed, _ = process.communicate(timeout=120)
    return process.returncode, printed


def test_serving_says_to_use_wsl(tmp_path):
    status, printed = ended(spoons("serve", cwd=tmp_path))
    assert status == 2 and "WSL" in printed and "Traceback" not in printed


def test_the_arena_plays_a_function_and_a_program_in_two_processes(tmp_path):
    (tmp_path / "bots\\mine.py").write_text(
        f"import json, runpy, sys\nplay = runpy.run_path({str(EXAMPLES / 'my_bot.py')!r})['play']\n"
        "for line in sys.stdin: print(json.dumps(play(json.loads(line))), flush=True)"
    )
    strategies = (f"exec:{sys.executable} bots\\mine.py", f"{EXAMPLES}/my_bot.py:play", "easy")
    flags = ("--option=word=S", "--games=2", "--batch=1", "--jobs=2")
    status, printed = ended(spoons("arena", *strategies, *flags, cwd=tmp_path))
    assert status == 0 and "games 2" in printed and "Error" not in printed, printed


def test_a_bot_wins_under_a_name_that_its_output_cannot_encode(api, server, tmp_path):
    sandbox = {"seed": 1, "deals": [{"hands": {"p3": FOUR_NINES}}] * 2}
    table = api.open(bots=["easy", "easy"], options={"word": "S", "next_round_ms": 0}, sandbox=sandbox)
    bot = spoons("bot", server.url, table.id, "--name", "匙", cwd=tmp_path)
    until(lambda: len(table.view()["players"]) == 3 or bot.poll() is not None, 60)
    table.post("host", "start")
    assert ended(bot) == (0, f"Seated at {table.id} as \\u5319 (p3).\n\\u5319 won.\n")
