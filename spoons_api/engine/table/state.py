"""The state of a table, whatever its game.

The state follows from the table's log. Rules and views only read it, and `referee.apply` changes it, one event at a
time. The one other writer is the runtime, which takes a summary out of `past_games` once that summary is stored.
"""

from dataclasses import dataclass, field
from typing import Annotated, Generic

import msgspec
from msgspec import Struct
from typing_extensions import TypeVar

from ..declare.messages import Transfer
from ..declare.units import (
    LEAST_CREDIT_MS,
    GameName,
    Host,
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
P = TypeVar("P", bound="Person")
LONG_AGO = Moment(0)


@dataclass(slots=True)
class Person:
    """The facts about a player that last from game to game. A person keeps their id if they leave and rejoin."""

    id: PlayerId
    name: str
    kind: PlayerKind
    level: Level | None = None
    program: bool = False
    data: Data = field(default_factory=dict)
    user: str | None = None
    """The id by which the operator's own system knows this person."""
    token_serial: int = 0
    left_with: int | None = None
    """The serial number of the token that the person had when they left. Sending that token lets them rejoin.

    None while they have a working token.
    """
    is_opener: bool = False
    """Whether this person joined using the opener's host token, and so is taken to be its holder."""
    has_played: bool = False
    ready: bool = False
    sitting_out: bool = False
    host: bool = False
    arrived_at: Moment = LONG_AGO
    """When the person last joined the table, or moved to another device."""
    moved_at: Moment = LONG_AGO

    def lasting_fields_as(self, kind: type[P]) -> P:
        """Returns a new `Person` or `Player` with only the `Person` fields copied, so nothing from the current game."""
        return kind(**{name: getattr(self, name) for name in Person.__dataclass_fields__})


@dataclass(slots=True)
class Player(Person):
    """A person, and their part in the current game."""

    out: bool = False
    away: bool = False
    left: bool = False
    benched: bool = False
    """True if the player is at the table but not in this game. `out` is then true as well."""
    dealt_in: bool = False
    """Whether the player has been dealt into any round of this game."""
    forfeit: bool = False
    forfeit_in_round: int = 0
    """The number of the round that was in play when the player forfeited, or 0 if none was."""
    removed: bool = False
    """True if the player forfeited because a host removed them, rather than by leaving."""
    blind: bool = False
    """Whether the player is shown none of their own cards this round, as after a host moved the seat (rule G7)."""
    rounds_away: int = 0
    away_in_round: int = 0
    owing_since: PlayTime | None = None
    """When the player's idle time began: they have had a move to make since then, and have made none (rule T6)."""
    holding_up_since: PlayTime | None = None
    """When the other players began waiting for this one.

    Unlike `owing_since`, only a move that advances the game resets it (rule T11).
    """
    computer_since: PlayTime = PlayTime(0)
    fumbled_until: PlayTime | None = None
    fumbled_in_round: int = 0
    paced_at: Moment = LONG_AGO
    """When the player last made one of the moves that `min_move_ms` spaces out."""

    @property
    def has_token(self) -> bool:
        return self.kind == "human" and not self.left

    @property
    def has_computer(self) -> bool:
        """Whether a computer makes this seat's moves."""
        return self.level is not None or self.away or self.forfeit

    @property
    def enters_next_game(self) -> bool:
        return not (self.left or self.sitting_out)

    @property
    def computer_level(self) -> Level:
        """The level at which a computer plays this seat, when one does."""
        return "standard" if self.left or self.level is None else self.level


@dataclass(slots=True)
class Press:
    """One player's grab or slap in a race. `stamp` is the reaction time that the server accepted for it, in ms."""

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
    """When a server stall or outage last interrupted this race, or None if none has."""
    stalled_ms: int = 0
    """How long the server has stalled during this race.

    Play time excludes stalls, but players' `reaction_ms` includes them.
    """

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


class Sandbox(Struct, omit_defaults=True):
    """The settings of a table for testing: its stacked deals, its clock and its simulated round-trip times."""

    game: GameName
    """The game that `deals` were written for."""
    deals: list[Deal]
    manual_clock: bool
    rtt_ms: dict[PlayerId, int] = {}


class Match(Struct):
    """The settings of a match, which is a table without a host at which the service seats strangers."""

    players: int
    programs: bool
    wait_ms: int
    pool: str = ""


class HostClaim(Struct):
    player: PlayerId
    at: Moment


class PlayerResult(Struct):
    """How one player did in a game."""

    player: PlayerId
    name: Annotated[str, "Users' text: never put it in a page as HTML."]
    place: Annotated[int, "The player's place, where 1 is best. Those who did equally well share a place."]
    won: Annotated[bool, "Whether the standings count it as a win."]
    forfeit: Annotated[bool, "The player left, or was removed, while still in the game."]
    rounds_away: Annotated[int, "The number of rounds in which a computer moved for the player."]


class GameSummary(Struct):
    """What the records keep of a game, apart from its rounds."""

    number: int
    game: GameName
    options: dict[str, object]
    players: list[dict[str, object]]
    """The `PlayerView` of each player who took part."""
    winner: PlayerId | None
    results: list[PlayerResult]
    """Each player's place. Empty unless the game was finished."""
    started_at: Moment
    ended_at: Moment | None
    last_round: int
    last_seq: int
    host_scored: bool = False
    """Whether the host reported the game's rounds, and so may correct its winner."""
    winner_was: list[PlayerId] | None = None
    """The game's original winners, if the host has since named another winner."""


# These are covariant, so that shared code can treat any game's table as a plain `Table`. That is safe because a table
# is only ever passed to its own game.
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
    sandbox: Sandbox | None
    opened_by_key: bool = False
    match: Match | None = None
    room: Room = field(default_factory=Room)
    ever_listed: bool = False
    listed_until: Moment | None = None
    """When the table leaves the public list, unless someone is online at it before then."""
    host_serial: int = 0
    host_claim: HostClaim | None = None
    transfers: list[Transfer] = field(default_factory=list)
    opened_at: Moment
    time: Moment
    """The moment of the latest event."""
    clock: PlayTime = PlayTime(0)
    """The time of the latest event, in play time: ms since the table opened, not counting pauses."""
    clock_offset: int
    """The number to add to a `PlayTime` to get a `Moment`. It grows with each pause."""
    status: Status = "lobby"
    paused_by: PausedBy | None = None
    pausing: bool = False
    """Whether a host's pause is waiting for the round to end."""
    closed: bool = False
    retired: bool = False
    """Whether the table's log is full, so that the only command it accepts is `CloseTable`."""
    game_number: int = 1
    started_at: Moment = LONG_AGO
    ended_at: Moment | None = None
    past_games: dict[int, GameSummary] = field(default_factory=dict)
    """Earlier games' summaries, by game number. The runtime removes each once it is stored, to keep the state small."""
    has_host_scored_game: bool = False
    """Whether any past game has a winner that the host may correct."""
    players: dict[PlayerId, Player] = field(default_factory=dict)
    former: dict[PlayerId, Person] = field(default_factory=dict)
    """The people who have left and are no longer in `players`, in the order in which they left."""
    players_joined: int = 0
    winners: list[PlayerId] = field(default_factory=list)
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
    """A counter that goes up whenever the view may have changed outside `round` and `you`. View caches compare it."""

    @property
    def current(self) -> Round_co:
        """The latest round. Use it only where a round is known to have been dealt."""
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

    @property
    def among_strangers(self) -> bool:
        """Whether the table is a match or has ever been listed publicly, so its players may be strangers."""
        return self.match is not None or self.ever_listed

    @property
    def winner(self) -> PlayerId | None:
        return self.winners[0] if len(self.winners) == 1 else None

    def player(self, viewer: Viewer) -> Player:
        """Returns the viewer's `Player`. Use it only where the viewer is known to be a player."""
        assert viewer is not None and not isinstance(viewer, Host)
        return self.players[viewer]

    def person(self, player_id: PlayerId) -> Person | None:
        return self.players.get(player_id) or self.former.get(player_id)

    def people(self) -> list[Person]:
        """Returns everyone whom the table remembers: first the people in `former`, then those in `players`."""
        return [*self.former.values(), *self.players.values()]

    def departed(self) -> list[Person]:
        return [*self.former.values(), *(player for player in self.players.values() if player.left)]

    def is_host(self, viewer: Viewer) -> bool:
        return viewer is not None and (isinstance(viewer, Host) or self.players[viewer].host)

    def is_blind(self, viewer: Viewer) -> bool:
        """Whether this viewer is a player who may not see their own cards until the round in play ends (rule G7)."""
        player = None if viewer is None or isinstance(viewer, Host) else self.players[viewer]
        return player is not None and player.blind and self.round_in_play

    def in_game(self) -> list[Player]:
        return [player for player in self.players.values() if not player.benched]

    def entrants(self) -> list[Player]:
        """Returns the players who would be in a game that started now."""
        return [player for player in self.players.values() if player.enters_next_game]

    def contenders(self) -> list[Player]:
        """Returns the players who can still win the game: they are not out, and have not forfeited."""
        return [player for player in self.players.values() if not (player.out or player.forfeit)]

    def still_in(self) -> list[Player]:
        return [player for player in self.players.values() if not player.out]

    def seq(self, viewer: Viewer) -> int:
        """Returns how many events this viewer has been shown."""
        return self.public_seq + self.private_seq.get(viewer or "", 0)

    def now(self, real_time: int) -> Moment:
        """Returns `real_time`, or the latest event's time if that is later or the table's clock is manual."""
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
