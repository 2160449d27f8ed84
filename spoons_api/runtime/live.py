"""One table in this process: it decides a batch of jobs, and tells its listeners once that is stored."""

import itertools
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import orjson

from ..engine.game import AnyGame
from ..engine.messages import Command, Event, Json
from ..engine.records import LANDMARKS
from ..engine.referee import OUTAGE_MS, Opening, Referee
from ..engine.refusal import Refusal
from ..engine.table import AnyTable
from ..settings import Settings
from ..store.base import Append, Entry, Store
from ..store.format import Receipt, Record, encode
from . import credentials
from .audience import Audience, Dismissal
from .ledger import NO_TOKEN, WITHDRAWALS, issued_to, take_snapshot
from .render import Update, ViewCache
from .replica import Replica

SNAPSHOT_EVERY_ENTRIES = 100
CLOSED_KEEP_MS = 10_000
"""Long enough for other nodes to read `table_closed`."""
RECONNECT_MS = 5000
"""How long a race that an outage broke off waits for a person, before the computers run it without them."""


@dataclass(frozen=True)
class Services:
    store: Store
    referee: Referee
    settings: Settings
    entry_ids: Iterator[str] = field(
        default_factory=lambda: map((secrets.token_urlsafe(9) + "{:x}").format, itertools.count())
    )


class NoSuchTable(Refusal):
    def __init__(self, table_id: str = "") -> None:
        super().__init__("no_such_table", "No table has this room code. Check it: it may have closed or expired.")
        self.table_id = table_id


