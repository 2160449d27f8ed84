"""A script that floods, beside one that keeps the pace. Each is a dealer who knows the stock and passes it on."""

import asyncio
import itertools
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

MIN_MOVE_MS = 100
FLOOD_SECONDS = 0.02
"""The wait between one flooder's bursts."""
HTTP_FLOODERS = 4
TOLERANCE = 0.03
"""Even a script that keeps the pace is a little late, since its timer is not exact."""
CARDS = [rank + suit for rank in (*"A23456789", "10") for suit in "CDHS"]


class Dealer:
    def __init__(self):
        self.unpassed, self.passed_at = list(CARDS), []

    async def watch(self, socket):
        async for event in socket.events():
            if event["type"] == "card_passed":
                self.unpassed.remove(event["card"])
                self.passed_at.append(event["at"])

    async def keep_pace(self, socket):
        began = time.monotonic()
        for number, card in enumerate(CARDS):
            await asyncio.sleep(began + number * MIN_MOVE_MS / 1000 - time.monotonic())
            await socket.send("draw")
            await socket.send("pass", card=card)

    async def flood_socket(self, socket):
        while True:
            for card in self.unpassed[:3]:
                await socket.send("draw")
                await socket.send("pass", card=card)
            await asyncio.sleep(FLOOD_SECONDS)

    async def flood_http(self, table, place):
        while len(self.unpassed) > place:
            await table.request("p1", "POST", "draw")
            for card in self.unpassed[place : place + 1]:
                await table.request("p1", "POST", "pass", {"card": card})
            await asyncio.sleep(FLOOD_SECONDS)


async def gaps_between_passes(clients, ways, seconds):
    """Returns the ms between passes, by the server's record. With no `ways` to flood, the dealer keeps the pace."""
    deal = {"hands": {"p1": CARDS[:4]}, "stock": CARDS[4:]}
    options = {"min_move_ms": MIN_MOVE_MS, "idle_ms": 0}
    table = await clients[0].open_table(3, options=options, sandbox={"deals": [deal]})
    await table.post("host", "start")
    dealer, tables = Dealer(), [replace(table, client=client) for client in clients]
    async with AsyncExitStack() as stack:
        watcher, *sockets = [await stack.enter_async_context(one.socket("p1", views=False)) for one in (table, *tables)]
        scripts = [] if ways else [dealer.keep_pace(sockets[0])]
        if "socket" in ways:
            scripts += map(dealer.flood_socket, sockets)
        if "HTTP" in ways:
            scripts += map(dealer.flood_http, itertools.cycle(tables), range(HTTP_FLOODERS))
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(dealer.watch(watcher), *scripts), seconds)
    await table.request("host", "DELETE")
    return [later - earlier for earlier, later in itertools.pairwise(dealer.passed_at)]


async def run(clients, seconds):
    """Yields each line of the report, and whether it meets its target."""
    paced_mean = None
    for ways in ((), ("HTTP",), ("socket",), ("HTTP", "socket")):
        gaps = await gaps_between_passes(clients, ways, seconds)
        mean = sum(gaps) / len(gaps)
        paced_mean = paced_mean or mean
        script = f"floods by {' and '.join(ways)}" if ways else "keeps the pace"
        line = (
            f"{len(clients)} node(s), {script}: {len(gaps) + 1} passes, {mean:.1f} ms apart, and {min(gaps)} at least"
        )
        yield line, min(gaps) >= MIN_MOVE_MS and mean >= paced_mean * (1 - TOLERANCE)
