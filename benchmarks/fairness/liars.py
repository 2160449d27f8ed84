"""What a client gains by seeming far away and claiming the quickest reaction, and what that costs the others."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random
from statistics import median
from uuid import uuid4

from benchmarks.clients import Table

from . import spit
from .races import FIRST_SPOON
from .relay import distant_poller, distant_socket
from .sample import LOBBY_SECONDS, Share, at_intervals

RTT_MS = 20
LATE_MS = 1000
LAG_CREDIT_MS = 600
LEAST_CREDIT_MS = 150
LONGEST_HOLD_IN_A_MATCH_MS = 150
FINGER_MS = 900
"""A reaction so slow that no gain is cut short by `min_reaction_ms`."""
TABLES = 9
SPIT_GAMES = 40


@asynccontextmanager
async def _seated(client, late_ms, polls=False, **options):
    """Seats four players at the same distance. p1 deals, and has four of a kind.

    p2 answers pings `late_ms` late. With `polls`, p2 long-polls instead, and sends each poll that late.
    """
    options = {"idle_ms": 0, "lag_credit_ms": LAG_CREDIT_MS, **options}
    table = await client.open_table(4, options=options, sandbox={"deals": [FIRST_SPOON]})
    async with AsyncExitStack() as stack:
        sockets = {}
        for who in ("p1", "p2", "p3", "p4"):
            connect = distant_poller if polls and who == "p2" else distant_socket
            connection = connect(table, who, RTT_MS, Random(who), late_ms * (who == "p2"), views=False)
            sockets[who] = await stack.enter_async_context(connection)
        await asyncio.sleep(LOBBY_SECONDS)
        await table.post("host", "start")
        yield sockets
    await table.request("host", "DELETE")


async def _next(socket, type_):
    async for event in socket.events():
        if event["type"] == type_:
            return event


async def _press(socket, finger_ms, claim_ms, watching=None):
    await _next(watching or socket, "spoon_taken")
    await asyncio.sleep(finger_ms / 1000)
    await socket.send("grab", round=1, reaction_ms=claim_ms)


async def gain(client, late_ms, polls=False):
    """Returns how much lower p2's stamp is than their finger's time.

    Late polls would show p2 the spoon late, so p2 watches on another socket, as any spectator could.
    """
    async with _seated(client, late_ms, polls) as sockets:
        await sockets["p1"].send("grab", round=1)
        await asyncio.gather(
            _press(sockets["p2"], FINGER_MS, 0, watching=sockets["p4"]), _press(sockets["p3"], FINGER_MS, FINGER_MS)
        )
        grabs = (await _next(sockets["p1"], "round_ended"))["result"]["grabs"]
    return FINGER_MS - next(grab["ms"] for grab in grabs if grab["player"] == "p2")


async def race_length(client, late_ms):
    """Returns the time from the first spoon to the result, when p2 never presses."""
    async with _seated(client, late_ms) as sockets:
        await sockets["p1"].send("grab", round=1)
        began = await _next(sockets["p1"], "spoon_taken")
        await asyncio.gather(_press(sockets["p3"], 300, 300), _press(sockets["p4"], 400, 400))
        return (await _next(sockets["p1"], "round_ended"))["at"] - began["at"]


async def _time_a_draw(socket):
    began = time.monotonic()
    await socket.send("draw")
    await _next(socket, "card_drawn")
    return 1000 * (time.monotonic() - began)


async def levelled_move(client, late_ms):
    """Returns the time from an honest player's draw to their seeing the card."""
    async with _seated(client, late_ms, level_lag=True) as sockets:
        return await _time_a_draw(sockets["p1"])


async def move_in_a_match(client, late_ms):
    """Returns the same time as `levelled_move`, in a match in which the last player to sit down lies."""
    request, players = {"name": "Player", "players": 3, "pool": uuid4().hex}, ("p1", "p2", "p3")
    async with AsyncExitStack() as stack:
        sockets = {}
        for who in players:
            seated = (await client.request("POST", "/v1/matches", request)).ok()
            table = Table(client, f"/v1/tables/{seated['table']['id']}", {who: seated["token"]})
            socket = distant_socket(table, who, RTT_MS, Random(who), late_ms * (who == "p3"), views=False)
            sockets[who] = await stack.enter_async_context(socket)
        await asyncio.sleep(LOBBY_SECONDS)
        return await _time_a_draw(sockets["p1"])


async def run(client):
    """Yields each line of the report, and whether it meets its target."""

    async def without_and_with_a_liar(measure):
        figures = await at_intervals((measure(client, late) for _ in range(TABLES) for late in (0, LATE_MS)), 0.05)
        return median(figures[::2]), median(figures[1::2])

    prompt, late = await without_and_with_a_liar(gain)
    yield f"a false reaction gains {prompt} ms", prompt <= LEAST_CREDIT_MS
    yield f"a false reaction, with pings answered {LATE_MS} ms late, gains {late} ms", late <= LAG_CREDIT_MS
    prompt, late = await without_and_with_a_liar(partial(gain, polls=True))
    yield f"by long polls, a false reaction gains {prompt} ms", prompt <= LEAST_CREDIT_MS
    yield f"a false reaction, with polls sent {LATE_MS} ms late, gains {late} ms", late <= LAG_CREDIT_MS
    for what, measure in (("a race", race_length), ("a levelled move", levelled_move)):
        prompt, late = await without_and_with_a_liar(measure)
        yield f"{what} takes {prompt:.0f} ms, and {late:.0f} ms beside that liar", late - prompt <= LAG_CREDIT_MS
    prompt, late = await without_and_with_a_liar(move_in_a_match)
    is_met = late - prompt <= LONGEST_HOLD_IN_A_MATCH_MS + RTT_MS
    yield f"a move in a match takes {prompt:.0f} ms, and {late:.0f} ms beside that liar", is_met
    games = (spit.play_game(client, 0, True, number, 1, LATE_MS) for number in range(SPIT_GAMES))
    wins = Share.of(game.won for game in await at_intervals(games, spit.SECONDS_APART))
    yield f"with late pings alone, it wins {wins} levelled games of Spit, for which there is no target", True
