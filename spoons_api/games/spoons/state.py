"""The state of a game of Spoons: the round's cards and seats, and the score."""

from dataclasses import dataclass, field
from typing import Literal

from ...engine.declare.units import PlayerId, PlayTime
from ...engine.table.cards import RANK_OF, Card
from ...engine.table.state import Round, Score, Table
from .ledger import Ledger
from .options import SpoonsOptions
from .shapes import Letters, SpoonsResult

HAND_SIZE = 4
ROUNDS_CORRECTABLE = 2000
"""How many finished rounds are kept for the host to correct. The limit bounds the size of a stored snapshot.

No game gives out more than 768 letters, so only a game with many void rounds reaches the limit.
"""
HANDS_REMEMBERED = 64


@dataclass(slots=True, kw_only=True)
class Seat:
    hand: list[Card]
    passes_to: PlayerId | None
    """The player who gets this seat's cards. None means the trash, as for the player on the dealer's right."""
    drew_at: PlayTime
    look_changed_at: PlayTime
    pile: list[Card] = field(default_factory=list)
    passed: list[Card] = field(default_factory=list)
    """The cards that this player has passed on since the trash was last shuffled into the stock."""
    passes: int = 0
    looks: int = 0
    looking_until: PlayTime | None = None
    look_ready_at: PlayTime | None = None

    def four_of_a_kind(self) -> str | None:
        """Returns the rank of which the hand holds four, or None (rule S5).

        A hand has at most five cards, so once it is sorted, any four of a kind includes the third card.
        """
        ranks = sorted(map(RANK_OF.__getitem__, self.hand))
        return ranks[2] if len(ranks) >= 4 and ranks.count(ranks[2]) >= 4 else None


@dataclass(slots=True, kw_only=True)
class SpoonsRound(Round):
    result: SpoonsResult | None = None
    dealer: PlayerId
    seats: dict[PlayerId, Seat]
    stock: list[Card]
    """The cards left to draw, with the top card last."""
    stock_at_deal: int
    has_stock: bool
    """False in the variant Pig, where nobody draws and everyone passes a card at the same time (rule S16)."""
    trash: list[Card] = field(default_factory=list)
    recycled: int = 0
    holders: list[PlayerId] = field(default_factory=list)

    @property
    def spoons_left(self) -> int:
        return len(self.seats) - 1 - len(self.holders)

    def has_source(self, player: PlayerId) -> bool:
        return bool(self.stock or self.trash) if player == self.dealer else bool(self.seats[player].pile)

    def no_spare_card(self) -> bool:
        """Whether every card is in a hand of four, so that nobody can draw until the dealer passes (rule S11)."""
        if self.stock or self.trash:
            return False
        return not any(seat.pile or len(seat.hand) > HAND_SIZE for seat in self.seats.values())

    def card_move(self, player: PlayerId) -> Literal["draw", "pass"] | None:
        """Returns which of "draw" and "pass" this player may do now, or None if they must wait (rule S2)."""
        seat = self.seats[player]
        if not self.has_stock:
            return "pass" if len(seat.hand) == HAND_SIZE else None
        if len(seat.hand) > HAND_SIZE:
            return "pass"
        if player != self.dealer:
            return "draw" if seat.pile else None
        if self.stock or self.trash:
            return "draw"
        return "pass" if seat.hand and self.no_spare_card() else None


ComingOrGoing = tuple[Literal["joined", "left"], PlayerId]


@dataclass(slots=True)
class SpoonsScore(Score):
    """The score of a game of Spoons. The fields after `ledger` are for correcting rounds played with real spoons."""

    letters: Letters = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)
    hands: dict[int, dict[PlayerId, list[Card]]] = field(default_factory=dict)
    """The final hands of recent rounds, by round number, which a `result_corrected` event has to include."""
    latest_report: int | None = None
    since_report: list[ComingOrGoing] = field(default_factory=list)
    """Who joined or left since the host reported round `latest_report`. Correcting that round replays this list.

    Any other change that the host makes to the score clears the list (rule P3).
    """
    left_after_game: list[PlayerId] = field(default_factory=list)


SpoonsTable = Table[SpoonsOptions, SpoonsRound, SpoonsScore]


def all_letters(table: SpoonsTable) -> Letters:
    return {player.id: table.score.letters.get(player.id, "") for player in table.in_game()}


def passing_stopped(table: SpoonsTable) -> bool:
    return table.options.passing_stops and table.current.race is not None


def may_stall(table: SpoonsTable) -> bool:
    """Whether a round that has gone on too long can be called off now (rules S10, P1)."""
    round_ = table.current
    nobody_has_four = not any(seat.four_of_a_kind() for seat in round_.seats.values())
    return round_.race is None and table.options.spoons == "screen" and nobody_has_four
