"""A round of Spit, and the moves that its cards allow."""

from dataclasses import dataclass

from ...engine.declare.units import PlayerId, PlayTime
from ...engine.table.cards import HEIGHT_OF, RANKS, Card
from ...engine.table.state import Round, Score, Table
from .options import SpitOptions
from .shapes import SpitResult


@dataclass(slots=True)
class Side:
    """One player's cards. Every pile has its top card last."""

    slots: list[list[Card]]
    spit: list[Card]
    centre: list[Card]
    dealt: list[Card]
    dealt_spit: bool
    moves: int = 0

    def leftovers(self) -> list[Card]:
        return [card for pile in (*self.slots, self.spit) for card in pile]

    def can_uncover(self) -> bool:
        return not all(self.slots) and any(len(pile) > 1 for pile in self.slots)


@dataclass(slots=True, kw_only=True)
class SpitRound(Round):
    result: SpitResult | None = None
    sides: dict[PlayerId, Side]
    spit_at: PlayTime | None = None
    held: dict[PlayerId, list[Card]] | None = None
    """Once it is over, the cards with which each player goes into the next round."""

    def cleared(self) -> PlayerId | None:
        return next((player for player, side in self.sides.items() if not any(side.slots)), None)


SpitTable = Table[SpitOptions, SpitRound, Score]


def fits(card: Card, top: Card, wrap: bool) -> bool:
    gap = abs(HEIGHT_OF[card] - HEIGHT_OF[top])
    return gap == 1 or (wrap and gap == len(RANKS) - 1)


_FITTING = {
    wrap: {top: frozenset(card for card in HEIGHT_OF if fits(card, top, wrap)) for top in HEIGHT_OF}
    for wrap in (True, False)
}


def plays(table: SpitTable, player: PlayerId) -> list[tuple[int, PlayerId]]:
    """Each slot and centre pile between which this player could play."""
    sides, fitting = table.current.sides, _FITTING[table.options.wrap]
    centres = [(owner, fitting[side.centre[-1]]) for owner, side in sides.items() if side.centre]
    return [
        (slot, owner)
        for slot, pile in enumerate(sides[player].slots, 1)
        if pile
        for owner, wanted in centres
        if pile[-1] in wanted
    ]
