"""The options that every game has."""

from typing import Annotated

from msgspec import Struct

from ..declare.fields import Between, Checked
from ..declare.units import LEAST_CREDIT_MS


def _never_or_a_second(idle_ms: int) -> int:
    if 0 < idle_ms < 1000:
        raise ValueError("Must be 0 (never), or 1,000 to 600,000.")
    return idle_ms


class SharedOptions(Struct):
    """The options of every game. A table that was stored before an option existed gets that option's default."""

    idle_ms: Annotated[
        int,
        Between(0, 600_000),
        Checked(_never_or_a_second),
        "How long a person may owe a move before a computer stands in: 0 (never), or from 1,000.",
    ] = 20_000
    next_round_ms: Annotated[int, Between(0, 60_000), "From a round's result to the next deal."] = 3_000
    lag_credit_ms: Annotated[int, Between(LEAST_CREDIT_MS, 1000), "The most delay that is credited, or levelled."] = 600
    level_lag: Annotated[
        bool, "Each person's card moves are held until they are as late as over the slowest connection still playing."
    ] = False
    min_move_ms: Annotated[
        int, Between(0, 2000), "A seat's cards move at least this far apart. An early move is held, not refused."
    ] = 0
    min_reaction_ms: Annotated[int, Between(100, 1000), "No press's stamp is lower."] = 100
