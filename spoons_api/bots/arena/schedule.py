"""Who sits where in each game, and on which deals."""

from collections.abc import Iterator
from itertools import combinations, count, cycle
from typing import NamedTuple

from ...engine.table.chance import Chance, secret_from_seed

_CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"


class Fixture(NamedTuple):
    number: int
    seats: list[int]
    """Entrants by their place in the list, in passing order."""
    table_seed: int
    code: str
    """Differs from game to game, so that a strategy can tell when to forget."""


def fixtures(entrants: int, seats: int, seed: int) -> Iterator[Fixture]:
    """Each group that fills a table plays the same deals once from every seat.

    The order round the table is drawn afresh for each set of deals. Rotation alone would keep everyone's
    neighbours, and a player gets cards only as fast as the one on their right passes them.
    """
    secret, numbers = secret_from_seed(seed), count(1)
    for deals, group in enumerate(cycle(combinations(range(entrants), seats))):
        chance = Chance(secret, f"arena {deals}")
        table_seed, order = chance.below(2**31), chance.shuffled(group)
        for turn in range(seats):
            code = "".join(chance.choice(_CONSONANTS) for _ in range(6))
            yield Fixture(next(numbers), order[turn:] + order[:turn], table_seed, code)
