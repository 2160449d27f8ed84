"""The settings and services that all of a process's live tables share."""

import itertools
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...engine.game import Games
from ...engine.referee import Referee
from ...limits.policy import Limits
from ...schemas.commands import CommandReader
from ...settings import Settings
from ...store.base import Store
from ..alarms import Alarms
from ..faults import log_bug
from ..node_clock import NodeClock


def _entry_ids() -> Iterator[str]:
    return map((secrets.token_urlsafe(9) + "{:x}").format, itertools.count())


@dataclass(slots=True)
class Sightings:
    """When the people of one table were last online, as far as this node knows."""

    since: int
    """The time since which this node would have noticed anyone who came online."""
    last_seen: dict[str, int] = field(default_factory=dict)


@dataclass
class TableContext:
    settings: Settings
    games: Games
    store: Store
    limits: Limits
    clock: NodeClock
    entry_ids: Iterator[str] = field(default_factory=_entry_ids)
    sightings: dict[str, Sightings] = field(default_factory=dict)
    """The `Sightings` of each table, by its id.

    They are kept here because a table may be evicted from memory before its absent host has been offline for
    `host_claim_ms`, after which a player may take over.
    """

    def __post_init__(self) -> None:
        self.presence_alarms = Alarms(self.clock)
        self.commands = CommandReader(self.games, self.settings)
        self.referee = Referee(
            self.games,
            self.settings.max_round_events,
            self.settings.max_table_events,
            self.settings.match_wait_ms,
            max_name_length=self.settings.max_name_length,
            on_computer_bug=_log_computer_bug,
        )


def _log_computer_bug(error: Exception) -> None:
    log_bug("a computer's move", error)
