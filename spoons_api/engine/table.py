"""The state of a table, whatever its game. Only `evolve` changes it.

Deadlines are kept in play time: milliseconds since the table opened, less every pause. So a pause
moves them all by changing one number (T7).
"""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from .chance import Chance
from .messages import Json


@dataclass(slots=True)
class Player:
    id: str
    name: str
    kind: str
    level: str | None = None
    letters: str = ""
    out: bool = False
    away: bool = False
    left: bool = False
    token_serial: int = 0
    owing_since: int | None = None
    computer_since: int = 0
    fumbled_until: int | None = None
    fumbled_in_round: int = 0

    @property
    def computer_level(self) -> str | None:
        """The level of the computer that plays this seat, if one does."""
        return "standard" if self.away or self.left else self.level


@dataclass(slots=True)
class Press:
    player: str
    stamp: int
    arrived: int
    won: bool = False


@dataclass(slots=True)
class Race:
    started_at: int
    presses: list[Press] = field(default_factory=list)
    window_closes_at: int | None = None

    def press_of(self, player: str) -> Press | None:
        for press in self.presses:
            if press.player == player:
                return press
        return None

    def in_stamp_order(self) -> list[Press]:
        return sorted(self.presses, key=lambda press: (press.stamp, press.arrived))

    def waiting(self) -> list[Press]:
        return [press for press in self.in_stamp_order() if not press.won]


@dataclass(slots=True, kw_only=True)
class Round:
    number: int
    race: Race | None = None
    result: Json | None = None


R = TypeVar("R", bound=Round)


@dataclass(slots=True)
class Sandbox:
    game: str
    """The game that `deals` were written for."""
    deals: list[Json]
    manual_clock: bool


@dataclass(slots=True, kw_only=True)
class Table(Generic[R]):
    id: str
    game: str
    options: Json
    secret: str
    token_secret: str
    origin: str
    join_url: str | None
    sandbox: Sandbox | None
    status: str = "lobby"
    paused_by: str | None = None
    closed: bool = False
    game_number: int = 1
    players: dict[str, Player] = field(default_factory=dict)
    players_joined: int = 0
    winner: str | None = None
    round: R | None = None
    rounds_dealt: int = 0
    first_round: int = 1
    next_round_at: int | None = None
    time: int = 0
    """The moment of the latest event."""
    clock: int = 0
    """Play time at the latest event."""
    clock_offset: int = 0
    """What turns play time into a moment."""
    public_seq: int = 0
    private_seq: dict[str, int] = field(default_factory=dict)
    round_start_seq: int = 0
    events_stored: int = 0
    revision: int = 0
    """Changes whenever the part of the view outside `round` and `you` may have."""

    @property
    def current(self) -> R:
        """The round, for callers who know that there is one."""
        return self.round  # type: ignore[return-value]

    @property
    def round_in_play(self) -> bool:
        return self.round is not None and self.round.result is None

    @property
    def game_on(self) -> bool:
        return self.status in ("playing", "paused")

    @property
    def manual_clock(self) -> bool:
        return self.sandbox is not None and self.sandbox.manual_clock

    def still_in(self) -> list[Player]:
        return [player for player in self.players.values() if not player.out]

    def seq(self, viewer: str | None) -> int:
        return self.public_seq + self.private_seq[viewer] if viewer in self.private_seq else self.public_seq

    def now(self, real_time: int) -> int:
        """The table's own time, which never goes back."""
        return self.time if real_time < self.time or (self.sandbox and self.sandbox.manual_clock) else real_time

    def moment(self, play_time: int | None) -> int | None:
        return None if play_time is None else play_time + self.clock_offset

    def chance(self, purpose: str) -> Chance:
        return Chance(self.secret, purpose)

    def stacked_deal(self, number: int) -> Json | None:
        if self.sandbox and self.sandbox.game == self.game and number <= len(self.sandbox.deals):
            return self.sandbox.deals[number - 1]
        return None


AnyTable = Table[Any]
