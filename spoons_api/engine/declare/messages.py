"""The base classes of commands, which go into the engine, and of events, which come out of it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Struct

from .fields import Between, Fields, members, snake_case
from .refusals import NotAllowed, NotPlaying, Paused, PlayerOut, Refusal, RoundOver, WrongRound
from .units import Moment, PlayerId, Viewer


class Access(Enum):
    """Who may send a command. The API reference prints the value after the word "For"."""

    ANYONE = "anyone"
    TOKEN = "a player or a host"
    PLAYER = "a player"
    HOST = "a host"
    SELF = "that player or a host"
    OPENER = "the opener's host token, or the operator's key"
    KEY = "the operator's key"


class Answer(Enum):
    """The kind of response that an accepted command gets."""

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
    """Describes how a command is called. Its HTTP route, WebSocket frame and API reference entry come from this."""

    name: str
    """The command's `type` in a WebSocket frame. It is stored with idempotency keys, so it must never change."""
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
    """Says which of a table's options can delay a command."""

    NEVER = auto()
    LEVELLED = auto()
    """`level_lag` can delay the move."""
    PACED = auto()
    """`level_lag` and `min_move_ms` can delay the move. Applying the move's event must set the player's `paced_at`."""


class Command(Struct):
    """The base of all commands. A subclass's docstring is its summary in the API reference.

    Never modify a command: equal ones are cached, and shared between tables.
    """

    route: ClassVar[Route]
    hold: ClassVar[Hold] = Hold.NEVER

    @classmethod
    def access(cls, body: Fields) -> Access:
        """Returns who may send this body. The body has not been validated yet."""
        return cls.route.access

    def as_body(self) -> dict[str, object]:
        """Returns the command as a request body, without the fields that have their default values."""
        fields = ((member, getattr(self, member.attribute)) for member in members(type(self)))
        return {member.name: value for member, value in fields if value != member.default}


class FrameCommand(Command):
    """A command that a player can send over a WebSocket, as well as by HTTP."""


class Move(FrameCommand, kw_only=True):
    """A command with which a player plays the game, such as passing a card."""

    round: Annotated[int | None, Between(0), "The round that the move is meant for."] = None


def move_route(name: str, *refusals: type[Refusal], **example: object) -> Route:
    in_play = (NotAllowed, NotPlaying, Paused, WrongRound, PlayerOut, RoundOver)
    return Route(name, Access.PLAYER, "POST", f"/{name}", name, (*in_play, *refusals), example)


class Caller(Struct, gc=False):
    viewer: Viewer
    arrived: Moment
    """When the server read the request. The command may be decided later, but races go by this time (rule R2)."""
    returning: PlayerId | None = None
    """The id of the former player who is rejoining, if the caller sent the token that this player had on leaving."""


@dataclass(slots=True)
class Connections:
    """Who is connected to a table right now, and their round-trip times. None of this is stored in the log.

    A player's key is their id, and the key for whoever holds the host token is `host`. Just after a restart or an
    outage, someone who has not reconnected yet is neither online nor offline.
    """

    round_trips: Mapping[PlayerId, int] = field(default_factory=dict)
    """The round-trip time in milliseconds of each player whose connection has been measured."""
    polling: Collection[PlayerId] = ()
    """The players whose round trip was measured by long polls rather than by a socket's pings."""
    online: Collection[str] = ()
    offline_ms: Mapping[str, int] = field(default_factory=dict)
    """How long each offline person has been offline."""
    reconnect_ms: int = 0
    """After a restart or an outage, how much longer people have to reconnect before they count as offline."""


UNMEASURED = Connections()


class Event(Struct, kw_only=True):
    """The base of all events. An event records what happened, including any random outcome, such as the cards dealt.

    Each field is public unless it is marked `Hidden`, `SeenBy` or `EachTheirOwn`.
    """

    type: ClassVar[str] = ""
    """The event's name in the log and the API: the class name in snake case, unless a parent class has a `type`."""
    is_routine: ClassVar[bool] = False
    """True for a frequent event, such as a pass. After one, the engine rechecks only the players in `Game.affected`.

    Such an event must not set a deadline of its own.
    """

    at: Moment = Moment(0)
    only: list[str] | None = None
    """The viewers who are shown the event. None means everyone, and an empty list means nobody."""
    mover: PlayerId | None = None
    """The player whose move caused the event. That player's idle time is reset to zero."""

    def __init_subclass__(cls) -> None:
        if not cls.type and not cls.__name__.endswith("Event"):
            cls.type = snake_case(cls.__name__)

    def moves_play_on(self) -> bool:
        """Whether the event advances the game.

        False for a move that a player could repeat just to waste time (rule T11).
        """
        return True


class PrivateEvent(Event):
    """An event that is shown only to the player whom it names."""

    player: PlayerId

    def __post_init__(self) -> None:
        self.only = [self.player]

    def moves_play_on(self) -> bool:
        return False


class InternalEvent(Event):
    """An event that is stored in the log and shown to nobody."""

    def __post_init__(self) -> None:
        self.only = []


Events = Iterator[Event]
"""The events that a rule yields. Each is applied before the rule goes on, so the rule sees the new state."""


class Grant(Struct):
    """Tells the runtime which token to give the caller. `token_serial` is None for a computer or guest: it has none."""

    player: PlayerId
    token_serial: int | None


class Transfer(NamedTuple):
    """An offer to move a seat, or the host's role, to another device. `transfer_code` derives its code."""

    seat: PlayerId
    number: int
    expires_at: Moment
    by_host: bool
    """True if a host asked for the transfer, and False if the seat's own player did."""
    by: str = ""
    """The viewer who asked for the transfer."""


Outcome = str | int | Grant | Transfer | None
"""The result of a command, which is stored with its idempotency key. An int is the time to set a manual clock to."""


class Decision(Struct):
    """The events and outcome of an accepted command.

    A rule raises any refusal before it returns its `Decision`, so a refused command changes nothing.
    """

    events: Iterable[Event] = ()
    outcome: Outcome = "ok"
    counts_as_move: bool = True
    """False if the move must not reset its player's idle time, such as when a reset would reveal a secret grab."""


def unchanged(outcome: str = "ok") -> Decision:
    return Decision((), outcome, counts_as_move=False)
