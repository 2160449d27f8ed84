"""Defines `Game`, the interface that each card game implements. The engine does everything else at a table.

A small game sets the attributes of `Game`, and writes the abstract methods: six here, two in `Computer` and two in
`Records`. Every other method has a default, and is there for one feature, such as races or late arrivals.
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
"""A timer: the play time at which it is due, and a function that returns the events which happen then."""


class Mover(Struct):
    """The player who makes a move, the moment when the server read the move, and the table's connections."""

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
    """Named sets of options. Choosing a preset overwrites all the game's options, except those in `SharedOptions`."""
    moves: Mapping[type[Command], Callable[..., Decision]]
    """Maps each move's class to its rule; build it with `by_message`. A rule takes a table, a `Mover` and the move."""
    host_commands: Mapping[type, Callable[..., Decision]] = {}
    """Maps the class of each of the game's host-only commands to its rule.

    A rule takes a table, the game, a `Caller`, the `Connections` and the command. A subclass of a shared command
    replaces that command in this game.
    """
    evolvers: Mapping[type[Event], Callable[..., None]]
    """Maps each of the game's events to its evolver, the function that applies it. Build it with `by_message`.

    An evolver may change `table.round` and the moving player's `paced_at`. It may change `table.score` only if its
    event is, or subclasses, one that all games share, because views of the score are cached until such an event.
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

    # Every game must implement these methods.

    @abstractmethod
    def deal(self, table: Table[Options_co, Round_co, Score_co]) -> Events:
        """Begins the next round."""

    @abstractmethod
    def void(self, table: Table[Options_co, Round_co, Score_co]) -> Events:
        """Ends the round in play with no effect on the score."""

    @abstractmethod
    def owes(self, table: Table[Options_co, Round_co, Score_co], player: PlayerId) -> bool:
        """Whether this player has a move to make in the round in play.

        A player's idle time counts only while this is true (rule T6).
        """

    @abstractmethod
    def cards(self, table: Table[Options_co, Round_co, Score_co]) -> dict[PlayerId, list[Card]]:
        """Returns a copy of the cards of each player who was dealt into the round."""

    @abstractmethod
    def round_view(self, table: Table[Options_co, Round_co, Score_co], covered: bool) -> RoundView:
        """Returns the view's `round`, which holds only public facts. `covered` is what `Game.covered` returned."""

    @abstractmethod
    def own_view(self, table: Table[Options_co, Round_co, Score_co], player: Player | None) -> OwnView:
        """Returns the game's fields of `you` in a player's view.

        If `player` is None, the result has no cards and no moves.
        """

    # Override these in a game that keeps a score, or whose winner is not simply the last player left.

    def winners(self, table: Table[Options_co, Round_co, Score_co]) -> Sequence[PlayerId]:
        """Returns the winners if the rounds so far have decided the game, or else an empty sequence."""
        return ()

    def merits(self, table: Table[Options_co, Round_co, Score_co]) -> Mapping[PlayerId, int]:
        """Returns a number for each player, which is used to rank the players who did not win.

        Higher is better. A player who is out, and played no round that counted, must get 0.
        """
        return {}

    def player_view(self, table: Table[Options_co, Round_co, Score_co], shared: PlayerView) -> PlayerView:
        """Adds the player's score to the fields that every game shows of a player."""
        return shared

    # Override these in a game whose options can conflict, or that can be played with real cards or joined late.

    def check_setup(self, options: Any, deals: Sequence[Deal]) -> None:
        """Refuses options that contradict each other, or stacked deals that cannot be dealt."""

    def scorekeeping(self, options: Any) -> Scorekeeping[Options_co, Round_co, Score_co] | None:
        """Returns the game's `Scorekeeping` if, with these options, the host reports each round.

        Otherwise returns None.
        """
        return None

    def takes_latecomers(self, table: Table[Options_co, Round_co, Score_co]) -> bool:
        """Whether someone can join the current game although it has already started."""
        return False

    def welcome(self, table: Table[Options_co, Round_co, Score_co], joined: PlayerJoined) -> PlayerJoined:
        """Returns the event that seats a newcomer. A game returns its own subclass to give them a starting score."""
        return joined

    # Override these in a game with races, timers, or a part of the round that only some viewers can see.

    def award(self, table: Table[Options_co, Round_co, Score_co], connections: Connections) -> Events:
        """Gives a race's next prize, such as a spoon, to the quickest player who is still waiting for one."""
        raise NotImplementedError

    def deadlines(self, table: Table[Options_co, Round_co, Score_co]) -> Iterable[Deadline]:
        """Returns the game's own deadlines in the round in play."""
        return ()

    def covered(self, table: Table[Options_co, Round_co, Score_co], viewer: Viewer) -> bool:
        """Whether part of the round is hidden from this viewer, as the spoons are with the option `peek`.

        Whatever is hidden from any viewer must be hidden from spectators too.
        """
        return False

    def holds_up(self, table: Table[Options_co, Round_co, Score_co], player: PlayerId) -> bool:
        """Whether the others are kept waiting by this player, who has a move to make (rule T11)."""
        return True

    # Override this in a game that marks its most frequent events `is_routine`, to make those events cheaper.

    def affected(self, table: Table[Options_co, Round_co, Score_co], event: Event) -> Collection[PlayerId]:
        """Returns the players for whom a routine event may have changed `own_view` or `owes`."""
        return table.players


Games = Mapping[GameName, Game]
"""The games of a service, by name. The first is the default."""
