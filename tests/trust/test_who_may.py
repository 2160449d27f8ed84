"""Who can see and do what, through real servers: on SQLite, and with the two ends on different nodes of a Redis."""

import json
import re
import uuid

import pytest

from tests.support import contract
from tests.support.api import Api
from tests.support.engine import ODD_HANDS, REAL_SPOONS, SCOREKEEPER, cards_in
from tests.support.keys import KEY

from .steps import Strangers, change, change_room, frames_so_far, having, listening, lose, once_accepted, remove

SUDDEN_DEATH = {"word": "X", "next_round_ms": 60_000}
RECORDS = ("scorecard", "standings", "scorecard.html", "standings.html", "scorecard.csv", "standings.csv")


def test_a_host_who_takes_a_seat_is_shown_no_card_of_its_round_on_any_channel(site):
    table = site.near.dealt(*ODD_HANDS[:3])
    far, old = table.via(site.far), table.tokens["p1"]
    phone = listening(far, "p1")
    table.post("p1", "draw").ok()
    assert table.post("host", "transfers", seat="p1").problem == (409, "player_present")
    phone.close()
    code = once_accepted(lambda: table.post("host", "transfers", seat="p1"), "player_present")["code"]
    taken = once_accepted(lambda: far.post(None, "transfers/redeem", code=code), "player_present")
    table.tokens["p1"] = taken["token"]
    assert table.get(old).problem == (401, "bad_token")

    sockets = [far.socket("p1", **hello) for hello in ({}, {"views": "changes"}, {"views": False}, {"after": 0})]
    told = [socket.receive() for socket in sockets]
    for _ in range(3):
        table.advance(1000)
    for node in (table, far):
        told += [node.get("p1", path).ok() for path in ("", "hand", "events", "events?after=0", *RECORDS)]
        told += [node.socket("p1", after=0, views="changes").receive(), node.post("p1", "back").ok()]
    refused = [far.post("p1", "pass", card=card).body for card in ("2C", "KH")]
    refused += [sockets[0].move("draw")["error"], far.post("p1", "grab", round=1).body]
    assert {problem["code"] for problem in refused} == {"not_allowed"} and refused[0] == refused[1]
    assert far.get("p1", "rounds/1").problem == (409, "round_not_over")
    live = [frames_so_far(socket) for socket in sockets[1:]]
    assert all('"card_passed", "player": "p1"' in json.dumps(frames) for frames in live)
    assert cards_in([told, live, refused]) == set()

    lose(table, "p2")
    table.post("host", "deal").ok()
    assert (len(far.view("p1")["you"]["hand"]), having(far, "away")) == (4, [])
    assert len(frames_so_far(sockets[1])[-1]["changes"]["you"]["hand"]) == 4


def test_a_host_who_plays_has_one_token_and_none_of_the_openers_commands(site):
    table = site.near.open(3)
    far = table.via(site.far)
    assert change(table, "p1", host=True).problem == (403, "host_only")
    socket = listening(far, "p1")
    change(table, "p1", by="host", host=True).ok()
    assert "start" in socket.next("events")["table"]["you"]["host_can"]
    change(far, "p2", by="p1", host=True).ok()
    assert len(far.post("p1", "start")["table"]["you"]["hand"]) == 4
    refused = [far.request("DELETE", "p1"), far.post("p1", "host/token"), far.post("p1", "transfers", seat="host")]
    assert {answer.problem for answer in refused} == {(403, "opener_only")}

    remove(table, "p2", by="host")
    assert far.post("p2", "pause").problem == (401, "bad_token")
    assert far.post(far.post("p2", "players")["token"], "pause").problem == (403, "host_only")

    second = far.post(None, "transfers/redeem", code=table.post("host", "transfers", seat="host")["code"])
    far.post(second["host_token"], "host/token").ok()
    assert (having(table, "host"), table.post("p1", "pause").problem) == ([], (403, "host_only"))


