"""What a game supplies. Everything else about a table is shared.

A small game sets the attributes of `Game`, and writes the abstract methods: six here, two of a `Computer` and two of
its `Records`. Every other method has a default, and is there for one feature, such as races or late arrivals.
`tests/third_game/high_card.py` is a whole game of that kind.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from msgspec import Struct

from .declare.messages import Command, Connections, Decision, Event, Events, Hold
from .declare.units import GameName, Moment, PlayerId, PlayTime, Viewer
from .parts.computer import Computer
from .parts.records import Records
from .parts.scorekeeping import Scorekeeping
from .table.cards import Card
from .table.commands import Deal
from .table.events import PlayerJoined
from .table.options import SharedOptions
from .table.shapes import OwnView, PlayerView, RoundView
from .table.state import Options_co, Player, Result, Round, Round_co, Score, Score_co, Table

Deadline = tuple[PlayTime, Callable[[], Iterable[Event]]]
"""A play time, and the function that gives the events which happen then."""


class Mover(Struct):
    """The player who makes a move, and when it was read."""

    player: Player
    arrived: Moment
    connections: Connections


@dataclass(frozen=True, kw_only=True)
class GameTypes:
    """The classes that hold a game's state, and that declare its part of the API."""

    options: type[SharedOptions]
    round: type[Round]
    score: type[Score] = Score
    result: type[Result]
    deal: type[Struct]
    scorecard_round: type[Result]
    round_view: type
    you: type = OwnView
    player_view: type = PlayerView


class Game(ABC, Generic[Options_co, Round_co, Score_co]):
    name: GameName
    min_players: int
    max_players: int
    types: GameTypes
    presets: Mapping[str, SharedOptions] = {}
    """Named sets of options. Choosing one sets every option of its class that is not in `SharedOptions`."""
    moves: Mapping[type[Command], Callable[..., Decision]]
    """The rule of each move, filed with `by_message`. A rule takes a table, a `Mover` and the move."""
    host_commands: Mapping[type, Callable[..., Decision]] = {}
    """Rules that take a table, the game, a `Caller`, the `Connections` and a command. One may replace a shared rule."""
    evolvers: Mapping[type[Event], Callable[..., None]]
    """The function that applies each of the game's events, filed with `by_message`.

    An evolver changes `table.round`, and the mover's `paced_at`. Only the evolver of a shared event, or of a subclass
    of one, may change `table.score`, because the views of the score are cached until such an event.
    """
    computer: Computer[Options_co, Round_co, Score_co]
    records: Records[Options_co, Round_co, Score_co]

    @property
    def title(self) -> str:
        return self.name.title()

    @cached_property
    def paced_moves(self) -> frozenset[str]:
        return frozenset(kind.route.name for kind in self.moves if kind.hold is Hold.PACED)

    @cached_property
    def card_moves(self) -> frozenset[str]:
        return frozenset(kind.route.name for kind in self.moves if kind.hold is not Hold.NEVER)

    # Every game has these.

    @abstractmethod
    def deal(self, table: Table[Options_co, Round_co, Score_co]) -> Events:
        """Begins the next round."""

    @abstractmethod
    def void(self, table: Table[Options_co, Round_co, Score_co]) -> Events:
        """Ends the round in play with no effect on the score."""

    @abstractmethod
    def owes(self, table: Table[Options_co, Round_co, Score_co], player: PlayerId) -> bool:
        """Whether this player owes a move in the round in play (T6)."""

    @abstractmethod
    def cards(self, table: Table[Options_co, Round_co, Score_co]) -> dict[PlayerId, list[Card]]:
        """Returns a copy of the cards of each player who was dealt into the round."""

    @abstractmethod
    def round_view(self, table: Table[Options_co, Round_co, Score_co], covered: bool) -> RoundView:
        """Returns the view's `round`, which is public. For `covered`, see the method of that name."""

    @abstractmethod
    def own_view(self, table: Table[Options_co, Round_co, Score_co], player: Player | None) -> OwnView:
        """Returns the game's fields of a player's `you`. For None they are those of someone who holds no cards."""

    # For a game with a score, or one that is not simply won by the last player in.

    def winners(self, table: Table[Options_co, Round_co, Score_co]) -> Sequence[PlayerId]:
        """Who has won, if the rounds so far have decided the game."""
        return ()

    def merits(self, table: Table[Options_co, Round_co, Score_co]) -> Mapping[PlayerId, int]:
        """Scores each player, to place those who did not win. More is better, and 0 is for no round that counted."""
        return {}

    def player_view(self, table: Table[Options_co, Round_co, Score_co], shared: PlayerView) -> PlayerView:
        """Adds the player's score to the fields that every game shows of a player."""
        return shared

    # For a game with options that can clash, or that can be played at a real table or joined late.

    def check_setup(self, options: Any, deals: Sequence[Deal]) -> None:
        """Refuses options that contradict each other, or stacked deals that cannot be dealt."""

    def scorekeeping(self, options: Any) -> Scorekeeping[Options_co, Round_co, Score_co] | None:
        """Returns how the score is kept if these options have rounds decided at a real table, and else None."""
        return None

    def takes_latecomers(self, table: Table[Options_co, Round_co, Score_co]) -> bool:
        """Whether someone can join the game that is being played."""
        return False

    def welcome(self, table: Table[Options_co, Round_co, Score_co], joined: PlayerJoined) -> PlayerJoined:
        """Returns the event that seats a newcomer. A game returns its own subclass to give them a starting score."""
        return joined

    # For a game with races, timers, or a part of the round that only some can see.

    def award(self, table: Table[Options_co, Round_co, Score_co], connections: Connections) -> Events:
        """Gives one prize of a race to the best waiting press."""
        raise NotImplementedError

    def deadlines(self, table: Table[Options_co, Round_co, Score_co]) -> Iterable[Deadline]:
        """Returns the game's own deadlines in the round in play."""
        return ()

    def covered(self, table: Table[Options_co, Round_co, Score_co], viewer: Viewer) -> bool:
        """Whether part of the round is hidden from this viewer, as the spoons are under Peek.

        If it is hidden from anyone, it must be hidden from a spectator.
        """
        return False

    def holds_up(self, table: Table[Options_co, Round_co, Score_co], player: PlayerId) -> bool:
        """Whether play is waiting for this player, who owes a move (T11)."""
        return True

    # For a game whose most frequent events are marked `is_routine`, to make them cheaper.

    def affected(self, table: Table[Options_co, Round_co, Score_co], event: Event) -> Collection[PlayerId]:
        """Returns the players whose `you`, or whose owing of a move, a routine event can have changed."""
        return table.players


Games = Mapping[GameName, Game]
"""The games of a service, by name. The first is the default."""
