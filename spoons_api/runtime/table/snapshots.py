"""All that follows from a table's log up to some entry, and a cached copy of it from which a load can begin."""

from dataclasses import dataclass, field
from functools import cache
from typing import Generic
from zlib import crc32

import msgspec

from ...engine.declare.units import GameName
from ...engine.game import Game, Games
from ...engine.table.events import RoundDealt
from ...engine.table.state import Options_co, Round_co, Score_co, Table
from ...store.base import Entry
from ...store.format import Record
from .receipts import Receipts, digest

SNAPSHOT_REVISION = 1
"""Raise it when a field of the state changes its meaning. A change of shape is noticed without that."""


@dataclass(slots=True)
class TableState(Generic[Options_co, Round_co, Score_co]):
    table: Table[Options_co, Round_co, Score_co]
    receipts: Receipts = field(default_factory=Receipts)
    position: int = 0
    entry_id: str = ""
    revision: int = 0
    """The table's, at that entry."""
    expires_at: int = 0
    round_starts: list[int] = field(default_factory=lambda: [1])
    """Where the round before and the current round begin in the log."""
    listing: str = field(default="", compare=False)
    """A digest of how the table is listed at this revision, if that is known."""
    listing_before: str = field(default="", compare=False)

    def reach(self, entry: Entry, record: Record) -> None:
        """Moves on to an entry whose events have been applied to the table, and whose receipts filed."""
        self.position, self.entry_id = entry.position, entry.id
        if record.expires_at is not None:
            self.expires_at = record.expires_at
        if self.revision != self.table.revision:
            self.revision = self.table.revision
            self.listing_before, self.listing = self.listing, ""
            self.receipts.forget_withdrawn(self.table)
            for event in record.events:
                if event.type == RoundDealt.type and event.shown["round"] != 1:
                    self.round_starts = [self.round_starts[-1], entry.position]


@cache
def _codec(game: Game) -> tuple[str, msgspec.json.Decoder[TableState]]:
    shape = TableState[game.types.options, game.types.round, game.types.score]  # type: ignore[name-defined]
    outline = msgspec.json.schema(shape, schema_hook=lambda anything: {"title": "anything"})
    return digest(msgspec.json.encode([SNAPSHOT_REVISION, outline])), msgspec.json.Decoder(shape)


def take_snapshot(state: TableState, games: Games) -> bytes:
    version, _ = _codec(games[state.table.game])
    body = msgspec.json.encode(state)
    return f"{state.table.game} {version} {crc32(body)} ".encode() + body


def restore_snapshot(snapshot: bytes | None, games: Games) -> TableState | None:
    """None if it is missing, damaged or another version's: the log then says the same, more slowly."""
    try:
        game, version, checksum, body = (snapshot or b"").split(b" ", 3)
        expected, decoder = _codec(games[GameName(game.decode())])
        return decoder.decode(body) if version.decode() == expected and int(checksum) == crc32(body) else None
    except (ValueError, KeyError, TypeError):
        return None