def test_a_person_keeps_their_id_and_their_wins_however_they_come_back(site):
    table = site.near.open(3, True, options=SUDDEN_DEATH, sandbox={"seed": 1})
    far, key = table.via(site.far), str(uuid.uuid4())
    lose(table, "p1", "p2")
    table.post("host", "rematch").ok()
    replaced = table.tokens["p3"]
    table.move_seat("p3")
    remove(table, "p3")
    assert far.post(replaced, "players", name="Player 3").problem == far.get("p3").problem == (401, "bad_token")
    change_room(table, locked=True).ok()
    assert far.post("p3", "players").problem == (409, "table_locked")
    change_room(table, locked=False).ok()
    back, retried = far.post("p3", "players", key), table.post("p3", "players", key)
    assert (back.status, back["player"], back["token"]) == (201, "p3", retried["token"])
    assert table.post("p3", "players").problem == (401, "bad_token")

    remove(table, "p3", by=back["token"])
    assert table.view("host")["you"]["departed"] == [{"id": "p3", "name": "Player 3", "kind": "human"}]
    returned = far.post("host", "players/p3/return")
    assert (returned.status, returned.body.keys()) == (200, {"player", "transfer"})
    table.tokens["p3"] = table.post(None, "transfers/redeem", code=returned["transfer"]["code"])["token"]
    table.post("host", "start").ok()
    remove(table, "p1")
    assert far.post("host", "players/p1/return").problem == (409, "not_allowed")
    lose(table, "p2")
    rows = [(row["id"], row["games"], row["wins"], row["forfeits"]) for row in far.get(None, "standings")["players"]]
    assert rows == [("p3", 2, 2, 0), ("p1", 2, 0, 1), ("p2", 2, 0, 0)]
    results = far.get(None, "scorecard")["results"]
    assert results == far.get(None, "events")["events"][-1]["results"] and [
        one["player"] for one in results if one["forfeit"]
    ] == ["p1"]


def test_a_guest_comes_back_by_name_or_by_return_and_has_no_code(site):
    table = site.near.open(options=SCOREKEEPER)
    far = table.via(site.far)
    table.post("host", "players", name="Gran", guest=True).ok()
    remove(table, "p1", by="host")
    assert far.post("host", "players/p1/return").ok() == {"player": "p1", "transfer": None}
    remove(table, "p1", by="host")
    assert far.post("host", "players", name="gran ", guest=True)["player"] == "p1"


def test_two_of_a_party_play_spit_while_the_rest_sit_out(site):
    table = site.near.open(3, sandbox={"clock": "manual"})
    far = table.via(site.far)
    change(table, "p3", sitting_out=True).ok()
    table.request("PATCH", "host", body={"game": "spit"}).ok()
    assert [*far.post("host", "start")["table"]["round"]["seats"]] == ["p1", "p2"]
    assert far.post(None, "players", name="Late").problem == (409, "table_full")
    assert far.join("Late", sitting_out=True)["table"]["you"]["can"] == []
    assert change(far, "p3", ready=True).problem == (409, "table_full")
    remove(table, "p1")
    assert [one["player"] for one in far.get("p4", "scorecard")["results"]] == ["p2", "p1"]
    change(far, "p3", ready=True).ok()
    assert having(table, "sitting_out") == ["p4"]


def test_text_chat_reaches_only_those_who_were_at_the_table_live_or_later(site):
    table = site.near.open(4, True, room={"chat": "text"}, sandbox={"seed": 1, "clock": "manual"})
    far = table.via(site.far)
    remove(table, "p4", by="host")
    sockets = {who: listening(far, who) for who in (None, "p2", "host")}
    for text in ("A secret", "🥄"):
        table.post("p1", "say", text=text).ok()
    table.tokens["p4"] = far.post("p4", "players")["token"]
    far.join("Later", sitting_out=True)
    lose(table, "p1")

    def heard(anything):
        return [text for text in ("A secret", "🥄") if text in json.dumps(anything, ensure_ascii=False)]

    for who in (None, "p4", "p5", "p2", "host"):
        expected = ["A secret", "🥄"] if who in ("p2", "host") else ["🥄"]
        events = far.events(who)
        assert [event["seq"] for event in events] == [*range(1, far.view(who)["seq"] + 1)]
        assert heard(events) == heard(far.get(who, "events").ok()) == expected
        assert heard(far.socket(who, after=0).receive()) == expected
        assert who not in sockets or heard(frames_so_far(sockets[who])) == expected
    assert heard([far.get(None, path).ok() for path in ("rounds/1", "rounds/1/steps")]) == ["🥄"]


