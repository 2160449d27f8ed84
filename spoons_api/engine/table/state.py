"""The state of a table, whatever its game. Only `evolve` changes it."""

from dataclasses import dataclass, field
from typing import Generic

import msgspec
from msgspec import Struct
from typing_extensions import TypeVar

from ..declare.messages import Transfer
from ..declare.units import (
    HOST,
    LEAST_CREDIT_MS,
    GameName,
    JoinUrl,
    Level,
    Moment,
    PausedBy,
    PlayerId,
    PlayerKind,
    PlayTime,
    Status,
    Viewer,
)
from .chance import Chance
from .commands import Deal
from .options import SharedOptions
from .room import Data, Room

D = TypeVar("D", bound=Struct)
LONG_AGO = Moment(0)


@dataclass(slots=True)
class Player:
    id: PlayerId
    name: str
    kind: PlayerKind
    level: Level | None = None
    out: bool = False
    away: bool = False
    left: bool = False
    ready: bool = False
    program: bool = False
    data: Data = field(default_factory=dict)
    token_serial: int = 0
    owing_since: PlayTime | None = None
    holding_up_since: PlayTime | None = None
    """Like `owing_since`, but only a move that takes the game further starts it again (T11)."""
    computer_since: PlayTime = PlayTime(0)
    fumbled_until: PlayTime | None = None
    fumbled_in_round: int = 0
    paced_at: Moment = LONG_AGO
    """When the seat last made a move that `min_move_ms` keeps apart from the next."""

    @property
    def has_token(self) -> bool:
        return self.kind == "human" and not self.left

    @property
    def computer_level(self) -> Level:
        """The level at which a computer plays this seat, when one does."""
        return "standard" if self.left or self.level is None else self.level


@dataclass(slots=True)
class Press:
    player: PlayerId
    stamp: int
    arrived: PlayTime
    claimed: int = 0
    credit: int = LEAST_CREDIT_MS
    won: bool = False


@dataclass(slots=True)
class Race:
    started_at: PlayTime
    presses: list[Press] = field(default_factory=list)
    window_closes_at: PlayTime | None = None
    interrupted_at: PlayTime | None = None
    """When time was last skipped, if it has been since the race began."""
    stalled_ms: int = 0
    """How much of that time the players' own clocks have counted."""

    def press_of(self, player: PlayerId) -> Press | None:
        for press in self.presses:
            if press.player == player:
                return press
        return None

    def in_stamp_order(self) -> list[Press]:
        return sorted(self.presses, key=lambda press: (press.stamp, press.claimed, press.arrived))

    def waiting(self) -> list[Press]:
        return [press for press in self.in_stamp_order() if not press.won]


class Result(Struct):
    """How a round ended."""

    reason: str


@dataclass(slots=True, kw_only=True)
class Round:
    number: int
    race: Race | None = None
    result: Result | None = None


@dataclass(slots=True)
class Score:
    """What a game keeps from round to round. It starts afresh with each game."""


class Rigging(Struct, omit_defaults=True):
    """What makes a table a sandbox."""

    game: GameName
    """The game that `deals` were written for."""
    deals: list[Deal]
    manual_clock: bool
    rtt_ms: dict[PlayerId, int] = {}


class Match(Struct):
    """What makes a table one for strangers, without a host."""

    players: int
    programs: bool
    wait_ms: int


class HostClaim(Struct):
    player: PlayerId
    at: Moment


# A table is only ever handed to its own game, so shared code can take any table, or any game, as the plain one.
Options_co = TypeVar("Options_co", bound=SharedOptions, default=SharedOptions, covariant=True)
Round_co = TypeVar("Round_co", bound=Round, default=Round, covariant=True)
Score_co = TypeVar("Score_co", bound=Score, default=Score, covariant=True)


@dataclass(slots=True, kw_only=True)
class Table(Generic[Options_co, Round_co, Score_co]):
    id: str
    game: GameName
    options: Options_co
    score: Score_co
    secret: str
    token_secret: str
    origin: str
    join_url: JoinUrl | None
    sandbox: Rigging | None
    match: Match | None = None
    room: Room = field(default_factory=Room)
    ever_listed: bool = False
    host_serial: int = 0
    host_claim: HostClaim | None = None
    transfers: list[Transfer] = field(default_factory=list)
    opened_at: Moment
    time: Moment
    """The moment of the latest event."""
    clock: PlayTime = PlayTime(0)
    """Play time at the latest event."""
    clock_offset: int
    """What turns play time into a moment."""
    status: Status = "lobby"
    paused_by: PausedBy | None = None
    closed: bool = False
    game_number: int = 1
    players: dict[PlayerId, Player] = field(default_factory=dict)
    players_joined: int = 0
    winner: PlayerId | None = None
    round: Round_co | None = None
    rounds_dealt: int = 0
    first_round: int = 1
    next_round_at: PlayTime | None = None
    starts_at: PlayTime | None = None
    public_seq: int = 0
    private_seq: dict[str, int] = field(default_factory=dict)
    round_start_seq: int = 0
    events_stored: int = 0
    revision: int = 0
    """Changes whenever the part of the view outside `round` and `you` may have."""

    @property
    def current(self) -> Round_co:
        """The round, for callers who know that there is one."""
        assert self.round is not None
        return self.round

    @property
    def round_in_play(self) -> bool:
        return self.round is not None and self.round.result is None

    @property
    def round_in_game(self) -> int:
        return self.rounds_dealt - self.first_round + 1

    @property
    def game_on(self) -> bool:
        return self.status == "playing" or self.status == "paused"

    @property
    def manual_clock(self) -> bool:
        return self.sandbox is not None and self.sandbox.manual_clock

    def player(self, viewer: Viewer) -> Player:
        """The player, for callers who know that this viewer is one."""
        assert viewer is not None and viewer is not HOST
        return self.players[viewer]

    def still_in(self) -> list[Player]:
        return [player for player in self.players.values() if not player.out]

    def seq(self, viewer: Viewer) -> int:
        return self.public_seq + self.private_seq.get(viewer or "", 0)

    def now(self, real_time: int) -> Moment:
        """The table's own time, which never goes back."""
        if real_time < self.time or (self.sandbox and self.sandbox.manual_clock):
            return self.time
        return Moment(real_time)

    def after(self, ms: int) -> PlayTime:
        return PlayTime(self.clock + ms)

    def moment(self, play_time: PlayTime) -> Moment:
        return Moment(play_time + self.clock_offset)

    def moment_if(self, play_time: PlayTime | None) -> Moment | None:
        return None if play_time is None else self.moment(play_time)

    def play_time(self, moment: Moment) -> PlayTime:
        return PlayTime(moment - self.clock_offset)

    def chance(self, purpose: str) -> Chance:
        return Chance(self.secret, purpose)

    def stacked_deal(self, number: int, shape: type[D]) -> D | None:
        if self.sandbox and self.sandbox.game == self.game and number <= len(self.sandbox.deals):
            return msgspec.convert(self.sandbox.deals[number - 1], shape)
        return None