class LiveTable(Replica):
    __slots__ = (
        "_commanded",
        "_held_until",
        "_record",
        "_services",
        "_tokens_of",
        "_views",
        "audience",
        "due",
        "known_tokens",
        "moves",
        "now",
    )

    def __init__(self, table_id: str, services: Services) -> None:
        super().__init__(table_id, services.store, services.referee.games)
        self._services = services
        self._views = ViewCache(services.settings.public_url or None)
        self.known_tokens: dict[str, str] = {}
        self._tokens_of = -1
        self._record = Record(0, {})
        self._commanded = False
        self._held_until = 0
        self.audience = Audience(services.settings)
        self.due: int | None = None
        """The next deadline's moment; 0 when it has to be worked out again."""
        self.moves = 0
        self.now = 0

    def discard(self) -> None:
        super().discard()
        self._tokens_of, self._held_until = -1, 0

    @property
    def open_table(self) -> AnyTable:
        table = self.table
        if table is None or table.closed or 0 < self.ledger.expires_at < self.now:
            raise NoSuchTable(self.id)
        return table

    @property
    def gone(self) -> bool:
        return self.table is None or self.table.closed or 0 < self.ledger.expires_at < self.now

    @property
    def game(self) -> AnyGame:
        return self.games[self.open_table.game]

    @property
    def unsaved_events(self) -> int:
        return len(self._record.events)

    def tokens(self) -> dict[str, str]:
        """Each token that works, and whose it is."""
        table = self.table
        if table is not None and self._tokens_of != table.revision:
            self.known_tokens = {
                credentials.token(table, name): who for name, who in credentials.holders(table).items()
            }
            self._tokens_of = table.revision
        return self.known_tokens

    def viewer(self, token: str | None) -> str | None:
        if self.gone:
            raise NoSuchTable(self.id)
        if token is None:
            return None
        viewer = self.tokens().get(token)
        if viewer is None:
            raise Refusal("bad_token", "This token does not work at this table. Ask the host for a new one, or join.")
        return viewer

    def refresh(self, news: list[Entry] | None = None) -> None:
        """Reads what others have appended, and passes it on."""
        events = self.catch_up(news)
        self.now, self.due = self.store.now(), 0
        if events is None and self.table is not None and self.audience:
            self._dismiss_withdrawn()
            self.audience.rewind(self.update())
        elif events:
            self.publish(events)

    def begin(self, now: int) -> None:
        table = self.table
        self._record = Record(table.public_seq, table.private_seq.copy()) if table else Record(0, {})
        self.now, self.moves, self._commanded = now, 0, False

    def tick(self, due_by: int) -> None:
        if self.due is not None and self.table is not None and self.due <= due_by:
            if self.now - self.table.time > OUTAGE_MS and self._race_was_broken_off(self.table):
                self.due = self._held_until = self._held_until or self.now + RECONNECT_MS
                if self.now < self._held_until:
                    return
            self._held_until, referee = 0, self._services.referee
            self.due = None if self.gone else referee.tick(self.table, due_by, self.now, self._record.events)

    def _race_was_broken_off(self, table: AnyTable) -> bool:
        """Where a race would be a secret, it is taken to be on: or the wait would give it away."""
        if table.manual_clock or not table.round_in_play:
            return False
        due = self._services.referee.next_deadline(table)
        may_be_on = table.current.race is not None or self.games[table.game].covered(table, None)
        return may_be_on and due is not None and self.now - due > OUTAGE_MS

    def open(self, request: Json, origin: str, key: str | None) -> tuple[Json | None, bool] | None:
        """The opener's seat and whether this is a repeat, or None if the room code is another table's."""
        command = Command("open", request)
        if self.table is not None:
            receipt = self._earlier(NO_TOKEN, key, command) if key and not self.gone else None
            return (receipt.result, True) if receipt else None
        opening = Opening(self.id, secrets.token_hex(32), secrets.token_hex(32), origin)
        self.table = self._services.referee.open(opening, request, self.now, self._record.events)
        seat = {"player": "p1", "token_serial": self.table.players["p1"].token_serial} if "name" in request else None
        self._accept(NO_TOKEN, key, command, seat)
        return seat, False

    def execute(self, command: Command, key: str | None) -> tuple[Any, bool]:
        """The result, and whether it is that of an earlier command with the same key."""
        table = self.open_table
        if self._held_until:
            self._held_until, self.due = self.now, 0
            self.tick(command.arrived)
        holder = credentials.holder(table, command.caller) if key and command.caller else NO_TOKEN
        if key and (receipt := self._earlier(holder, key, command)):
            return receipt.result, True
        result = self._services.referee.execute(table, command, self.now, self._record.events)
        self.moves += command.name in self.games[table.game].moves
        self._accept(holder, key, command, result)
        return result, False

    def _earlier(self, holder: str, key: str, command: Command) -> Receipt | None:
        receipt = self.ledger.receipts.get(holder, {}).get(credentials.digest(key.encode()))
        if receipt is None or (holder == NO_TOKEN and issued_to(receipt) not in credentials.holders(self.open_table)):
            return None
        if receipt.command != _fingerprint(command):
            raise Refusal("key_reused", "This idempotency key was used for another command. Make a new key for each.")
        return receipt

    def _accept(self, holder: str, key: str | None, command: Command, result: Any) -> None:
        self._commanded, self.due = True, 0
        if key:
            receipt = Receipt(holder, credentials.digest(key.encode()), _fingerprint(command), result)
            self.ledger.file(receipt)
            self._record.receipts.append(receipt)

    def seal(self) -> Append | None:
        """The append that would store all that has been decided since `begin`."""
        record, table, ledger = self._record, self.table, self.ledger
        if table is None or not (record.events or self._commanded):
            return None
        record.expires_at = self._new_expiry(table)
        if not (record.events or record.receipts or record.expires_at):
            return None
        entry = Entry(self.head.position + 1, next(self._services.entry_ids), encode(record))
        ledger.enter(entry.position, entry.id, record, table)
        append = Append(self.id, self.head, entry, ledger.expires_at, record.expires_at is not None)
        for event in record.events:
            append.landmark |= event.type in LANDMARKS
        if append.landmark or entry.position - self.snapshot_position >= SNAPSHOT_EVERY_ENTRIES:
            append.snapshot = take_snapshot(ledger, table, self.games)
        return append

    def _new_expiry(self, table: AnyTable) -> int | None:
        if table.closed:
            return self.now + CLOSED_KEEP_MS
        settings, finished = self._services.settings, table.status == "finished"
        if not (self._commanded or finished):
            return None
        keep_ms = 1000 * (settings.keep_finished_seconds if finished else settings.keep_seconds)
        slack = keep_ms // 1000  # So that most moves need not write a new expiry.
        return None if 0 <= self.ledger.expires_at - self.now - keep_ms <= slack else self.now + keep_ms + slack

    def stored(self, append: Append) -> Update:
        assert append.entry is not None
        self.advance(append.entry)
        self.follows = False
        if append.snapshot:
            self.snapshot_position = append.entry.position
        events, self._record.events = self._record.events, []
        return self.publish(events)

    def update(self, events: list[Event] | None = None) -> Update:
        table = self.table
        assert table is not None
        return Update(table, self.games[table.game], self._views, table.now(self.now), events or [])

    def publish(self, events: list[Event]) -> Update:
        update = self.update(events)
        for event in events:
            if event.type in WITHDRAWALS:
                self._dismiss_withdrawn()
        self.audience.tell(update)
        return update

    def _dismiss_withdrawn(self) -> None:
        tokens = self.tokens()
        self.audience.dismiss(Dismissal.TOKEN_WITHDRAWN, lambda one: one.token is not None and one.token not in tokens)


def _fingerprint(command: Command) -> str:
    return credentials.digest(orjson.dumps((command.name, command.args), option=orjson.OPT_SORT_KEYS))
