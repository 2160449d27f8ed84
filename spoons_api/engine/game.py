"""What a game must supply. Everything else about a table is shared."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, Generic, NamedTuple

from .messages import Command, Decision, Event, Events, Json
from .table import Player, R, Table

SHARED_OPTIONS: Json = {"idle_ms": 20_000, "next_round_ms": 3_000}
MAX_PLAYERS = 13

Deadline = tuple[int, Callable[[], Events]]
"""A play time, and what happens then."""


class Cue(NamedTuple):
    """Something that a seat has been shown, on which a computer would act after a delay."""

    move: str
    tempo: str
    """`instant`, `pace` or `notice`."""
    since: int
    nth: int = 0
    """Tells apart a round's cues for one move, so that each gets its own delay."""


class Game(ABC, Generic[R]):
    name: str
    min_players: int
    max_players: int
    round_type: type[R]
    defaults: Json
    presets: Mapping[str, Json] = {}
    moves: Mapping[str, Callable[[Table[R], Player, Command], Decision]]
    host_commands: Mapping[str, Callable[[Table[R], Command], Decision]] = {}
    evolvers: Mapping[str, Callable[[Table[R], Event], None]]
    """By event type. They may change `round` only, unless the type is shared with the table."""

    @abstractmethod
    def check_setup(self, options: Json, deals: list[Json]) -> None:
        """Refuses options that contradict each other, or stacked deals that cannot be dealt."""

    def seats(self, kind: str, options: Json) -> bool:
        """Whether players of this kind can sit. Where bots cannot, nobody gets a stand-in."""
        return kind != "guest"

    def late_letters(self, table: Table[R]) -> str | None:
        """The letters of someone who joins a game in progress, or None if nobody may."""
        return None

    @abstractmethod
    def deal(self, table: Table[R]) -> Events: ...

    @abstractmethod
    def void(self, table: Table[R]) -> Events:
        """Ends the round in play with no effect on the score."""

    @abstractmethod
    def award(self, table: Table[R]) -> Events:
        """Gives one prize of the race to the best waiting press."""

    @abstractmethod
    def deadlines(self, table: Table[R]) -> Iterator[Deadline]:
        """The game's own, in a round in play."""

    @abstractmethod
    def owing(self, table: Table[R]) -> Collection[str]:
        """Who owes a move in the round in play (T6)."""

    @abstractmethod
    def cues(self, table: Table[R], player: Player) -> Iterator[Cue]: ...

    def memory(self, table: Table[R], player: Player) -> Json:
        """What this seat was shown earlier in the round that a computer may want."""
        return {}

    def covered(self, table: Table[R], viewer: str | None) -> bool:
        """Whether this viewer gets the lesser of the round's two public views. If anyone does, a spectator does."""
        return False

    @abstractmethod
    def round_view(self, table: Table[R], covered: bool) -> Json: ...

    @abstractmethod
    def own_view(self, table: Table[R], player: Player | None) -> Json:
        """The view's `you` for a player, or for the host."""

    def affected(self, table: Table[R], event: Event) -> Collection[str] | None:
        """The only players whose `you` this event can have changed, or None for anyone. It saves encoding."""
        return None

    def host_can(self, table: Table[R]) -> list[str]:
        return []


AnyGame = Game[Any]
