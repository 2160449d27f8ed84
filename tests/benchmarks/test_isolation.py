import subprocess
import sys

from benchmarks.isolation import contract
from benchmarks.isolation.loads import LOADS

PRINT_ROUTES = """
from spoons_api.games import GAMES
from spoons_api.settings import Settings
from spoons_api.web.app import create_app

for rule in create_app(Settings(), GAMES).url_map.iter_rules():
    for method in rule.methods - {"HEAD", "OPTIONS"}:
        print(method, rule.rule)
"""


def test_the_isolation_run_has_a_load_for_every_route_and_frame(tmp_path):
    """A new one needs the worst that it permits in `benchmarks/isolation/loads/`, even if it is not documented."""
    printed = subprocess.check_output([sys.executable, "-c", PRINT_ROUTES], cwd=tmp_path, text=True)
    served = {contract.route_name(*line.split()) for line in printed.splitlines()}
    assert {name for load in LOADS for name in load.covers} == served | contract.frames().keys()
