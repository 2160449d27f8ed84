"""Applies the events of Spit to a round."""

from itertools import accumulate, pairwise

from ...engine.declare.fields import by_message
from ...engine.evolvers.rounds import enter_race
from ...engine.table.cards import Card
from ...engine.table.state import Race
from . import events
from .state import Side, SpitRound, SpitTable


def _laid_out(cards: list[Card], piles: list[int]) -> Side:
    slots = [cards[first:last] for first, last in pairwise(accumulate(piles, initial=0))]
    spit = cards[sum(piles) :][::-1]
    return Side(slots, [max(size - 1, 0) for size in piles], spit, [], cards[:], dealt_spit=bool(spit))


def _dealt(table: SpitTable, event: events.Dealt) -> None:
    sides = {player: _laid_out(cards, event.piles[player]) for player, cards in event.deal.cards.items()}
    table.round = SpitRound(number=event.round, sides=sides)


def _card_played(table: SpitTable, event: events.CardPlayed) -> None:
    sides = table.current.sides
    side = sides[event.player]
    sides[event.centre].centre.append(side.take_top(event.slot))
    side.moves += 1
    table.players[event.player].paced_at = event.at


def _card_slid(table: SpitTable, event: events.CardSlid) -> None:
    side = table.current.sides[event.player]
    side.slots[event.to - 1].append(side.take_top(event.source))
    side.moves += 1
    table.players[event.player].paced_at = event.at


def _spit_called(table: SpitTable, event: events.SpitCalled) -> None:
    table.current.spit_at = table.play_time(event.spit_at)


def _spit_called_off(table: SpitTable, event: events.SpitCalledOff) -> None:
    table.current.spit_at = None


def _cards_spat(table: SpitTable, event: events.CardsSpat) -> None:
    table.current.spit_at = None
    for player in event.cards:
        side = table.current.sides[player]
        side.centre.append(side.spit.pop())


def _slap_opened(table: SpitTable, event: events.SlapOpened) -> None:
    table.current.race = Race(table.clock)


def _slap_queued(table: SpitTable, event: events.SlapQueued) -> None:
    enter_race(table, event)


def _ended(table: SpitTable, event: events.Ended) -> None:
    table.current.held, table.current.spit_at = event.held, None


EVOLVERS = by_message(
    _dealt, _card_played, _card_slid, _spit_called, _spit_called_off, _cards_spat, _slap_opened, _slap_queued, _ended
)
