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
    dealer: Annotated[PlayerId | None, "Who deals, where it is not whose turn it is."] = None


class GrabView(Struct):
    """A counted press."""

    player: PlayerId
    ms: Annotated[int, "Its stamp: milliseconds after the first spoon went."]
    spoon: Annotated[bool, "Whether it took one."]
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
    letters: Annotated[Letters, "Each player's so far."]
    in_game: InGame
    ended_at: Moment
    dealt_in: Annotated[list[PlayerId], "Those who played it, one of whom a correction can name."]


class SpoonsView(TypedDict):
    """The spoons in the middle."""

    total: int
    left: int
    holders: list[PlayerId]


class SpoonsSeatView(TypedDict):
    cards: Annotated[int, "In the hand."]
    waiting: Annotated[int, "In the pile passed to this player. Without a stock, it waits until all have passed."]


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
    four_of_a_kind: Annotated[str | None, "A rank."]
    grab: Annotated[Standing | None, "Where your press stands."]
    peek: Annotated[PeekView | None, "On Peek tables."]


class SpoonsPlayer(PlayerView):
    letters: str
