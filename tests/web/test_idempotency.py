from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS


def new_key():
    return str(uuid4())


def replayed(answer):
    answer.ok()
    return answer.headers["Idempotent-Replayed"] == "true"


def test_a_repeat_has_no_second_effect_and_answers_with_the_current_view(api):
    table = api.dealt(*ODD_HANDS[:3])
    first = table.post("p1", "draw", key="k")
    table.post("p1", "pass", card="2C").ok()
    again = table.post("p1", "draw", key="k")
    assert (replayed(first), replayed(again), again["result"]) == (False, True, "ok")
    assert (again["table"]["round"]["stock"], len(again["table"]["you"]["hand"])) == (39, 4)


def test_a_repeat_answers_with_the_first_result(api):
    table = api.dealt(NINES, *ODD_HANDS[:2])
    table.post("p1", "grab", round=1).ok()
    table.post("p2", "grab", key="k", round=1).ok()
    table.advance(250)
    assert table.post("p2", "grab", key="k", round=1)["result"] == "queued"


def test_repeats_that_race_each_other_take_effect_once(api):
    key = new_key()
    with ThreadPoolExecutor(8) as pool:
        opened = list(pool.map(lambda _: api.request("POST", "/v1/tables", {"name": "Ash"}, key=key), range(8)))
    assert len({(answer["table"]["id"], answer["host_token"], answer["token"]) for answer in opened}) == 1
    assert sorted(map(replayed, opened)) == [False] + [True] * 7


def test_a_key_belongs_to_one_caller_and_one_command(api):
    table = api.dealt(*ODD_HANDS[:3])
    table.post("p1", "draw", key="k").ok()
    assert table.post("p1", "pass", key="k", card="2C").problem == (422, "key_reused")
    table.post("p1", "pass", key="other", card="2C").ok()
    assert replayed(table.post("p1", "pass", key="other", card=" 2c"))
    assert not replayed(table.post("p2", "pass", key="k", card="2D"))


def test_a_refused_command_does_not_use_up_its_key(api):
    table = api.dealt(*ODD_HANDS[:3])
    assert table.post("p1", "pass", key="k", card="2C").problem == (409, "draw_first")
    table.post("p1", "draw").ok()
    assert not replayed(table.post("p1", "pass", key="k", card="2C"))


def test_a_command_that_did_nothing_does_nothing_when_repeated_later(api):
    table = api.dealt(*ODD_HANDS[:3])
    table.post("host", "resume", key="k").ok()
    table.post("host", "pause").ok()
    assert table.post("host", "resume", key="k")["table"]["status"] == "paused"


def test_a_tokens_last_64_moves_and_its_last_1000_other_commands_are_kept_apart(api):
    table = api.open(1)
    ready = [{"ready": bool(number % 2)} for number in range(1001)]
    for number, body in enumerate(ready):
        table.request("PATCH", "p1", "players/p1", body, key=f"ready {number}").ok()
    for number in range(65):
        table.post("p1", "back", key=str(number)).ok()
    assert [replayed(table.post("p1", "back", key=key)) for key in ("1", "0")] == [True, False]
    again = [table.request("PATCH", "p1", "players/p1", ready[number], key=f"ready {number}") for number in (1, 0)]
    assert [*map(replayed, again)] == [True, False]


def test_bodies_that_mean_the_same_are_the_same(api):
    table, key = api.open(3, options={"spoons": "table", "late_join": True}), new_key()
    table.post("host", "start", key="start").ok()
    assert replayed(table.post("host", "start", key="start", level=" Standard", fill_to=None))
    table.join("Zoë  B", key=key, data={"a": 1, "b": 2})
    assert replayed(table.join("Zoe\u0308 B ", key=key, data={"b": 2, "a": 1}, guest=False, program=None))
    table.request("PUT", "host", "rounds/1/result", {"loser": None}, key="void").ok()
    assert replayed(table.request("PUT", "host", "rounds/1/result", {"loser": None, "reason": "void"}, key="void"))


def test_a_retried_removal_does_not_remove_someone_who_is_back(api):
    table = api.open(3)
    assert not replayed(table.request("DELETE", "host", "players/p3", key="k"))
    table.post("host", "players/p3/return").ok()
    again = table.request("DELETE", "host", "players/p3", key="k")
    assert (again.status, replayed(again), len(table.view()["players"])) == (204, True, 3)


