"""Who deals, and who gets which cards (S1, S11)."""

from collections import Counter

from ..cards import DECK
from ..messages import Event, Events, Json
from ..refusal import invalid
from .options import deck_count, real_cards
from .state import HAND_SIZE, SpoonsTable


def check_deal(deal: Json, options: Json, field: str) -> None:
    if unknown := deal.keys() - {"hands", "stock", "dealer"}:
        raise invalid(f"{field}.{min(unknown)}", "A deal of Spoons has `hands`, `stock` and `dealer`.")
    hands = deal.get("hands", {})
    decks = deck_count(options, len(hands))
    named = Counter(card for cards in (*hands.values(), deal.get("stock", ())) for card in cards)
    for card, copies in named.items():
        if copies > decks:
            raise invalid(field, f"{card} is named {copies} times, and there are {decks} of it. See `decks`.")


def deal(table: SpoonsTable) -> Events:
    number = table.rounds_dealt + 1
    stacked = table.stacked_deal(number) or {}
    players = [player.id for player in table.still_in()]
    dealer = stacked["dealer"] if stacked.get("dealer") in players else _next_dealer(table)
    hands: dict[str, list[str]] = {player: [] for player in players}
    stock: list[str] = []
    if not real_cards(table.options):
        stock = _share_out(table, number, stacked, hands)
    dealt = {player: hand for player, hand in hands.items() if hand}
    yield Event(
        "round_dealt",
        {"round": number, "dealer": dealer, "stock": len(stock)},
        own={player: {"hand": hand} for player, hand in hands.items()},
        hidden={"order": players, "deal": {"hands": dealt, "stock": stock, "dealer": dealer}},
    )


def _next_dealer(table: SpoonsTable) -> str:
    order = list(table.players)
    first = 0
    if table.round is not None:
        letter_taken = table.round.result is not None and table.round.result["loser"] is not None
        first = order.index(table.round.dealer) + letter_taken
    return next(player for player in order[first:] + order[:first] if not table.players[player].out)


def _share_out(table: SpoonsTable, number: int, stacked: Json, hands: dict[str, list[str]]) -> list[str]:
    """Fills `hands` and returns the stock, top first."""
    unnamed = table.chance(f"deal {number}").shuffled(DECK * deck_count(table.options, len(hands)))

    def take(cards: list[str]) -> list[str]:
        taken = []
        for card in cards:
            if card in unnamed:  # A deal for twelve, played by fewer, names cards of a second deck.
                unnamed.remove(card)
                taken.append(card)
        return taken

    for player, hand in hands.items():
        hand += take(stacked.get("hands", {}).get(player, []))
    stock = take(stacked.get("stock", []))
    for player in sorted(hands):  # Not in seat order: a deal depends only on who is in (T5).
        while len(hands[player]) < HAND_SIZE:
            hands[player].append((unnamed or stock).pop())
    return stock + unnamed
