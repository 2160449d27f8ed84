"""Races for the last spoons between scripted fingers, whose true times are known."""

import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from random import Random

from .relay import JITTER, distant_poller, distant_socket
from .sample import LOBBY_SECONDS, Share, at_intervals

FINGER_MS = (250, 500)
CLEARLY_APART_MS = 20
NEAREST_MS = 10
ROUNDS = 6
BANDS = ((150, 600), (300, 600), (500, 600), (600, 600), (600, 750))
"""The longest mean round trip, and `lag_credit_ms`. Jitter takes the fourth past its credit, and no other."""
POLLING_BANDS = (150, 300, 500)
PASS_SECONDS = 0.15
RACERS = ("p2", "p3", "p4")
BUSY_STOCK = ["2C", "3C", "4C", "5C", "6C", "7C"]
FIRST_SPOON = {"hands": {"p1": ["9C", "9D", "9H", "9S"]}, "stock": BUSY_STOCK}


@dataclass
class Race:
    fingers: dict[str, float]
    loser: str

    @property
    def wrong(self):
        return self.loser != max(self.fingers, key=self.fingers.get)

    @property
    def clear(self):
        """The slowest finger was clearly slower than the next, or than that of whoever took the letter instead."""
        *_, next_slowest, slowest = sorted(self.fingers.values())
        return slowest - (self.fingers[self.loser] if self.wrong else next_slowest) >= CLEARLY_APART_MS


async def _start_races(socket, rounds, random, is_busy):
    """p1 is dealt four of a kind in every round, and takes the first spoon. Returns who took each letter."""
    losers = []
    async for event in socket.events():
        if event["type"] == "round_dealt":
            for card in BUSY_STOCK if is_busy else ():
                await socket.send("draw")
                await socket.send("pass", card=card)
                await asyncio.sleep(PASS_SECONDS)
            await asyncio.sleep(random.uniform(0, PASS_SECONDS) if is_busy else random.uniform(0.3, 0.6))
            await socket.send("grab", round=event["round"])
        elif event["type"] == "round_ended":
            losers.append(event["result"]["loser"])
            if len(losers) == rounds:
                return losers


async def _press(socket, rounds, finger):
    """Returns each round's true time, from being shown the first spoon to the press. It reports that honestly."""

    async def react(number, shown):
        await asyncio.sleep(finger() / 1000)
        true_ms = 1000 * (time.monotonic() - shown)
        await socket.send("grab", round=number, reaction_ms=round(true_ms))
        return true_ms

    presses = []
    async for event in socket.events():
        if event["type"] == "spoon_taken" and event["player"] == "p1":
            presses.append(asyncio.create_task(react(len(presses) + 1, time.monotonic())))
            if len(presses) == rounds:
                return await asyncio.gather(*presses)


async def play_table(client, rtts_ms, fingers, rounds, random, polls=False, **options):
    """Each racer has a round trip, and a function that gives their finger's time.

    With `polls` they long-poll, and cards keep moving up to the first spoon, so it often goes between two polls.
    """
    connect = distant_poller if polls else distant_socket
    table = await client.open_table(
        1 + len(RACERS),
        options={"word": "ABCDEFGHIJKL", "next_round_ms": 200, "idle_ms": 0, **options},
        sandbox={"deals": [FIRST_SPOON] * rounds},
    )
    async with AsyncExitStack() as stack:
        starter = await stack.enter_async_context(table.socket("p1", views=False))
        sockets = [
            await stack.enter_async_context(connect(table, who, rtt_ms, random, views=False))
            for who, rtt_ms in zip(RACERS, rtts_ms, strict=True)
        ]
        await asyncio.sleep(LOBBY_SECONDS)
        await table.post("host", "start")
        losers, *times = await asyncio.gather(
            _start_races(starter, rounds, random, is_busy=polls),
            *(_press(socket, rounds, finger) for socket, finger in zip(sockets, fingers, strict=True)),
        )
    await table.request("host", "DELETE")
    return [Race(dict(zip(RACERS, ms, strict=True)), loser) for loser, *ms in zip(losers, *times, strict=True)]


async def run(client, tables, seed, polls=False):
    """Yields each line of the report, and whether it meets its target."""
    random, bands = Random(seed), [(farthest_ms, 600) for farthest_ms in POLLING_BANDS] if polls else BANDS

    def play(farthest_ms, credit_ms):
        rtts_ms = [random.uniform(NEAREST_MS, farthest_ms) for _ in RACERS]
        fingers = [lambda: random.uniform(*FINGER_MS)] * len(RACERS)
        return play_table(client, rtts_ms, fingers, ROUNDS, random, polls, lag_credit_ms=credit_ms)

    played = await at_intervals((play(*band) for _ in range(tables) for band in bands), 0.25 if polls else 0.07)
    for index, (farthest_ms, credit_ms) in enumerate(bands):
        races = [race for table in played[index :: len(bands)] for race in table]
        clear, every = Share.of(race.wrong for race in races if race.clear), Share.of(race.wrong for race in races)
        band = f"up to {farthest_ms} ms ({farthest_ms * (1 + JITTER):.0f} with jitter), credit {credit_ms}"
        yield f"{'long polls ' * polls}{band}: wrong in {clear} clear races, and {every} in all", clear.percent < 1
