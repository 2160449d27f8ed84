"""Reads the entries of earlier releases as today's, so that nothing else needs to know their forms.

Formats 1 and 2 both call themselves format 1, and differ only in that 2 has more kinds of event. A field that has been
dropped needs nothing here, since unknown fields are ignored, and nor does a new hidden field with a default.
"""

from collections.abc import Callable, Mapping
from typing import cast

from ..engine.declare.logged import LoggedEvent
from .record import ANY_COMMAND, Record

_SPIT_PILES = ((1, 1), (2, 3), (3, 6), (4, 10), (5, 15))
"""Each pile that the first release laid out, with the cards that a player needed to get it."""


def _round_dealt(event: LoggedEvent) -> None:
    hidden = event.hidden or {}
    shares = cast(Mapping[str, Mapping[str, list[str]]], hidden["deal"]).get("cards")
    if shares and "piles" not in hidden:
        hidden["piles"] = {
            player: [size if len(cards) >= needed else 0 for size, needed in _SPIT_PILES]
            for player, cards in shares.items()
        }


def _result_corrected(event: LoggedEvent) -> None:
    """No correction of the first release needed more of the word than its own letters show."""
    hidden = event.hidden or {}
    hidden.setdefault("word", max(cast(Mapping[str, str], hidden["letters"]).values(), key=len))


_UPGRADES: Mapping[str, Callable[[LoggedEvent], None]] = {
    "round_dealt": _round_dealt,
    "result_corrected": _result_corrected,
    "player_changed": lambda event: event.shown.update(sitting_out=False, host=False),
    "game_over": lambda event: event.shown.update(results=[]),
}


def from_format_1(record: Record) -> Record:
    for event in record.events:
        if upgrade := _UPGRADES.get(event.type):
            upgrade(event)
    for receipt in record.receipts:
        receipt.command = ANY_COMMAND  # Commands were digested in another way.
    record.kept_until = record.expires_at
    return record
