"""The client's generated types. `slips.py` has what they must and must not let through."""

import runpy

from spoons_api.client import types
from tests.bots.games import ROOT


def test_they_are_current():
    source = runpy.run_path(ROOT / "clients/python/generate_types.py")["source"]
    assert (ROOT / "spoons_api/client/types.py").read_text() == source(), "Run `make generated`."


def test_a_view_has_the_keys_of_its_games_type(api):
    for game, view_type, round_type in [
        ("spoons", types.SpoonsView, types.SpoonsRound),
        ("spit", types.SpitView, types.SpitRound),
    ]:
        view = api.open(3 if game == "spoons" else 2, start=True, game=game).view("p1")
        for shown, declared in [(view, view_type), (view["round"], round_type), (view["you"], types.You)]:
            assert declared.__required_keys__ <= shown.keys() <= declared.__annotations__.keys()
