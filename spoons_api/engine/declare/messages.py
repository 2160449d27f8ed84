"""What goes into the engine, and what comes out: the bases of every command and event."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Struct

from .fields import Between, Fields, members, snake_case
from .refusals import NotAllowed, NotPlaying, Paused, PlayerOut, Refusal, RoundOver, WrongRound
from .units import Moment, PlayerId, Viewer


class Access(Enum):
    """Who may call. Each value completes "For ..." in the reference."""

    ANYONE = "anyone"
    TOKEN = "a player or a host"
    PLAYER = "a player"
    HOST = "a host"
    SELF = "that player or a host"
    OPENER = "the opener's host token, or the operator's key"
    KEY = "the operator's key"


class Answer(Enum):
    """What an accepted command is answered with."""

    OUTCOME = auto()
    OPENED = auto()
    SEATED = auto()
    MATCHED = auto()
    RETURNED = auto()
    HOST_TOKEN = auto()
    TRANSFER = auto()
    REDEEMED = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Route:
    """How a command is called. Its HTTP route, its frame and its entry in the reference all come from this."""

    name: str
    """The `type` of the command's frame. Stored receipts depend on it, so it must never change."""
    access: Access
    method: Literal["POST", "PUT", "PATCH", "DELETE"]
    path: str
    """The path below `/v1/tables/{id}`."""
    operation_id: str
    refusals: tuple[type[Refusal], ...] = ()
    example: Fields = field(default_factory=dict)
    answer: Answer = Answer.OUTCOME
    results: tuple[str, ...] = ("ok",)


class Hold(Enum):
    """Which of a table's options can make a command wait."""

    NEVER = auto()
    LEVELLED = auto()
    """`level_lag` can hold the move."""
    PACED = auto()
    """`level_lag` and `min_move_ms` can hold the move. Its event's evolver must set the player's `paced_at`."""


class Command(Struct):
    """The base of all commands. A subclass's docstring is its summary in the API reference.

    Never modify a command: equal ones are cached, and shared between tables.
    """

    route: ClassVar[Route]
    hold: ClassVar[Hold] = Hold.NEVER

    @classmethod
    def access(cls, body: Fields) -> Access:
        """Who may send this body, which has not been checked yet."""
        return cls.route.access

    def as_body(self) -> dict[str, object]:
        """The shortest body that means this command: its fields, less those that have their defaults."""
        fields = ((member, getattr(self, member.attribute)) for member in members(type(self)))
        return {member.name: value for member, value in fields if value != member.default}


class FrameCommand(Command):
    """A command that a player can send as a frame, as well as by HTTP."""


class Move(FrameCommand, kw_only=True):
    """A player's part in the game."""

    round: Annotated[int | None, Between(0), "The round that the move is meant for."] = None


def move_route(name: str, *refusals: type[Refusal], **example: object) -> Route:
    in_play = (NotAllowed, NotPlaying, Paused, WrongRound, PlayerOut, RoundOver)
    return Route(name, Access.PLAYER, "POST", f"/{name}", name, (*in_play, *refusals), example)


class Caller(Struct, gc=False):
    viewer: Viewer
    arrived: Moment
    """When the request was read, which can be before it is decided (R2)."""
    returning: PlayerId | None = None
    """Set for a caller who has no working token, and has shown the one with which this player left."""


@dataclass(slots=True)
class Connections:
    """Who is connected, and how quickly. It is true only for now, so it is not in the log.

    Players are named by id, and the opener's host token as `host`. Just after a restart or an outage, someone who has
    not reconnected yet is neither online nor offline.
    """

    round_trips: Mapping[PlayerId, int] = field(default_factory=dict)
    """In milliseconds, of the players who have been measured."""
    polling: Collection[PlayerId] = ()
    """The players whose round trip comes from long polls, and not from a socket's pings."""
    online: Collection[str] = ()
    offline_ms: Mapping[str, int] = field(default_factory=dict)
    """How long each of those who are offline has been so."""
    reconnect_ms: int = 0
    """How much longer people are given to reconnect."""


UNMEASURED = Connections()


class Event(Struct, kw_only=True):
    """Something that happened, with its outcome. Each field is public unless its declaration says otherwise."""

    type: ClassVar[str] = ""
    """The class's name in snake case. A game's own form of a shared event has the shared event's."""
    is_routine: ClassVar[bool] = False
    """True spares work at each move, for an event that concerns only `Game.affected` players and sets no deadline."""

    at: Moment = Moment(0)
    only: list[str] | None = None
    """The viewers who are shown the event. None is everyone; empty is nobody."""
    mover: PlayerId | None = None
    """The player whose move this was, which restarts their idle time."""

    def __init_subclass__(cls) -> None:
        if not cls.type and not cls.__name__.endswith("Event"):
            cls.type = snake_case(cls.__name__)

    def moves_play_on(self) -> bool:
        """False for the event of a move that a player could make in order to stall (T11)."""
        return True


class PrivateEvent(Event):
    """Shown to its player alone."""

    player: PlayerId

    def __post_init__(self) -> None:
        self.only = [self.player]

    def moves_play_on(self) -> bool:
        return False


class InternalEvent(Event):
    """Shown to nobody."""

    def __post_init__(self) -> None:
        self.only = []


Events = Iterator[Event]
"""Rules are generators: each event is applied before the rule goes on, so it sees the new state."""


class Grant(Struct):
    """A seat, and which of its tokens the caller is to be given. A computer or a guest has none."""

    player: PlayerId
    token_serial: int | None


class Transfer(NamedTuple):
    """An offer to move a seat, or the host, to another device. Its code follows from it and the table's secret."""

    seat: PlayerId
    number: int
    expires_at: Moment
    by_host: bool
    """Whether it was asked for as a host, and not by the seat's own player."""
    by: str = ""
    """The viewer who asked for it."""


Outcome = str | int | Grant | Transfer | None
"""What a command came to. It is stored with the command's idempotency key. A number is a manual clock's target."""


class Decision(Struct):
    """An accepted command. All refusing is done before one is made, so a refusal changes nothing."""

    events: Iterable[Event] = ()
    outcome: Outcome = "ok"
    counts_as_move: bool = True
    """False if the move must not restart its player's idle time, as when that would give away a secret grab."""


def unchanged(outcome: str = "ok") -> Decision:
    return Decision((), outcome, counts_as_move=False)
