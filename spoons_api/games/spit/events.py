"""The events of Spit."""

from typing import Annotated

from msgspec import field

from ...engine.declare.fields import Hidden
from ...engine.declare.messages import Event
from ...engine.declare.units import Moment, PlayerId
from ...engine.table.cards import Card
from ...engine.table.events import PressEvent, RoundDealt, RoundEnded
from .shapes import Centre, Slot, SpitDeal, SpitResult, TargetSlot

Uncovered = Annotated[Card | None, "The new top card of the slot that `card` left, or null if that slot is empty."]


class Dealt(RoundDealt):
    deal: Hidden[SpitDeal]
    piles: Hidden[dict[PlayerId, list[int]]]
    """How many cards go into each of a player's slots."""


class CardPlayed(Event):
    """A card went on a centre pile."""

    player: PlayerId
    slot: Slot
    centre: Centre
    card: Card
    uncovered: Uncovered


class CardSlid(Event):
    """A card slid into an empty slot, or onto a card of its rank."""

    player: PlayerId
    source: Slot = field(name="from")
    to: TargetSlot
    card: Card
    uncovered: Uncovered
    unstacks: Hidden[bool] = False
    """Whether the card beneath was face up already."""

    def moves_play_on(self) -> bool:
        return self.uncovered is not None and not self.unstacks


class SpitCalled(Event):
    """Neither player can play, so at `spit_at` each will turn a spit card onto their centre pile."""

    spit_at: Moment


class SpitCalledOff(Event):
    """The coming spit is cancelled, because a slide made a play possible."""


class CardsSpat(Event):
    """Each player who has a spit pile turned its top card onto their centre pile."""

    cards: Annotated[dict[PlayerId, Card], "By player id."]


class SlapOpened(Event):
    """No more cards can be played in this round, so the race to slap a centre pile has begun."""


class SlapQueued(PressEvent):
    """Your slap was received, and is waiting for the race to be decided."""


class Ended(RoundEnded):
    result: SpitResult
    held: Hidden[dict[PlayerId, list[Card]]]
