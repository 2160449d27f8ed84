"""`exec:COMMAND`: strategies in any language."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from spoons_api.bots.arena.match import Abandoned
from spoons_api.bots.loading import load
from spoons_api.bots.watchdog import watched
from tests.bots.games import SUDDEN_DEATH, javascript_bot, played, spit_strategy, spoons_strategy, standings
from tests.support.processes import until

BOT = f"exec:{shlex.quote(sys.executable)} -I -S bot.py"


@pytest.mark.parametrize(
    ("in_python", "others", "table"),
    [
        (spoons_strategy, ["easy", "expert"], {"word": "PI", "peek": True}),
        (spit_strategy, ["standard"], {"game": "spit", "max_rounds": 3}),
    ],
)
def test_the_javascript_bot_plays_move_for_move_as_the_python_ones_do(in_python, others, table):
    with load(javascript_bot()) as program:
        assert played([program, *others], **table).log == played([in_python, *others], **table).log


def test_the_arena_seats_several_copies_of_it(arena):
    rows = standings(arena(*[javascript_bot()] * 3, "--games", "3", "--json", *SUDDEN_DEATH))
    assert [row["wins"] for row in rows.values()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("input(); 1 / 0", "exited with status 1 without answering"),
        ("", "exited with status 0 without answering"),
        ("import os; input(); os.kill(os.getpid(), 9)", "was ended by a signal (Killed"),
        ("import os; os.close(1); open(0).read()", "closed its standard output without answering"),
        ("print('Thinking...')", "wrote 'Thinking...', which is not JSON"),
        ("print()", "wrote '', which is not JSON"),
        ("open(1, 'wb').write(b'\\xff' * 60_000)", "which is not JSON"),
        ("print('[1]')", "returned [1], which is not a move"),
        ("""print('{"type": "pass", "card": 7}')""", "card: Not a valid string"),
        ("""open(1, 'wb').write(b'\\xef\\xbb\\xbf{"type": "peek"}\\r\\n')""", 'the illegal move {"type":"peek"'),
        ("for _ in open(0): print('null', flush=True)", "owed a move for 20 s and made none"),
    ],
)
def test_a_fault_is_reported_with_the_seed_and_the_view(arena, source, said):
    status, out, err = arena(BOT, "easy", "easy", "--seed", "7", source=source)
    report = err[err.index("spoons: ") :]
    assert (status, out) == (1, "")
    assert report.startswith(f"spoons: {BOT} ")
    assert said in report.splitlines()[0]
    assert "game 1 of seed 7" in report
    assert json.loads(report.splitlines()[-1])["you"]["can"]
    assert ("ZeroDivisionError" in err) == ("1 / 0" in source)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.mark.parametrize("hang", ["wait", "yes null"], ids=["silent", "never reading"])
def test_a_program_that_hangs_is_reported_and_ended_with_what_it_started(hang, tmp_path):
    noted = tmp_path / "pid"
    with load("exec:" + shlex.join(["sh", "-c", f"sleep 100 & echo $! > {noted}; {hang}"])) as program:
        pid = int(until(lambda: noted.exists() and noted.read_text()))
        with pytest.raises(Abandoned, match=r"gave no answer within 0\.2 s\. .* flush it"):
            padded = watched(lambda view: program({**view, "padding": "x" * 20_000}), 0.2)
            played([padded, "easy", "easy"])
    until(lambda: has_ended(pid))


def test_a_program_may_finish_its_work_when_its_input_ends(tmp_path):
    with load("exec:" + shlex.join(["sh", "-c", f"cat; echo learnt > {tmp_path / 'notes'}"])):
        assert os.listdir(tmp_path) == []
    assert (tmp_path / "notes").read_text() == "learnt\n"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("exec:", "needs a command"),
        ("exec:./nothing", "Cannot run ./nothing: No such file"),
        ("exec:./bot.py", "Cannot run ./bot.py: Permission denied"),
        ("exec:node 'bot", "No closing quotation"),
    ],
)
def test_a_command_that_cannot_be_run_is_named(arena, name, said):
    status, out, err = arena(name, "easy", "easy", "--games", "1")
    assert (status, out) == (2, "")
    assert said in err
