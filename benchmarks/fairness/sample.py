"""Plays many tables side by side, and gives a share of their outcomes with its confidence interval."""

import asyncio
import math
from dataclasses import dataclass

LOBBY_SECONDS = 3
"""The wait between the last hello and the start, which is all the time that the server has to measure round trips."""
TABLE_SECONDS = 90


async def at_intervals(games, seconds):
    """Starts one game after another, so that the load is even, and returns what each returns."""
    async with asyncio.TaskGroup() as group:
        tasks = []
        for game in games:
            tasks.append(group.create_task(asyncio.wait_for(game, TABLE_SECONDS)))
            await asyncio.sleep(seconds)
    return [task.result() for task in tasks]


@dataclass
class Share:
    hits: int
    total: int

    @classmethod
    def of(cls, outcomes):
        outcomes = list(outcomes)
        return cls(sum(outcomes), len(outcomes))

    @property
    def percent(self):
        return 100 * self.hits / self.total

    @property
    def interval(self):
        """Wilson's 95% confidence interval for `percent`."""
        z, n, p = 1.96, self.total, self.hits / self.total
        spread = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return tuple(abs(100 * (p + z * z / (2 * n) + side * spread) / (1 + z * z / n)) for side in (-1, 1))

    def __str__(self):
        return "{:.1f}% of {} ({:.1f} to {:.1f})".format(self.percent, self.total, *self.interval)
