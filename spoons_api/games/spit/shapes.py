"""The JSON types of Spit's views, results and deals."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import UNSET, Struct

from ...engine.declare.fields import Between, Length, RacePhase
from ...engine.declare.units import Moment, PlayerId
from ...engine.rules.race import Credit, Standing
from ...engine.table.cards import Card
from ...engine.table.shapes import InGame, OwnView, RoundView
from ...engine.table.state import Result

SLOTS = 5

Slot = Annotated[int, Between(1, SLOTS)]
TargetSlot = Annotated[Slot, "An empty slot or, with `stack_equal`, one whose top card has the same rank."]
Centre = Annotated[PlayerId, "The player whose centre pile it is."]
Reason = Literal["slap", "outright", "void"]


class SpitDeal(Struct):
    cards: Annotated[
        dict[PlayerId, Annotated[list[Card], Length(52)]],
        "All 52 cards, split in any way between the two players. "
        "Each list has slot 1, then slot 2 bottom to top, and so on, then the spit pile top first.",
    ] = {}


class SlapView(Struct):
    """One player's slap in the race for the smaller pile."""

    player: PlayerId
    ms: Annotated[int, "The reaction time that the server accepted, in milliseconds after the race began."]
    credit_ms: Credit = UNSET


class SpitResult(Result):
    """How a round of Spit ended."""

    reason: Annotated[
        Reason, "`outright`: a player who was dealt no spit pile emptied their slots, and so won the game."
    ]
    cleared: Annotated[PlayerId | None, "Whose slots were emptied."]
    claimed_by: Annotated[PlayerId | None, "Who slapped first."]
    slaps: list[SlapView]
    cards: Annotated[dict[PlayerId, int], "How many cards each player holds after the round."]


class SpitScorecardRound(SpitResult):
    number: int
    in_game: InGame
    ended_at: Moment


class PileView(TypedDict):
    top: Card | None
    count: int
    face_up: NotRequired[Annotated[int, "With `stack_equal`: how many cards are face up, if more than one."]]


class SpitSeatView(TypedDict):
    slots: Annotated[list[PileView], "Slots 1 to 5."]
    spit: Annotated[int, "Cards in the spit pile."]


class SpitRoundView(RoundView):
    """A round of Spit."""

    phase: Annotated[Literal["playing", "slap", "over"], RacePhase("slap")]
    spit_at: Annotated[Moment | None, "When the players' next spit cards will be turned over, or null."]
    seats: Annotated[dict[PlayerId, SpitSeatView], "By player id."]
    centre: Annotated[dict[PlayerId, PileView], "By player id."]
    result: SpitResult | None


class LegalPlay(TypedDict):
    slot: Slot
    centre: Centre


LegalSlide = TypedDict("LegalSlide", {"from": Slot, "to": TargetSlot})


class SpitYou(OwnView):
    grab: Annotated[Standing | None, "`queued` while your slap is waiting for the race to be decided."]
    plays: Annotated[list[LegalPlay], "Your legal plays, each as a request body for `play`."]
    slides: Annotated[list[LegalSlide], "Your legal slides, each as a request body for `slide`."]
