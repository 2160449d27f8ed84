"""Sockets, long polls, and what lies below a request or a frame."""

import asyncio
import itertools
from contextlib import suppress
from functools import partial

from websockets.frames import Frame, Opcode

from .. import contract, tables
from ..caller import ACCEPTED, COSTLY_CONNECTIONS, HUNG_UP, SPECTATORS, at
from .load import Loads

MANY_CONNECTIONS = 2000
CROWDED_TABLES, FULL_TABLES = 4, 8
"""With either, an address has nearly all the connections that it may."""
LOADS = Loads()


@LOADS.add("GET ~/stream", "frame hello", what="resuming long rounds", built=tables.long_rounds)
async def _resuming(caller, table):
    await caller.hellos(table, [{"after": 10}, {"after": 20_000}, {}], COSTLY_CONNECTIONS)


@LOADS.add("GET ~/events", what="a crowd of long polls, woken at once")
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


@LOADS.add("GET /healthz", what="as many connections as it can keep, then a request on each at once", seconds=0)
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


@LOADS.add("frame ping", what="on nearly all the sockets that it may have")
async def _pings(caller):
    opened = [await tables.lobby(caller.client) for _ in range(FULL_TABLES)]
    lanes = ((table, who, [{"type": "ping"}]) for table in opened for who in [*tables.PEOPLE, "host"] * 8)
    await caller.frames(*lanes, at_once=10)


@LOADS.add("GET ~/stream", "frame hello", what="coming and going, before a crowd that follows presence")
async def _churn(caller):
    table = await caller.crowd(await tables.lobby(caller.client), presence=True)
    await caller.hellos(table, [{"who": who, "presence": True} for who in table.tokens])


@LOADS.add("GET ~/stream", what="crowds at tables of 13 computers, who then all hang up", seconds=2)
async def _crowds(caller):
    opened = [await tables.computers(caller.client, sandbox={"seed": 1}) for _ in range(CROWDED_TABLES)]
    for table, views in zip(opened, itertools.cycle([True, "changes"])):
        await caller.crowd(table, views=views)
        caller.push_async_callback(table.request, "host", "POST", "pause")
    await asyncio.sleep(caller.seconds)
    await caller.send(at(opened[0], "host", "GET"))


@LOADS.add("GET ~/stream", what="heaps of control frames and empty fragments")
async def _noise(caller):
    table = await tables.lobby(caller.client)
    sockets = [
        await caller.enter_async_context(table.socket(who)) for who in [*tables.PEOPLE * 8, *[None] * SPECTATORS]
    ]
    first = Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True)
    heaps = [Frame(Opcode.PING, b""), Frame(Opcode.PONG, b"0000"), Frame(Opcode.CONT, b"", fin=False)]
    for socket, frame in zip(sockets, itertools.cycle(heaps)):
        caller.ignore(socket).write(first + frame.serialize(mask=True) * 1000)
        caller.answers[ACCEPTED] += "table" in socket.first
    await asyncio.sleep(caller.seconds)


@LOADS.add("POST ~/players", what="heaps of headers, and bodies in chunks of one byte", expects=422)
async def _heaps(caller):
    table = await tables.lobby(caller.client, 1)
    headers = [f"X-{number}: {'x' * 8000}" for number in range(90)]
    head = f"POST {table.path}/players HTTP/1.1\r\nHost: bench\r\nTransfer-Encoding: chunked\r\n\r\n"
    chunked = head.encode() + b"1\r\n \r\n" * contract.ROOM_BYTES + b"2\r\n{}\r\n0\r\n\r\n"

    async def in_chunks():
        caller.note(await caller.client.exchange(chunked))

    await caller.repeat([in_chunks, partial(caller.send, at(table, None, "POST", "players", {}), headers)] * 8)
