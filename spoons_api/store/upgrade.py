"""Converts entries of earlier formats to the current one, so that no other module needs to know the old formats.

Entries of formats 1 and 2 both carry the number 1, and differ only in that format 2 has more kinds of event. No
conversion is needed for a removed field, which decoding ignores, or for a new hidden field with a default.
"""

from collections.abc import Callable, Mapping
from typing import cast

from ..engine.declare.logged import LoggedEvent
from .record import ANY_COMMAND, Record

_SPIT_PILES = ((1, 1), (2, 3), (3, 6), (4, 10), (5, 15))
"""For each of Spit's piles in the first release: its size, and the fewest cards that a player needed to fill it."""


def _round_dealt(event: LoggedEvent) -> None:
    """Adds the sizes of Spit's piles, which the first release did not store."""
    hidden = event.hidden or {}
    shares = cast(Mapping[str, Mapping[str, list[str]]], hidden["deal"]).get("cards")
    if shares and "piles" not in hidden:
        hidden["piles"] = {
            player: [size if len(cards) >= needed else 0 for size, needed in _SPIT_PILES]
            for player, cards in shares.items()
        }


_UPGRADES: Mapping[str, Callable[[LoggedEvent], None]] = {
    "round_dealt": _round_dealt,
    "player_changed": lambda event: event.shown.update(sitting_out=False, host=False),
    "game_over": lambda event: event.shown.update(results=[]),
}


def from_format_1(record: Record) -> Record:
    for event in record.events:
        if upgrade := _UPGRADES.get(event.type):
            upgrade(event)
    for receipt in record.receipts:
        receipt.command = ANY_COMMAND  # Earlier releases hashed commands differently.
    record.kept_until = record.expires_at
    return record
