"""Input as people really send it: forgiven where the meaning is plain, and otherwise refused by name."""

import pytest

from spoons_api.engine.cards import DECK
from tests.support.engine import ODD_HANDS


@pytest.mark.parametrize("typed", ["10D", "10d", "TD", "td", "10♦", " 10♦\ufe0f ", "T♢"])
def test_a_card_may_be_written_in_several_ways(api, typed):
    table = api.dealt(*ODD_HANDS[:3], stock="10D")
    table.post("p1", "draw").ok()
    assert table.post("p1", "pass", card=typed)["table"]["you"]["hand"] == ODD_HANDS[0].split()


@pytest.mark.parametrize(
    ("body", "media_type"),
    [(b'{"game": " Spit "}', "text/plain"), (b'\xef\xbb\xbf{"game": "SPIT"}\r\n', "application/x-www-form-urlencoded")],
)
def test_a_body_is_json_whatever_its_content_type(api, body, media_type):
    assert api.request("POST", "/v1/tables", body, headers={"Content-Type": media_type})["table"]["game"] == "spit"


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b"null", b'"x"', b'{"name": NaN}', b'{"name": "\\ud800"}', b'{"name": "\xff"}', b"[" * 5000]
)
def test_what_is_not_a_json_object_is_bad_json(api, body):
    assert api.request("POST", "/v1/tables", body).problem == (400, "bad_json")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0308 ", "Zoë"),
        ("李雷", "李雷"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        ("x" * 24, "x" * 24),
        ("<b>&", "<b>&"),
        ("❤️", "❤️"),
    ],
)
def test_a_name_is_trimmed_and_composed_in_any_script(api, typed, kept):
    assert api.open().join(typed)["table"]["players"][0]["name"] == kept


@pytest.mark.parametrize(
    ("body", "field"),
    [
        *(({"name": name}, "name") for name in ("", "   ", "x" * 25, "a\nb", "a\x00", "\u200b", "a\u202eb", 7)),
        ({"nmae": "Ash"}, "nmae"),
        ({"game": "snap"}, "game"),
        ({"start": "yes"}, "start"),
        ({"start": 1}, "start"),
        ({"bots": "easy"}, "bots"),
        ({"bots": ["easy", "genius"]}, "bots.1"),
        ({"options": []}, "options"),
        ({"options": {"value": 1}}, "options.value"),
        *(({"options": {"word": word}}, "options.word") for word in ("", "A1", "A B", "X" * 13, 5)),
        *(({"options": {"idle_ms": ms}}, "options.idle_ms") for ms in (999, -1, 600_001, "3000", 3000.5, True, 10**30)),
        ({"options": {"decks": 3}}, "options.decks"),
        ({"options": {"wrap": False}}, "options.wrap"),
        ({"game": "spit", "options": {"word": "PIG"}}, "options.word"),
        ({"game": "spit", "preset": "party"}, "preset"),
        *(
            ({"join_url": url}, "join_url")
            for url in ("https://a.example", "javascript:{id}", "http://[/{id}", "/{id}")
        ),
        ({"sandbox": {"seed": "1"}}, "sandbox.seed"),
        ({"sandbox": {"deals": [{"hands": {"p1": ["AS"] * 5}}]}}, "sandbox.deals.0.hands.p1"),
        ({"sandbox": {"deals": [{"hands": {"p1": ["AS"]}}]}}, "sandbox.deals.0.hands.p1"),
        ({"sandbox": {"deals": [{"hands": {"ash": ["AS", "2S", "3S", "4S"]}}]}}, "sandbox.deals.0.hands.ash"),
        ({"sandbox": {"deals": [{}, {"stock": ["AS", "as"]}]}}, "sandbox.deals.1"),
        ({"sandbox": {"deals": [{"stock": ["1S"]}]}}, "sandbox.deals.0.stock.0"),
        ({"sandbox": {"deals": [{"cards": {}}]}}, "sandbox.deals.0.cards"),
        (
            {"game": "spit", "sandbox": {"deals": [{"cards": {"p1": DECK[:9], "p2": DECK[10:]}}]}},
            "sandbox.deals.0.cards",
        ),
    ],
    ids=ascii,
)
def test_a_wrong_field_is_refused_by_name(api, body, field):
    refused = api.request("POST", "/v1/tables", body)
    assert (refused.problem, list(refused.body["errors"])) == ((422, "invalid"), [field])


@pytest.mark.parametrize(
    ("method", "who", "path", "body", "field"),
    [
        ("POST", "p1", "grab", {}, "round"),
        ("POST", "p1", "grab", {"round": True}, "round"),
        ("POST", "p1", "grab", {"round": 1, "reaction_ms": "9"}, "reaction_ms"),
        ("POST", "p1", "draw", {"card": "AS"}, "card"),
        ("POST", None, "players", {}, "name"),
        ("PATCH", "host", "", {"order": ["p1", "p1", "p2"]}, "order"),
        ("POST", "host", "clock", {"advance_ms": 60_001}, "advance_ms"),
        ("PUT", "host", "rounds/1/result", {}, "loser"),
        ("GET", None, "events?after=-1", None, "after"),
        ("GET", None, "events?after=999", None, "after"),
        ("GET", None, "events?wait=nan", None, "wait"),
    ],
)
def test_a_wrong_field_of_a_command_is_refused_by_name(api, method, who, path, body, field):
    refused = api.dealt(*ODD_HANDS[:3]).request(method, who, path, body)
    assert (refused.problem, list(refused.body["errors"])) == ((422, "invalid"), [field])


def test_a_word_is_put_in_capitals(api):
    assert api.open(options={"word": " löffel "}).view()["options"]["word"] == "LÖFFEL"


def test_a_reaction_with_a_fraction_is_rounded(api):
    table = api.dealt("9H 9S 9C 9D", *ODD_HANDS[:2])
    table.post("p1", "grab", round=1).ok()
    table.advance(400)
    table.post("p2", "grab", round=1, reaction_ms=312.6).ok()
    assert table.advance()["round"]["result"]["grabs"][1]["ms"] == 313
