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
        "How long a person may delay a move before a computer stands in: 0 (no limit), or at least 1,000.",
    ] = 20_000
    next_round_ms: Annotated[int, Between(0, 60_000), "The wait between a round's result and the next deal."] = 3_000
    lag_credit_ms: Annotated[
        int,
        Between(LEAST_CREDIT_MS, 1000),
        "The most network delay that a race forgives, or that `level_lag` evens out.",
    ] = 600
    level_lag: Annotated[
        bool, "Delays each person's card moves, as if everyone had the connection of the slowest player still in."
    ] = False
    min_move_ms: Annotated[
        int,
        Between(0, 2000),
        "The least time between one player's passes, plays or slides. An early one is delayed, not refused.",
    ] = 0
    min_reaction_ms: Annotated[
        int,
        Between(100, 1000),
        "The shortest reaction time that a race accepts. A quicker grab or slap counts as this.",
    ] = 100
