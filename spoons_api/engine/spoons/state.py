"""A round of Spoons, and what can be read off it."""

from dataclasses import dataclass, field

from ..messages import Json
from ..table import Round, Table

HAND_SIZE = 4


@dataclass(slots=True, kw_only=True)
class Seat:
    hand: list[str]
    passes_to: str | None
    """None for the player on the dealer's right, who passes into the trash."""
    drew_at: int
    look_changed_at: int
    four_of_a_kind: str | None = None
    pile: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    """What this player has passed on since the trash last came round."""
    passes: int = 0
    looks: int = 0
    looking_until: int | None = None
    look_ready_at: int | None = None


@dataclass(slots=True)
class Report:
    """The host's latest report, with what is needed to take it back (P3)."""

    round: int
    dealer: str
    result: Json
    players: list[str]
    letters_before: dict[str, str]
    in_before: list[str]
    comings_and_goings: list[tuple[str, str]] = field(default_factory=list)
    """Each `player_joined` and `player_left` since, in order, with its player."""


@dataclass(slots=True, kw_only=True)
class SpoonsRound(Round):
    dealer: str
    seats: dict[str, Seat]
    stock: list[str]
    """Top last."""
    stock_at_deal: int
    trash: list[str] = field(default_factory=list)
    recycled: int = 0
    holders: list[str] = field(default_factory=list)
    report: Report | None = None
    reported: dict[int, str] = field(default_factory=dict)
    """This game's recent reports, so that a repeat of an old one is known for what it is."""

    @property
    def spoons_left(self) -> int:
        return len(self.seats) - 1 - len(self.holders)

    def has_source(self, player: str) -> bool:
        return bool(self.stock or self.trash) if player == self.dealer else bool(self.seats[player].pile)

    def no_spare_card(self) -> bool:
        """Every card is in a hand of four, so only the dealer can set one moving (S11)."""
        if self.stock or self.trash:
            return False
        return not any(seat.pile or len(seat.hand) > HAND_SIZE for seat in self.seats.values())

    def card_move(self, player: str) -> str | None:
        """`draw` or `pass`, whichever the cards allow this player (S2). They never allow both."""
        seat = self.seats[player]
        if len(seat.hand) > HAND_SIZE:
            return "pass"
        if player != self.dealer:
            return "draw" if seat.pile else None
        if self.stock or self.trash:
            return "draw"
        return "pass" if seat.hand and self.no_spare_card() else None


SpoonsTable = Table[SpoonsRound]


def passing_stopped(table: SpoonsTable) -> bool:
    return table.current.race is not None and table.options["passing_stops"]
