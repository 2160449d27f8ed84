"""The worst that we know of for each route and frame. A new route needs a load here: a test holds that."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from . import contract, tables
from .caller import ACCEPTED, CONNECTIONS, HUNG_UP, Request, at

PEOPLE = [f"p{number}" for number in range(1, 14)]
MANY_TABLES = 50
MANY_CONNECTIONS = 2000
LONG_JOIN_URL = "https://example.com/{id}/" + "x" * 970


@dataclass(frozen=True)
class Load:
    covers: tuple[str, ...]
    what: str
    run: Callable
    """Takes the caller, and the table that `built` returned if there is one."""
    built: Callable | None = None
    expects: int = ACCEPTED
    """A load that is never answered so has missed its aim, and proves nothing."""
    seconds: float = 1


LOADS = []


def load(*covers, what, **details):
    def register(run):
        LOADS.append(Load(covers, what, run, **details))
        return run

    return register


def _read(route, built, *queries):
    async def run(caller, table):
        path = route.removeprefix("GET ~").lstrip("/").replace("{}", "1")
        await caller.requests(*([at(table, None, "GET", path + query)] for query in ("", *queries)))

    load(route, what=built.__name__.replace("_", " "), built=built)(run)


def _fetch(*paths, what, covers=None, method="GET", **details):
    async def run(caller, *_):
        await caller.requests([Request(method, path) for path in paths])

    load(*([f"GET {path}" for path in paths] if covers is None else covers), what=what, **details)(run)


def _before_a_crowd(*covers, what, table, lanes, **details):
    """Each lane is a caller and their commands, as (method, path, body)."""

    async def run(caller):
        crowded = await caller.crowd(await table(caller.client))
        await caller.requests(*([at(crowded, who, *command) for command in commands] for who, commands in lanes))

    load(*covers, what=f"{what}, before a crowd", **details)(run)


def _moves(what, table, lanes):
    """Each lane is a player and their frames. They are sent as frames, and then as requests."""
    names = dict.fromkeys(frame["type"] for _, frames in lanes for frame in frames)

    async def run(caller):
        crowded = await caller.crowd(await table(caller.client))
        await caller.frames(*((crowded, *lane) for lane in lanes))

    load(*(f"frame {name}" for name in names), what=f"{what}, before a crowd")(run)
    commands = [
        (who, [("POST", frame["type"], {name: frame[name] for name in frame.keys() - {"type"}}) for frame in frames])
        for who, frames in lanes
    ]
    _before_a_crowd(*(f"POST ~/{name}" for name in names), what=what, table=table, lanes=commands)


def _everyone(*frames):
    return [(who, frames) for who in PEOPLE]


# Reading

_read("GET ~", tables.long_game)
for _route in ("GET ~/scorecard", "GET ~/scorecard.html", "GET ~/scorecard.csv"):
    _read(_route, tables.long_evening, *(f"?game={number}" for number in range(1, 100, 7)))
_read("GET ~/scorecard", tables.long_game)
for _route in ("GET ~/standings", "GET ~/standings.html", "GET ~/standings.csv"):
    _read(_route, tables.long_evening)
_read("GET ~/events", tables.long_rounds, "?after=10", "?after=19000", "?after=39000")
_read("GET ~/rounds/{}", tables.long_rounds)
_read("GET ~/rounds/{}/steps", tables.long_rounds, "?from=10000", "?from=19600")
_fetch("/healthz", "/readyz", "/metrics", what="the operator's routes")
_fetch("/", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.yaml", "/static/connection.js", what="pages", covers=[])
_fetch("/v1/tables", "/v1/tables?game=spit", what="many listed", covers=["GET /v1/tables"], built=tables.many_listed)
_fetch("/v1/admin/tables", what="without a key", expects=401)
_fetch("/v1/admin/tables/BCDFGH", method="DELETE", covers=["DELETE /v1/admin/tables/{}"], what="no key", expects=401)


@load("GET ~/hand", "GET ~", what="with every token of a full table")
async def _hands(caller):
    table = await tables.spoons(caller.client)
    await caller.requests(*([at(table, who, "GET", "hand"), at(table, who, "GET")] for who in PEOPLE))


@load("GET ~/qr.svg", what="many long addresses")
async def _qr_codes(caller):
    opened = [await caller.client.open_table(join_url=LONG_JOIN_URL) for _ in range(CONNECTIONS)]
    await caller.requests(*([at(table, "host", "GET", "qr.svg")] for table in opened))


@load("GET ~/presence", what="with a crowd that follows it")
async def _presence(caller):
    table = await caller.crowd(await tables.lobby(caller.client), presence=True)
    await caller.requests(*([at(table, who, "GET", "presence")] for who in PEOPLE))


@load("GET ~/stream", "frame hello", what="resuming long rounds", built=tables.long_rounds)
async def _resuming(caller, table):
    await caller.hellos(table, [{"after": 10}, {"after": 20_000}, {}])


@load("GET ~/events", what="a crowd of long polls, woken at once")
async def _long_polls(caller):
    table = await tables.spoons(caller.client)

    async def poll():
        seq = (await table.request("host", "GET")).ok()["seq"]
        polls = asyncio.gather(*(caller.send(at(table, None, "GET", f"events?after={seq}&wait=1")) for _ in range(200)))
        await asyncio.sleep(0.3)
        await table.request("host", "POST", "rematch")
        await table.request("host", "POST", "start")
        await polls

    await caller.repeat([poll])


@load("GET /healthz", what="as many connections as it can keep, then a request on each at once", seconds=0)
async def _connections(caller):
    async def ask(reader, writer):
        with suppress(*HUNG_UP):
            writer.write(b"GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n")
            caller.answers[int((await reader.readuntil(b"}")).split()[1])] += 1

    connections = []
    for _ in range(MANY_CONNECTIONS):
        connections.append(await caller.client.connect())
        caller.callback(connections[-1][1].close)
        await ask(*connections[-1])
    await asyncio.gather(*itertools.starmap(ask, connections))


# Moves


async def _spit_after_the_spit(client):
    table = await tables.spit(client)
    while not any([(await table.request(who, "GET", "hand")).ok()["plays"] for who in ("p1", "p2")]):
        await table.post("host", "clock")
    return table


_PASSES = [frame for card in tables.STOCK for frame in ({"type": "draw"}, {"type": "pass", "card": card})]
_PLAYS = [{"type": "play", "slot": slot, "centre": centre} for slot in range(1, 6) for centre in ("p1", "p2")]
_SLAP = {"type": "slap", "round": 1}
_LOOKS = ({"type": "peek"}, {"type": "grab", "round": 1}, {"type": "unpeek"}, {"type": "back"})

_moves("13 players pass", tables.spoons, _everyone(*_PASSES))
_moves("13 players look", partial(tables.spoons, peek=True, false_grab="fumble"), _everyone(*_LOOKS))
_moves("Spit", _spit_after_the_spit, [("p1", [*tables.SLIDES * 20, *_PLAYS]), ("p2", [*_PLAYS, _SLAP])])
_moves(
    "13 players chat", partial(tables.lobby, room={"chat": "text"}), _everyone({"type": "say", "text": "👩‍👩‍👧" * 140})
)


@load("frame slide", what=f"at {MANY_TABLES} tables")
async def _slides_everywhere(caller):
    await caller.frames(*[(await tables.spit(caller.client), "p1", tables.SLIDES) for _ in range(MANY_TABLES)])


@load("frame draw", "frame pass", what="13 players, whose moves are held")
async def _held_moves(caller):
    table = await tables.spoons(caller.client, min_move_ms=20, level_lag=True)
    await caller.frames(*((table, *lane) for lane in _everyone(*_PASSES)))


@load("frame ping", what="on many sockets")
async def _pings(caller):
    table = await tables.lobby(caller.client)
    await caller.frames(*((table, who, [{"type": "ping"}]) for who in [*PEOPLE, None] * 8))


# Hosting


def _by_the_host(*commands):
    return [("host", commands)]


_before_a_crowd(
    *("POST ~/pause", "POST ~/resume", "POST ~/start", "POST ~/rematch"),
    what="over and over",
    table=tables.spoons,
    lanes=_by_the_host(*(("POST", name) for name in ("pause", "resume", "rematch", "start"))),
)
_before_a_crowd(
    "PATCH ~",
    what="reordering",
    table=tables.lobby,
    lanes=_by_the_host(*(("PATCH", "", {"order": order}) for order in (PEOPLE, PEOPLE[::-1]))),
)
_before_a_crowd(
    "PATCH ~/players/{}",
    what="13 players rename themselves",
    table=tables.lobby,
    lanes=[(who, [("PATCH", f"players/{who}", {"name": f"{who}{'🥄' * n}"}) for n in range(20)]) for who in PEOPLE],
)
_before_a_crowd(
    "POST ~/players/{}/token",
    what="for every seat",
    table=tables.lobby,
    lanes=_by_the_host(*(("POST", f"players/{who}/token") for who in PEOPLE)),
)
_before_a_crowd(
    *("POST ~/players", "DELETE ~/players/{}"),
    what="coming and going",
    table=partial(tables.lobby, people=0),
    lanes=[
        (None, [("POST", "players", {"name": f"Guest {number}"}) for number in range(400)]),
        ("host", [("DELETE", f"players/p{number}") for number in range(1, 400)]),
    ],
)
_before_a_crowd(
    "POST ~/players/{}/return",
    what="leaving and returning",
    table=tables.real_spoons,
    lanes=_by_the_host(("DELETE", "players/p1"), ("POST", "players/p1/return")),
)
_before_a_crowd(
    *("PUT ~/rounds/{}/result", "POST ~/deal"),
    what="void rounds",
    table=tables.real_spoons,
    lanes=_by_the_host(
        *(step for n in range(1, 99) for step in (("PUT", f"rounds/{n}/result", {"loser": None}), ("POST", "deal")))
    ),
)
_before_a_crowd(
    *("POST ~/host/claim", "POST ~/transfers", "POST ~/transfers/redeem", "POST ~/host/token"),
    what="handing over",
    table=partial(tables.lobby, room={"host_claim_ms": 5000}),
    lanes=[
        *((who, [("POST", "transfers", {"seat": who}), ("POST", "host/claim")]) for who in PEOPLE),
        (None, [("POST", "transfers/redeem", {"code": "BCDFGHJK"})]),
        ("host", [("POST", "host/token")]),
    ],
)


@load("PUT ~/rounds/{}/result", what="correcting a long evening", built=tables.long_evening)
async def _corrections(caller, table):
    bodies = [{"loser": who, "correct": True} for who in PEOPLE]
    await caller.requests(*([at(table, "host", "PUT", f"rounds/{n}/result", b) for b in bodies] for n in (1201, 2200)))


@load("POST ~/clock", what="a minute of 13 computers, at many tables")
async def _clocks(caller):
    opened = [await tables.computers(caller.client) for _ in range(CONNECTIONS)]
    await caller.requests(*([at(table, "host", "POST", "clock", {"advance_ms": 60_000})] for table in opened))


@load("DELETE ~", what="many tables, one with a crowd", seconds=0.3)
async def _closing(caller):
    opened = [await tables.computers(caller.client) for _ in range(CONNECTIONS)]
    await caller.crowd(opened[0])
    await caller.requests(*([at(table, "host", "DELETE")] for table in opened))


@load("POST ~/start", "POST ~/rematch", what="at many tables of computers")
async def _restarts(caller):
    opened = [await tables.computers(caller.client) for _ in range(CONNECTIONS)]
    await caller.requests(*([at(table, "host", "POST", name) for name in ("rematch", "start")] for table in opened))


# These come last, because their tables play on afterwards.


@load("POST /v1/matches", what="full tables")
async def _matches(caller):
    await caller.requests([Request("POST", "/v1/matches", {"game": "spoons", "name": "Ash", "players": 13})])


@load("POST /v1/tables", what="13 computers at each, and as many deals as fit", seconds=3)
async def _openings(caller):
    deals = [{"stock": tables.DECK}] * 50
    body = {"bots": ["expert"] * 13, "start": True, "options": {"next_round_ms": 0}, "sandbox": {"deals": deals}}
    await caller.requests([Request("POST", "/v1/tables", body)])


def _oversized(name, schema):
    method, path = name.split()
    bodies = list(contract.oversized(schema))

    async def run(caller):
        table = await tables.lobby(caller.client, 3)
        if path == "hello":
            await caller.hellos(table, [body for body in bodies if not body.keys() & {"type", "token"}])
        elif method == "frame":
            frames = [{"type": path, **body} for body in bodies]
            await caller.frames(*((table, who, frames) for who in ("p1", "p2", "p3", None)))
        else:
            url = path.replace("~", table.path).replace("players/{}", "players/p1").replace("{}", "1")
            tokens = [None, *table.tokens.values()]
            turned = (bodies[n % len(bodies) :] + bodies[: n % len(bodies)] for n in range(CONNECTIONS))
            lanes = zip(turned, itertools.cycle(tokens))
            await caller.requests(*([Request(method, url, body, token) for body in lane] for lane, token in lanes))

    return Load((name,), "oversized input", run, expects="hung up" if path == "hello" else 422, seconds=0.4)


def all_loads():
    documented = contract.routes() | contract.frames()
    oversized = [_oversized(name, schema) for name, schema in documented.items() if schema]
    return oversized + [load for load in LOADS if documented.keys() >= set(load.covers)]
