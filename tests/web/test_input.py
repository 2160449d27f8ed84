"""Input as people really send it: forgiven where the meaning is plain, and otherwise refused by name."""

import itertools
import re
from unittest.mock import ANY
from urllib.parse import quote

import pytest

from spoons_api.engine.declare.refusals import Invalid
from spoons_api.engine.table.cards import DECK
from spoons_api.engine.table.commands import FindMatch, OpenTable
from spoons_api.games import GAMES
from spoons_api.runtime.lobby.room_codes import is_offensive, room_codes
from tests.support import contract
from tests.support.api import Socket
from tests.support.engine import COMMANDS, ODD_HANDS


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
    "body", [b"{", b"[]", b'"x"', b'{"name": NaN}', b'{"name": "\\ud800"}', b'{"name": "\xff"}', b'{"a": 1e999}']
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


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Ash \u00a0\u3000B\u3164", "Ash B"),
        ("\ufeffA\u200bsh", "Ash"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("🇳🇿" * 24, "🇳🇿" * 24),
        ("👨‍👩‍👧‍👦" * 24, "👨‍👩‍👧‍👦" * 24),
    ],
    ids=ascii,
)
def test_a_name_is_counted_in_graphemes_and_keeps_its_joiners_and_single_spaces(api, typed, kept):
    assert api.open().join(typed)["table"]["players"][0]["name"] == kept


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u115f\u1160", "\u2800", "\u200d\ufe0f", "\u0301", "🇳🇿" * 25, "a" + "\u0301" * 40],
    ids=lambda name: ascii(name[:2]),
)
def test_a_name_that_shows_nothing_or_too_much_is_refused(api, name):
    assert list(api.request("POST", "/v1/tables", {"name": name}).body["errors"]) == ["name"]


@pytest.mark.parametrize("name", ["ASH B", "A\u200bsh B", "Ash\u200d B", "Ａｓｈ　Ｂ", "Ash   B", "AshB"], ids=ascii)
def test_names_that_differ_only_in_case_width_spacing_or_invisible_characters_are_one(api, name):
    assert api.open(name="Ash B").post(None, "players", name=name).problem == (409, "name_taken")


def test_names_that_look_different_are_different(api):
    flags = [f"🏴{''.join(chr(0xE0000 + ord(c)) for c in region)}\U000e007f" for region in ("gbsct", "gbwls")]
    table = api.open()
    assert {table.join(name).status for name in (*flags, "Zoe", "Zoë", "👍", "👍🏽")} == {201}


def test_null_or_an_empty_choice_is_a_field_left_out(api):
    unset = {"game": "", "preset": None, "bots": None, "start": None, "options": {"word": None}, "sandbox": None}
    table = api.open(**unset)
    assert table.view()["options"] == api.open().view()["options"]
    assert table.join("Ash", bot=None, guest=None).status == table.join("Kit", bot="").status == 201


@pytest.mark.parametrize("game", ["spoons", "spit"])
def test_a_generated_client_may_send_every_option_of_every_game_as_null(api, game):
    unset = dict.fromkeys(contract.document()["components"]["schemas"]["OptionChanges"]["properties"])
    table, defaults = api.open(game=game, options=unset), api.open(game=game).view()["options"]
    assert table.view()["options"] == defaults
    changed = table.request("PATCH", "host", "", {"options": unset | {"idle_ms": 9000}})
    assert changed["table"]["options"] == defaults | {"idle_ms": 9000}


NULL_MEANS_SOMETHING = {"decks", "max_rounds", "title", "max_players", "host_claim_ms", "was"}


def documented_fields(schema_name, path=()):
    """Each field of a body, and of the objects in it: its path, its schema, and whether it is required."""
    schema = contract.document()["components"]["schemas"][schema_name]
    for name, field in schema["properties"].items():
        yield (*path, name), field, name in schema.get("required", ())
        if inner := field.get("anyOf", [{}])[0].get("$ref"):
            yield from documented_fields(inner.rpartition("/")[2], (*path, name))


