"""Hooks for schemathesis. Random codes and tokens would all be turned away, so each case gets a table and a right."""

import os
from functools import cache

import schemathesis

from tests.support.api import Api
from tests.support.engine import NINES, ODD_HANDS
from tests.support.keys import KEY

API = Api(int(os.environ["FUZZED_PORT"]))
TURNED_AWAY = ("bad_key", "bad_token", "host_only", "players_only", "no_such_table")


@cache
def table_for(tag):
    if tag == "Spit":
        return API.open(2, True, game="spit")
    if tag == "Spoons":
        return API.dealt(NINES, *ODD_HANDS[:2], peek=True)
    table = API.dealt(*ODD_HANDS[:3], spoons="table", late_join=True)
    table.request("PATCH", "host", body={"room": {"chat": "text"}}).ok()
    table.request("PUT", "host", "rounds/1/result", {"loser": "p2"}).ok()
    return table


@schemathesis.hook
def before_call(context, case, kwargs):
    operation = case.operation.definition.raw
    [tag] = operation["tags"]
    is_for_players = "players_only" in str(operation["responses"].get("403"))
    table = table_for(tag if is_for_players else None)
    token = KEY if {"key": []} in operation["security"] else table.tokens["p1" if is_for_players else "host"]
    case.headers["Authorization"] = f"Bearer {token}"
    if "{id}" in case.path:
        case.path_parameters["id"] = table.id
    if "wait" in case.query:
        case.query["after"] = 0  # There are events since, so no poll waits.


@schemathesis.hook
def after_call(context, case, response):
    if case.method.upper() != "GET" and "{id}" in case.path and response.status_code < 300:
        table_for.cache_clear()  # It may have closed the table, or stopped the token.


@schemathesis.check
def let_in(context, response, case):
    if response.status_code >= 400 and response.content:
        assert response.json()["code"] not in TURNED_AWAY
