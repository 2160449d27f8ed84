"""Running a table, and its seats."""

from functools import partial

from .. import tables
from ..caller import CONNECTIONS, COSTLY_CONNECTIONS, at
from .load import Loads

LOADS = Loads()


def _by_the_host(*commands):
    return [("host", commands)]


LOADS.before_a_crowd(
    *("POST ~/pause", "POST ~/resume", "POST ~/start", "POST ~/rematch"),
    what="over and over",
    table=tables.spoons,
    lanes=_by_the_host(*(("POST", name) for name in ("pause", "resume", "rematch", "start"))),
)
LOADS.before_a_crowd(
    "PATCH ~",
    what="reordering",
    table=tables.lobby,
    lanes=_by_the_host(*(("PATCH", "", {"order": order}) for order in (tables.PEOPLE, tables.PEOPLE[::-1]))),
)
LOADS.before_a_crowd(
    "PATCH ~/players/{}",
    what="13 players rename themselves",
    table=tables.lobby,
    lanes=[
        (who, [("PATCH", f"players/{who}", {"name": f"{who}{'🥄' * n}"}) for n in range(20)]) for who in tables.PEOPLE
    ],
)
LOADS.before_a_crowd(
    *("POST ~/players", "DELETE ~/players/{}"),
    what="coming and going",
    table=partial(tables.lobby, people=0),
    lanes=[
        (None, [("POST", "players", {"name": f"Guest {number}"}) for number in range(400)]),
        ("host", [("DELETE", f"players/p{number}") for number in range(1, 400)]),
    ],
)
LOADS.before_a_crowd(
    "POST ~/players/{}/return",
    what="leaving and returning",
    table=tables.real_spoons,
    lanes=_by_the_host(("DELETE", "players/p1"), ("POST", "players/p1/return")),
)
LOADS.before_a_crowd(
    *("PUT ~/rounds/{}/result", "POST ~/deal"),
    what="void rounds",
    table=tables.real_spoons,
    lanes=_by_the_host(
        *(step for n in range(1, 99) for step in (("PUT", f"rounds/{n}/result", {"loser": None}), ("POST", "deal")))
    ),
)
LOADS.before_a_crowd(
    *("POST ~/host/claim", "POST ~/transfers", "POST ~/transfers/redeem", "POST ~/host/token"),
    what="handing over",
    table=partial(tables.lobby, room={"host_claim_ms": 5000}),
    lanes=[
        *((who, [("POST", "transfers", {"seat": who}), ("POST", "host/claim")]) for who in tables.PEOPLE),
        (None, [("POST", "transfers/redeem", {"code": "BCDFGHJK"})]),
        ("host", [("POST", "host/token")]),
    ],
)


@LOADS.add("PUT ~/rounds/{}/result", what="correcting a long evening", built=tables.long_evening)
async def _corrections(caller, table):
    bodies = [{"loser": who, "correct": True} for who in tables.PEOPLE]
    await caller.requests(*([at(table, "host", "PUT", f"rounds/{n}/result", b) for b in bodies] for n in (1201, 3100)))


@LOADS.add("PUT ~/games/{}/winner", what="changing a long evening's winners", built=tables.long_evening)
async def _winners(caller, table):
    bodies = [{"player": who} for who in tables.PEOPLE]
    await caller.requests(*([at(table, "host", "PUT", f"games/{n}/winner", b) for b in bodies] for n in (1, 50, 100)))


@LOADS.add("POST ~/clock", what="a minute of 13 computers, at many tables")
async def _clocks(caller):
    opened = [await tables.computers(caller.client) for _ in range(COSTLY_CONNECTIONS)]
    lanes = ([at(table, "host", "POST", "clock", {"advance_ms": 60_000})] for table in opened)
    await caller.requests(*lanes, connections=COSTLY_CONNECTIONS)


@LOADS.add("POST ~/clock", what="a minute of 13 computers, before a crowd")
async def _clock_before_a_crowd(caller):
    table = await caller.crowd(await tables.computers(caller.client), views="changes")
    await caller.requests([at(table, "host", "POST", "clock", {"advance_ms": 60_000})], connections=1)


@LOADS.add("DELETE ~", what="many tables, one with a crowd", seconds=0.3)
async def _closing(caller):
    opened = [await tables.computers(caller.client) for _ in range(CONNECTIONS)]
    await caller.crowd(opened[0])
    await caller.requests(*([at(table, "host", "DELETE")] for table in opened))


@LOADS.add("POST ~/start", "POST ~/rematch", what="at many tables of computers")
async def _restarts(caller):
    opened = [await tables.computers(caller.client) for _ in range(CONNECTIONS)]
    await caller.requests(*([at(table, "host", "POST", name) for name in ("rematch", "start")] for table in opened))
