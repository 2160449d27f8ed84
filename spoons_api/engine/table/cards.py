"""Playing cards, as the strings that go on the wire: rank then suit."""

from typing import NewType

Card = NewType("Card", str)

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
RANK_OF = {card: card[:-1] for card in DECK}
HEIGHT_OF = {card: RANKS.index(rank) for card, rank in RANK_OF.items()}

# Phone keyboards add a variation selector after a suit symbol.
_SUIT_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def parse_card(text: str) -> Card:
    """Parses a card as a person might type it, such as `9h`, `TD` or `10♦`, or raises ValueError."""
    card = text.strip().translate(_SUIT_SYMBOLS).upper()
    if card.startswith("T"):
        card = "10" + card[1:]
    if card not in RANK_OF:
        raise ValueError("Must be a card: rank then suit, such as AS, 9H, 10D or KC.")
    return Card(card)
