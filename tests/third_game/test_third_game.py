"""A game that is handed to the app gets everything, and changes nothing for the others."""

import pytest
import yaml

from tests.support import contract
from tests.support.api import Api
from tests.support.engine import ODD_HANDS
from tests.support.own_app import serving


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Every answer and frame is held to the document that this server gives of itself."""
    with (
        serving("tests.third_game.app:app", tmp_path_factory.mktemp("third")) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        document = yaml.load(Api(server.port).request("GET", "/openapi.yaml").body, Loader=yaml.CSafeLoader)
        patch.setattr(contract, "document", lambda: document)
        patch.setattr(contract, "_validator", contract.cache(contract._validator.__wrapped__))
        patch.setattr(contract, "_routes", contract.cache(contract._routes.__wrapped__))
        yield server
        assert 'File "' not in server.output, server.output


@pytest.fixture
def api(served):
    return Api(served.port)


def test_it_is_played_over_http_and_the_socket_and_through_a_restart(served, api):
    sandbox = {"clock": "manual", "deals": [{"pack": ["4S", "9H", "2C", "KD"]}]}
    table = api.open(2, game="highcard", sandbox=sandbox)
    table.post("host", "start", fill_to=3).ok()
    assert table.post("p1", "draw", key="once", end="top")["table"]["you"]["card"] == "4S"
    assert table.post("p1", "draw", end="top").problem == (409, "already_drawn")

    served.restart()
    assert table.post("p1", "draw", key="once", end="top").headers["Idempotent-Replayed"] == "true"
    socket = table.socket("p2", after=0)
    assert [event.get("card") for event in socket.next("events")["events"] if event["type"] == "card_drawn"] == [None]
    assert socket.move("draw", end="bottom")["result"] == "ok"
    view = table.advance()
    assert (view["winner"], view["round"]["result"]["cards"]) == ("p2", {"p1": "4S", "p2": "KD", "p3": "9H"})
    assert table.get(None, "scorecard")["rounds"] == [{"number": 1, **view["round"]["result"]}]
    assert "<b>KD</b>" in table.get(None, "scorecard.html").body
    assert table.get(None, "rounds/1")["deal"] == sandbox["deals"][0]


def test_each_game_has_its_own_draw(api):
    spoons, high_card = api.dealt(*ODD_HANDS[:3]), api.open(2, True, game="highcard")
    assert list(spoons.post("p1", "draw", end="top").body["errors"]) == ["end"]
    assert list(high_card.post("p1", "draw").body["errors"]) == ["end"]
    assert spoons.post("p1", "draw")["result"] == high_card.post("p1", "draw", end="top")["result"] == "ok"
    assert high_card.post("p2", "pass", card="AS").problem == (409, "not_allowed")


def test_each_game_has_its_own_decks(api):
    assert api.open(2, True, game="highcard", options={"decks": 5}).view()["round"]["pack"] == 5 * 52
    assert list(api.request("POST", "/v1/tables", {"options": {"decks": 5}}).body["errors"]) == ["options.decks"]
    table = api.open(options={"decks": None})
    assert table.request("PATCH", "host", "", {"options": {"decks": 5}}).problem == (422, "invalid")
    assert table.request("PATCH", "host", "", {"game": "highcard"})["table"]["options"]["decks"] == 3
    assert table.request("PATCH", "host", "", {"options": {"decks": 5}})["table"]["options"]["decks"] == 5
