"""Schedules the arena's games: who sits where, and which cards are dealt."""

from collections.abc import Iterator
from itertools import combinations, count, cycle
from typing import NamedTuple

from ...engine.table.chance import Chance, secret_from_seed

_CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"


class Fixture(NamedTuple):
    number: int
    seats: list[int]
    """The players in passing order, each as an index into the list of entrants."""
    table_seed: int
    code: str
    """The table's room code. It differs for each game, so that a strategy can tell when a new game has begun."""


def fixtures(entrants: int, seats: int, seed: int) -> Iterator[Fixture]:
    """Yields games without end. Each group of entrants plays the same deals once for each rotation of the seats.

    The seating order is shuffled for each new set of deals. Rotation alone would never change a player's neighbours,
    and neighbours matter: a player gets cards only as fast as the player on their right passes them.
    """
    secret, numbers = secret_from_seed(seed), count(1)
    for deals, group in enumerate(cycle(combinations(range(entrants), seats))):
        chance = Chance(secret, f"arena {deals}")
        table_seed, order = chance.below(2**31), chance.shuffled(group)
        for turn in range(seats):
            code = "".join(chance.choice(_CONSONANTS) for _ in range(6))
            yield Fixture(next(numbers), order[turn:] + order[:turn], table_seed, code)
