"""The commands of Spit, and the refusals that only Spit uses."""

from typing import Annotated

from msgspec import field

from ...engine.declare.messages import Hold, Move, move_route
from ...engine.declare.refusals import CardNotHeld, Refusal
from ...engine.rules.race import PressMove, press_route
from ...engine.table.cards import Card
from .shapes import Centre, Slot, TargetSlot


class DoesNotFit(Refusal): ...


class SlotEmpty(Refusal): ...


class SlotTaken(Refusal): ...


class Play(Move):
    """Play a top card on a centre pile"""

    slot: Slot
    centre: Centre
    card: Annotated[Card | None, "If given, the play is refused unless this card is on top of the slot."] = None

    route = move_route("play", CardNotHeld, DoesNotFit, SlotEmpty, slot=3, centre="p2", card="7H")
    hold = Hold.PACED


class Slide(Move):
    """Slide a top card into an empty slot or, with `stack_equal`, onto a card of its rank"""

    source: Slot = field(name="from")
    to: TargetSlot

    route = move_route("slide", SlotEmpty, SlotTaken, **{"from": 5, "to": 1})
    hold = Hold.PACED


class Slap(PressMove):
    """Slap the smaller centre pile"""

    route = press_route("slap", ("queued", "late", "fumbled"))
