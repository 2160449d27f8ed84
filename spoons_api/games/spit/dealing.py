"""Deals a round of Spit (rules X1, X7)."""

import msgspec

from ...engine.declare.messages import Events
from ...engine.declare.refusals import invalid
from ...engine.table.cards import DECK
from ...engine.table.commands import Deal
from .events import Dealt
from .playing import after_change
from .shapes import SLOTS, SpitDeal
from .state import SpitTable


def check_deal(given: Deal, field: str) -> None:
    if unknown := given.keys() - SpitDeal.__struct_fields__:
        raise invalid(f"{field}.{min(unknown)}", "A deal of Spit has only `cards`.")
    shares = msgspec.convert(given, SpitDeal).cards.values()
    if len(shares) != 2 or not all(shares):
        raise invalid(f"{field}.cards", "Give each of two players at least one card.")
    named = [card for share in shares for card in share]
    if sorted(named) != sorted(DECK):
        wrong = [f"{card} {named.count(card)} times" for card in DECK if named.count(card) != 1]
        raise invalid(f"{field}.cards", f"Name each of the 52 cards once, not {', '.join(wrong[:5])}.")


def deal(table: SpitTable) -> Events:
    number = table.rounds_dealt + 1
    seats = [player.id for player in table.still_in()]
    players = sorted(seats)
    chance = table.chance(f"deal {number}")
    if stacked := table.stacked_deal(number, SpitDeal):
        cards = stacked.cards
        if sorted(cards) != players:
            cards = dict(zip(seats, cards.values(), strict=True))
    elif table.round and table.round.held:
        cards = {player: chance.shuffled(sorted(table.round.held[player])) for player in players}
    else:
        deck = chance.shuffled(DECK)
        cards = {players[0]: deck[::2], players[1]: deck[1::2]}
    in_seat_order = {player: cards[player] for player in seats}
    yield Dealt(number, SpitDeal(in_seat_order), {player: _piles(len(share)) for player, share in cards.items()})
    yield from after_change(table)


def _piles(cards: int) -> list[int]:
    """Returns how many cards are dealt to each of a player's five slots: 1, 2 and so on, or 0 once too few remain.

    The cards left over become the spit pile (rule X1).
    """
    return [size if size * (size + 1) // 2 <= cards else 0 for size in range(1, SLOTS + 1)]
