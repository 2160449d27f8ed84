"""What keeps the code safe to change. import-linter holds the direction of imports."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.contract import ROOT


def test_the_type_checker_rejects_every_slip_and_nothing_else():
    slips = Path(__file__).with_name("slips.py")
    command = [sys.executable, "-m", "mypy", "--cache-dir", ROOT / ".mypy_cache" / "slips", slips]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    planted = {number for number, line in enumerate(slips.read_text().splitlines(), 1) if line.endswith("# slip")}
    assert len(planted) == 14
    assert set(re.findall(r"(\w+)\.py:(\d+): error", report)) == {("slips", str(number)) for number in planted}, report
