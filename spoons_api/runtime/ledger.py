"""What the runtime keeps about a table beside its game state, and the snapshot of both."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from zlib import crc32

import msgspec

from ..engine.game import AnyGame
from ..engine.messages import HOST
from ..engine.table import AnyTable, Table
from ..store.format import Receipt, Record
from .credentials import digest, holders, seat_holder

KEYS_PER_CALLER = 64
NO_TOKEN = ""
WITHDRAWALS = ("player_left", "token_replaced")
"""The events after which a token no longer works."""

SNAPSHOT_REVISION = 1
"""Raise it when a field of the state changes its meaning. A change of shape is noticed without that."""


@dataclass(slots=True)
class Ledger:
    position: int = 0
    entry_id: str = ""
    expires_at: int = 0
    round_starts: list[int] = field(default_factory=lambda: [1])
    """Where the current round and the one before begin in the log."""
    receipts: dict[str, dict[str, Receipt]] = field(default_factory=dict)

    def file(self, receipt: Receipt) -> None:
        filed = self.receipts.setdefault(receipt.holder, {})
        filed[receipt.key] = receipt
        if len(filed) > KEYS_PER_CALLER:
            del filed[next(iter(filed))]

    def enter(self, position: int, entry_id: str, record: Record, table: AnyTable) -> None:
        """Takes in an entry whose events have been applied to `table`, and whose receipts filed."""
        self.position, self.entry_id = position, entry_id
        if record.expires_at is not None:
            self.expires_at = record.expires_at
        for event in record.events:
            if event.type == "round_dealt" and event.shown["round"] > 1:
                self.round_starts = [self.round_starts[-1], position]
            elif event.type in WITHDRAWALS:
                self.forget_withdrawn(table)

    def forget_withdrawn(self, table: AnyTable) -> None:
        working = holders(table)
        joins = self.receipts.get(NO_TOKEN, {})
        self.receipts = {name: filed for name, filed in self.receipts.items() if name in working}
        self.receipts[NO_TOKEN] = {key: receipt for key, receipt in joins.items() if issued_to(receipt) in working}


def issued_to(receipt: Receipt) -> str:
    """The holder of the token that a command without one was answered with."""
    return seat_holder(receipt.result) if receipt.result else HOST


@cache
def _codec(game: AnyGame) -> tuple[str, msgspec.json.Decoder[Any]]:
    shape = tuple[Ledger, Table[game.round_type]]  # type: ignore[name-defined]
    return digest(msgspec.json.encode([SNAPSHOT_REVISION, msgspec.json.schema(shape)])), msgspec.json.Decoder(shape)


def take_snapshot(ledger: Ledger, table: AnyTable, games: Mapping[str, AnyGame]) -> bytes:
    version, _ = _codec(games[table.game])
    body = msgspec.json.encode((ledger, table))
    return f"{table.game} {version} {crc32(body)} ".encode() + body


def restore_snapshot(snapshot: bytes | None, games: Mapping[str, AnyGame]) -> tuple[Ledger, AnyTable] | None:
    """None if it is missing, damaged or another version's: the log then says the same, more slowly."""
    try:
        game, version, checksum, body = (snapshot or b"").split(b" ", 3)
        expected, decoder = _codec(games[game.decode()])
        return decoder.decode(body) if version.decode() == expected and int(checksum) == crc32(body) else None
    except (ValueError, KeyError, TypeError, msgspec.DecodeError):
        return None
