"""Applies the events of Spit to a round."""

from collections.abc import Callable

from ..messages import Event
from ..race import press_queued
from ..table import Race
from .state import SpitRound, SpitTable, lay_out


def _round_dealt(table: SpitTable, event: Event) -> None:
    sides = {player: lay_out(cards) for player, cards in event.note("deal")["cards"].items()}
    table.round = SpitRound(number=event.shown["round"], sides=sides)


def _card_played(table: SpitTable, event: Event) -> None:
    sides, move = table.current.sides, event.shown
    side = sides[move["player"]]
    sides[move["centre"]].centre.append(side.slots[move["slot"] - 1].pop())
    side.moves += 1


def _card_slid(table: SpitTable, event: Event) -> None:
    side = table.current.sides[event.shown["player"]]
    side.slots[event.shown["to"] - 1].append(side.slots[event.shown["from"] - 1].pop())
    side.moves += 1


def _spit_called(table: SpitTable, event: Event) -> None:
    table.current.spit_at = event.shown["spit_at"] - table.clock_offset


def _spit_called_off(table: SpitTable, event: Event) -> None:
    table.current.spit_at = None


def _cards_spat(table: SpitTable, event: Event) -> None:
    table.current.spit_at = None
    for player in event.shown["cards"]:
        side = table.current.sides[player]
        side.centre.append(side.spit.pop())


def _slap_opened(table: SpitTable, event: Event) -> None:
    table.current.race = Race(table.clock)


def _round_ended(table: SpitTable, event: Event) -> None:
    table.current.held, table.current.spit_at = event.note("held"), None


EVOLVERS: dict[str, Callable[[SpitTable, Event], None]] = {
    "round_dealt": _round_dealt,
    "card_played": _card_played,
    "card_slid": _card_slid,
    "spit_called": _spit_called,
    "spit_called_off": _spit_called_off,
    "cards_spat": _cards_spat,
    "slap_opened": _slap_opened,
    "slap_queued": press_queued,
    "round_ended": _round_ended,
}
