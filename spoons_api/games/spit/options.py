"""The house rules that a table of Spit can choose."""

from typing import Annotated

from ...engine.declare.fields import Between
from ...engine.table.options import SharedOptions


class SpitOptions(SharedOptions):
    wrap: Annotated[bool, "Ace and king are adjacent."] = True
    stack_equal: Annotated[bool, "A player may also slide a top card onto another of theirs of the same rank."] = False
    spit_ms: Annotated[int, Between(100, 10_000), "The delay between `spit_called` and the spit."] = 1500
    max_rounds: Annotated[
        int | None, Between(1, 1_000_000), "After this many rounds, whoever holds fewer cards wins."
    ] = None