def test_a_command_that_stops_its_own_token_is_replayed_to_that_token(api):
    table = api.open(2)
    assert not replayed(table.request("DELETE", "p2", "players/p2", key="leave"))
    back = table.post("p2", "players", key="back")
    assert replayed(table.request("DELETE", "p2", "players/p2", key="leave"))
    assert (table.post("p2", "players", key="back")["token"], len(table.view()["players"])) == (back["token"], 2)
    assert table.request("DELETE", "p2", "players/p2", key="another").problem == (401, "bad_token")
    assert table.request("DELETE", "p2", "players/p1", key="leave").problem == (401, "bad_token")

    table.request("DELETE", "host", f"players/{back['player']}").ok()
    assert table.post("p2", "players", key="back").problem == (401, "bad_token")

    assert [replayed(table.request("DELETE", "host", key="close")) for _ in range(2)] == [False, True]
    assert table.request("DELETE", "host", key="another").problem == (404, "no_such_table")


def test_without_a_token_a_key_must_be_long(api):
    for refused in (api.request("POST", "/v1/tables", key="x" * 21), api.open().post(None, "players", "x", name="Ash")):
        assert (refused.problem, list(refused.body["errors"])) == ((422, "invalid"), ["Idempotency-Key"])


def test_a_retried_join_gets_its_token_again_and_never_seats_someone_who_was_removed(api):
    table, key = api.open(), new_key()
    first, again = (table.join("Ash", key=key) for _ in range(2))
    assert (again.status, again["player"], again["token"]) == (201, "p1", first["token"])
    assert table.post(None, "players", key, name="Wren").problem == (422, "key_reused")
    table.request("DELETE", "host", "players/p1").ok()
    again = table.join("Ash", key=key)
    assert (replayed(again), again["table"]["players"], again["table"]["you"]) == (True, [], None)
    assert table.get(again["token"]).problem == (401, "bad_token")


def test_a_retried_opening_opens_no_second_table_and_gives_away_no_newer_token(api):
    key = new_key()
    first = api.request("POST", "/v1/tables", {"name": "Ash"}, key=key)
    assert api.request("POST", "/v1/tables", {"name": "Wren"}, key=key).problem == (422, "key_reused")
    path = f"/v1/tables/{first['table']['id']}"
    api.request("POST", f"{path}/host/token", token=first["host_token"]).ok()
    again = api.request("POST", "/v1/tables", {"name": "Ash"}, key=key)
    assert (again["table"]["id"], again["host_token"]) == (first["table"]["id"], first["host_token"])
    assert api.request("GET", path, token=again["host_token"]).problem == (401, "bad_token")


def test_a_new_host_token_is_replayed_only_for_a_key_that_cannot_be_guessed(api):
    table, key = api.open(), new_key()
    first, again = (table.post("host", "host/token", key=key)["host_token"] for _ in range(2))
    assert again == first
    table.post(first, "host/token", key="short").ok()
    assert table.post(first, "host/token", key="short").problem == (401, "bad_token")


def test_a_frame_and_a_request_share_their_keys(api):
    table = api.dealt(*ODD_HANDS[:3])
    socket = table.socket("p1")
    assert "replayed" not in socket.move("draw", key="k")
    assert socket.move("draw", key="k")["replayed"]
    assert replayed(table.post("p1", "draw", key="k"))


def test_a_killed_server_carries_on_mid_race_and_remembers_its_keys(start_server):
    server, key = start_server(), new_key()
    api = Api(server.port)
    opened = api.request("POST", "/v1/tables", key=key)
    table = api.dealt(NINES, *ODD_HANDS[:2])
    table.post("p1", "draw", key="k").ok()
    table.post("p1", "grab", round=1).ok()
    table.post("p3", "grab", round=1).ok()
    before = table.get("p3", "events").ok()
    server.restart()
    assert table.get("p3", "events").ok() == before
    assert replayed(table.post("p1", "draw", key="k"))
    assert api.request("POST", "/v1/tables", key=key)["host_token"] == opened["host_token"]
    assert table.advance()["round"]["result"]["loser"] == "p2"
