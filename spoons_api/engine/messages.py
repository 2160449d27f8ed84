"""What goes into the engine, and what comes out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

HOST = "host"
"""The caller or viewer who holds the host token. A spectator is None; a player is their id."""


@dataclass(slots=True)
class Command:
    name: str
    args: Json
    caller: str | None = None
    arrived: int = 0
    """When the request was read, which can be before it is decided (R2)."""


@dataclass(slots=True)
class Event:
    """Something that happened, and who is told what about it."""

    type: str
    shown: Json
    """Fields for everyone who is shown the event."""
    own: dict[str, Json] | None = None
    """Further fields, by the one player who may see them."""
    hidden: Json | None = None
    """Fields that `evolve` needs and that nobody is sent."""
    only: list[str] | None = None
    """The players who are shown the event. None is everyone; empty is nobody."""
    mover: str | None = None
    """The player whose move this was, which restarts their idle time."""
    at: int = 0

    def note(self, name: str) -> Any:
        assert self.hidden is not None
        return self.hidden[name]


Events = Iterator[Event]
"""Rules are generators: each event is applied before the rule goes on, so it sees the new state."""


@dataclass(slots=True)
class Decision:
    """An accepted command. All refusing is done before one is made, so a refusal changes nothing."""

    events: Iterable[Event] = ()
    result: Any = "ok"
    shows_presence: bool = True
    """False for a move that must not tell others, or need not, that its player is there."""


def unchanged(result: str = "ok") -> Decision:
    return Decision((), result, shows_presence=False)


def private(type_: str, player: str, hidden: Json | None = None, **fields: Any) -> Event:
    return Event(type_, {"player": player, **fields}, hidden=hidden, only=[player])


def internal(type_: str) -> Event:
    return Event(type_, {}, only=[])
