"""Deals a round of Spoons: chooses the dealer, and shares out the cards (rules S1, S11, S15, S16)."""

from collections import Counter
from collections.abc import Collection, Sequence

import msgspec

from ...engine.declare.messages import Events
from ...engine.declare.refusals import invalid
from ...engine.declare.units import PlayerId
from ...engine.table.cards import DECK, RANK_OF, RANKS, Card
from ...engine.table.commands import Deal
from .events import Dealt
from .options import SpoonsOptions
from .shapes import SpoonsDeal
from .state import HAND_SIZE, SpoonsTable


def check_deal(given: Deal, options: SpoonsOptions, field: str) -> None:
    if unknown := given.keys() - SpoonsDeal.__struct_fields__:
        raise invalid(f"{field}.{min(unknown)}", "A deal of Spoons has `hands`, `stock` and `dealer`.")
    deal = msgspec.convert(given, SpoonsDeal)
    if deal.stock and not options.stock:
        raise invalid(f"{field}.stock", "This table has no stock. Name only `hands`, or set the option `stock`.")
    decks = options.deck_count(len(deal.hands))
    named = Counter(card for cards in (*deal.hands.values(), deal.stock) for card in cards)
    for card, copies in named.items():
        if copies > decks:
            raise invalid(field, f"{card} is named {copies} times, and there are {decks} of it. See `decks`.")


def deal(table: SpoonsTable) -> Events:
    number = table.rounds_dealt + 1
    stacked = table.stacked_deal(number, SpoonsDeal) or SpoonsDeal()
    players = [player.id for player in table.still_in()]
    dealer = stacked.dealer if stacked.dealer and stacked.dealer in players else _next_dealer(table)
    hands: dict[PlayerId, list[Card]] = {player: [] for player in players}
    stock = [] if table.options.cards == "table" else _share_out(table, number, stacked, hands)
    cards = SpoonsDeal({player: hand for player, hand in hands.items() if hand}, stock, dealer)
    yield Dealt(round=number, deal=cards, order=players, dealer=dealer, stock=len(stock), hand=hands)


def _next_dealer(table: SpoonsTable) -> PlayerId:
    order, last = list(table.players), table.round
    if last is None:
        first = 0
    elif last.result is None or last.result.loser is None:
        first = order.index(last.dealer)
    elif table.options.next_dealer == "loser":
        first = order.index(last.result.loser)
    else:
        first = order.index(last.dealer) + 1
    return next(player for player in order[first:] + order[:first] if not table.players[player].out)


def _share_out(table: SpoonsTable, number: int, stacked: SpoonsDeal, hands: dict[PlayerId, list[Card]]) -> list[Card]:
    """Deals cards into `hands`, and returns the remaining stock with its top card first."""
    options = table.options
    pack = DECK * options.deck_count(len(hands)) if options.stock else _one_rank_each(stacked, hands)
    unnamed = table.chance(f"deal {number}").shuffled(pack)

    def take(cards: list[Card]) -> list[Card]:
        taken = []
        for card in cards:
            if card in unnamed:  # A deal written for two decks may name more copies than this pack has.
                unnamed.remove(card)
                taken.append(card)
        return taken

    for player, hand in hands.items():
        hand += take(stacked.hands.get(player, []))
    stock = take(stacked.stock)
    for player in sorted(hands):  # By id, so that reordering the seats does not change anyone's cards (rule T5).
        while len(hands[player]) < HAND_SIZE:
            hands[player].append((unnamed or stock).pop())
    return stock + unnamed if options.stock else []


def _one_rank_each(stacked: SpoonsDeal, players: Collection[PlayerId]) -> Sequence[Card]:
    """Returns the pack for a game without a stock, which has one rank for each player.

    The ranks that a sandbox's stacked deal names are chosen first, then aces, kings and so on.
    """
    named = dict.fromkeys(RANK_OF[card] for player in players for card in stacked.hands.get(player, []))
    ranks = list(named | dict.fromkeys((RANKS[0], *RANKS[:0:-1])))[: max(len(players), len(named))]
    return [card for card in DECK if RANK_OF[card] in ranks]
