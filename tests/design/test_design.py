"""What keeps the code safe to change. import-linter holds the direction of imports."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.contract import ROOT

SOURCE = ROOT / "spoons_api"
GAMES_WORDS = r"(?<![a-z])(letters|grabs?|grabbing|peek|spoon|slaps?|spit|dealer|four_of_a_kind)(?![a-z])"


def lines_in(*packages):
    for package in packages:
        for path in (SOURCE / package).rglob("*.py"):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                yield f"{path.relative_to(ROOT)}:{number}", line


def test_the_type_checker_rejects_every_slip_and_nothing_else():
    slips = Path(__file__).with_name("slips.py")
    command = [sys.executable, "-m", "mypy", "--cache-dir", ROOT / ".mypy_cache" / "slips", slips]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    planted = {number for number, line in enumerate(slips.read_text().splitlines(), 1) if line.endswith("# slip")}
    assert len(planted) == 14
    assert set(re.findall(r"(\w+)\.py:(\d+): error", report)) == {("slips", str(number)) for number in planted}, report


def test_the_rules_name_few_untyped_values():
    assert sum(len(re.findall(r"\b(Any|Json)\b", line)) for _, line in lines_in("engine", "games")) <= 40


def test_the_shared_packages_use_no_games_words():
    lines = lines_in("engine", "runtime", "schemas", "store", "web")
    assert [where for where, line in lines if re.search(GAMES_WORDS, line)] == []
