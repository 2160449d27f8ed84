"""The JSON types of Spoons' views, results and deals."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import UNSET, Struct

from ...engine.declare.fields import Length, RacePhase
from ...engine.declare.units import Moment, PlayerId
from ...engine.rules.race import Credit, Standing
from ...engine.table.cards import Card
from ...engine.table.shapes import InGame, OwnView, PlayerView, RoundView
from ...engine.table.state import Result

Reason = Literal["no_spoon", "false_grab", "stall", "void"]
Letters = dict[PlayerId, str]


class SpoonsDeal(Struct):
    hands: Annotated[dict[PlayerId, Annotated[list[Card], Length(exactly=4)]], "By player id."] = {}
    stock: Annotated[list[Card], Length(104), "Top card first. Unnamed cards are shuffled and go underneath."] = []
    dealer: Annotated[PlayerId | None, "Who deals. Null is whoever's turn it is."] = None


class GrabView(Struct):
    """One player's grab in the race for the spoons."""

    player: PlayerId
    ms: Annotated[int, "The reaction time that the server accepted, in milliseconds after the first spoon was taken."]
    spoon: Annotated[bool, "Whether the grab took a spoon."]
    credit_ms: Credit = UNSET


class SpoonsResult(Result):
    """How a round of Spoons ended."""

    reason: Reason
    loser: Annotated[PlayerId | None, "Who took a letter."]
    letter: str | None
    grabs: Annotated[list[GrabView], "Quickest first, by `ms`."]
    hands: Annotated[dict[PlayerId, list[Card]], "Each player's hand when the round ended."]


class SpoonsScorecardRound(SpoonsResult):
    number: int
    dealer: PlayerId
    letters: Annotated[Letters, "Each player's letters so far."]
    in_game: InGame
    ended_at: Moment
    dealt_in: Annotated[list[PlayerId], "Who played this round. A correction's `loser` must be one of them."]


class SpoonsView(TypedDict):
    """The spoons in the middle."""

    total: int
    left: int
    holders: list[PlayerId]


class SpoonsSeatView(TypedDict):
    cards: Annotated[int, "How many cards are in the hand."]
    waiting: Annotated[
        int, "How many passed cards wait for this player. Without a stock, a card waits until all have passed."
    ]


class SpoonsRoundView(RoundView):
    """A round of Spoons."""

    phase: Annotated[
        Literal["passing", "scramble", "over"], RacePhase("scramble"), "Stays `passing` while the spoons are covered."
    ]
    dealer: PlayerId
    stock: int
    trash: int
    seats: Annotated[dict[PlayerId, SpoonsSeatView], "Those dealt in, in this round's passing order."]
    spoons: Annotated[SpoonsView | None, "Null while `peek` hides the spoons from you."]
    result: SpoonsResult | None
    correctable_round: NotRequired[Annotated[int | None, "With real spoons: the round of the host's latest report."]]


class PeekView(TypedDict):
    until: Annotated[Moment | None, "When your look at the spoons ends; null if you are not looking."]
    ready_at: Annotated[Moment | None, "When you may look again; null if you may now."]


class SpoonsYou(OwnView):
    hand: Annotated[list[Card], "Your cards, with the most recently drawn last."]
    four_of_a_kind: Annotated[str | None, "The rank of which you hold four, or null."]
    grab: Annotated[Standing | None, "Whether your grab is waiting or has taken a spoon."]
    peek: Annotated[PeekView | None, "Null unless the table has `peek`."]


class SpoonsPlayer(PlayerView):
    letters: str
