"""The interfaces that make up a store. A store keeps logs of opaque entries, and knows nothing of games.

`Store`, at the end, lists the parts. Each has one suite in `tests/store`, which runs on every store that has the part.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from .clock import Clock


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
    """When the table expires, in running time."""
    renews: bool = False
    """Whether `expires_at` differs from the last one given. It must on the first entry."""
    indexed: bool = False
    """Whether `Log.indexed` is to return the entry."""
    snapshot: bytes | None = None
    listing: Listing | None = None
    """Replaces the table's listing in the index."""
    messages: Sequence[bytes] = ()
    """Webhook messages for the outbox, which are stored if, and only if, the entry is."""

    @property
    def is_bare(self) -> bool:
        """Whether nothing is stored beside the entry."""
        return not (self.renews or self.indexed or self.snapshot or self.listing or self.messages)


@dataclass(frozen=True, slots=True)
class Overtaken:
    """The log goes on past an append's `after`, with these entries."""

    by: list[Entry]


AppendResult = bool | Overtaken
"""True if stored. False if the log does not pass through `after`, or has gone on for more than `MAX_OVERTAKEN`."""

MAX_OVERTAKEN = 100


Appended = Callable[[list[Append], list[AppendResult | StoreError]], None]


def failed(appends: list[Append], error: Exception) -> list[AppendResult | StoreError]:
    """Returns the results of appends that an exception ended. Even a bug must not leave their tables waiting."""
    return [error if isinstance(error, StoreError) else StoreError(f"{type(error).__name__} in an append")] * len(
        appends
    )


class Log(ABC):
    """Each table's entries, and its latest snapshot."""

    @abstractmethod
    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        """Stores the appends, and returns a result for each. It is idempotent.

        An error leaves it unknown whether that append was stored.
        """

    @abstractmethod
    def submit(self, appends: list[Append], done: Appended) -> None:
        """Appends, and gives `done` each append once with its result, before or after returning.

        SQLite calls `done` when the commit is synced, and a cluster calls it for each shard's part.
        """

    @abstractmethod
    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]: ...

    @abstractmethod
    def indexed(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        """Returns only the indexed entries between these positions, without reading the others."""

    @abstractmethod
    def snapshot(self, table: str) -> bytes | None: ...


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


class Pointers(ABC):
    """Names that each point to a table for a while."""

    @abstractmethod
    def read(self, name: str) -> str | None: ...

    @abstractmethod
    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        """Points the name to the table, if it points nowhere or to `instead_of`. Returns where it then points."""


class Migration(ABC):
    """The one pass over the tables of a store that an earlier release wrote."""

    is_finished: bool
    """Whether this process has seen the migration end. Until then no table expires, since its expiry may be stale."""

    @abstractmethod
    def tables(self) -> Iterator[list[str]]:
        """Yields every table in short steps, unless the migration is finished. A table may come twice."""

    @abstractmethod
    def finish(self) -> None:
        """Records that every table has been migrated."""


class Broker(ABC):
    """Tells this node when another appends to a table that this one watches."""

    on_change: Callable[[str, int | None], None] | None = None
    """Given the table and its new last position, or None if that is unknown. It is a hint, which can be lost."""

    @abstractmethod
    def watch(self, table: str) -> None: ...

    @abstractmethod
    def unwatch(self, table: str) -> None: ...


class SharedPresence(ABC):
    """One small note from each node on each table that it watches, which says who is connected there.

    Notes are no part of the log, and lapse within 20 s of their node's death.
    """

    on_notes: Callable[[str, list[bytes]], None] | None = None
    """Given a watched table and all the other nodes' notes on it, whenever those change or lapse."""

    @abstractmethod
    def post(self, table: str, note: bytes) -> None:
        """Sets this node's note. It never waits and never fails, because the note is sent in the background."""

    @abstractmethod
    def withdraw(self, table: str) -> None: ...

    @abstractmethod
    def read(self, table: str) -> list[bytes]:
        """Returns the other nodes' notes on any table, watched or not."""


class Peers(NamedTuple):
    """How a node hears from the other nodes of its store."""

    broker: Broker
    presence: SharedPresence


class Store(ABC):
    log: Log
    index: Index
    outbox: Outbox
    pointers: Pointers
    clock: Clock
    migration: Migration
    peers: Peers | None
    """None if only this process can write. Otherwise, any table in memory may be behind its log."""

    def has_expired(self, expires_at: int) -> bool:
        """Whether a table with this expiry counts as gone, though it may not have been freed yet."""
        return 0 < expires_at < self.clock.running_time() and self.migration.is_finished

    @abstractmethod
    def check(self) -> None:
        """Raises StoreError unless the store takes writes."""

    @abstractmethod
    def maintain(self) -> None:
        """Does the upkeep, which includes freeing expired tables. Call it about once a second."""

    @abstractmethod
    def close(self) -> None: ...