def test_a_rename_counts_against_the_rate_of_chat(start_server):
    table = Api(start_server(rate_limits="on").port).open(1, room={"chat": "text"})
    assert 429 in [change(table, "p1", name=f"Name {number}").status for number in range(15)]
    change(table, "p1", ready=True).ok()


def test_g16_a_private_table_is_not_there_for_anyone_without_a_token(site):
    table = site.near.open(3, True)
    far = table.via(site.far)
    watcher = listening(far)
    change_room(table, private=True).ok()
    assert watcher.close_code() == far.socket().close_code() == 4404
    nowhere = site.far.request("GET", "/v1/tables/BBBBBB").body["code"]
    for path, item in contract.document()["paths"].items():
        if path.startswith("/v1/tables/{id}") and not path.endswith(("redeem", "stream")):
            url = re.sub(r"{\w+}", "1", path.replace("{id}", table.id).replace("{player}", "p1"))
            for method in item.keys() & {"get", "post", "put", "patch", "delete"}:
                for token in (None, "0" * 40):
                    assert site.far.request(method.upper(), url, token=token).problem == (404, nowhere), url
    assert [far.get(who).status for who in ("p1", "host", KEY)] == [200] * 3
    far.move_seat("p1")
    remove(table, "p1")
    assert far.post("p1", "players")["player"] == "p1"
    assert far.post(KEY, "players", name="Kit", user="u1", sitting_out=True)["player"] == "p4"


def test_the_key_is_a_host_at_any_table_and_alone_is_shown_its_users(site):
    opened = site.near.request("POST", "/v1/tables", {"name": "Ash", "user": "user-é"}, KEY)
    assert opened["table"]["players"][0]["user"] == "user-é"
    table = site.near.open(2, options=SUDDEN_DEATH, room={"data": {"league": 7}}, sandbox={"seed": 1})
    far = table.via(site.far)
    change_room(table, locked=True).ok()
    sockets = {who: listening(far, who) for who in (None, "host", "p1", KEY)}
    first = table.post(KEY, "players", name="Kit", user="user-kit")
    started = far.post(KEY, "start")["table"]
    assert (started["you"]["host"], started["players"][2]["user"]) == (True, "user-kit")
    hand = table.view(first["token"])["you"]["hand"]
    again = far.post(KEY, "players", name="Kit", user="user-kit")
    table.tokens["p3"] = again["token"]
    assert (again["player"], table.view("p3")["you"]["hand"]) == ("p3", hand)
    assert table.get(first["token"]).problem == (401, "bad_token")
    assert far.post(KEY, "draw").problem == (403, "players_only")
    refused = [change(far, "p3", by=who, name="Rude") for who in ("p3", "host")]
    refused += [far.post(who, "transfers", seat="p3") for who in ("p3", "host")]
    assert {answer.problem for answer in refused} == {(409, "not_allowed")}
    change(far, "p3", by=KEY, name="Kitty").ok()

    for_key = [frames_so_far(sockets.pop(KEY)), far.get(KEY, "events?after=0").ok(), far.get(KEY, "hand").ok()]
    assert cards_in([started, for_key]) == set() and all("user-kit" in str(told) for told in for_key[:2])
    lose(table, "p1", "p2")
    paths = ("", "events?after=0", "presence", "rounds/1", "rounds/1/steps", *RECORDS)
    for_others = [far.get(who, path).ok() for who in (None, "host", "p3") for path in paths]
    assert "user" not in str([for_others, *map(frames_so_far, sockets.values())]).replace("user-select", "")
    rooms = {one["id"]: one["room"] for one in site.far.request("GET", "/v1/admin/tables", token=KEY)["tables"]}
    assert rooms[table.id]["data"] == {"league": 7}
    assert far.request("DELETE", KEY).status == 204


