"""Packing, as a real server does it and as its clients see it."""

import pytest

from tests.support.api import Api
from tests.support.hasty import PROMPT_REMINDERS, serve_hastily
from tests.support.processes import until
from tests.support.redis_groups import ask, wait_until_packed

# It packs a little at a time. It dies with its third chunk compressed and not yet stored, if told to.
_PACKING_ON_CUE = """
import itertools, os, signal
from spoons_api.store import packing as chunks
from spoons_api.store.redis import packing

chunks.CHUNK_BYTES = chunks.WORTH_PACKING_BYTES
compress, parts = packing.compress, itertools.count(1)

def compress_when_allowed(entries):
    while not os.path.exists("may-pack"):
        monkey.get_original("time", "sleep")(0.02)
    if next(parts) == 6 and os.path.exists("must-die"):
        os.killpg(0, signal.SIGKILL)
    return compress(entries)

packing.compress = compress_when_allowed
"""

pytestmark = pytest.mark.slow


def test_a_node_that_is_killed_while_it_packs_loses_nothing_and_the_past_reads_as_before(start_server, redis_server):
    server = start_server(command=serve_hastily(PROMPT_REMINDERS, _PACKING_ON_CUE), store=redis_server.url)
    request = {"bots": ["standard"] * 8, "options": {"word": "X"}, "sandbox": {"seed": 1, "clock": "manual"}}
    table = Api(server.port).open(start=True, **request)
    until(lambda: table.advance(2000)["status"] == "finished", 60)
    view = table.view()
    paths = ["", "scorecard", "rounds/1", f"rounds/{view['round']['number']}"]

    def answers():
        return [table.get(None, path).ok() for path in [*paths, f"events?after={view['seq'] - 20}"]]

    def length(part):
        return ask(redis_server, "XLEN", f"spoons:{{{table.id}}}:{part}")

    before = answers()
    assert length("packed") == 0
    for flag in ("must-die", "may-pack"):
        (server.folder / flag).touch()
    until(lambda: server.process.poll() is not None, what="the server to die")
    assert length("packed") == 2
    left = length("log")

    (server.folder / "must-die").unlink()
    ask(redis_server, "DEL", f"spoons:{{{table.id}}}:snapshot")
    server.start()
    wait_until_packed(redis_server)
    assert length("packed") > 2 and length("log") < left
    assert answers() == before
