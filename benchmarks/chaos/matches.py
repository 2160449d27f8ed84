"""Strangers who ask for matches all through a chaos run. Each asks twice at once, as an impatient client would."""

import asyncio
import itertools
import uuid
from collections import defaultdict

from tests.support.keys import KEY

PLAYERS = 3
ARRIVAL_SECONDS = 0.4
SETTINGS = {"api_keys": KEY, "match_wait_ms": 3_600_000}
"""No computer fills a seat, so every table but the last must be full of those who were told that they sit there."""


async def seek(network, stop):
    """Returns what is wrong. It closes the tables that it knows of, so any other stays on the list and is noticed."""
    seekers = {}
    for number in itertools.count(1):
        request = ("POST", "/v1/matches", {"name": f"S{number}", "players": PLAYERS}, None, str(uuid.uuid4()))
        seekers[f"S{number}"] = asyncio.gather(network.request(*request), network.request(*request))
        await asyncio.sleep(network.random.uniform(0, 2 * ARRIVAL_SECONDS))
        if stop.is_set():
            break
    told = {name: [_seat(answer) for answer in await answers] for name, answers in seekers.items()}
    network.counts["seats in matches"] = len(told)
    seated = {}
    for table_id in {table_id for seats in told.values() for table_id, _, _ in seats}:
        view = await network.request("GET", f"/v1/tables/{table_id}")
        seated[table_id] = {player["id"]: player["name"] for player in view["players"]}
        await network.request("DELETE", f"/v1/admin/tables/{table_id}", token=KEY)
    return list(faults(told, seated))


def _seat(answer):
    return answer["table"]["id"], answer["player"], answer["token"]


def faults(told, seated):
    """From the two seats that each name was told of, and the names at each table by player id."""
    expected = defaultdict(dict)
    for name, (first, second) in told.items():
        if first != second:
            yield f"{name} was given two seats: {first[:2]} and {second[:2]}"
        table_id, player, _ = first
        if (other := expected[table_id].setdefault(player, name)) != name:
            yield f"{name} and {other} were given one seat"
    for table_id, names in seated.items():
        if names != expected[table_id]:
            yield f"{table_id} seats {names}, and not {expected[table_id]}"
    if len(seated) != -(-len(told) // PLAYERS):
        yield f"{len(told)} strangers were spread over {len(seated)} tables"