def test_a_user_needs_the_key_and_is_in_a_match_once(site):
    table = site.near.open(1)
    for path in ("/v1/tables", "/v1/matches", f"{table.path}/players"):
        for token in (None, table.tokens["host"], KEY + "x"):
            assert site.far.request("POST", path, {"name": "Ash", "user": "u1"}, token).problem == (401, "bad_key")
        for user in ("", "é" * 65, 7):
            assert [*site.far.request("POST", path, {"name": "Ash", "user": user}, KEY).body["errors"]] == ["user"]
    strangers = Strangers(game="spit")
    tabs = [strangers.ask(node, "Ash", KEY, user="u" * 128) for node in (site.near, site.far)]
    assert (tabs[0].id, tabs[0].view("p1")["status"], [*strangers.tokens]) == (tabs[1].id, "lobby", ["p1"])
    assert change(tabs[1], "p1", name="Rude").problem == (409, "not_allowed")


def test_the_host_of_a_listed_table_can_neither_rig_a_game_nor_decide_it(site):
    for rigged in ({"sandbox": {"seed": 7}}, {"options": REAL_SPOONS}):
        refused = site.near.request("POST", "/v1/tables", {"room": {"listed": True}, **rigged})
        assert (refused.problem, [*refused.body["errors"]]) == ((422, "invalid"), ["room.listed"])
        assert change_room(site.near.open(**rigged).via(site.far), listed=True).problem == (422, "invalid")
    table = site.near.open(3, True, room={"listed": True}, options=SUDDEN_DEATH)
    far = table.via(site.far)
    assert far.post("host", "pause")["table"]["status"] == "playing"
    loser = next(who for who in ("p1", "p2") if not table.view(who)["you"]["four_of_a_kind"])
    lose(table, loser)
    assert (far.view()["paused_by"], far.post("host", "rematch").problem) == ("host", (409, "not_allowed"))
    remove(far, "p3", by="host")
    assert [game["winner"] for game in table.get(None, "standings")["games"]] == [None]


@pytest.mark.parametrize("by_key", [False, True])
def test_among_strangers_a_link_with_a_code_leads_nowhere_that_another_player_chose(site, by_key):
    for page in ("https://opener.example/{id}", None):
        body = {"name": "Ash", "room": {"listed": True}, "join_url": page}
        opened = site.near.request(
            "POST", "/v1/tables", body, KEY if by_key else None, headers={"Host": "first.example"}
        )
        code = opened["table"]["id"]
        ask = {"method": "POST", "path": f"/v1/tables/{code}/transfers", "token": opened["token"]}
        offer = site.far.request(body={"seat": "p1"}, headers={"Host": "mine.example"}, **ask)
        expected = page.format(id=code) if page and by_key else f"http://mine.example/join/{code}"
        assert offer["url"] == f"{expected}#move={offer['code']}"
    offer = site.far.request(body={"seat": "p1", "join_url": "https://app.example/{id}"}, **ask)
    assert offer["url"] == f"https://app.example/{code}#move={offer['code']}"
    assert site.far.request(body={"seat": "p1", "join_url": "javascript:alert(1)//{id}"}, **ask).status == 422


def test_metrics_answer_a_local_caller_who_was_not_forwarded_or_the_key(site):
    assert site.far.request("GET", "/metrics").status == 200
    for headers in ({"X-Forwarded-For": "127.0.0.1"}, {"Forwarded": "for=127.0.0.1"}):
        assert site.far.request("GET", "/metrics", headers=headers).problem == (401, "bad_key")
        assert site.far.request("GET", "/metrics", token=KEY, headers=headers).status == 200