def with_value(body, path, *value):
    """Without a value, the field is left out."""
    name, *below = path
    others = {key: kept for key, kept in body.items() if key != name}
    return (
        others | {name: with_value(body.get(name, {}), below, *value)}
        if below
        else others | dict(zip(path, value, strict=False))
    )


def test_every_documented_field_of_every_body_takes_null_an_empty_choice_and_a_whole_float():
    operations = {op["operationId"]: op for item in contract.document()["paths"].values() for op in item.values()}
    tried = set()
    for game, kind in itertools.product(GAMES, (OpenTable, FindMatch, *COMMANDS.all)):
        if not (body := operations[kind.route.operation_id].get("requestBody")):
            continue
        in_path = {name: "p1" if name == "player" else 1 for name in re.findall(r"{(\w+)}", kind.route.path)}

        def read(path, *value, game=game, kind=kind, in_path=in_path):
            try:
                return repr(COMMANDS.read(game, kind, with_value(kind.route.example, path, *value), in_path))
            except Invalid as refusal:
                return refusal.errors

        name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        for path, field, required in documented_fields(name):
            if read(path, []) == {
                path[0]: ["Unknown field."]
            }:  # It is another game's command of this name that has it.
                continue
            if not required and path[-1] not in NULL_MEANS_SOMETHING:
                assert read(path, None) == read(path), (kind, path)
            if not required and "enum" in field:
                assert read(path, "") == read(path), (kind, path)
            if "integer" in field.get("type", ()):
                least = field.get("minimum", 0)
                assert read(path, float(least)) == read(path, least), (kind, path)
                assert [*read(path, least + 0.5)] == [*read(path, str(least))] == [".".join(path)], (kind, path)
            tried.add(".".join(path))
    assert tried > {"room.chat", "options.min_move_ms", "sandbox.seed", "players", "letters", "game_number", "ready"}


def test_a_hello_and_a_query_take_unset_fields_too(api):
    table = api.open(1)
    socket = table.socket("p1", after=None, views="", presence=None)
    socket.next("snapshot")
    socket.send(type="back", id=None, key=None, round=None)
    assert socket.next("reply")["result"] == "ok"
    assert table.get(None, "events?after=&wait=&presence=").body == table.get(None, "events").body | {"table": ANY}
    assert len(api.request("GET", "/v1/tables?game=&cursor=&limit=1e0")["tables"]) <= 1


def test_a_retry_may_leave_out_what_its_first_try_sent_as_null(api):
    key = "a key that is long enough to stand alone"
    first = api.request("POST", "/v1/tables", {"name": None, "sandbox": None}, key=key)
    assert api.request("POST", "/v1/tables", key=key)["table"]["id"] == first["table"]["id"]


def test_a_number_with_no_fraction_is_an_integer_in_a_body_a_frame_a_query_and_a_path(api):
    opened = api.request("POST", "/v1/tables", b'{"options": {"idle_ms": 2e3, "decks": 2.0}}')["table"]["options"]
    assert repr((opened["idle_ms"], opened["decks"])) == "(2000, 2)"
    table = api.dealt(*ODD_HANDS[:3])
    assert table.post("p1", "draw", round=1.0, key="a")["result"] == "ok"
    assert table.post("p1", "draw", round=1, key="a").headers["Idempotent-Replayed"]
    socket = table.socket("p2", after=2.0)
    assert socket.next("events")["events"][0]["seq"] == 3
    assert socket.move("grab", round=1.5)["error"]["code"] == "invalid"
    assert "result" in socket.move("grab", round=1.0)
    assert table.events(None, "2.0") == table.events(None, "0.2e1") == table.events(None, 2)
    assert table.get(None, "events?after=1.5").problem == (422, "invalid")
    assert table.get(None, "rounds/1.0")["number"] == 1


def test_a_room_code_is_read_however_it_was_pasted(api):
    code = api.open().id
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code.lower())
    for pasted in (wide, f"\ufeff{code[:3]}\u200b{code[3:]}\u200e", f"{code[:3]}\u00a0－ {code[3:]}"):
        assert api.request("GET", f"/v1/tables/{quote(pasted)}")["id"] == code


