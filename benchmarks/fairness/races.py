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
MOST_WRONG_PERCENT = 1
PASS_SECONDS = 0.15
RACERS = ("p2", "p3", "p4")
BUSY_STOCK = ["2C", "3C", "4C", "5C", "6C", "7C"]
FIRST_SPOON = {"hands": {"p1": ["9C", "9D", "9H", "9S"]}, "stock": BUSY_STOCK}


@dataclass
class Band:
    """One row of the report: players whose mean round trips are drawn from `NEAREST_MS` up to `farthest_ms`."""

    farthest_ms: int
    credit_ms: int
    polls: bool = False
    shows_the_limit: bool = False
    """True for a row that goes well past `lag_credit_ms` on purpose, to show what that costs the furthest players."""

    def covers(self, rtt_ms):
        """Whether the credit is enough for this round trip at its worst. A long poll can be two round trips behind."""
        return rtt_ms * (1 + JITTER) * (2 if self.polls else 1) <= self.credit_ms


SOCKET_BANDS = (Band(150, 600), Band(300, 600), Band(500, 600), Band(600, 600, shows_the_limit=True), Band(600, 750))
POLLING_BANDS = (
    Band(150, 600, polls=True),
    Band(300, 600, polls=True),
    Band(500, 600, polls=True, shows_the_limit=True),
    Band(500, 1000, polls=True),
)


@dataclass
class Race:
    fingers: dict[str, float]
    """Each racer's true reaction time, in ms."""
    loser: str
    losers_rtt_ms: float

    @property
    def wrong(self):
        return self.loser != max(self.fingers, key=self.fingers.get)

    @property
    def clear(self):
        """Whether the slowest finger was clearly slower than the next, or than whoever wrongly took the letter."""
        *_, next_slowest, slowest = sorted(self.fingers.values())
        return slowest - (self.fingers[self.loser] if self.wrong else next_slowest) >= CLEARLY_APART_MS


async def _start_races(socket, rounds, random, is_busy):
    """Plays p1, who is dealt four of a kind and takes the first spoon in every round. Returns who took each letter."""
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
    """Plays an honest racer. Returns each round's true time, from being shown the first spoon to the press."""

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
    """Plays one table, and returns its races. Each racer has a round trip, and a function for their finger's time.

    With `polls` the racers long-poll. Cards then keep moving, so that the first spoon often goes between two polls.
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
    return [
        Race(dict(zip(RACERS, ms, strict=True)), loser, rtts_ms[RACERS.index(loser)])
        for loser, *ms in zip(losers, *times, strict=True)
    ]


def judge(band, races):
    """Returns a band's line of the report, and whether it meets the target.

    In a row that shows the limit, only a letter that wrongly went to a player whom the credit covers is a fault.
    In any other row, every wrong letter of a clear race is.
    """
    clear = [race for race in races if race.clear]
    faults, every = Share.of(race.wrong for race in clear), Share.of(race.wrong for race in races)
    line = (
        f"{'long polls' if band.polls else 'sockets'} up to {band.farthest_ms} ms "
        f"({band.farthest_ms * (1 + JITTER):.0f} with jitter), credit {band.credit_ms}: "
        f"wrong in {faults} clear races, and {every} in all"
    )
    if band.shows_the_limit:
        faults = Share.of(race.wrong and band.covers(race.losers_rtt_ms) for race in clear)
        line += f". This row goes past the credit: a player within it was wronged in {faults} clear races"
    return line, faults.percent < MOST_WRONG_PERCENT


async def run(client, bands, tables, seed):
    """Yields each line of the report, and whether it meets its target."""
    random = Random(seed)

    def play(band):
        rtts_ms = [random.uniform(NEAREST_MS, band.farthest_ms) for _ in RACERS]
        fingers = [lambda: random.uniform(*FINGER_MS)] * len(RACERS)
        return play_table(client, rtts_ms, fingers, ROUNDS, random, band.polls, lag_credit_ms=band.credit_ms)

    seconds_apart = 0.25 if any(band.polls for band in bands) else 0.07  # Polls cost both ends more than frames do.
    played = await at_intervals((play(band) for _ in range(tables) for band in bands), seconds_apart)
    for index, band in enumerate(bands):
        yield judge(band, [race for table in played[index :: len(bands)] for race in table])
