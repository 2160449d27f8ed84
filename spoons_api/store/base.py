"""The interface of every store. A store keeps logs of opaque entries, and knows nothing of games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct


class StoreError(Exception):
    """The store cannot be reached, is full, or cannot be opened."""


class DamagedTable(StoreError):
    """One table's log cannot be read, though the store is working."""


class Entry(Struct, array_like=True, frozen=True, order=True, gc=False):
    position: int
    """From 1, without gaps."""
    id: str
    body: bytes


NO_ENTRY = Entry(0, "", b"")


class Listing(NamedTuple):
    """How a table appears in the index."""

    lists: tuple[str, ...]
    """The names of the lists that it is on, without spaces."""
    rank: int
    """The highest comes first. A page's cursor stays right only if a table's rank never changes."""
    body: bytes

    def place(self, table: str) -> str:
        """Returns the table's sort key in its lists, which is also the cursor of the page after it."""
        return f"{self.rank:015d}{table}"


class Append(Struct, gc=False):
    table: str
    after: Entry
    """The entry with which the log must still end."""
    entry: Entry | None
    """None makes this a head check, which only asks whether the log ends with `after`."""
    expires_at: int = 0
    """In running time."""
    renews: bool = False
    """Whether `expires_at` differs from the last one given. It must on the first entry."""
    landmark: bool = False
    snapshot: bytes | None = None
    listing: Listing | None = None
    """Replaces the table's listing in the index."""
    messages: Sequence[bytes] = ()
    """For the outbox. They are stored if, and only if, the entry is."""

    @property
    def is_bare(self) -> bool:
        """Whether nothing is stored beside the entry."""
        return not (self.renews or self.landmark or self.snapshot or self.listing or self.messages)


@dataclass(frozen=True, slots=True)
class Overtaken:
    """The log goes on past an append's `after`, with these entries."""

    by: list[Entry]


AppendResult = bool | Overtaken
"""True if stored. False if the log does not pass through `after`, or has gone on for more than `MAX_OVERTAKEN`."""

MAX_OVERTAKEN = 100


Appended = Callable[[list[Append], list[AppendResult | StoreError]], None]


class Page(NamedTuple):
    bodies: list[bytes]
    next: str | None
    """The cursor of the next page, if there is one."""

    @classmethod
    def of(cls, rows: Sequence[tuple[str, bytes]], limit: int) -> "Page":
        """Builds a page from up to `limit + 1` sort keys and bodies. The extra row shows that there is a next page."""
        return cls([body for _, body in rows[:limit]], rows[limit - 1][0] if len(rows) > limit else None)


class Index(ABC):
    """Named lists of tables. A table leaves them when it expires."""

    @abstractmethod
    def page(self, name: str, limit: int, cursor: str | None = None) -> Page:
        """Returns one page of a list, at the same cost however long the list is."""


class Claim(NamedTuple):
    """A table's oldest message. Nobody else is given any of that table's until this is settled, or its lease ends."""

    table: str
    message: bytes
    failures: int
    lease: str


class Outbox(ABC):
    """Each table's messages, in order. They outlive their table."""

    on_message: Callable[[], None] | None = None
    """Called when this process has stored a message. Messages that fall due otherwise are found by polling `claim`."""

    @abstractmethod
    def claim(self, limit: int, lease_ms: int) -> list[Claim]: ...

    @abstractmethod
    def remove(self, claim: Claim) -> None: ...

    @abstractmethod
    def postpone(self, claim: Claim, ms: int) -> None:
        """Counts a failure, and holds the table's messages back for that long."""


class Store(ABC):
    index: Index
    outbox: Outbox

    shared = False
    """Whether other processes write to it, which makes every copy in memory a mere cache."""

    on_change: Callable[[str, int | None], None] | None = None
    """Told a watched table and its new last position, or None if unknown. A hint, which can be lost."""

    on_notes: Callable[[str, list[bytes]], None] | None = None
    """Told a watched table and all the other processes' notes on it, whenever those change or lapse."""

    @abstractmethod
    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        """Stores the appends, and returns a result for each. It is idempotent.

        An error leaves it unknown whether that append was stored.
        """

    def submit(self, appends: list[Append], done: Appended) -> None:
        """Appends, and gives `done` each append once with its result, before or after returning.

        SQLite calls `done` when the commit is synced, and a cluster calls it for each shard's part.
        """
        done(appends, self.append(appends))

    @abstractmethod
    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]: ...

    @abstractmethod
    def landmarks(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        """The entries between these positions that were appended as landmarks."""

    @abstractmethod
    def snapshot(self, table: str) -> bytes | None: ...

    @abstractmethod
    def pointer(self, name: str) -> str | None:
        """The table that this name points to."""

    @abstractmethod
    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        """Points the name to the table, if it points nowhere or to `instead_of`. Returns where it then points."""

    @abstractmethod
    def check(self) -> None:
        """Raises StoreError unless the store takes writes."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def now(self) -> int:
        """The date in milliseconds, the same on every node. It follows a step of the wall clock only when idle."""

    @abstractmethod
    def running_time(self) -> int:
        """The time in which expiries are given. It stands still while the service is not running."""

    @abstractmethod
    def tables_to_migrate(self) -> Iterator[list[str]]:
        """Yields every table of a store that an earlier release wrote, in short steps, until `finish_migration`."""

    @abstractmethod
    def finish_migration(self) -> None:
        """Records that every table has been migrated. Until then, no table is freed as expired."""

    @abstractmethod
    def watch(self, table: str) -> None:
        """Says that the table is in this process's memory, so that `on_change` and `on_notes` are told of it."""

    @abstractmethod
    def unwatch(self, table: str) -> None:
        """Undoes `watch`, and withdraws this process's note."""

    def post_notes(self, notes: Mapping[str, bytes | None]) -> None:  # noqa: B027
        """Sets this process's small note on each of these watched tables, or with None withdraws it.

        It never waits and never fails. The store sends the notes that changed, and keeps all of them alive.
        They are no part of the log, and lapse within 20 s of this process's death.
        """

    def notes(self, table: str) -> list[bytes]:
        """Asks for the other processes' notes on any table. For a watched one, `on_notes` tells the same."""
        return []

    @abstractmethod
    def maintain(self) -> None:
        """Upkeep, freeing expired tables included. Called about once a second."""
