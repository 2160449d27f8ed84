"""What a game must supply. Everything else about a table is shared."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple

from msgspec import Struct
from typing_extensions import TypeVar

from .declare.logged import ShownEvent
from .declare.messages import Command, Connections, Decision, Event, Events, Hold, Move
from .declare.units import GameName, Level, Moment, PlayerId, PlayerKind, PlayTime, Viewer
from .table.cards import Card
from .table.chance import Chance
from .table.commands import Deal
from .table.events import PlayerJoined, PlayerReturned
from .table.options import SharedOptions
from .table.shapes import PlayerView, RoundView, You
from .table.state import Options_co, Player, Result, Round, Round_co, Score, Score_co, Table

Deadline = tuple[PlayTime, Callable[[], Iterable[Event]]]
"""A play time, and what happens then."""
Tempo = Literal["instant", "pace", "notice"]


class Mover(Struct):
    """The player who makes a move, and when it was read."""

    player: Player
    arrived: Moment
    connections: Connections


class Cue(NamedTuple):
    """Something that a seat has been shown, on which a computer would act after a delay."""

    move: str
    tempo: Tempo
    since: PlayTime
    nth: int = 0
    """Tells apart a round's cues for one move, so that each gets its own delay."""


_Options = TypeVar("_Options", default=Any)
_RoundView = TypeVar("_RoundView", default=Any)
_You = TypeVar("_You", default=Any)
_Memory = TypeVar("_Memory", default=Any)


@dataclass(slots=True)
class Situation(Generic[_Options, _RoundView, _You, _Memory]):
    """All that a computer has to go on: parts of its seat's view, never the table itself (T4)."""

    cue: str
    """The kind of move that is due."""
    options: _Options
    round: _RoundView
    you: _You
    memory: _Memory
    level: Level
    chance: Chance
    """Fresh for each move."""
    mood: Chance
    """The same all through a round."""


@dataclass(frozen=True, kw_only=True)
class GameTypes:
    """The types in which a game's state is kept and its part of the API is declared."""

    options: type[SharedOptions]
    round: type[Round]
    score: type[Score] = Score
    result: type[Result]
    deal: type[Struct]
    scorecard_round: type[Result]
    round_view: type
    you: type = You
    player_view: type = PlayerView


