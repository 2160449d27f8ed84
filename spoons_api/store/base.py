"""The interfaces that make up a store. A store keeps logs of opaque entries, and knows nothing of games.

`Store`, at the end of this file, lists the interfaces. Each has one test suite in `tests/store`, which runs against
every implementation. Here a "table" is a game table, and a "node" is one server process.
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
    """The entry's number in its log. Positions start at 1 and have no gaps."""
    id: str
    body: bytes


NO_ENTRY = Entry(0, "", b"")


class Listing(NamedTuple):
    """How a table appears in the lists of tables (see `Index`)."""

    lists: tuple[str, ...]
    """The names of the lists that the table is on. A name has no spaces."""
    rank: int
    """The sort order, highest first. A table's rank must never change, or paging could skip or repeat the table."""
    body: bytes

    def sort_key(self, table: str) -> str:
        """Returns the table's sort key. The last key on a page is also the cursor for the next page."""
        return f"{self.rank:015d}{table}"


class Append(Struct, gc=False):
    """A conditional write of one entry, with everything that is stored atomically beside the entry."""

    table: str
    after: Entry
    """The append succeeds only if the log still ends with this entry."""
    entry: Entry | None
    """The entry to store. With None, the append is a "head check": it only tests whether the log ends with `after`."""
    expires_at: int = 0
    """When the table expires, in `Clock.running_time`."""
    renews: bool = False
    """Whether `expires_at` has changed since the table's last append. It must be True for the first entry."""
    indexed: bool = False
    """Whether `Log.indexed` should return this entry. This is unrelated to `Index`, which lists tables."""
    snapshot: bytes | None = None
    listing: Listing | None = None
    """Replaces the table's listing in the lists of tables (see `Index`)."""
    messages: Sequence[bytes] = ()
    """Webhook messages for the outbox, which are stored if, and only if, the entry is."""

    @property
    def is_bare(self) -> bool:
        """Whether the append stores only its entry, unindexed, with no new expiry, snapshot, listing or message."""
        return not (self.renews or self.indexed or self.snapshot or self.listing or self.messages)


@dataclass(frozen=True, slots=True)
class Overtaken:
    """The result of an append that lost a conflict. `by` holds the entries that follow the append's `after`."""

    by: list[Entry]


AppendResult = bool | Overtaken
"""True means stored, or for a head check, up to date. Overtaken means that the caller can catch up and retry.

False means that the caller must reload the log: `after` is not in it, or is over `MAX_OVERTAKEN` entries behind.
"""

MAX_OVERTAKEN = 100


Appended = Callable[[list[Append], list[AppendResult | StoreError]], None]


def failed(appends: list[Append], error: Exception) -> list[AppendResult | StoreError]:
    """Returns a StoreError for each append. Any exception is converted, so that a bug leaves no table waiting."""
    result = error if isinstance(error, StoreError) else StoreError(f"{type(error).__name__} in an append")
    return [result] * len(appends)


class Log(ABC):
    """Each table's entries, and its latest snapshot."""

    @abstractmethod
    def append(self, appends: list[Append]) -> list[AppendResult | StoreError]:
        """Stores the appends, and returns a result for each. Repeating an append is safe.

        An append whose result is an error may or may not have been stored.
        """

    @abstractmethod
    def submit(self, appends: list[Append], done: Appended) -> None:
        """Like `append`, but passes the results to `done`, which may be called before or after this method returns.

        Each append is reported exactly once. A Redis cluster calls `done` separately for each shard's appends.
        `done` may run as a callback of the event loop, so it must never wait.
        """

    @abstractmethod
    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]: ...

    @abstractmethod
    def indexed(self, table: str, first: int = 1, last: int | None = None) -> list[Entry]:
        """Returns the entries in this range that were appended with `Append.indexed`, without reading the others."""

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
    """Named lists of tables, such as the public list. A table is removed from every list when it expires."""

    @abstractmethod
    def page(self, name: str, limit: int, cursor: str | None = None) -> Page:
        """Returns one page of a list. The cost does not depend on the list's length."""


class Claim(NamedTuple):
    """A lease on a table's oldest undelivered webhook message.

    None of that table's messages can be claimed until this message is removed or postponed, or the lease ends.
    """

    table: str
    message: bytes
    failures: int
    lease: str


class Outbox(ABC):
    """A queue of undelivered webhook messages for each table. Messages are kept even after their table is deleted."""

    on_message: Callable[[], None] | None = None
    """Called when this process stores a message. Retries and other nodes' messages are found by polling `claim`."""

    @abstractmethod
    def claim(self, limit: int, lease_ms: int) -> list[Claim]: ...

    @abstractmethod
    def remove(self, claim: Claim) -> None: ...

    @abstractmethod
    def postpone(self, claim: Claim, ms: int) -> None:
        """Records a failed delivery, and delays all of the table's messages by `ms`."""


class Pointers(ABC):
    """Expiring names that each point to a table. The matchmaker uses them to find the match that is taking players."""

    @abstractmethod
    def read(self, name: str) -> str | None: ...

    @abstractmethod
    def point(self, name: str, table: str, keep_ms: int, instead_of: str | None = None) -> str:
        """Sets the name to `table` if the name is unset or equals `instead_of`. Returns the name's value afterwards."""


class Migration(ABC):
    """A one-time pass over the tables of a store that an earlier release wrote."""

    is_finished: bool
    """Whether the migration is known to be complete. Until then no table expires, as its stored expiry may be stale."""

    @abstractmethod
    def tables(self) -> Iterator[list[str]]:
        """Yields the ids of all tables in small batches, possibly with repeats. Yields nothing once finished."""

    @abstractmethod
    def finish(self) -> None:
        """Records that every table has been migrated."""


class Broker(ABC):
    """Notifies this node when another node appends to a watched table."""

    on_change: Callable[[str, int | None], None] | None = None
    """Called with a table's id and its new last position, or None if that is unknown. Notifications can be lost."""

    @abstractmethod
    def watch(self, table: str) -> None: ...

    @abstractmethod
    def unwatch(self, table: str) -> None: ...


class SharedPresence(ABC):
    """Shares presence between nodes: who is connected to each table.

    For each table that it watches, a node posts one small "note" that lists that node's connections. Notes are not
    part of the log, and expire within 20 s after their node dies.
    """

    on_notes: Callable[[str, list[bytes]], None] | None = None
    """Called with a watched table's id and the other nodes' presence notes, whenever those notes change or expire."""

    @abstractmethod
    def post(self, table: str, note: bytes) -> None:
        """Sets this node's presence note for a table. The note is sent in the background, so this call never fails."""

    @abstractmethod
    def withdraw(self, table: str) -> None: ...

    @abstractmethod
    def read(self, table: str) -> list[bytes]:
        """Returns the other nodes' presence notes for a table, whether or not this node watches the table."""


class Peers(NamedTuple):
    """The parts of a store through which nodes notify each other."""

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
    """None if this process is the store's only writer. With other writers, a table in memory may lag behind its log."""

    def has_expired(self, expires_at: int) -> bool:
        """Whether a table with this expiry must be treated as gone, even if its data has not been deleted yet."""
        return 0 < expires_at < self.clock.running_time() and self.migration.is_finished

    @abstractmethod
    def check(self) -> None:
        """Raises StoreError unless the store takes writes."""

    @abstractmethod
    def maintain(self) -> None:
        """Does background work, such as deleting expired tables. Call it about once a second."""

    @abstractmethod
    def close(self) -> None: ...
