"""The one interface that a store has. It knows logs of opaque entries, and nothing of games."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class StoreError(Exception):
    """The store cannot be reached, is full, or cannot be opened."""


class DamagedTable(StoreError):
    """One table's log cannot be read, though the store is working."""


class Entry(NamedTuple):
    position: int
    """From 1, without gaps."""
    id: str
    body: bytes


NO_ENTRY = Entry(0, "", b"")


@dataclass(slots=True)
class Append:
    table: str
    after: Entry
    """The entry with which the log must still end."""
    entry: Entry | None
    """None only asks whether it does."""
    expires_at: int = 0
    renews: bool = False
    """Whether `expires_at` differs from the last one given. It must on the first entry."""
    landmark: bool = False
    snapshot: bytes | None = None


@dataclass(frozen=True, slots=True)
class Overtaken:
    """The log goes on past an append's `after`, with these entries."""

    by: list[Entry]


Outcome = bool | Overtaken
"""True if stored. False if the log does not pass through `after`, or has gone on for more than `MAX_OVERTAKEN`."""

MAX_OVERTAKEN = 100


class Store(ABC):
    shared = False
    """Whether other processes write to it, which makes every copy in memory a mere cache."""

    on_change: Callable[[str, int | None], None] | None = None
    """Told a watched table and its new last position, or None if unknown. A hint, which can be lost."""

    @abstractmethod
    def append(self, appends: list[Append]) -> list[Outcome | StoreError]:
        """An error leaves it unknown whether that append was stored. The same append twice is stored once."""

    @abstractmethod
    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]: ...

    @abstractmethod
    def landmarks(self, table: str) -> list[Entry]: ...

    @abstractmethod
    def snapshot(self, table: str) -> bytes | None: ...

    @abstractmethod
    def check(self) -> None:
        """Raises StoreError unless the store takes writes."""

    @abstractmethod
    def close(self) -> None: ...

    def now(self) -> int:
        """The time by which every user of this store goes."""
        return time.time_ns() // 1_000_000

    def watch(self, table: str) -> None:  # noqa: B027 - a store with one writer has nothing to watch
        pass

    def unwatch(self, table: str) -> None:  # noqa: B027
        pass

    @abstractmethod
    def maintain(self) -> None:
        """Upkeep, freeing expired tables included. Called about once a second."""
