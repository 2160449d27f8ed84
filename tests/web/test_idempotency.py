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


def test_each_callers_last_64_keys_are_kept(api):
    table = api.open(1)
    for number in range(65):
        table.post("p1", "back", key=str(number)).ok()
    assert [replayed(table.post("p1", "back", key=key)) for key in ("1", "0")] == [True, False]


def test_without_a_token_a_key_must_be_long(api):
    for refused in (api.request("POST", "/v1/tables", key="x" * 21), api.open().post(None, "players", "x", name="Ash")):
        assert (refused.problem, list(refused.body["errors"])) == ((422, "invalid"), ["Idempotency-Key"])


def test_a_join_replays_its_token_until_that_is_withdrawn(api):
    table, key = api.open(), new_key()
    first, again = (table.join("Ash", key=key) for _ in range(2))
    assert (again.status, again["player"], again["token"]) == (201, "p1", first["token"])
    assert table.post(None, "players", key, name="Wren").problem == (422, "key_reused")
    table.post("host", "players/p1/token").ok()
    assert table.post(None, "players", key, name="Ash").problem == (409, "name_taken")


def test_opening_stops_replaying_once_its_players_token_is_withdrawn(api):
    key = new_key()
    first = api.request("POST", "/v1/tables", {"name": "Ash"}, key=key)
    assert api.request("POST", "/v1/tables", {"name": "Wren"}, key=key).problem == (422, "key_reused")
    api.request("POST", f"/v1/tables/{first['table']['id']}/players/p1/token", token=first["host_token"]).ok()
    assert api.request("POST", "/v1/tables", {"name": "Ash"}, key=key)["table"]["id"] != first["table"]["id"]


def test_a_new_token_replays_as_the_same_token(api):
    table = api.open(1)
    first, again = (table.post("host", "players/p1/token", key="k")["token"] for _ in range(2))
    assert (again, table.view(again)["you"]["player"]) == (first, "p1")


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
