"""The client's generated types and calls. `slips.py` has what they must and must not let through."""

import re
import runpy
from typing import get_args

import pytest

from spoons_api.client import Api, types
from tests.bots.games import ROOT


@pytest.mark.parametrize("module", ["types", "routes"])
def test_they_are_current(module):
    source = runpy.run_path(ROOT / f"clients/python/generate_{module}.py")["source"]
    assert (ROOT / f"spoons_api/client/{module}.py").read_text() == source(), "Run `make generated`."


def test_each_route_but_the_stream_has_a_call_or_is_a_move():
    routes = re.findall(r"operationId: (\w+)", (ROOT / "openapi.yaml").read_text())
    calls = {name.replace("_", "") for name in dir(Api)}
    moves = {get_args(move.__annotations__["type"])[0] for move in get_args(types.Move)}
    assert [route for route in routes if route.lower() not in calls | moves] == ["openStream"]


def test_a_view_has_the_keys_of_its_games_type(api):
    for game, view_type, round_type, you_type in [
        ("spoons", types.SpoonsView, types.SpoonsRound, types.SpoonsYou),
        ("spit", types.SpitView, types.SpitRound, types.SpitYou),
    ]:
        view = api.open(3 if game == "spoons" else 2, start=True, game=game).view("p1")
        for shown, declared in [(view, view_type), (view["round"], round_type), (view["you"], you_type)]:
            assert declared.__required_keys__ <= shown.keys() <= declared.__annotations__.keys()
