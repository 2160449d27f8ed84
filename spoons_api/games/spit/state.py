"""A round of Spit, and the moves that its cards allow."""

from dataclasses import dataclass

from ...engine.declare.units import PlayerId, PlayTime
from ...engine.table.cards import HEIGHT_OF, RANK_OF, RANKS, Card
from ...engine.table.state import Round, Score, Table
from .options import SpitOptions
from .shapes import SLOTS, SpitResult


@dataclass(slots=True)
class Side:
    """One player's cards. Every pile has its top card last."""

    slots: list[list[Card]]
    face_down: list[int]
    """How many cards at the bottom of each slot have not been turned up. A slot's face-up cards share one rank."""
    spit: list[Card]
    centre: list[Card]
    dealt: list[Card]
    dealt_spit: bool
    moves: int = 0

    def leftovers(self) -> list[Card]:
        return [card for pile in (*self.slots, self.spit) for card in pile]

    def face_up(self, slot: int) -> int:
        return len(self.slots[slot - 1]) - self.face_down[slot - 1]

    def take_top(self, slot: int) -> Card:
        """Takes a slot's top card, and turns up the one beneath."""
        pile = self.slots[slot - 1]
        card = pile.pop()
        self.face_down[slot - 1] = min(self.face_down[slot - 1], max(len(pile) - 1, 0))
        return card

    def slides(self, stack_equal: bool) -> list[tuple[int, int]]:
        """Returns each slide that is possible now, as a pair of slots: from and to (rules X5, X10)."""
        slots = list(enumerate(self.slots, 1))
        return [
            (source, target)
            for source, pile in slots
            if pile
            for target, other in slots
            if not other or (stack_equal and source != target and RANK_OF[other[-1]] == RANK_OF[pile[-1]])
        ]

    def can_uncover(self, stack_equal: bool) -> bool:
        """Whether some series of slides can turn up a face-down card.

        Stacking two equal top cards is always enough: it uncovers a card, or empties a slot to slide another card into.
        """
        has_room = not all(self.slots) or (stack_equal and len({RANK_OF[pile[-1]] for pile in self.slots}) < SLOTS)
        return has_room and any(self.face_down)


@dataclass(slots=True, kw_only=True)
class SpitRound(Round):
    result: SpitResult | None = None
    sides: dict[PlayerId, Side]
    spit_at: PlayTime | None = None
    held: dict[PlayerId, list[Card]] | None = None
    """The cards that each player takes into the next round. None until this round is over."""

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
    """Returns each play that is open to this player, as a slot and the owner of a centre pile."""
    sides, fitting = table.current.sides, _FITTING[table.options.wrap]
    centres = [(owner, fitting[side.centre[-1]]) for owner, side in sides.items() if side.centre]
    return [
        (slot, owner)
        for slot, pile in enumerate(sides[player].slots, 1)
        if pile
        for owner, wanted in centres
        if pile[-1] in wanted
    ]