class Game(ABC, Generic[Options_co, Round_co, Score_co]):
    name: GameName
    min_players: int
    max_players: int
    types: GameTypes
    presets: Mapping[str, SharedOptions] = {}
    """A preset sets the options that its class has, but for the shared ones."""
    moves: Mapping[type[Command], Callable[..., Decision]]
    """Rules that take a table, a `Mover` and a move, filed with `by_message`."""
    host_commands: Mapping[type, Callable[..., Decision]] = {}
    """Rules that take a table, the game, a `Caller`, the `Connections` and a command. One may replace a shared rule."""
    evolvers: Mapping[type[Event], Callable[..., None]]
    """One for each of the game's events. They change `round` alone or, for an event that is shared, `score` too."""

    @property
    def title(self) -> str:
        return self.name.title()

    @cached_property
    def paced_moves(self) -> frozenset[str]:
        return frozenset(kind.route.name for kind in self.moves if kind.hold is Hold.PACED)

    @cached_property
    def card_moves(self) -> frozenset[str]:
        return frozenset(kind.route.name for kind in self.moves if kind.hold is not Hold.NEVER)

    # Setting up

    def check_setup(self, options: Any, deals: Sequence[Deal]) -> None:
        """Refuses options that contradict each other, or stacked deals that cannot be dealt."""

    def most_players(self, options: Any) -> int:
        return self.max_players

    def why_not_seat(self, kind: PlayerKind, options: Any) -> str | None:
        """Why players of this kind cannot sit, if they cannot."""
        return f"Guests have no device, so they cannot play {self.title}." if kind == "guest" else None

    def host_keeps_score(self, options: Any) -> bool:
        """Whether rounds are decided on a real table, where no computer can stand in, and the host reports them."""
        return False

    def takes_latecomers(self, table: Table[Options_co, Round_co, Score_co]) -> bool:
        return False

    def welcome(self, table: Table[Options_co, Round_co, Score_co], joined: PlayerJoined) -> PlayerJoined:
        """The game's own form of the event, if a newcomer starts with a score."""
        return joined

    def readmit(self, table: Table[Options_co, Round_co, Score_co], returned: PlayerReturned) -> Iterable[Event]:
        """Where the host keeps the score: puts someone who left back into the game."""
        raise NotImplementedError

    # Playing

    @abstractmethod
    def deal(self, table: Table[Options_co, Round_co, Score_co]) -> Events: ...

    @abstractmethod
    def void(self, table: Table[Options_co, Round_co, Score_co]) -> Events:
        """Ends the round in play with no effect on the score."""

    def winners(self, table: Table[Options_co, Round_co, Score_co]) -> Sequence[PlayerId]:
        """Who has won, if the round that has just ended decided the game. The last player in always wins."""
        return ()

    def merits(self, table: Table[Options_co, Round_co, Score_co]) -> Mapping[PlayerId, int]:
        """Places those who did not win: more is better. Zero is someone who has played no round that counted."""
        return {}

    def award(self, table: Table[Options_co, Round_co, Score_co], connections: Connections) -> Events:
        """In a game with races: gives one prize to the best waiting press."""
        raise NotImplementedError

    def deadlines(self, table: Table[Options_co, Round_co, Score_co]) -> Iterable[Deadline]:
        """The game's own, in a round in play."""
        return ()

    @abstractmethod
    def owes(self, table: Table[Options_co, Round_co, Score_co], player: PlayerId) -> bool:
        """Whether this player owes a move in the round in play (T6)."""

    def holds_up(self, table: Table[Options_co, Round_co, Score_co], player: PlayerId) -> bool:
        """Whether play is waiting for this player, who owes a move (T11)."""
        return True

    def affected(self, table: Table[Options_co, Round_co, Score_co], event: Event) -> Collection[PlayerId]:
        """The only players for whom a routine event can have changed `you`, or what they owe."""
        return table.players

    # Showing

    def covered(self, table: Table[Options_co, Round_co, Score_co], viewer: Viewer) -> bool:
        """Whether this viewer gets the lesser of the round's two public views. If anyone does, a spectator does."""
        return False

    @abstractmethod
    def round_view(self, table: Table[Options_co, Round_co, Score_co], covered: bool) -> RoundView: ...

    @abstractmethod
    def own_view(self, table: Table[Options_co, Round_co, Score_co], player: Player | None) -> You:
        """The view's `you` for a player. For None it is that of someone who holds no cards."""

    def player_view(self, table: Table[Options_co, Round_co, Score_co], shared: PlayerView) -> PlayerView:
        """Adds the player's score."""
        return shared

    def host_can(self, table: Table[Options_co, Round_co, Score_co]) -> list[str]:
        return []

    # Records

    @abstractmethod
    def scorecard_rows(self, landmarks: Iterable[Event]) -> Iterable[Result]:
        """A row for each finished round, from one game's deals, results and rulings."""

    @abstractmethod
    def cards(self, table: Table[Options_co, Round_co, Score_co]) -> dict[PlayerId, list[Card]]:
        """Copies of the cards of everyone who was dealt into the round."""

    def prepare_steps(self, table: Table[Options_co, Round_co, Score_co], latest_first: Iterator[Event]) -> None:
        """Steps are played on an empty table. If `round_view` needs more, this finds it in the game's landmarks."""

    @abstractmethod
    def printed_cell(self, row: Any, player: PlayerId) -> list[str]:
        """The lines of one player's cell in a printed row. The first is set in bold."""

    def printed_remark(self, row: Any) -> str:
        """What stands under a round's number."""
        return "void" if row.reason == "void" else ""

    def printed_adjustment(self, events: Sequence[Any]) -> str:
        """What stands in a player's cell for all that the host did to their score between two results."""
        return ""

    def printed_score(self, player: Any) -> str:
        return ""

    # Computers

    @abstractmethod
    def cues(self, table: Table[Options_co, Round_co, Score_co], player: Player) -> Iterator[Cue]: ...

    def memory(self, table: Table[Options_co, Round_co, Score_co], player: Player) -> object:
        """What this seat was shown earlier in the round that a computer may want."""
        return None

    @abstractmethod
    def choose(self, situation: Situation) -> Move: ...

    def cues_in_view(self, round_: Any, you: Any) -> dict[str, Tempo]:
        """`cues`, for a computer that sits at a table over the API."""
        return dict.fromkeys(you["can"], "pace")

    def recall(self, events: Sequence[ShownEvent], player: PlayerId) -> object:
        """`memory`, for such a computer, from the round's events so far."""
        return None


Games = Mapping[GameName, Game]
"""By name. The first is the default."""


def by_name(*games: Game) -> Games:
    return {game.name: game for game in games}
