"""The events of Spoons."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from ...engine.declare.fields import EachTheirOwn, Hidden, SeenBy, Unseen
from ...engine.declare.messages import Event, PrivateEvent
from ...engine.declare.units import PlayerId
from ...engine.table.cards import Card
from ...engine.table.events import PlayerJoined, PressEvent, ResultCorrected, RoundDealt, RoundEnded, ScoreSet
from .shapes import Letters, SpoonsDeal, SpoonsResult, SpoonsView

OwnCard = Annotated[Card, SeenBy("player"), "Sent to that player only, and not while they are `blind`."]


class Joined(PlayerJoined, kw_only=True):
    letters: Hidden[str]


class Dealt(RoundDealt):
    deal: Hidden[SpoonsDeal]
    order: Hidden[list[PlayerId]]
    dealer: PlayerId
    stock: Annotated[int, "How many cards are left to draw."]
    hand: Annotated[dict[PlayerId, list[Card]], EachTheirOwn(), "Your own cards."]


class CardDrawn(Event):
    """A card was drawn or picked up."""

    is_routine = True

    player: PlayerId
    left: Annotated[int, "How many cards remain in the stock or pile that it came from."]
    card: OwnCard
    place: Hidden[int | None] = None
    """The card's index in the pile that was passed to the player, or None if it came from the top of the stock."""


class CardPassed(Event):
    """A card was passed."""

    is_routine = True

    player: PlayerId
    to: Annotated[PlayerId | None, "Null for the trash."]
    waiting: Annotated[int, "How many cards are now in that pile."]
    card: OwnCard


class StockRecycled(Event):
    """The stock ran out, so the trash was shuffled to make a new stock."""

    stock: int
    cards: Annotated[list[Card], Unseen(stored_as="stock")]


class SpoonTaken(Event):
    """A player took a spoon. With `peek`, only the taker and those who are looking at the spoons are told."""

    player: PlayerId
    left: Annotated[int | None, "How many spoons remain. With `peek`, null for a taker who is no longer looking."]
    alert: Annotated[bool, "Whether clients should flash and play a sound."]
    window_ms: Hidden[int | None]
    left_for_taker: Annotated[UnsetType | None, SeenBy("player", instead_of="left")] = UNSET

    def moves_play_on(self) -> bool:
        return False


class GrabQueued(PressEvent):
    """Your grab was received, and is waiting for the race to be decided."""


class PeekStarted(PrivateEvent):
    """You began to look at the covered spoons."""

    spoons: SpoonsView
    look_ms: Hidden[int]
    rest_ms: Hidden[int]


class PeekEnded(PrivateEvent):
    """Your look at the covered spoons is over."""

    rest_ms: Hidden[int]


class PeekReady(PrivateEvent):
    """You may look at the covered spoons again."""


class RoundScore(Struct):
    """What a scorecard shows beside a round's result."""

    dealer: PlayerId
    letters: Letters


class Ended(RoundEnded):
    result: SpoonsResult
    score: Hidden[RoundScore]
    reported: Hidden[bool]


class Corrected(ResultCorrected, kw_only=True):
    result: SpoonsResult
    score: Hidden[RoundScore]
    letters: Hidden[Letters]
    """Each player's current letters after the correction, including players who joined after this round."""
    starts: Hidden[dict[PlayerId, int] | None] = None
    """For each player who joined after this round, the corrected number of letters that they started with."""


class LettersSet(ScoreSet):
    letters: Annotated[str, "The player's letters now."]
    change: Annotated[int, "How many letters the player gained. Negative if letters were taken away."]
    after_round: Annotated[int | None, "The number of the game's latest finished round, or null if there is none."]
    offset: Hidden[int]
    """How many more letters the player has now than just after the round `after_round`."""