def test_no_new_table_gets_an_offensive_code_and_its_retry_finds_it(api, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("spoons_api.runtime.lobby.room_codes.is_offensive", lambda code: False)
        keys = (f"a key that is long enough, number {number}" for number in itertools.count())
        rude_key = next(key for key in keys if is_offensive(next(room_codes(key))))
    first, again = (api.request("POST", "/v1/tables", key=rude_key)["table"]["id"] for _ in range(2))
    assert first == again and not is_offensive(first)
    assert all(map(is_offensive, ("BNGGRS", "FGGTBB", "BKKKBB", "CVNTBB"))) and not is_offensive("BCDFGH")


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ({"sandbox": {"deals": [0] * 5000}}, ["sandbox.deals"]),
        ({"bots": [0] * 65}, ["bots"]),
        ({"bots": [0] * 64}, [f"bots.{n}" for n in range(8)]),
        ({"sandbox": {"deals": [{"hands": {f"p{n}": 0 for n in range(900)}}]}}, ["sandbox.deals.0.hands"]),
        ({"options": {f"{n}": 0 for n in range(1200)}}, [f"options.{n}" for n in range(8)]),
        ({"options": {"word": "a" * 9000}}, ["options.word"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_sizes_are_checked_first_and_only_the_first_few_faults_are_named(api, body, fields):
    assert sorted(api.request("POST", "/v1/tables", body).body["errors"]) == fields


def test_a_body_of_null_is_no_body(api):
    assert api.request("POST", "/v1/tables", b"null").status == 201
    assert api.dealt(*ODD_HANDS[:3]).request("POST", "p1", "draw", b" null\n")["result"] == "ok"


@pytest.mark.parametrize("depth", [40, 100, 900, 1000, 5000])
def test_deep_nesting_is_a_422_wherever_it_is(api, depth):
    table, nested = api.dealt(*ODD_HANDS[:3]), "[" * depth + "]" * depth
    for method, path, who, body in [
        ("POST", "/v1/tables", None, '{"room": {"data": {"a": %s}}}'),
        ("POST", "/v1/tables", None, '{"game": %s}'),
        ("POST", "/v1/matches", None, '{"name": "Ash", "data": {"a": %s}}'),
        ("POST", f"{table.path}/players", None, '{"name": "Ash", "data": {"a": %s}}'),
        ("PATCH", table.path, "host", '{"options": {"word": %s}}'),
        ("PATCH", f"{table.path}/players/p1", "p1", '{"data": {"a": %s}}'),
        ("POST", f"{table.path}/pass", "p1", '{"card": %s}'),
    ]:
        assert api.request(method, path, (body % nested).encode(), table.tokens.get(who)).problem == (422, "invalid")
    socket = table.socket("p1")
    for frame in ('{"type": "pass", "card": %s}', '{"type": "pass", "id": %s}', '{"type": "draw", "key": %s}'):
        socket.connection.send(frame % nested)
        assert socket.next("reply")["error"]["code"] == "invalid"
    socket = Socket(api.port, table.path)
    socket.connection.send(f'{{"type": "hello", "views": {nested}}}')
    assert socket.close_code() == 4400


def test_a_huge_number_is_refused_as_a_field_and_kept_exactly_in_an_apps_data(api):
    huge = 10**30 + 1
    assert list(api.request("POST", "/v1/tables", {"sandbox": {"seed": huge}}).body["errors"]) == ["sandbox.seed"]
    table = api.open(1, room={"data": {"n": huge}, "listed": True})
    assert table.view()["room"]["data"] == {"n": huge}
    assert table.socket("p1").move("back", id=huge)["id"] == huge


def test_a_long_body_of_stacked_deals_is_read_as_a_short_one_is(api):
    deals = [{"stock": list(DECK)}] * 20
    assert api.open(3, True, sandbox={"deals": deals}).post("p1", "draw")["table"]["you"]["hand"]
    refused = api.request("POST", "/v1/tables", {"sandbox": {"deals": [*deals, {"stock": ["1S"]}]}})
    assert list(refused.body["errors"]) == ["sandbox.deals.20.stock.0"]
