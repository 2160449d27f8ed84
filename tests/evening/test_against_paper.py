"""Random evenings, compared after every step with a score kept on paper."""

from collections import Counter

import pytest

from tests.evening.desks import REAL, EngineDesk, ServerDesk
from tests.evening.host import Host
from tests.evening.paper import Night
from tests.support.api import Api

WORDS = ("X", "OX", "OX", "PIG")
EVENINGS = 40
SEATS = 8
"""Few enough that a table is sometimes full."""


@pytest.mark.parametrize("ends", ["last_in", "first_out"])
def test_the_engine_agrees_with_paper(ends):
    met = Counter()
    for seed in range(EVENINGS):
        word = WORDS[seed % len(WORDS)]
        host = Host(EngineDesk(word, SEATS, ends=ends), Night(word, ends == "first_out", SEATS), seed)
        for _ in range(8):
            host.play(10)
            host.desk.restart()
            host.compare()
        met += host.met
    assert met.keys() >= {
        *(f"{command} {effect}" for command in ("report", "rename") for effect in ("ends", "reopens")),
        *("report changes the winner", "leave ends"),
        *(("return reopens", "not_allowed") if ends == "last_in" else ("rename changes the winner",)),
        *("already_reported", "player_out", "result_final", "table_full"),
    }


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_a_server_that_is_killed_now_and_then_agrees_with_paper(store, start_server, request):
    server = start_server(**({"store": request.getfixturevalue("redis_server").url} if store == "redis" else {}))
    table = Api(server.port).open(options=REAL | {"word": "OX"})
    host = Host(ServerDesk(table), Night("OX"), seed=store)
    for _ in range(2):
        host.play(70)
        server.restart()
        host.compare()
    host.play(20)
    assert any(game.winner for game in host.night.earlier)
