"""Keys, the lists of tables, and `spoons tables`."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.api import Api
from tests.support.keys import KEY, SECOND_KEY

ADMIN = "/v1/admin/tables"


@pytest.fixture
def api(nodes):
    return nodes[-1]


def listed(api, path, token=None):
    return [table["id"] for table in api.request("GET", path, token=token)["tables"]]


def test_the_operator_sees_every_table_by_game_and_status_a_page_at_a_time(nodes, api):
    lobby = nodes[0].open(1, room={"title": "Friday", "max_players": 5})
    playing, spit = nodes[0].open(3, True), nodes[0].open(game="spit")
    summaries = {table["id"]: table for table in api.request("GET", ADMIN, token=SECOND_KEY)["tables"]}
    opened = [summary.pop("opened_at") for summary in summaries.values()]
    assert opened == sorted(opened, reverse=True) and summaries.keys() == {lobby.id, playing.id, spit.id}
    expected = {"id": lobby.id, "game": "spoons", "status": "lobby", "title": "Friday", "players": 1, "max_players": 5}
    assert summaries[lobby.id] == expected | {"room": lobby.view()["room"]}
    assert listed(api, f"{ADMIN}?status=Playing", KEY) == [playing.id]
    assert listed(api, f"{ADMIN}?game=spoons&status=lobby&cursor=", KEY) == [lobby.id]
    first = api.request("GET", f"{ADMIN}?limit=2.0", token=KEY).ok()
    last = api.request("GET", f"{ADMIN}?limit=1000&cursor={first['next']}", token=KEY).ok()
    assert [table["id"] for table in first["tables"] + last["tables"]] == [*summaries] and last["next"] is None


def test_anyone_sees_the_listed_tables_that_can_be_joined_now(nodes, api):
    nodes[0].open(1)
    table, spit = nodes[0].open(1, room={"listed": True}), nodes[0].open(1, game="spit", room={"listed": True})
    assert listed(api, "/v1/tables?game=spit") == [spit.id]
    spit.join("Kit")
    assert listed(api, "/v1/tables") == [table.id]
    table.request("PATCH", "host", body={"room": {"locked": True}}).ok()
    assert listed(api, "/v1/tables/") == []


@pytest.mark.parametrize("query", ["limit=0", "limit=many", "game=snap", "cursor=%00", "status=asleep"])
def test_a_wrong_query_is_refused_by_name(api, query):
    refused = api.request("GET", f"{ADMIN}?{query}", token=KEY)
    assert refused.problem == (422, "invalid") and [*refused.body["errors"]] == [query.partition("=")[0]]


def test_the_operator_closes_a_table_for_everyone_at_it(nodes, api):
    table = nodes[0].open(3, True)
    socket = table.socket("p1")
    socket.next("snapshot")
    assert api.request("DELETE", f"{ADMIN}/{table.id.lower()}", token=KEY).status == 204
    assert socket.close_code() == 4404 and table.get("host").problem == (404, "no_such_table")
    assert listed(api, ADMIN, KEY) == []
    for code in (table.id, "nonsense"):
        assert api.request("DELETE", f"{ADMIN}/{code}", token=KEY).problem == (404, "no_such_table")


def test_only_a_key_opens_the_operators_routes(api):
    table = api.open(3, True)
    for offered in (None, "", table.tokens["host"], KEY[:-1], KEY + "x", KEY.upper(), f"{KEY},{SECOND_KEY}", "é"):
        for method, path in (("GET", ADMIN), ("DELETE", f"{ADMIN}/{table.id}"), ("DELETE", f"{ADMIN}/BCDFGH")):
            refused = api.request(method, path, token=offered)
            assert refused.problem == (401, "bad_key") and refused.headers["WWW-Authenticate"] == "Bearer"


def test_a_service_without_keys_has_no_operator(server):
    assert {Api(server.port).request("GET", ADMIN, token=key).problem for key in (None, "", KEY)} == {(401, "bad_key")}


def test_a_private_service_opens_tables_for_a_key_alone_and_serves_no_web_client(start_server, store_url):
    closed = {"open_tables": "key", "sandbox": "off", "web_client": "off", "log_level": "debug"}
    server = start_server(store=store_url, api_keys=KEY, **closed)
    api = Api(server.port)
    for path in ("/v1/matches", "/v1/tables"):
        for offered in (None, SECOND_KEY):
            assert api.request("POST", path, {"name": "Ash"}, offered).problem == (401, "bad_key")
        table = api.request("POST", path, {"name": "Ash"}, KEY)["table"]
    assert api.request("POST", f"/v1/tables/{table['id']}/players", {"name": "Kit"}).status == 201
    assert api.request("POST", "/v1/tables", {"sandbox": {}}, KEY).problem == (409, "not_allowed")
    assert api.request("POST", "/v1/tables", {"sandbox": None}, KEY).status == 201
    assert {api.request("GET", path).status for path in ("/", f"/join/{table['id']}", "/static/main.js")} == {404}
    assert {api.request("GET", path).status for path in ("/docs", "/docs/start.js", "/openapi.yaml")} == {200}
    assert KEY not in server.output and SECOND_KEY not in server.output


def test_sandboxes_can_be_kept_for_those_with_a_key(api):
    assert api.request("POST", "/v1/tables", {"sandbox": {"seed": 1}}).problem == (401, "bad_key")
    assert api.request("POST", "/v1/tables", {"sandbox": {"seed": 1}}, KEY).status == 201
    assert api.request("POST", "/v1/tables", token="a token of some other table").status == 201


@pytest.mark.parametrize("cluster", ["sqlite"], indirect=True)
def test_spoons_tables_lists_and_closes_and_names_each_mistake(api):
    def spoons_tables(*arguments, key=KEY, prefix=""):
        command = [sys.executable, "-m", "spoons_api", "tables", f"http://127.0.0.1:{api.port}{prefix}", *arguments]
        env = os.environ | {"SPOONS_API_KEYS": key, "PYTHONIOENCODING": "ascii"}
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    assert spoons_tables().stdout == "No tables.\n"
    others = {api.open().id for _ in range(100)}
    table = api.open(2, game="spit", room={"title": "Café {0}"})
    header, row = spoons_tables("--game", "spit").stdout.splitlines()
    assert header.split()[:4] == ["CODE", "GAME", "STATUS", "PLAYERS"]
    assert row.split()[:4] == [table.id, "spit", "lobby", "2/2"] and row.endswith(r"Caf\xe9 {0}")
    assert {json.loads(line)["id"] for line in spoons_tables("--json").stdout.splitlines()} == {table.id, *others}

    assert "nothing at this path" in spoons_tables("--close", table.id, prefix="/wrong").stderr
    closing = spoons_tables("--close", "BBBBBB", "a/b", table.id)
    assert (closing.returncode, closing.stdout) == (1, f"Closed {table.id}\n") and "'BBBBBB'" in closing.stderr
    assert table.get(None).status == 404
    wrong, missing = spoons_tables(key="x" * 22), spoons_tables(key="")
    assert (wrong.returncode, wrong.stderr) == (1, "spoons: the service does not take this key\n")
    assert missing.returncode == 2 and "SPOONS_API_KEYS" in missing.stderr
