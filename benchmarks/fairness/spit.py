"""Games of Spit between two equal players, of whom one is further away."""

import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from random import Random

from .relay import distant_socket
from .sample import LOBBY_SECONDS, Share, at_intervals

NEAR_MS = 20
FURTHER_MS = (100, 300)
THINK_SECONDS = (0.15, 0.35)
SLAP_SECONDS = (0.25, 0.5)
SECONDS_APART = 0.1
"""The wait between the starts of games. Any shorter, and the players' own process would be a source of lag."""


@dataclass
class Game:
    """How one game went for the further player."""

    won: bool
    plays: list[bool]
    """For each card played, whether it was theirs."""


class Player:
    """A script that thinks, makes a move that its latest view offers, waits for the answer, and thinks again."""

    def __init__(self, socket, who, random):
        self._socket, self._who, self._random = socket, who, random
        self._view, self._news, self._answered = socket.first["table"], asyncio.Event(), asyncio.Event()
        self.played_by = []

    async def play(self):
        """Returns the winner."""
        async with asyncio.TaskGroup() as group:
            hands = group.create_task(self._keep_moving())
            while self._view["status"] != "finished":
                frame = await self._socket.receive()
                if frame["type"] == "reply":
                    self._answered.set()
                elif frame["type"] == "events":
                    self._view = frame["table"]
                    self._news.set()
                    for event in frame["events"]:
                        if event["type"] == "card_played":
                            self.played_by.append(event["player"])
                        elif event["type"] == "slap_opened":
                            group.create_task(self._slap(self._view["round"]["number"], time.monotonic()))
            hands.cancel()
        return self._view["winner"]

    async def _slap(self, number, shown):
        await asyncio.sleep(self._random.uniform(*SLAP_SECONDS))
        await self._socket.send("slap", round=number, reaction_ms=round(1000 * (time.monotonic() - shown)))

    async def _keep_moving(self):
        while True:
            while not self._moves():
                self._news.clear()
                await self._news.wait()
            await asyncio.sleep(self._random.uniform(*THINK_SECONDS))
            if moves := self._moves():
                name, body = self._random.choice(moves)
                self._answered.clear()
                await self._socket.send(name, round=self._view["round"]["number"], **body)
                await self._answered.wait()

    def _moves(self):
        you = self._view["you"]
        if you.get("plays") or not you.get("slides"):
            return [("play", play) for play in you.get("plays", ())]
        slots = self._view["round"]["seats"][self._who]["slots"]
        return [("slide", slide) for slide in you["slides"] if slots[slide["from"] - 1]["count"] > 1]


async def play_game(client, further_ms, level_lag, number, rounds, pongs_late_ms=0):
    """Games 2n and 2n + 1 have the same cards, and the seats change connections: the luck of the deal cancels."""
    random, far = Random(f"{further_ms} {number}"), ("p1", "p2")[number % 2]
    options = {"max_rounds": rounds, "spit_ms": 100, "next_round_ms": 0, "idle_ms": 0, "level_lag": level_lag}
    table = await client.open_table(2, game="spit", options=options, sandbox={"seed": number // 2})
    async with AsyncExitStack() as stack:
        players = []
        for who in ("p1", "p2"):
            socket = distant_socket(
                table, who, NEAR_MS + further_ms * (who == far), random, pongs_late_ms * (who == far)
            )
            players.append(Player(await stack.enter_async_context(socket), who, random))
        await asyncio.sleep(LOBBY_SECONDS)
        await table.post("host", "start")
        winner, _ = await asyncio.gather(*(player.play() for player in players))
    await table.request("host", "DELETE")
    return Game(winner == far, [who == far for who in players[0].played_by])


async def run(client, games, rounds):
    """Yields each line of the report, and whether it meets its target. Unlevelled games need a smaller sample."""
    plan = [
        (further_ms, level_lag, number)
        for number in range(games)
        for further_ms in FURTHER_MS
        for level_lag in (True, False)
        if level_lag or number < games // 4
    ]
    played = await at_intervals((play_game(client, *game, rounds) for game in plan), SECONDS_APART * rounds)
    for kind in sorted({game[:2] for game in plan}):
        further_ms, level_lag = kind
        sample = [game for planned, game in zip(plan, played, strict=True) if planned[:2] == kind]
        wins, plays = Share.of(game.won for game in sample), Share.of(own for game in sample for own in game.plays)
        line = f"{further_ms} ms further, {'levelled' if level_lag else 'not levelled'}: wins {wins} games"
        yield f"{line}, and plays {plays.percent:.1f}% of the cards", not level_lag or 45 <= wins.percent <= 55
