"""Reads by HTTP."""

from .. import tables
from ..caller import CONNECTIONS, COSTLY_CONNECTIONS, OPERATORS_KEY, Request, at
from .load import Loads

LONG_JOIN_URL = "https://example.com/{id}/" + "x" * 970
PAGES = {
    **{path: path for path in ("/", "/docs", "/openapi.yaml", "/service-worker.js")},
    "/join/{}": "/join/BCDFGH",
    "/docs/{}": "/docs/swagger-ui-bundle.js",
    "/static/{}": "/static/connection.js",
    "/static/{}~{}": "/static/0~main.js",
}
LOADS = Loads()


def _read(route, built, *queries):
    async def run(caller, table):
        path = route.removeprefix("GET ~").lstrip("/").replace("{}", "1")
        lanes = ([at(table, None, "GET", path + query)] for query in ("", *queries))
        await caller.requests(*lanes, connections=COSTLY_CONNECTIONS)

    LOADS.add(route, what=built.__name__.replace("_", " "), built=built)(run)


def _fetch(*paths, what, covers=None, method="GET", token=None, **details):
    async def run(caller, *_):
        await caller.requests([Request(method, path, None, token) for path in paths])

    LOADS.add(*([f"GET {path}" for path in paths] if covers is None else covers), what=what, **details)(run)


_read("GET ~", tables.long_game)
for _route in ("GET ~/scorecard", "GET ~/scorecard.html", "GET ~/scorecard.csv"):
    _read(_route, tables.long_evening, *(f"?game={number}" for number in (1, 50, 51, 100)))
_read("GET ~/scorecard", tables.long_game)
for _route in ("GET ~/standings", "GET ~/standings.html", "GET ~/standings.csv"):
    _read(_route, tables.long_evening)
_read("GET ~/events", tables.long_rounds, "?after=10", "?after=19000", "?after=39000")
_read("GET ~/rounds/{}", tables.long_rounds)
_read("GET ~/rounds/{}/steps", tables.long_rounds, "?from=10000", "?from=19600")
_fetch("/healthz", "/readyz", "/metrics", what="the operator's routes")
_fetch(*PAGES.values(), what="pages", covers=[f"GET {route}" for route in PAGES])
_fetch("/v1/tables", "/v1/tables?game=spit", what="many listed", covers=["GET /v1/tables"], built=tables.many_listed)
_fetch("/v1/admin/tables", what="without a key", expects=401)
_fetch("/v1/admin/tables", what="with the operator's key", token=OPERATORS_KEY, built=tables.many_listed)
_fetch("/v1/admin/tables/BCDFGH", method="DELETE", covers=["DELETE /v1/admin/tables/{}"], what="no key", expects=401)


@LOADS.add("GET ~/hand", "GET ~", what="with every token of a full table")
async def _hands(caller):
    table = await tables.spoons(caller.client)
    await caller.requests(*([at(table, who, "GET", "hand"), at(table, who, "GET")] for who in tables.PEOPLE))


@LOADS.add("GET ~/qr.svg", what="many long addresses")
async def _qr_codes(caller):
    opened = [await caller.client.open_table(join_url=LONG_JOIN_URL) for _ in range(CONNECTIONS)]
    await caller.requests(*([at(table, "host", "GET", "qr.svg")] for table in opened))


@LOADS.add("GET ~/presence", what="with a crowd that follows it")
async def _presence(caller):
    table = await caller.crowd(await tables.lobby(caller.client), presence=True)
    await caller.requests(*([at(table, who, "GET", "presence")] for who in tables.PEOPLE))
