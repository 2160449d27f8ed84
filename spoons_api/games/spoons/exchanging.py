"""The rules for Pig, the variant without a stock: all pass a card, then all pick one up (rules S16, S17)."""

from ...engine.declare.messages import Events
from ...engine.declare.units import PlayerId
from ...engine.table.cards import Card
from .events import CardDrawn, CardPassed
from .scoring import end_round
from .state import SpoonsTable, may_stall

STALL_PASSES = 100


def pass_face_down(table: SpoonsTable, player: PlayerId, card: Card) -> Events:
    seats = table.current.seats
    yield CardPassed(player, seats[player].passes_to, 1, card)
    if not all(seat.pile for seat in seats.values()):
        return
    for taker, seat in seats.items():
        yield CardDrawn(taker, 0, seat.pile[0], 0)
    if seats[player].passes >= STALL_PASSES and may_stall(table):
        yield from end_round(table, None, "stall")
