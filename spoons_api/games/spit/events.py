"""What happens at a table of Spit."""

from typing import Annotated

from msgspec import field

from ...engine.declare.fields import Hidden
from ...engine.declare.messages import Event
from ...engine.declare.units import Moment, PlayerId
from ...engine.table.cards import Card
from ...engine.table.events import PressEvent, RoundDealt, RoundEnded
from .shapes import Centre, EmptySlot, Slot, SpitDeal, SpitResult

Uncovered = Annotated[Card | None, "The card turned up."]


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
    """A card slid into an empty slot."""

    player: PlayerId
    source: Slot = field(name="from")
    to: EmptySlot
    card: Card
    uncovered: Uncovered

    def moves_play_on(self) -> bool:
        return self.uncovered is not None


class SpitCalled(Event):
    """Neither player can play, so both will spit."""

    spit_at: Moment


class SpitCalledOff(Event):
    """A slide made a play possible."""


class CardsSpat(Event):
    """Each player with a spit card turned it over."""

    cards: Annotated[dict[PlayerId, Card], "By player id."]


class SlapOpened(Event):
    """The round is played out: slap."""


class SlapQueued(PressEvent):
    """Your slap is in the race."""


class Ended(RoundEnded):
    result: SpitResult
    held: Hidden[dict[PlayerId, list[Card]]]
