"""Sharing out the cards for a round of Spit (X1, X7)."""

from ..cards import DECK
from ..messages import Event, Events, Json
from ..refusal import invalid
from .playing import after_change
from .state import SpitTable


def check_deal(deal: Json, field: str) -> None:
    if unknown := deal.keys() - {"cards"}:
        raise invalid(f"{field}.{min(unknown)}", "A deal of Spit has only `cards`.")
    shares = deal.get("cards", {}).values()
    if len(shares) != 2 or not all(shares):
        raise invalid(f"{field}.cards", "Give each of two players at least one card.")
    named = [card for share in shares for card in share]
    if sorted(named) != sorted(DECK):
        wrong = [f"{card} {named.count(card)} times" for card in DECK if named.count(card) != 1]
        raise invalid(f"{field}.cards", f"Name each of the 52 cards once, not {', '.join(wrong[:5])}.")


def deal(table: SpitTable) -> Events:
    number = table.rounds_dealt + 1
    players = sorted(table.players)
    chance = table.chance(f"deal {number}")
    if stacked := table.stacked_deal(number):
        cards = stacked["cards"]
        if sorted(cards) != players:
            cards = dict(zip(table.players, cards.values(), strict=True))
    elif table.round and table.round.held:
        cards = {player: chance.shuffled(sorted(table.round.held[player])) for player in players}
    else:
        deck = chance.shuffled(DECK)
        cards = {players[0]: deck[::2], players[1]: deck[1::2]}
    in_seat_order = {player: cards[player] for player in table.players}
    yield Event("round_dealt", {"round": number}, hidden={"deal": {"cards": in_seat_order}})
    yield from after_change(table)
