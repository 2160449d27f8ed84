"""A round of Spit, and the moves that its cards allow."""

from dataclasses import dataclass

from ..cards import HEIGHT_OF, RANKS
from ..table import Round, Table

SLOTS = 5


@dataclass(slots=True)
class Side:
    """One player's cards. Every pile has its top card last."""

    slots: list[list[str]]
    spit: list[str]
    centre: list[str]
    dealt: list[str]
    dealt_spit: bool
    moves: int = 0

    def leftovers(self) -> list[str]:
        return [card for pile in (*self.slots, self.spit) for card in pile]

    def can_uncover(self) -> bool:
        return not all(self.slots) and any(len(pile) > 1 for pile in self.slots)


@dataclass(slots=True, kw_only=True)
class SpitRound(Round):
    sides: dict[str, Side]
    spit_at: int | None = None
    held: dict[str, list[str]] | None = None
    """Once it is over, the cards with which each player goes into the next round."""

    def cleared(self) -> str | None:
        return next((player for player, side in self.sides.items() if not any(side.slots)), None)


SpitTable = Table[SpitRound]


def fits(card: str, top: str, wrap: bool) -> bool:
    gap = abs(HEIGHT_OF[card] - HEIGHT_OF[top])
    return gap == 1 or (wrap and gap == len(RANKS) - 1)


_FITTING = {
    wrap: {top: frozenset(card for card in HEIGHT_OF if fits(card, top, wrap)) for top in HEIGHT_OF}
    for wrap in (True, False)
}


def plays(table: SpitTable, player: str) -> list[tuple[int, str]]:
    """Each slot and centre pile between which this player could play."""
    sides, fitting = table.current.sides, _FITTING[table.options["wrap"]]
    centres = [(owner, fitting[side.centre[-1]]) for owner, side in sides.items() if side.centre]
    return [
        (slot, owner)
        for slot, pile in enumerate(sides[player].slots, 1)
        if pile
        for owner, wanted in centres
        if pile[-1] in wanted
    ]


def lay_out(cards: list[str]) -> Side:
    """Complete piles of one to five cards; what is left is the spit pile (X1)."""
    slots: list[list[str]] = []
    used = 0
    for size in range(1, SLOTS + 1):
        pile = cards[used : used + size] if used + size <= len(cards) else []
        slots.append(pile)
        used += len(pile)
    return Side(slots, cards[used:][::-1], [], cards[:], dealt_spit=used < len(cards))
