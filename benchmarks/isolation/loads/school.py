"""An honest crowd behind one address. Unlike every other load, it must never be refused."""

import asyncio
import time
from random import Random

from benchmarks.clients import Table

from ..caller import ACCEPTED, Request, at
from .load import Loads

PUPILS = 200
ARRIVING_SECONDS = 10
SECONDS_BETWEEN_MOVES = 0.4
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LOADS = Loads()


@LOADS.add(what="a school of 200 arrives, and each plays three computers", seconds=24, may_be_refused=False)
async def _school(caller):
    until = time.monotonic() + caller.seconds
    await asyncio.gather(*(_pupil(caller, number, until) for number in range(PUPILS)))


async def _pupil(caller, number, until):
    """Every other pupil mistypes a code first, and every other makes their moves by request instead of by frame."""
    random = Random(number)
    await asyncio.sleep(ARRIVING_SECONDS * number / PUPILS)
    if number % 2:
        await caller.send(Request("GET", f"/v1/tables/{''.join(random.choices(LETTERS, k=6))}"))
    await caller.send(Request("POST", "/v1/matches", {"name": f"Pupil {number}"}))
    answer = await caller.client.request("POST", "/v1/tables", {"name": "Ash", "bots": ["standard"] * 3, "start": True})
    caller.note(answer)
    opened = answer.ok()
    tokens = {"host": opened["host_token"], "p1": opened["token"]}
    table = Table(caller.client, f"/v1/tables/{opened['table']['id']}", tokens)
    await caller.send(at(table, None, "GET"))
    async with table.socket("p1", views="changes") as socket:
        view = socket.first["table"]
        following = asyncio.create_task(_follow(caller, socket, view))
        while time.monotonic() < until:
            await asyncio.sleep(SECONDS_BETWEEN_MOVES * random.uniform(0.5, 1.5))
            if move := _next_move(view):
                name, body = move
                await (caller.send(at(table, "p1", "POST", name, body)) if number % 2 else socket.send(name, **body))
        following.cancel()
    await caller.send(at(table, "host", "DELETE"))


async def _follow(caller, socket, view):
    while True:
        frame = await socket.receive()
        view.update(frame.get("changes", {}))
        if frame["type"] == "reply":
            caller.answers[frame["error"]["status"] if "error" in frame else ACCEPTED] += 1


def _next_move(view):
    can, round_ = view["you"]["can"], view["round"]
    if "grab" in can and round_["spoons"]["left"] < round_["spoons"]["total"]:
        return "grab", {"round": round_["number"]}
    if "pass" in can:
        return "pass", {"card": view["you"]["hand"][-1]}
    return ("draw", {}) if "draw" in can else None
