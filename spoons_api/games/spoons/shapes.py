"""The shapes of Spoons in views, results and deals."""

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
    stock: Annotated[list[Card], Length(104), "Top first. Whatever is not named is shuffled in behind."] = []
    dealer: Annotated[PlayerId | None, "Who deals. Null is whoever's turn it is."] = None


class GrabView(Struct):
    """One player's grab in the race for the spoons."""

    player: PlayerId
    ms: Annotated[int, "The grab's stamp: milliseconds after the first spoon went."]
    spoon: Annotated[bool, "Whether the grab took a spoon."]
    credit_ms: Credit = UNSET


class SpoonsResult(Result):
    """How a round of Spoons ended."""

    reason: Reason
    loser: Annotated[PlayerId | None, "Who took a letter."]
    letter: str | None
    grabs: Annotated[list[GrabView], "In stamp order."]
    hands: Annotated[dict[PlayerId, list[Card]], "Everyone's last cards."]


class SpoonsScorecardRound(SpoonsResult):
    number: int
    dealer: PlayerId
    letters: Annotated[Letters, "Each player's letters so far."]
    in_game: InGame
    ended_at: Moment
    dealt_in: Annotated[list[PlayerId], "Those who played it, one of whom a correction can name."]


class SpoonsView(TypedDict):
    """The spoons in the middle."""

    total: int
    left: int
    holders: list[PlayerId]


class SpoonsSeatView(TypedDict):
    cards: Annotated[int, "How many cards are in the hand."]
    waiting: Annotated[int, "How many passed cards wait for this player. Without a stock, until all have passed."]


class SpoonsRoundView(RoundView):
    """A round of Spoons."""

    phase: Annotated[
        Literal["passing", "scramble", "over"], RacePhase("scramble"), "Stays `passing` while the spoons are covered."
    ]
    dealer: PlayerId
    stock: int
    trash: int
    seats: Annotated[dict[PlayerId, SpoonsSeatView], "Those dealt in, in this round's passing order."]
    spoons: Annotated[SpoonsView | None, "Null while covered."]
    result: SpoonsResult | None
    correctable_round: NotRequired[Annotated[int | None, "With real spoons: the round of the host's latest report."]]


class PeekView(TypedDict):
    until: Annotated[Moment | None, "When your look ends; null if you are not looking."]
    ready_at: Annotated[Moment | None, "When you may look again; null if you may now."]


class SpoonsYou(OwnView):
    hand: Annotated[list[Card], "New cards last."]
    four_of_a_kind: Annotated[str | None, "The rank of which you hold four, or null."]
    grab: Annotated[Standing | None, "Whether your grab is waiting or has taken a spoon."]
    peek: Annotated[PeekView | None, "Null unless the table has `peek`."]


class SpoonsPlayer(PlayerView):
    letters: str
