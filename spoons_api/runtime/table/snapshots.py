"""A table's state as of one entry of its log, and snapshots of that state, which let a load skip most of the log."""

from dataclasses import dataclass, field
from functools import cache
from typing import Generic, NamedTuple
from zlib import crc32

import msgspec

from ...engine.declare.units import GameName
from ...engine.game import Game, Games
from ...engine.table.events import RoundDealt
from ...engine.table.state import Options_co, Round_co, Score_co, Table
from ...store.base import Entry
from ...store.record import Record
from .receipts import Receipts, digest

SNAPSHOT_REVISION = 1
"""Increase this when a field of `TableState` changes its meaning. Other changes are detected automatically."""


class PastGame(NamedTuple):
    """The place in the log of an earlier game at this table, one that was followed by a rematch."""

    last_round: int
    last_seq: int
    ended_in: int
    """The position of the entry that holds the rematch."""
    recorded_in: int = 0
    """The position of the entry that holds the game's summary, or 0 until the summary is stored."""


@dataclass(slots=True)
class TableState(Generic[Options_co, Round_co, Score_co]):
    table: Table[Options_co, Round_co, Score_co]
    receipts: Receipts = field(default_factory=Receipts)
    position: int = 0
    entry_id: str = ""
    revision: int = 0
    """The value of `table.revision` at `position`. If the two differ, more than a routine move has happened since."""
    expires_at: int = 0
    kept_until: int = 0
    games: list[PastGame] = field(default_factory=list)
    round_starts: list[int] = field(default_factory=lambda: [1])
    """The log positions at which the previous round and the current round begin."""
    listing: str = field(default="", compare=False)
    """A digest of how lists of tables show this table at this revision, or empty if not yet computed."""
    listing_before: str = field(default="", compare=False)

    def reach(self, entry: Entry, record: Record) -> None:
        """Records that the state now includes this entry. The caller has already applied its events and receipts."""
        self.position, self.entry_id = entry.position, entry.id
        if record.expires_at is not None:
            self.expires_at, self.kept_until = record.expires_at, record.kept_until or 0
        if self.table.past_games:
            self._index_games(entry, record)
        if self.revision != self.table.revision:
            self.revision = self.table.revision
            self.listing_before, self.listing = self.listing, ""
            self.receipts.forget_withdrawn(self.table)
            for event in record.events:
                if event.type == RoundDealt.type and event.shown["round"] != 1:
                    self.round_starts = [self.round_starts[-1], entry.position]

    def _index_games(self, entry: Entry, record: Record) -> None:
        unrecorded = self.table.past_games
        for number in range(len(self.games) + 1, self.table.game_number):
            self.games.append(PastGame(unrecorded[number].last_round, unrecorded[number].last_seq, entry.position))
        for summary in record.games:
            self.games[summary.number - 1] = self.games[summary.number - 1]._replace(recorded_in=entry.position)
            del unrecorded[summary.number]


def _without_prose(schema: object) -> object:
    """Strips a JSON schema of its descriptions, so that rewording a docstring does not invalidate snapshots."""
    if isinstance(schema, list):
        return [*map(_without_prose, schema)]
    if not isinstance(schema, dict):
        return schema
    return {
        name: _without_prose(part) for name, part in schema.items() if not (name == "description" and type(part) is str)
    }


@cache
def _codec(game: Game) -> tuple[str, msgspec.json.Decoder[TableState]]:
    shape = TableState[game.types.options, game.types.round, game.types.score]  # type: ignore[name-defined]
    outline = msgspec.json.schema(shape, schema_hook=lambda anything: {"title": "anything"})
    return digest(msgspec.json.encode([SNAPSHOT_REVISION, _without_prose(outline)])), msgspec.json.Decoder(shape)


def take_snapshot(state: TableState, games: Games) -> bytes:
    version, _ = _codec(games[state.table.game])
    body = msgspec.json.encode(state)
    return f"{state.table.game} {version} {crc32(body)} ".encode() + body


def restore_snapshot(snapshot: bytes | None, games: Games) -> TableState | None:
    """Decodes a snapshot.

    Returns None if it is missing, damaged or of another schema, so that the log is read instead.
    """
    try:
        game, version, checksum, body = (snapshot or b"").split(b" ", 3)
        expected, decoder = _codec(games[GameName(game.decode())])
        return decoder.decode(body) if version.decode() == expected and int(checksum) == crc32(body) else None
    except (ValueError, KeyError, TypeError):
        return None
